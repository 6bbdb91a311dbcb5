"""Whatever a sequence of edits makes can be read back, and only the edits that remove notes lose one."""

import pickle
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.game.cards import SUIT_NAMES
from code9cli.record.edit.corrections import swap_cards
from code9cli.record.edit.edits import reorder
from code9cli.record.edit.three_way import merge_collections
from code9cli.record.edit.undo import undone
from code9cli.record.places import moves_to, parse_place
from code9cli.record.record import cut_after, with_main_line
from support.laws import check_round_trips
from support.strategies import records

WALKOVER = c9.deal("42").finish("D-wins", "adjudication")


@cache
def deepest():
    record = c9.deal("42").play("9Dx3C")
    line = c9.Line(("8DxAC",), {})
    for _ in range(99):
        line = c9.Line(("8DxAC",), {1: c9.Note(variations=(line,))})
    return replace(record, notes={1: c9.Note(variations=(line,))})


def edit_at_random(record, dice, keeps_notes):
    steps = list(record.walk())
    place = dice.choice(["0", *(step.place for step in steps)])
    legal = record.position_at(place).legal_moves() or ["pass"]
    cards = list(record.start.cards.values())
    edits = [
        lambda: record.play(dice.choice(legal), ply=place),
        lambda: record.play(dice.choice(record.position.legal_moves() or ["pass"])),
        lambda: record.replace_move(following(place), dice.choice(legal)),
        lambda: record.promote(place),
        lambda: with_main_line(record, reorder(record, [parse_place(record, place)])),
        lambda: record.with_tags(Site=dice.choice(["Home", "Club"])),
        lambda: record.merge(c9.deal(record.start).play(dice.choice(record.start.legal_moves() or ["pass"]))),
        lambda: record.merge(record.promote(place)),
        lambda: swap_cards(record, tuple(dice.sample(cards, 2))).record,
        lambda: record.finish("draw"),
        lambda: record.finish(f"{record.order[0]}-wins", "adjudication"),
        lambda: record.with_tags(Termination=dice.choice([None, "resignation", "adjudication"])),
    ]
    if not keeps_notes:
        edits += [
            lambda: record.delete(place),
            lambda: cut_after(record, dice.randint(0, len(record.moves))),
            lambda: undone(record, dice.randint(0, len(record.moves))),
            lambda: record.without(dice.choice(["comments", "marks", "variations", "review"])),
        ]
    with suppress(c9.Code9Error, IndexError):
        return dice.choice(edits)()
    return record


def following(place):
    *outer, ply = place.split(".")
    return ".".join([*outer, str(int(ply) + 1)])


def with_numbered_notes(record, dice):
    steps = list(record.walk())
    for number, step in enumerate(dice.sample(steps, min(len(steps), 6))):
        record = record.annotate(step.place, comment=f"Note{number}x", values={"cost": f"{number}dollars"})
    return record


def numbered_notes(record):
    text = c9.dumps(record)
    return {word for number in range(9) for word in (f"Note{number}x", f"{number}dollars") if word in text}


@given(records() | st.just(WALKOVER), st.integers())
def test_any_edits_give_a_record_that_reads_back(record, seed):
    dice = Random(seed)
    for _ in range(6):
        record = edit_at_random(record, dice, keeps_notes=False)
        check_round_trips(record)


@given(records(), st.integers())
def test_edits_that_remove_nothing_keep_every_note(record, seed):
    dice = Random(seed)
    record = with_numbered_notes(record, dice)
    notes = numbered_notes(record)
    for _ in range(6):
        record = edit_at_random(record, dice, keeps_notes=True)
        assert numbered_notes(record) == notes


def seated(record, dice):
    """The record with a first player whom no other has."""
    return record.with_tags(**{SUIT_NAMES[record.order[0]]: f"Player {dice.random()}"})


def edited_file(tables, dice):
    """Tables of one deal after some edits, of which the last adds a comment to each."""
    tables = [each for each in tables if dice.random() < 0.85] + [seated(tables[0], dice)] * dice.randint(
        0, 1
    )
    for at, table in enumerate(tables):
        for _ in range(dice.randint(0, 2)):
            table = edit_at_random(table, dice, keeps_notes=False)
        table = seated(table, dice) if dice.random() < 0.15 else table
        place = dice.choice(["0", *(step.place for step in table.walk())])
        tables[at] = table.annotate(place, comment=f"New{dice.randrange(10**9)}x")
    return tables


def lines_of(record):
    """Every sequence of moves in the tree."""
    return {moves_to(record, parse_place(record, step.place)) for step in record.walk()}


def first_player(record):
    return record.players[record.order[0]]


@given(records(), st.integers())
def test_the_laws_of_a_three_way_merge(record, seed):
    dice = Random(seed)
    base = [seated(record, dice) for _ in range(dice.randint(1, 3))]
    ours, theirs = edited_file(base, dice), edited_file(base, dice)
    results = list(merge_collections(base, ours, theirs))
    text = "".join(c9.dumps(each.record) for each in results)
    for side in ours + theirs:
        assert all(comment in text for comment in re.findall(r"New\d+x", c9.dumps(side)))
    for merged, conflicts in results:
        check_round_trips(merged)
        assert bool(conflicts) == ("[%conflict" in c9.dumps(merged))
    if any(each.start != record.start for each in ours + theirs):
        return
    old = {first_player(each): each for each in base}
    has_conflict = any(each.conflicts for each in results)
    for merged, _conflicts in results:
        sides = [side for side in ours + theirs if first_player(side) == first_player(merged)]
        # Whatever the players are said to have played, some record of theirs says so.
        assert merged.moves in [side.moves for side in sides]
        assert merged.result == "*" or (merged.moves, merged.result) in [(s.moves, s.result) for s in sides]
        before = old.get(first_player(merged), base[0])
        for side in sides:
            added, deleted = lines_of(side) - lines_of(before), lines_of(before) - lines_of(side)
            assert added <= lines_of(merged)
            if not has_conflict:
                assert not deleted & lines_of(merged)
                assert side.result in (before.result, merged.result) or side.moves != merged.moves
                assert side.tags.get("Site") in (before.tags.get("Site"), merged.tags.get("Site"))


@pytest.mark.parametrize("seed", range(8))
def test_the_deepest_nesting_can_be_edited_and_copied(seed):
    record = edit_at_random(deepest(), Random(seed), keeps_notes=False)
    text = c9.dumps(record)
    for copy in (c9.loads(text), deepcopy(record), pickle.loads(pickle.dumps(record))):
        assert c9.dumps(copy) == text
