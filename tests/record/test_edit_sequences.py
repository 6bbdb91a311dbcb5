"""Whatever a sequence of edits makes can be read back, and only the edits that remove notes lose one."""

import pickle
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.notation.undo import undone
from code9cli.record.edit.mending import swap_cards
from code9cli.record.edit.three_way import merge_three_ways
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


@given(records(), st.integers())
def test_a_three_way_merge_reads_back_and_keeps_each_sides_new_notes(base, seed):
    dice = Random(seed)
    ours, theirs = (edit_at_random(edit_at_random(base, dice, False), dice, False) for _ in range(2))
    if ours.start == theirs.start == base.start:
        theirs = with_numbered_notes(theirs, dice)
        for sides in ((ours, theirs), (theirs, ours)):
            merged, _conflicts = merge_three_ways(base, *sides)
            check_round_trips(merged)
            assert {note for note in numbered_notes(theirs) if "Note" in note} <= numbered_notes(merged)


@pytest.mark.parametrize("seed", range(8))
def test_the_deepest_nesting_can_be_edited_and_copied(seed):
    record = edit_at_random(deepest(), Random(seed), keeps_notes=False)
    text = c9.dumps(record)
    for copy in (c9.loads(text), deepcopy(record), pickle.loads(pickle.dumps(record))):
        assert c9.dumps(copy) == text
