"""The trial of review.py that judges reasons: whether they name the card that matters, and always the same.

The judge takes each inner card off the grid, with ten times the review's effort, and sees without which the
two moves become equally good. It can't measure a card that one of the two moves plays, so a second figure
leaves out the reasons that are about such a card. A third shows how far the judge agrees with itself.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games import play, rate
from review_trials import DEEP_NODES, claims

from code9cli.engine.engine import Engine
from code9cli.engine.evaluation import TURN
from code9cli.game.cards import CARD_NAMES, SUITS
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import Position, board_at
from code9cli.record.record import Record, cut_after
from code9cli.record.tree import Note
from code9cli.record.values import chances_in
from code9cli.review import DEFAULT_NODES
from code9cli.review.annotation import GRAVE_MISTAKE_DIVISOR, judge_last_move, review
from code9cli.review.attribution import attribute, is_race, rival_who_gains
from code9cli.review.facts import Facts
from code9cli.review.reasons import reason_in

_WEAK_TABLES = (["greedy"] * 4, ["level 2", "greedy", "level 1", "greedy"], ["level 1", "level 2"] * 2)
_MOST_PLIES = 60


class Reasons(NamedTuple):
    """What one game's review came to. Each list has an entry for every move that it applies to."""

    names_the_card: list[bool]
    names_the_measurable_card: list[bool]
    judge_agrees: list[bool]
    names_the_same_card: list[bool]
    is_vague: list[bool]
    false: int
    is_fall_marked_blunder: list[bool]


def weak_game(players: int, seed: str) -> Record:
    """The seeds, which end in a number, take the tables in turn."""
    seats = _WEAK_TABLES[int(seed.rpartition("/")[2]) % len(_WEAK_TABLES)][:players]
    record = play(seed, seats).record()
    return cut_after(record, _MOST_PLIES) if len(record.moves) > _MOST_PLIES else record


def cards_that_matter(position: Position, played: str, best: str, nodes: int = DEEP_NODES) -> list[str]:
    """Those that are about equally good answers. Empty unless a turn or more is lost beyond the race."""
    engine, board = Engine(), board_at(position)
    worse, better = (
        engine.analyse(board, nodes=nodes, include=MOVE_BY_NAME[move]).included for move in (played, best)
    )
    assert worse and better
    if is_race(board, worse, better):
        return []
    rival = SUITS.index(rival_who_gains(position.turn, worse, better))
    cards = Facts(board).inner_cards(board.mover(), rival)
    found = attribute(engine, board, worse, better, nodes // GRAVE_MISTAKE_DIVISOR, cards)
    if found.position < TURN:
        return []
    # A card must explain half of the difference, and nearly as much as any other does.
    least = max(3 * max(found.by_card.values(), default=0) // 4, found.position // 2)
    ranked = sorted(found.by_card, key=found.by_card.__getitem__, reverse=True)
    return [CARD_NAMES[card] for card in ranked if found.by_card[card] >= least] or [played[:2], best[:2]]


def judge_reasons(players: int, seed: str) -> Reasons:
    game = weak_game(players, seed)
    record, positions = review(game), list(game.positions())
    reasons = {ply: reason for ply, note in record.notes.items() if (reason := reason_in(note))}
    grave = [ply for ply in reasons if record.notes[ply].values.get("mark") in ("?", "??")]
    named, measurable, agrees, same = [], [], [], []
    for ply in grave:
        best = record.notes[ply].values["best"].split()[0]
        if cards := cards_that_matter(positions[ply - 1], game.moves[ply - 1], best):
            named.append(any(card in reasons[ply].cards for card in cards))
            if reasons[ply].card not in (game.moves[ply - 1][:2], best[:2]):
                measurable.append(named[-1])
            if second := cards_that_matter(positions[ply - 1], game.moves[ply - 1], best, DEEP_NODES // 2):
                agrees.append(second[0] in cards)
        deeper = Note(values=judge_last_move(cut_after(game, ply), 5 * DEFAULT_NODES))
        if (again := reason_in(deeper)) and again.mistake:
            same.append(again.card == reasons[ply].card)
    vague = [bool(claims.VAGUE.search(str(reason.phrase()))) for reason in reasons.values()]
    false = len(list(claims.false_reasons(record)))
    return Reasons(named, measurable, agrees, same, vague, false, list(_large_falls(record)))


def _large_falls(record: Record) -> Iterator[bool]:
    for ply, position in zip(range(1, len(record.moves) + 1), record.positions(), strict=False):
        before, after = (chances_in(record.notes[at], record.order) for at in (ply - 1, ply))
        if before and after and before[position.turn] - after[position.turn] >= 30:
            yield record.notes[ply].values.get("mark") == "??"


def report_reasons(games: list[Reasons]) -> None:
    for title, field in [
        ("positional ? and ?? whose reason names the card that matters", "names_the_card"),
        ("the same, where the reason is about a card that neither move plays", "names_the_measurable_card"),
        ("the same, for the judge's own first card at half its effort", "judge_agrees"),
        ("? and ?? about the same card at five times the effort", "names_the_same_card"),
        ("reasons that name nothing to look at", "is_vague"),
        ("falls of 30 points that are marked ??", "is_fall_marked_blunder"),
    ]:
        print(f"{title}: {rate([each for game in games for each in getattr(game, field)])}")
    print(f"false reasons: {sum(game.false for game in games)}")
