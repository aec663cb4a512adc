"""Make the project's `.venv` and keep it in step with `pyproject.toml`. Standard library only."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str = "") -> None:
    """Install the project, unless this same project is installed already. That needs no network."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The install failed. Check the network connection, and run this again.")
    stamp.write_text(wanted)
    (VENV / "installed-app").write_text(wanted)


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that signals and the exit code pass straight through."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl-C reaches the child too, which stops in its own time.
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue
