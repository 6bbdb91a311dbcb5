"""Asks the user for lines: the moves of `play` and `train`, and the rows of a real deal."""
