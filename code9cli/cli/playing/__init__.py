"""The parts of `code9 play`."""
