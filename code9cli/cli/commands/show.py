from code9cli.cli.inputs import Inputs, games_to_show
from code9cli.cli.options import Encoding, Files, GameNumber, Ply

EXAMPLES = (
    "code9 show game.c9n",
    "code9 show games.c9n --game 3 --ply 12",
    "code9 annotate game.c9n | code9 show",
)


def command(files: Files = None, game: GameNumber = None, ply: Ply = None, encoding: Encoding = None) -> None:
    """Print games: the grid, each player's race, the moves with their notes, and the review."""
    from code9cli.cli.output.console import draw, stdout_console
    from code9cli.view.terminal.sheet import sheet_rows
    from code9cli.view.terminal.theme import Theme

    console = stdout_console()
    theme = Theme.of(console)
    with Inputs(files, encoding) as inputs:
        for count, shown in enumerate(games_to_show(inputs, game, ply)):
            draw([[], []] if count else [], console)
            draw(sheet_rows(shown.record, shown.label, shown.place, theme, shown.is_cut), console)
