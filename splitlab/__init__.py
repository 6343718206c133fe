"""What a user calls: the command line."""

from splitlab.cli import main

__all__ = ["main"]
