"""`code9 rules`: prints the rules."""

from code9cli.cli.output.console import draw, stdout_theme
from code9cli.view.terminal.rules import rules_rows

EXAMPLES = ("code9 rules",)


def command() -> None:
    """Print the rules of the game. To learn them by doing, run `code9 train`."""
    draw(rules_rows(stdout_theme()))
