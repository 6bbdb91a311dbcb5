"""Which of the two builds is running."""

from code9cli.game import board


def build_name() -> str:
    return "plain Python" if board.__file__.endswith(".py") else "compiled"
