"""Turns what the engine finds into a record's values: chances, marks, reasons and accuracy.

This module and `stripping` import no engine, so a command that needs no search starts quickly.
"""

DEFAULT_NODES = 25_000
"""The effort of the first look at each position of a game. It is the same in every build."""
