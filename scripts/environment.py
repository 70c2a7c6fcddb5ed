"""The project's own virtual environment, made on first use."""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")


def pip_install(*arguments: str) -> None:
    command = [
        str(BIN / "python"),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        *arguments,
    ]
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit("The installation failed; pip's message above says why.")


def prepare(extras: str = "") -> None:
    """Install the checkout, unless it is already installed from this pyproject.toml."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("Phasekeeper needs Python 3.11 or newer.")
    stamp = HOME / f"installed-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {HOME} ...", file=sys.stderr)
    if not (HOME / "pyvenv.cfg").exists():
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip_install("--editable", f".[{extras}]" if extras else ".")
    compile_source()
    stamp.write_text(wanted)


def compile_source() -> None:
    """pip does this for an ordinary install. Where Python may not cache bytecode, every start would pay for it."""
    for folder in ("app", "domain", "projections", "tui"):
        compileall.compile_dir(ROOT / folder, quiet=2)
