"""Which release and which of its two builds is running."""

from code9cli.game import board

VERSION = "1.3.0"
IS_COMPILED = not board.__file__.endswith(".py")
BUILD = "compiled" if IS_COMPILED else "plain Python"
