"""Run every check: ruff, mypy, the import contracts and pytest. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import BIN, ROOT, compile_source, prepare


def lay_out(folder: Path) -> None:
    """Copy the source to where its import names say it is: mypy and import-linter cannot follow package-dir."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, source in project["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(
            ROOT / source, folder.joinpath(*package.split(".")), ignore=shutil.ignore_patterns("__pycache__")
        )


def passes(tool: str, *arguments: str, folder: Path = ROOT) -> bool:
    print(f"== {tool} {' '.join(arguments)}", flush=True)
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    return subprocess.run([str(BIN / tool), *arguments], cwd=folder, env=env).returncode == 0


def main() -> int:
    prepare("dev")
    compile_source()
    config = str(ROOT / "pyproject.toml")
    with tempfile.TemporaryDirectory() as name:
        lay_out(source := Path(name))
        results = [
            passes("ruff", "check"),
            passes("ruff", "format", "--check"),
            passes("mypy", "--config-file", config, "--cache-dir", str(ROOT / ".mypy_cache"), folder=source),
            passes("lint-imports", config, "--no-cache", "--no-logo", folder=source),
        ]
    if sys.argv[1:] != ["--static"]:
        results.append(passes("pytest", "-q", "-n", "auto", *sys.argv[1:]))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
