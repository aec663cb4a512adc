"""What each costly file takes to read or refuse, in a process of its own."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarking import ROOT, costly_files
from benchmarking.sites import environment

_PATIENCE_SECONDS = 20


def print_costs(words: str = "") -> None:
    """Only the files with `words` in their names."""
    print("\n| File | Size | CPU seconds | Peak MB | Answer |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        site, copy, file = (Path(scratch) / name for name in ("site", "copy", "file"))
        _run(site, "prepare")
        for page, files in costly_files.BY_PAGE.items():
            for name, make in files.items():
                if words.lower() not in name.lower():
                    continue
                content = make()
                size = file.write_bytes(content.encode() if isinstance(content, str) else content)
                shutil.copytree(site, copy)
                try:
                    cost = _run(copy, page, str(file))
                except subprocess.TimeoutExpired:
                    cost = f"| | No answer in {_PATIENCE_SECONDS} s"
                print(f"| {name} | {size / 1000:,.0f} KB | {cost} |", flush=True)
                shutil.rmtree(copy)


def _run(site: Path, *arguments: str) -> str:
    done = subprocess.run(
        [sys.executable, "-m", "benchmarking.uploading", *arguments],
        env=environment(site),
        cwd=ROOT,
        check=True,
        stdout=subprocess.PIPE,
        text=True,
        timeout=_PATIENCE_SECONDS,
    )
    return done.stdout.strip()
