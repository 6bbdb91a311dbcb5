from code9cli.cli.inputs import Inputs
from code9cli.cli.options import Encoding, Files, Game, Ply
from code9cli.cli.showing import games_to_show

EXAMPLES = (
    "code9 show game.c9n",
    "code9 show games.c9n --game 3 --ply 12",
    "code9 annotate game.c9n | code9 show",
)


def command(files: Files = None, game: Game = None, ply: Ply = None, encoding: Encoding = None) -> None:
    """Print games: the grid, each player's race, the moves with their notes, and the review."""
    from code9cli.cli.terminal import draw, stdout_console
    from code9cli.view.look import Look
    from code9cli.view.sheet import sheet_rows

    console = stdout_console()
    look = Look.of(console)
    with Inputs(files, encoding) as inputs:
        for count, shown in enumerate(games_to_show(inputs, game, -1 if ply is None else ply)):
            draw([[], []] if count else [], console)
            draw(sheet_rows(shown.record, shown.label, shown.ply, look, shown.is_cut), console)
