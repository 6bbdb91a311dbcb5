"""What `train` asks: the first lessons, puzzles, and the mistakes in people's own games."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from code9cli.arena.players import level_of
from code9cli.game.cards import SQUARE_NAMES
from code9cli.game.position import Position
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.notation.reader import Reader
from code9cli.record.names import name_key
from code9cli.record.record import Record, deal
from code9cli.record.tree import note_at
from code9cli.record.values import MISTAKE_MARKS, better_line, losses_of
from code9cli.review import DEFAULT_NODES
from code9cli.review.annotation import review


class Exercise(NamedTuple):
    solution: Record
    """It starts from the position, and ends with the solver's last move."""
    task: str
    played: str = ""
    """For a mistake in a game, the move that was made. Then any good move will do."""


_LESSONS = [
    (
        "HS:9H@a3 9S@c4",
        "9H-off",
        Phrase(
            "You are Hearts. A card on the edge can leave the grid, and the first 9 off wins. Type 9h off."
        ),
    ),
    (
        "HS:9H@b3 8S@d4 9S@c4",
        "9H-a3 8S-d5 9H-off",
        Phrase("A card steps one square at a time. Step to the nearest edge, as in 9h left, and then leave."),
    ),
    (
        "HS:AH@a1 4H@f6 9H@a4 8S@d4 9S@c4",
        "AH-off 8S-d5 4H-off 8S-d6 9H-off",
        Phrase("Your cards must leave in order, the lowest first. The ace is low. Take all three off."),
    ),
    (
        "HS:9H@b5 3C@a5 9D@b6 8S@d3 9S@e3",
        "9Hx3C 8S-d2 9H-off",
        Phrase(
            "A card can capture a lower card of another suit, by stepping onto it. Get your 9 out that way."
        ),
    ),
    (
        "HS:9H@b5 2S@a5 3C@b6 9S@f1",
        "9Hx3C 2S-off 9H-off",
        Phrase(
            "Capturing a rival's card saves them a turn. Your 9 has two ways to the edge, and only one wins."
        ),
    ),
    (
        "HS:AH@b5 9H@b6 9D@c6 8D@a5 9C@c5 8C@b4 7S@d3 8S@d2 9S@e3",
        "9H-a6",
        Phrase("An ace captures nothing, so yours is shut in. Move your 9 to open a way out for it."),
    ),
    (
        "HS:6H@f5 7H@f4 8H@f3 9H@a6 AS@b5 9S@f1 9D@a5 9C@c5 8C@b4",
        "9H-b6",
        Phrase("Spades' ace has one way out. Stand in it with a card that the ace can't capture."),
    ),
]


def built_in() -> Iterator[Exercise]:
    for cards, moves, task in _LESSONS:
        yield Exercise(deal(_position(cards)).play(*moves.split()), worded(task))
    text = files(__package__).joinpath("puzzles.c9n").read_text(encoding="utf-8")
    for reading in Reader(iter([text]), "puzzles.c9n"):
        assert reading.record
        yield from exercises_in(reading.record, None)


def _position(cards: str) -> Position:
    order, _colon, places = cards.partition(":")
    on = {place[3:]: place[:2] for place in places.split()}
    return Position(f"{order}:{''.join(on.get(square, '..') for square in SQUARE_NAMES)}")


def exercises_in(record: Record, player: str | None) -> Iterator[Exercise]:
    """A puzzle is one exercise, and a game has one for each mistake. It is reviewed first if need be."""

    def is_wanted(suit: str) -> bool:
        name = record.players.get(suit, "")
        return name_key(name) == name_key(player) if player else not level_of(name)

    if "Theme" in record.tags and "Position" in record.tags and record.moves:
        if not player or is_wanted(record.order[0]):
            yield Exercise(record, _("Only one move is right. Find it."))
        return
    if not any(map(is_wanted, record.order)):
        return
    record = record if losses_of(record) else review(record, DEFAULT_NODES)
    for ply, position in enumerate(islice(record.positions(), len(record.moves)), 1):
        note, played = note_at(record, ply), record.moves[ply - 1]
        better = better_line(note, position)
        if better and note.values.get("mark") in MISTAKE_MARKS and is_wanted(position.turn):
            names = [record.players.get(suit, "") for suit in position.order]
            task = _("At ply {ply}, {move} was played here. Find a better move.", ply=ply, move=played)
            yield Exercise(deal(position, players=names).play(better.moves[0]), task, played)
