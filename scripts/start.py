"""Install what is needed and run the site. Flags go to `serve`."""

import argparse
import os
import sys

from environment import ROOT, hand_over, install


def wants_quiet() -> bool:
    """`serve` checks the flags. This one matters before it is installed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-v", "--verbosity", nargs="?")
    flags, _ = parser.parse_known_args()
    return bool(flags.verbosity == "0")


if __name__ == "__main__":
    extra = "postgres" if os.environ.get("DATABASE_URL", "").startswith("postgres") else ""
    install(extra, quiet=wants_quiet())
    hand_over(str(ROOT / "manage.py"), "serve", *sys.argv[1:])
