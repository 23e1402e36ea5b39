#!/usr/bin/env python
"""The `kaioi` command, for a checkout."""

from kaioi_site.cli import main

if __name__ == "__main__":
    main()
