"""`python -m gridwise`."""

import sys

from gridwise.cli import main

if __name__ == "__main__":
    sys.exit(main())
