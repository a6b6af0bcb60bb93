"""`python -m gridwise`."""

from gridwise.cli import script

if __name__ == "__main__":
    script()
