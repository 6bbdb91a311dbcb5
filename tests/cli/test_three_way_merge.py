from pathlib import Path

import pytest

import code9cli as c9
from support import played

HEAD = '[Seed "42"] [Order "DC"] '
BASE = "9Dx3C {Old.} 9CxAS (9Cx5S {Idea.}) *"


@pytest.fixture
def merge(code9):
    def call(base, ours, theirs, head=HEAD):
        for name, text in zip("OAB", (base, ours, theirs), strict=True):
            Path(name).write_text(head + text)
        done = code9("edit", "--merge", "--base", "O", "A", "B", "--write")
        return done.status, list(c9.read("A")), done.err

    return call


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        (
            "9Dx3C 9CxAS (9Cx5S {Idea.}) *",
            BASE.replace("*", "9Dx5H *"),
            "9Dx3C 9CxAS (9Cx5S {Idea.}) 9Dx5H *",
        ),
        ("9Dx3C {Old.} 9CxAS *", BASE.replace("Old", "New"), "9Dx3C {New.} 9CxAS *"),
        (
            "9Dx3C {Old.} 9Cx5S {Idea.} (9CxAS) *",
            BASE.replace("3C", "3C!"),
            "9Dx3C! {Old.} 9Cx5S {Idea.} (9CxAS) *",
        ),
        (f'[Event "A"] {BASE}', BASE.replace("*", "draw"), '[Event "A"] ' + BASE.replace("*", "draw")),
        (BASE.replace("*", "9Dx5H *"), BASE.replace("*", "9Dx5H {B.} *"), BASE.replace("*", "9Dx5H {B.} *")),
    ],
)
def test_each_sides_changes_are_taken_and_deletions_stay(merge, ours, theirs, merged):
    for sides in ((ours, theirs), (theirs, ours)):
        assert merge(BASE, *sides)[:2] == (0, [c9.loads(HEAD + merged)])


@pytest.mark.parametrize(
    ("ours", "theirs", "kept"),
    [
        (BASE.replace("Old", "Mine"), BASE.replace("Old", "Yours"), ["Mine.", "Yours."]),
        ("9Dx3C {Old.} 9CxAS *", BASE.replace("Idea", "Better"), ["9Cx5S {Better.}"]),
        (BASE.replace("*", "9Dx5H *"), BASE.replace("*", "9Dx8C *"), ["9Dx5H", "9Dx8C"]),
        (f'[Event "Mine"] {BASE}', f'[Event "Yours"] {BASE}', ["Mine", "Yours"]),
        (
            BASE.replace("*", "draw"),
            '[Termination "resignation"] ' + BASE.replace("*", "D-wins"),
            ["draw", "D-wins"],
        ),
    ],
)
def test_a_conflict_exits_1_and_loses_neither_side(merge, ours, theirs, kept):
    for sides in ((ours, theirs), (theirs, ours)):
        status, (record,), said = merge(BASE, *sides)
        assert status == 1 and "conflict in game 1" in said
        assert all(text in c9.dumps(record) for text in kept)


def test_a_review_by_one_side_joins_a_comment_by_the_other(merge):
    base = c9.loads(HEAD + BASE)
    reviewed, noted = c9.annotate(base, nodes=5), base.annotate(2, comment="Mine.")
    merged = reviewed.annotate(2, comment="Mine.")
    assert merge(*map(c9.dumps, (base, noted, reviewed)), head="")[:2] == (0, [merged])
    assert merge(*map(c9.dumps, (reviewed, base, merged)), head="")[:2] == (0, [noted])


@pytest.mark.parametrize("form", ["c9n", "json"])
def test_the_games_of_a_collection_are_paired_added_and_deleted(merge, form):
    a, b, c, d, e = (played(seed, plies=4) for seed in range(5))
    noted = b.annotate(1, comment="Theirs.")
    sides = (
        "".join(c9.dumps(game, format=form) for game in side)
        for side in ([a, b, c], [b, c, d], [a, noted, e, c])
    )
    assert merge(*sides, head="")[:2] == (0, [noted, c, d, e])


def test_a_side_with_a_fault_changes_nothing(merge):
    status, records, said = merge(BASE, BASE, "9Dx3C 9Dx3C *")
    assert (status, records) == (1, [c9.loads(HEAD + BASE)]) and "nothing was merged" in said
