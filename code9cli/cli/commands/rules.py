"""`code9 rules`: prints the rules."""

from code9cli.cli.output.console import draw, stdout_console
from code9cli.view.terminal.rules import rules_rows
from code9cli.view.terminal.theme import Theme

EXAMPLES = ("code9 rules",)


def command() -> None:
    """Print the rules of the game. To learn them by doing, run `code9 train`."""
    console = stdout_console()
    draw(rules_rows(Theme.of(console)), console)
