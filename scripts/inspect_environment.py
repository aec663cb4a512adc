"""Run by an environment's own Python, given its folder: print its packages and any damage."""

import csv
import json
import os
import sys
import sysconfig
from pathlib import Path


def damage(folder: Path, packages: list[Path]) -> str:
    if Path(sys.prefix).resolve() != folder.resolve():
        return "its pyvenv.cfg is missing"
    if not any(name_of(package) == "pip" for package in packages):
        version = sysconfig.get_python_version()
        return f"it was made for another Python than {version}, or was never finished"
    for package in packages:
        if not is_whole(package):
            return f"{name_of(package)} is only partly installed"
    return ""


def name_of(package: Path) -> str:
    return package.name.partition("-")[0].lower()


def is_whole(package: Path) -> bool:
    """Whether the files that pip recorded are there. A power cut can also leave them empty."""
    try:
        rows = list(csv.reader((package / "RECORD").read_text("utf-8").splitlines()))
        for name, _, size in rows:
            # Compiled files come and go. Paths as plain text, since there are thousands.
            is_needed = size not in ("", "0") and not name.endswith(".pyc")
            if is_needed and not os.path.getsize(f"{package.parent}/{name}"):  # noqa: PTH202
                return False
    except (OSError, ValueError):
        return False
    return bool(rows)


if __name__ == "__main__":
    # pip puts a tilde on what it has set aside.
    found = sorted(Path(sysconfig.get_path("purelib")).glob("[!~]*.dist-info"))
    names = [name_of(package) for package in found]
    print(json.dumps({"packages": names, "damage": damage(Path(sys.argv[1]), found)}))
