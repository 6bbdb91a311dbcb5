"""What sets a worse move apart from a better one on the grid.

Every sentence is read off the positions that the two lines lead to. The search has already decided which
move is worse, and the weights decide only which true thing is most worth saying.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from code9cli.game.board import STEPS_TO_EDGE, SUIT_OF, Board
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, suit_name
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, victim_of
from code9cli.game.race import NO_WAY, cards_left, race_length, shut_in_by, steps_out
from code9cli.review.wording import cards_named, moves_named, spelled

_PLIES_AHEAD = 5
_MOST_WALLS_NAMED = 5
# Weights, in tenths of a turn.
_TURN = 10
_STEP = 6
_ANSWER = 5
_SHUT_IN = 12
_BY_OTHERS = 10
_NEXT_TO_LEAVE = 5
_EACH_PLY_AWAY = 3


class Contrast(NamedTuple):
    weight: int
    sentence: str


class Fork:
    """Two lines from one position. `rival` is the suit that gains most by the worse one."""

    def __init__(self, board: Board, worse: Sequence[int], better: Sequence[int], rival: int) -> None:
        self._board, self._mover, self._rival = board, board.mover(), rival
        self._worse, self._better = worse, better
        self._played, self._missed = MOVE_NAMES[worse[0]], MOVE_NAMES[better[0]]
        self._steps = list(zip(_boards_along(board, worse), _boards_along(board, better), strict=False))

    def clearest(self) -> str | None:
        kinds = (self._races, self._ways, self._answer, self._wall_left_standing, self._later_races)
        contrasts = [contrast for kind in kinds for contrast in kind()]
        return max(contrasts, key=lambda contrast: contrast.weight).sentence if contrasts else None

    def _races(self) -> Iterator[Contrast]:
        worse, better = self._steps[0]
        victim = victim_of(self._worse[0])
        if (
            victim != EMPTY
            and (gift := race_length(better, self._rival) - race_length(worse, self._rival)) > 0
        ):
            turns = spelled(race_length(self._board, self._rival) - race_length(worse, self._rival), "turn")
            sentence = f"Capturing {CARD_NAMES[victim]} takes {turns} off {suit_name(self._rival)}' race."
            yield Contrast(gift * _TURN + _SHUT_IN * bool(shut_in_by(self._board, victim)), sentence)
        now, slow, quick = (race_length(board, self._mover) for board in (self._board, worse, better))
        if slow > now and slow > quick:
            cost = f"adds a turn to {suit_name(self._mover)}' race"
            sentence = f"{self._played} steps away from the edge, which {cost}."
            yield Contrast((slow - quick) * _TURN * 3 // 4, sentence)
        elif slow > quick and slow == now:
            gain = "takes a card off" if is_exit(self._better[0]) else "does"
            yield Contrast(_TURN, f"{self._played} brings no card nearer the edge; {self._missed} {gain}.")
        elif quick < now:
            yield from self._order_of_leaving()

    def _order_of_leaving(self) -> Iterator[Contrast]:
        card = card_of(self._better[0])
        if card != card_of(self._worse[0]) and self._board.is_lowest(card) and not is_exit(self._better[0]):
            steps = spelled(STEPS_TO_EDGE[self._board.squares[card]], "step")
            waiting = f"{CARD_NAMES[card]} has to leave next and is still {steps} from the edge"
            yield Contrast(1, f"{waiting}; {self._missed} brings it nearer.")

    def _answer(self) -> Iterator[Contrast]:
        if len(self._worse) > 1 and self._worse[1] != PASS and not self._steps[0][1].is_legal(self._worse[1]):
            answer = MOVE_NAMES[self._worse[1]]
            yield Contrast(
                _ANSWER, f"{self._played} allows {answer}, which {self._missed} would have prevented."
            )

    def _later_races(self) -> Iterator[Contrast]:
        """The first race to come out worse, if the mover's lead stays smaller for as far as we look."""
        leads = [
            [race_length(board, self._rival) - race_length(board, self._mover) for board in step]
            for step in self._steps
        ]
        for ply, boards in enumerate(self._steps):
            if all(worse < better for worse, better in leads[ply:]):
                slow, quick = (race_length(board, self._mover) for board in boards)
                suit = self._mover if slow > quick else self._rival
                worse, better = (spelled(race_length(board, suit), "turn") for board in boards)
                yield Contrast(2, f"{suit_name(suit)}' race is {self._compared(ply, worse, better)}.")
                return

    def _ways(self) -> Iterator[Contrast]:
        for suit in (self._mover, self._rival):
            for card in cards_left(self._board, suit):
                gaps = [self._gap(card, worse, better) for worse, better in self._steps]
                ply = next((ply for ply, gap in enumerate(gaps) if gap > 0), None)
                if ply is None:
                    continue
                # A difference that the next moves undo is seldom the point.
                weight = sum(gaps[ply:]) // len(gaps[ply:]) - ply * _EACH_PLY_AWAY
                sentence = (self._hindrance if suit == self._mover else self._help)(card, ply)
                if sentence:
                    yield Contrast(weight, sentence)

    def _wall_left_standing(self) -> Iterator[Contrast]:
        victim = victim_of(self._better[0])
        for card in cards_left(self._board, self._mover):
            if all(victim in shut_in_by(board, card) for board in (self._board, self._steps[0][0])):
                missed = f"{self._missed} would have taken {CARD_NAMES[victim]} out of its way"
                yield Contrast(3, f"{CARD_NAMES[card]} is {_shut_in(self._board, card)}; {missed}.")

    def _gap(self, card: int, worse: Board, better: Board) -> int:
        """How much the card's way out tells against the mover in the worse line."""
        gap = _trouble(worse, card) - _trouble(better, card)
        return gap if SUIT_OF[card] == self._mover else -gap

    def _hindrance(self, card: int, ply: int) -> str | None:
        """Says how the mover's card is worse off after the worse line."""
        name, (worse, better) = CARD_NAMES[card], self._steps[ply]
        now, slow, quick = (_way_length(board, card) for board in (self._board, worse, better))
        if quick is None:
            return None
        if slow is not None:
            return self._steps_compared(card, ply, slow, quick) if slow > quick > 0 else None
        if now is None and better.squares[card] != GONE:
            line, shut_in = moves_named(self._better[: ply + 1]), _shut_in(self._board, card)
            return f"{name} is {shut_in}; {line} would have opened a way out."
        if ply == 0:
            return f"{self._played} leaves {name} {_shut_in(worse, card)}."
        return f"After {moves_named(self._worse[: ply + 1])}, {name} is {_shut_in(worse, card)}."

    def _help(self, card: int, ply: int) -> str | None:
        """Says how the rival's card is better off after the worse line."""
        name, (worse, better) = CARD_NAMES[card], self._steps[ply]
        now, quick, slow = (_way_length(board, card) for board in (self._board, worse, better))
        if quick is None or worse.squares[card] == GONE:
            return None
        if slow is not None:
            return self._steps_compared(card, ply, quick, slow) if slow > quick > 0 else None
        if now is not None:
            line = moves_named(self._better[: ply + 1])
            return f"{line} would have left {name} {_shut_in(better, card)}."
        shut_in = _shut_in(self._board, card)
        if ply == 0:
            return f"{self._played} opens a way out for {name}, which was {shut_in}."
        return f"After {moves_named(self._worse[: ply + 1])}, {name} has a way out; it was {shut_in}."

    def _steps_compared(self, card: int, ply: int, in_worse: int, in_better: int) -> str:
        compared = self._compared(ply, spelled(in_worse, "step"), spelled(in_better, "step"))
        return f"The way out for {CARD_NAMES[card]} is {compared}."

    def _compared(self, ply: int, in_worse: str, in_better: str) -> str:
        worse, better = moves_named(self._worse[: ply + 1]), moves_named(self._better[: ply + 1])
        return f"{in_worse} after {worse}, but {in_better} after {better}"


def _shut_in(board: Board, card: int) -> str:
    walls = shut_in_by(board, card)
    return f"shut in by {cards_named(walls)}" if len(walls) <= _MOST_WALLS_NAMED else "shut in"


def _boards_along(board: Board, line: Sequence[int]) -> Iterator[Board]:
    for move in line[:_PLIES_AHEAD]:
        board = board.copy()
        board.make(move)
        yield board


def _way_length(board: Board, card: int) -> int | None:
    steps = steps_out(board, card)
    return None if steps == NO_WAY else steps


def _trouble(board: Board, card: int) -> int:
    """What is in a card's way, beyond its distance from the edge."""
    if board.squares[card] == GONE:
        return 0
    length = _way_length(board, card)
    if length is not None:
        return (length - STEPS_TO_EDGE[board.squares[card]]) * _STEP
    by_others = all(SUIT_OF[wall] != SUIT_OF[card] for wall in shut_in_by(board, card))
    return _SHUT_IN + _BY_OTHERS * by_others + _NEXT_TO_LEAVE * board.is_lowest(card)
