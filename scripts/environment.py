"""Make the project's `.venv` and keep it in step with `pyproject.toml`. Standard library only."""

# So that a Python which is too old gets as far as being told so.
from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# All that a rebuild deletes. Anything else in .venv is somebody's own, and may be their data.
_REBUILT = ("installed-*", "pyvenv.cfg", "bin", "Scripts", "lib", "lib64", "Lib")
# What pip prints, and what it means. It also finds "no matching distribution" when it is offline.
_CAUSES = (
    (("No space left", "Disk quota exceeded"), "The disk is full. Free some room"),
    (
        ("Permission denied", "Access is denied", "Read-only file"),
        "A folder cannot be written to. Check its permissions",
    ),
    (
        ("CERTIFICATE_VERIFY_FAILED",),
        "The package index's certificate is not trusted. Check the clock and any proxy",
    ),
    (
        ("ConnectionError", "ConnectTimeout", "ProxyError", "Read timed out", "Connection broken"),
        "The package index cannot be reached. Check the network connection",
    ),
    (
        ("No matching distribution", "requires a different Python"),
        "A package has no release for this Python on this machine. Try another version of Python",
    ),
)


class _Progress:
    """Says on standard error which stage the install is at. No library is there yet to do it."""

    STAGES = ("Making .venv", "Fetching packages", "Installing packages", "Checking the install")
    _CELLS_A_STAGE = 5

    def __init__(self, *, quiet: bool) -> None:
        self._has_bar = not quiet and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._has_lines = not quiet and not self._has_bar
        self._began = time.monotonic()
        self._stage = self.STAGES[0]
        self.detail = ""

    def begin(self, stage: str) -> None:
        self._stage, self.detail = stage, ""
        if self._has_lines:
            print(f"{stage}...", file=sys.stderr, flush=True)

    @contextmanager
    def showing(self, stage: str) -> Iterator[None]:
        """Keep the bar's clock running within the block. Then wipe it, to make way for messages."""
        self.begin(stage)
        if not self._has_bar:
            yield
            return
        ended = threading.Event()
        clock = threading.Thread(target=self._draw_until, args=[ended], daemon=True)
        clock.start()
        try:
            yield
        finally:
            ended.set()
            clock.join()

    def _draw_until(self, ended: threading.Event) -> None:
        while not ended.wait(0.1):
            filled = "#" * self._CELLS_A_STAGE * self.STAGES.index(self._stage)
            bar = filled.ljust(self._CELLS_A_STAGE * len(self.STAGES), "-")
            seconds = int(time.monotonic() - self._began)
            self._overwrite(f"[{bar}] {seconds:3} s  {self._stage} {self.detail}")
        self._overwrite("")

    def _overwrite(self, line: str) -> None:
        # A line that wrapped could not be drawn over.
        width = shutil.get_terminal_size().columns - 1
        print(line[:width].ljust(width), end="\r", file=sys.stderr, flush=True)


def install(extra: str = "", *, quiet: bool = False) -> None:
    """Install the project, unless this same project is installed already. That needs no network."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        _install(extra, _Progress(quiet=quiet))
    except OSError as error:
        sys.exit(f"{error.filename or VENV}: {error.strerror or error}. Nothing was installed.")
    except KeyboardInterrupt:
        sys.exit("The install was stopped. Run this again to finish it.")


def _install(extra: str, progress: _Progress) -> None:
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    packages, damage = _inspect()
    if not damage and _is_stamped(stamp, project, packages):
        return
    if damage and VENV.exists():
        print(f"Rebuilding .venv, because {damage}. Your data is not touched.", flush=True)
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    if damage:
        _make_afresh(progress)
    _run_pip(f".[{extra}]" if extra else ".", progress)
    with progress.showing("Checking the install"):
        packages, damage = _inspect()
    if damage:
        sys.exit(f"The install ended, but {damage}. Run this again to rebuild .venv.")
    for each in (stamp, VENV / "installed-app"):
        each.write_text("\n".join([project, *packages]), encoding="utf-8")


def _inspect() -> tuple[list[str], str]:
    """The packages that the environment has, and what is wrong with it, if anything."""
    command = [str(PYTHON), "-I", str(Path(__file__).with_name("inspect_environment.py"))]
    try:
        answer = subprocess.run([*command, str(VENV)], capture_output=True, check=True)
        found = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.CalledProcessError, ValueError, IndexError):
        return [], "its Python no longer runs"
    return found["packages"], found["damage"]


def _is_stamped(stamp: Path, project: str, packages: list[str]) -> bool:
    """Whether an install of this project finished, and every package that it left is there."""
    lines = stamp.read_text("utf-8", "replace").splitlines() if stamp.exists() else []
    return lines[:1] == [project] and set(lines[1:]) <= set(packages)


def _make_afresh(progress: _Progress) -> None:
    for pattern in _REBUILT:
        for path in list(VENV.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
    try:
        with progress.showing("Making .venv"):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except SystemExit:
        # Debian's Python leaves in this way when it has no ensurepip.
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    except subprocess.CalledProcessError as error:
        output = (error.output or b"").decode(errors="replace")
        print(output, file=sys.stderr)
        sys.exit(explain_failure(output))


def _run_pip(target: str, progress: _Progress) -> None:
    pip = [str(PYTHON), "-u", "-m", "pip", "install", "--disable-pip-version-check"]
    # Errors go to a file, since a second pipe could fill up while the first is being read.
    with TemporaryFile("w+", errors="replace") as errors:
        with progress.showing("Fetching packages"):
            status = _follow_pip([*pip, "--editable", target], errors, progress)
        errors.seek(0)
        complaints = errors.read()
    sys.stderr.write(complaints)
    if status:
        sys.exit(explain_failure(complaints))


def _follow_pip(command: list[str], errors: IO[str], progress: _Progress) -> int:
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            package = re.match(r"Collecting ([\w.-]+)", line)
            if package:
                progress.detail = f"({package[1]})"
            elif line.startswith("Installing collected packages"):
                progress.begin("Installing packages")
    return pip.returncode


def explain_failure(output: str) -> str:
    for signs, cause in _CAUSES:
        if any(sign in output for sign in signs):
            return f"The install failed. {cause}. Then run this again."
    return "The install failed, for the reason that is given above."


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
