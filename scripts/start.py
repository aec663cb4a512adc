"""Install what is needed and run the site. Flags go to `serve`."""

import os
import sys

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("postgres" if os.environ.get("DATABASE_URL", "").startswith("postgres") else "")
    hand_over(str(ROOT / "manage.py"), "serve", *sys.argv[1:])
