"""Measure the real server against a bare Django view in the same run.

Run it with the project's environment: `.venv/bin/python scripts/benchmark.py`. It builds two sites
in a scratch folder, and talks only to servers that it starts on loopback.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from benchmarking import ROOT, costly, measuring, sites
from benchmarking.measuring import Timing

SITES = {"small": (20, 0), "large": (200, 100)}


def build(folder: Path, games: int, others: int) -> dict[str, Any]:
    """A site's addresses and sessions. A site that is already in the folder is used again."""
    facts = folder / "facts.json"
    if not facts.exists():
        print(
            f"Building {folder.name}: {games} games a clan, {others} other campaigns…", flush=True
        )
        command = [sys.executable, "-m", "benchmarking.building", str(games), str(others)]
        subprocess.run(command, env=sites.environment(folder), cwd=ROOT, check=True)
    loaded: dict[str, Any] = json.loads(facts.read_text())
    return loaded


def print_timings(small: dict[str, Timing], large: dict[str, Timing]) -> None:
    print(
        "\n| Request | Queries | Median ms | Times the floor | At ten times the data | Slower by |"
    )
    print("|---|---|---|---|---|---|")
    for name, timing in small.items():
        ms, large_ms = median(timing.ms), median(large[name].ms)
        print(
            f"| {name} | {timing.queries} | {ms:.1f} | {ms / median(small['Floor'].ms):.1f} "
            f"| {large_ms:.1f} ms, {large[name].queries} queries | {large_ms / ms:.2f} |"
        )


def print_seasons() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "benchmarking.timing_seasons"]
        subprocess.run(command, env=sites.environment(Path(scratch)), cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="Keep the built sites here, and reuse them.")
    parser.add_argument("--rounds", type=int, default=100, help="Of each request.")
    parser.add_argument("--seconds", type=int, default=30, help="Of the 30-player load.")
    parser.add_argument(
        "--postgres",
        default="",
        metavar="URL",
        help="Serve from throwaway databases on this PostgreSQL server, in place of SQLite.",
    )
    parser.add_argument(
        "--costly-files",
        nargs="?",
        const="",
        metavar="WORDS",
        help="Measure the costly files instead, or those with these words in their names.",
    )
    parser.add_argument("--seasons", action="store_true", help="Measure only the seasons.")
    options = parser.parse_args()
    if options.seasons:
        print_seasons()
        return
    if options.costly_files is not None:
        costly.print_costs(options.costly_files)
        return
    with tempfile.TemporaryDirectory() as scratch:
        home = (options.keep or Path(scratch)).resolve()
        facts = {name: build(home / name, *size) for name, size in SITES.items()}
        with (
            measuring.serving(home / "small", options.postgres) as small,
            measuring.serving(home / "large", options.postgres) as large,
        ):
            print(
                f"\n{platform.platform()}, {os.cpu_count()} cores, Python {sys.version.split()[0]}"
            )
            served = [(small.port, facts["small"]), (large.port, facts["large"])]
            print_timings(*measuring.time_requests(served, options.rounds))
            weight = measuring.first_load_bytes(small.port, facts["small"])
            print(f"\nThe clan sheet's first load, compressed: {weight / 1000:.1f} KB")
            ms, errors = measuring.crowd(large.port, facts["large"], options.seconds)
            print(
                f"30 players, {len(ms)} actions: {errors} errors, median {median(ms):.0f} ms, "
                f"p95 {sorted(ms)[int(len(ms) * 0.95)]:.0f} ms"
            )
            print(f"Memory of each process, MB: {measuring.memory(large.pid)}")
        cost = sites.cost_of_import(home / "small", facts["small"]["campaign_id"], options.postgres)
        print(f"Importing the measured campaign: {cost}")


if __name__ == "__main__":
    main()
