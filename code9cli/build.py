"""Which release and which of its two builds is running."""

import os

from code9cli.game import board

VERSION = "1.4.0"
IS_COMPILED = not board.__file__.endswith(".py")
BUILD = "compiled" if IS_COMPILED else "plain Python"


def compile_error() -> str:
    """Why compiling failed during the install, as setup.py noted it. Empty if it did not fail."""
    try:
        with open(os.path.join(os.path.dirname(__file__), "compile_error.txt"), encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:
        return ""
