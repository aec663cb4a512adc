"""Throwaway copies of a built site, and commands that are run on them."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from benchmarking import ROOT

Variables = dict[str, str]


def environment(folder: Path) -> Variables:
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("RAGNAROK_", "DATABASE_URL"))}
    return kept | {
        "RAGNAROK_DATA_DIR": str(folder),
        "DJANGO_SETTINGS_MODULE": "benchmarking.settings",
        "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "scripts")]),
    }


@contextmanager
def copy_of(folder: Path, postgres: str = "") -> Iterator[Variables]:
    """The environment in which a command works on the copy."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / "site"))
        if not postgres:
            yield environment(copy)
            return
        name = f"benchmark_{uuid4().hex}"
        url = urlsplit(postgres)._replace(path=f"/{name}").geturl()
        variables = environment(copy) | {"DATABASE_URL": url}
        _execute(postgres, f"CREATE DATABASE {name}")
        try:
            run(variables, "restore", str(copy / "ragnarok.sqlite3"))
            # A server that has been running for a while has done this by itself.
            _execute(url, "VACUUM ANALYZE")
            yield variables
        finally:
            _execute(postgres, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement.encode())


def run(variables: Variables, *arguments: str) -> tuple[float, float]:
    """Run one of the site's commands. Returns its seconds, and its peak MB on Linux."""
    command = [sys.executable, str(ROOT / "manage.py"), *arguments]
    start = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as output,
        subprocess.Popen(command, env=variables, stdout=output, stderr=output) as process,
    ):
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(output.read())
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def cost_of_import(folder: Path, campaign_id: str, postgres: str = "") -> str:
    with copy_of(folder, postgres) as variables:
        file = Path(variables["RAGNAROK_DATA_DIR"]) / "campaign.json"
        run(variables, "export_campaign", campaign_id, str(file))
        seconds, megabytes = run(variables, "import_campaign", str(file), "--owner", "measured-0")
        return f"{file.stat().st_size / 1e6:.1f} MB file, {seconds:.1f} s, {megabytes:.0f} MB"
