"""Install what is needed and run the tests. Arguments go to pytest; --all adds the slow tests."""

import os
import sys

from environment import ROOT, hand_over, install

ON_EVERY_CORE = ["--numprocesses", "auto", "--dist", "worksteal"]

if __name__ == "__main__":
    install("dev")
    os.chdir(ROOT)
    arguments = sys.argv[1:]
    # A few chosen tests are quicker, and easier to debug, in one process.
    if not arguments or "--all" in arguments:
        arguments = [*ON_EVERY_CORE, *arguments]
    hand_over("-m", "pytest", *arguments)
