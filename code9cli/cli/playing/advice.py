"""What `play` can tell a player: the commands, the rules, a hint, and the computer's view of a draw."""

from code9cli.arena.game import Game
from code9cli.arena.levels import LEVELS
from code9cli.engine import WHOLE, Analysis, Engine
from code9cli.game.cards import SUIT_NAMES, SUITS
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import position_of
from code9cli.view.scene import Scene

HELP = f"""\
Type a move: 5H-c4 steps, 5Hx3S captures, AH-off leaves the grid.
5h up, c3 c4 and ah off work too. Tab completes; a card alone shows its moves.
  hint     suggest a move             undo     take back your last move
  rules    how to play                level N  the computer's strength, {LEVELS[0]} to {LEVELS[-1]}
  board    show the grid again        draw     agree a draw
  moves    list the legal moves       resign   give up
  quit     stop for now: the game is saved"""

RULES = """\
Be the first to take all your cards off the grid, lowest first and the 9 last.
On your turn, do one of these with a card of your own suit:
- step one square up, down, left or right, to an empty square;
- step onto a lower card of another suit, which captures it;
- take it off, if it is on an edge square and is your lowest card left.
Careful: capturing a rival's card leaves that rival one card fewer to take off!"""

_NODES = 200_000
_MOST_SECONDS = 1.5


def _analysis(game: Game) -> Analysis:
    return Engine().analyse(game.start, game.moves, nodes=_NODES, seconds=_MOST_SECONDS)


def hint(game: Game) -> str:
    found, suit = _analysis(game), SUITS[game.board.mover()]
    scene = Scene(position_of(game.board)).after(MOVE_NAMES[found.lines[0].moves[0]])
    way = f"{scene.origin} to {scene.target}" if scene.target else f"from {scene.origin}"
    if found.win is None:
        outlook = f"Your chances are then about {min(max(round(100 * found.scores[suit] / WHOLE), 1), 99)}%."
    elif found.win.suit != suit:
        outlook = f"{SUIT_NAMES[found.win.suit]} can force a win, but may yet slip."
    elif found.win.turns == 1:
        outlook = "That wins!"
    else:
        outlook = f"You can win in {found.win.turns} turns, whatever anyone does."
    return f"Hint: {scene.move} ({way}). {outlook}"


def takes_draw(game: Game, suits: list[str]) -> bool:
    """Whether none of these suits can expect more from playing on."""
    scores = _analysis(game).scores if suits else {}
    return all(scores[suit] <= WHOLE // len(scores) for suit in suits)
