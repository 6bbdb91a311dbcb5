from code9cli.cli import output
from code9cli.cli.inputs import pick_position
from code9cli.cli.options import Encoding, Files, GameNumber, Ply, PositionWord

EXAMPLES = ("code9 moves game.c9n", "code9 moves game.c9n --ply 0")


def command(
    files: Files = None,
    game: GameNumber = None,
    ply: Ply = None,
    position: PositionWord = None,
    encoding: Encoding = None,
) -> None:
    """List the legal moves, one a line."""
    with pick_position(files, encoding, game, ply, position, keep_result=True) as record:
        if record.result == "*":
            output.write("".join(f"{move}\n" for move in record.position.legal_moves()))
