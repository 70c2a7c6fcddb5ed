"""Phasekeeper as a user gets it: built, installed outside the checkout, and run there."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from phasekeeper.bundled import bundled_fights

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"]
OFFLINE = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-index", "--no-build-isolation"]

# Every bundled fight is replayed from the home screen, with no module taken from the checkout.
TOUR = """
import asyncio, json, sys
from phasekeeper.bundled import bundled_fights
from phasekeeper.session import Store
from phasekeeper.tui.app import Phasekeeper
from phasekeeper.tui.home import HomeScreen

async def tour():
    app, opened = Phasekeeper(Store(":memory:")), []
    async with app.run_test() as pilot:
        await pilot.pause()
        for fight in bundled_fights():
            for replay in (True, False):
                app.post_message(HomeScreen.FightChosen(fight, replay=replay))
                await pilot.pause()
                opened.append(app.screen.session.name)
                await app.pop_screen()
    return opened

opened = asyncio.run(tour())
files = [module.__file__ for name, module in sys.modules.items() if name.startswith("phasekeeper")]
print(json.dumps({"opened": opened, "strays": [file for file in files if not file.startswith(sys.prefix)]}))
"""


def call(*command, cwd):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "GIT_"))}
    done = subprocess.run([*map(str, command)], cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since a build leaves files behind."""
    copy = tmp_path_factory.mktemp("source")
    for folder in FOLDERS.values():
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", ".gitignore", *(path.name for path in ROOT.glob("LICENSE*"))):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, source, cwd=(out := tmp_path_factory.mktemp("wheel")))
    return next(out.glob("*.whl"))


@pytest.fixture
def git_url(source):
    if not shutil.which("git"):
        pytest.skip("needs git")
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        call("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_holds_every_file_under_one_import_name_and_nothing_else(source, wheel):
    wanted = {
        "/".join([*package.split("."), *path.relative_to(source / folder).parts])
        for package, folder in FOLDERS.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    assert "phasekeeper/py.typed" in wanted


@pytest.mark.parametrize("origin", ["wheel", "git_url"])
def test_an_installed_copy_opens_the_bundled_fights(origin, request, tmp_path):
    venv.create(home := tmp_path / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python, command = Path(paths["scripts"], "python"), Path(paths["scripts"], "phasekeeper")
    # The dependencies are borrowed. The checkout is not: Python reads no .pth file in a folder that one names.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", request.getfixturevalue(origin), cwd=tmp_path)

    assert PROJECT["project"]["version"] in call(command, "--version", cwd=tmp_path)
    log = Path(paths["purelib"], "phasekeeper", "replays", bundled_fights()[0].log.name)
    assert json.loads(call(command, "import", log, "--db", "fights.db", "--json", cwd=tmp_path))["ok"]
    titles = [fight.title for fight in bundled_fights() for _ in ("replay", "play")]
    assert json.loads(call(python, "-c", TOUR, cwd=tmp_path)) == {"opened": titles, "strays": []}
