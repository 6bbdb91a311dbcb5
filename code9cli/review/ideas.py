"""The seven ideas that win games, and which of them explains why one move beats another.

A search has already decided which move is right. This file only reads facts off the grid.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from code9cli.game.board import STEPS_TO_EDGE, SUIT_OF, Mailbox, outranks
from code9cli.game.cards import CARD_NAMES, EMPTY, GONE, SUITS
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, card_of, victim_of
from code9cli.game.position import Position, board_at
from code9cli.game.race import (
    NO_WAY,
    STEPS_LEFT,
    cards_left,
    progress,
    race_length,
    shut_in_by,
    steps_out,
    way_length,
)
from code9cli.game.wording import Phrase, suit_phrase, turns_phrase


class Idea(NamedTuple):
    title: Phrase
    hint: Phrase
    theme: str
    """The `Theme` tag of its puzzles. That tag is older than `Idea`, and has only five values."""


IDEAS = {
    "race": Idea(Phrase("Counting the race"), Phrase("Count the turns that each player needs."), "race"),
    "no capture": Idea(
        Phrase("Not capturing a rival's card"), Phrase("Which captures would help a rival?"), "race"
    ),
    "way out": Idea(Phrase("Opening a way out"), Phrase("Which of your cards is shut in?"), "way out"),
    "block": Idea(Phrase("Blocking"), Phrase("Can you stand in the way of a rival's card?"), "block"),
    "shut in": Idea(
        Phrase("Keeping a card shut in"), Phrase("Which of your cards is keeping a rival's in?"), "waiting"
    ),
    "order": Idea(
        Phrase("Which card to move first"), Phrase("Which of your cards could be blocked next?"), "escape"
    ),
    "leader": Idea(Phrase("Watching the leader"), Phrase("Who has the shortest race?"), "block"),
}
"""By their `Idea` tags, in the order in which they are taught."""

MISTAKES = {
    "gift": "no capture",
    "retreat": "race",
    "idle": "race",
    "order": "order",
    "blocked": "order",
    "unopened": "way out",
    "release": "shut in",
    "no-block": "block",
    "ending": "race",
    "other": None,
}
"""The kinds of mistake in JSON and CSV, each with its usual idea. People are told only the idea."""


class Explanation(NamedTuple):
    """The sentences hold cards in written form, such as `9H`."""

    idea: str
    right: Phrase
    """What the right move does."""
    wrong: Phrase
    """What goes wrong after the other. It does not give the right move away."""
    plies: int = 0
    """How many moves of the wrong line show that; 0 if only the end of the game does."""
    plan: str = ""
    """If the right move only prepares another, that move."""


def explain(position: Position, right: str, wrong: Sequence[str] = ()) -> Explanation | None:
    """Why `right` beats the line `wrong`, or None if no idea accounts for it. All moves must be legal.

    With no wrong line, it finds only what the right move does by itself.
    """
    lines = _Comparison(board_at(position), MOVE_BY_NAME[right], [MOVE_BY_NAME[move] for move in wrong])
    rules = (lines.block, lines.way_out, lines.shut_in, lines.no_capture, lines.order, lines.race, lines.plan)
    return next((explanation for rule in rules for explanation in rule()), None)


class _Comparison:
    """A right move beside a wrong line. Each public method yields the explanations by one idea."""

    def __init__(self, board: Mailbox, right: int, wrong: Sequence[int]) -> None:
        self._before, self._right, self._wrong = board, right, wrong
        self._after = _after(board, right)
        self._wrong_boards = list(accumulate(wrong, _after, initial=board))
        self._mover = CARD_NAMES[card_of(right)]
        self._rivals = [suit for suit in list(board.suits)[: board.players] if suit != board.mover()]
        self._rival_cards = [card for suit in self._rivals for card in cards_left(self._after, suit)]

    def block(self) -> Iterator[Explanation]:
        for card in self._rival_cards:
            before, after = _plain_steps(self._before, card), _plain_steps(self._after, card)
            if before is None or after is None or not _is_blocked(self._before, self._after, card):
                continue
            plies = self._plies_to_edge(card)
            # A move that also shortens the race may block by the way, so the wrong line has to show more.
            is_incidental = not plies and progress(self._before, self._right) > 0
            if self._wrong and (is_incidental or _is_blocked(self._before, self._wrong_boards[1], card)):
                continue
            name = CARD_NAMES[card]
            right = Phrase(
                "The {card} can't capture your {mover}, and now has no way to the edge: it is shut in.",
                card=name,
                mover=self._mover,
            )
            if after != NO_WAY:
                right = Phrase(
                    "The {card} can't capture your {mover}. Its way to the edge is now {after} steps long, "
                    "not {before}.",
                    card=name,
                    mover=self._mover,
                    after=after,
                    before=before,
                )
            yield self._against(SUIT_OF[card], Explanation("block", right, *self._unblocked(card)))

    def way_out(self) -> Iterator[Explanation]:
        plies = min(len(self._wrong), self._before.players)
        for card in cards_left(self._before, self._before.mover()):
            walls, name = shut_in_by(self._before, card), CARD_NAMES[card]
            if card == card_of(self._right) or not walls or not shut_in_by(self._wrong_boards[plies], card):
                continue
            wrong, wall = _still_shut_in(card), victim_of(self._right)
            if _has_way(self._after, card):
                right = Phrase(
                    "Your {card} was shut in. Your {mover} makes room, and now it has a way to the edge.",
                    card=name,
                    mover=self._mover,
                )
                yield Explanation("way out", right, wrong, plies)
            elif (
                wall in walls
                and self._can_make_room(self._after, card)
                and wall not in map(victim_of, self._wrong[:1])
            ):
                right = Phrase(
                    "Your {card} is shut in, and could not capture the {wall}. Your {mover} has done that, "
                    "and can open the way by moving on.",
                    card=name,
                    wall=CARD_NAMES[wall],
                    mover=self._mover,
                )
                yield Explanation("way out", right, wrong, plies)

    def shut_in(self) -> Iterator[Explanation]:
        for card in self._rival_cards if self._wrong else ():
            guard, plies = card_of(self._wrong[0]), self._plies_to_edge(card)
            is_kept = guard in shut_in_by(self._before, card) and guard in shut_in_by(self._after, card)
            if is_kept and guard != card_of(self._right) and _has_way(self._wrong_boards[1], card):
                names = {"card": CARD_NAMES[card], "guard": CARD_NAMES[guard]}
                right = Phrase(
                    "Your {guard} keeps the {card} shut in, so it stays where it is while you move another "
                    "card.",
                    **names,
                )
                wrong = Phrase("Your {guard} was keeping the {card} shut in. You let it out.", **names)
                yield Explanation("shut in", right, wrong, plies or 1)

    def no_capture(self) -> Iterator[Explanation]:
        victim = victim_of(self._wrong[0]) if self._wrong else EMPTY
        if SUIT_OF[victim] in self._rivals and SUIT_OF[victim_of(self._right)] != SUIT_OF[victim]:
            values = {
                "card": CARD_NAMES[victim],
                "turns": turns_phrase(int(STEPS_LEFT[self._before.squares[victim]])),
                "suit": suit_phrase(SUITS[SUIT_OF[victim]]),
            }
            right = Phrase(
                "Capturing the {card} would take {turns} off {suit}' race. This move shortens your race, "
                "and not theirs.",
                **values,
            )
            wrong = Phrase("Capturing the {card} takes {turns} off {suit}' race.", **values)
            if progress(self._before, self._right) > 0:
                yield self._against(SUIT_OF[victim], Explanation("no capture", right, wrong))

    def order(self) -> Iterator[Explanation]:
        card = card_of(self._right)
        if progress(self._before, self._right) <= 0 or card in map(card_of, self._wrong[:1]):
            return
        for ply in range(1, min(len(self._wrong), self._before.players)):
            before, after = self._wrong_boards[ply : ply + 2]
            if _is_blocked(before, after, card) and steps_out(self._after, card) >= 0:
                names = {"card": self._mover, "blocker": CARD_NAMES[card_of(self._wrong[ply])]}
                right = Phrase("Your {card} has to move now, before the {blocker} gets in its way.", **names)
                wrong = Phrase("The {blocker} gets in the way of your {card}.", **names)
                yield Explanation("order", right, wrong, ply + 1)

    def race(self) -> Iterator[Explanation]:
        board, own = self._before, self._before.mover()
        rival = min(self._rivals, key=lambda suit: race_length(board, suit))
        is_level = race_length(board, own) == race_length(board, rival)
        shortening = [move for move in board.legal_moves() if progress(board, move) > 0]
        if is_level and shortening == [self._right] and _is_clear(board, own) and _is_clear(board, rival):
            values = {"suit": suit_phrase(SUITS[rival]), "turns": turns_phrase(int(race_length(board, own)))}
            right = Phrase(
                "You and {suit} both needed {turns}, so you had none to spare. Only this move shortens your "
                "race.",
                **values,
            )
            wrong = Phrase(
                "You and {suit} both needed {turns}, and that move does not shorten your race.", **values
            )
            yield Explanation("race", right, wrong)

    def plan(self) -> Iterator[Explanation]:
        """The card that moves gives up a turn to block, or to capture a wall, with its next move."""
        if not self._wrong or progress(self._before, self._right) > 0:
            return
        for move, later in self._second_moves(self._after):
            plan, wall = MOVE_NAMES[move], victim_of(move)
            for card in self._rival_cards:
                if self._plies_to_edge(card) and _is_blocked(self._after, later, card):
                    right = Phrase(
                        "Your {mover} is now one move from getting in the way of the {card}.",
                        mover=self._mover,
                        card=CARD_NAMES[card],
                    )
                    yield self._against(
                        SUIT_OF[card], Explanation("block", right, *self._unblocked(card), plan)
                    )
            for card in cards_left(self._before, self._before.mover()):
                is_stuck = all(
                    wall in shut_in_by(board, card) for board in (self._after, self._wrong_boards[1])
                )
                if is_stuck and self._can_make_room(later, card):
                    right = Phrase(
                        "Your {card} is shut in, and can't capture the {wall}. Your {mover} can, and now "
                        "stands next to it.",
                        card=CARD_NAMES[card],
                        wall=CARD_NAMES[wall],
                        mover=self._mover,
                    )
                    yield Explanation("way out", right, _still_shut_in(card), 1, plan)

    def _unblocked(self, card: int) -> tuple[Phrase, int]:
        """What the wrong line lets a rival's card do, and after how many moves."""
        name, plies = CARD_NAMES[card], self._plies_to_edge(card)
        if plies:
            return Phrase("The {card} reaches the edge, where nothing can block it.", card=name), plies
        return Phrase("That does nothing to stop the {card}.", card=name), 1

    def _against(self, rival: int, explanation: Explanation) -> Explanation:
        """With three or four, a move against the player who is clearly ahead teaches watching the leader."""
        board = self._before
        others = [suit for suit in [board.mover(), *self._rivals] if suit != rival]
        is_ahead = all(race_length(board, rival) < race_length(board, suit) for suit in others)
        if board.players == 2 or not is_ahead or not _is_clear(board, rival):
            return explanation
        right, wrong = (
            Phrase("{suit} had the shortest race. {more}", suit=suit_phrase(SUITS[rival]), more=sentence)
            for sentence in (explanation.right, explanation.wrong)
        )
        return explanation._replace(idea="leader", right=right, wrong=wrong)

    def _plies_to_edge(self, card: int) -> int:
        """After how many moves of the wrong line an inner card stands on the edge; 0 if it never does."""
        squares = (board.squares[card] for board in self._wrong_boards)
        return next((ply for ply, at in enumerate(squares) if at != GONE and not STEPS_TO_EDGE[at]), 0)

    def _can_make_room(self, board: Mailbox, card: int) -> bool:
        return any(_has_way(later, card) for _, later in self._second_moves(board))

    def _second_moves(self, board: Mailbox) -> Iterator[tuple[int, Mailbox]]:
        """Each move that the right move's card could make if it were its turn, with the board after it."""
        board = board.copy()
        board.seat = self._before.seat
        moves = (move for move in board.legal_moves() if card_of(move) == card_of(self._right))
        return ((move, _after(board, move)) for move in moves)


def _still_shut_in(card: int) -> Phrase:
    return Phrase("Your {card} is still shut in.", card=CARD_NAMES[card])


def _after(board: Mailbox, move: int) -> Mailbox:
    board = board.copy()
    board.make(move)
    return board


def _plain_steps(board: Mailbox, card: int) -> int | None:
    """`steps_out`, or None if that counts on lower cards of the same suit leaving first.

    A reader who looks at the grid would not see such a way out, so no sentence may rest on it.
    """
    steps, cells = steps_out(board, card), enumerate(board.cells)
    open_squares = sum(1 << square for square, there in cells if there == EMPTY or outranks(card, there))
    return steps if steps <= 0 or steps == way_length(board.squares[card], open_squares) else None


def _has_way(board: Mailbox, card: int) -> bool:
    """Whether a card is inside the grid, and plainly has a way to the edge."""
    return (_plain_steps(board, card) or 0) > 0


def _is_blocked(before: Mailbox, after: Mailbox, card: int) -> bool:
    """Whether a card's way out has become longer, or has been closed."""
    return _has_way(before, card) and not 0 <= steps_out(after, card) <= steps_out(before, card)


def _is_clear(board: Mailbox, suit: int) -> bool:
    """Whether nothing is in the way of the suit's cards, so that its race is the turns that it needs."""
    return all(
        steps_out(board, card) == STEPS_TO_EDGE[board.squares[card]] for card in cards_left(board, suit)
    )
