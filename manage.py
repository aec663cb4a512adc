#!/usr/bin/env python
from ragnarok_site.cli import main

if __name__ == "__main__":
    main()
