from itertools import permutations
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.record.edit.corrections import swap_cards
from code9cli.record.edit.three_way import merge_collections
from code9cli.record.record import cut_after
from support import played

AH, NINE = ("AH", "2H"), ("3S", "9H")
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
        ("9Dx3C {Old.} 9CxAS *", BASE.replace("Idea", "Better"), ["9Cx5S {[%conflict", "Better.}"]),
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
        assert status == 1 and "conflict in A, game 1, ply" in said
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


@pytest.mark.parametrize("order", [1, -1])
def test_a_side_with_a_fault_leaves_both_sides_in_a_file_that_does_not_validate(code9, order):
    sides = [HEAD + BASE.replace("Old", "Mine"), HEAD + "9Dx3C {Yours.} 9Dx3C *"][::order]
    for name, text in zip("OAB", [HEAD + BASE, *sides], strict=True):
        Path(name).write_text(text)
    done = code9("edit", "--merge", "--base", "O", "A", "B", "--write")
    assert done.status == 1 and "conflict markers" in done.err
    assert all(side in Path("A").read_text() for side in sides)
    assert "git conflict" in "".join(code9("validate", "A")[1:])


GAME = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS")


def merged(base, ours, theirs):
    results = list(merge_collections(base, ours, theirs))
    conflicts = [str(text) for each in results for _place, text in each.conflicts]
    assert all(text in "".join(c9.dumps(each.record) for each in results) for text in conflicts)
    return [each.record.without("conflicts") for each in results], conflicts


@pytest.mark.parametrize("noted", [GAME.play("7DxAS", ply=0), GAME.annotate(2, comment="Mine.")])
def test_a_cut_to_the_deal_keeps_what_the_other_side_added(noted):
    for sides in permutations([[cut_after(GAME, 0)], [noted]]):
        records, conflicts = merged([GAME], *sides)
        assert records == [noted] and conflicts


@pytest.mark.parametrize("plies", [0, 2])
def test_a_shared_deal_never_makes_two_games_one(plies):
    first, second, third = (
        cut_after(GAME, plies).with_tags(Diamonds=one, Clubs=other)
        for one, other in [("Ana", "Budi"), ("Citra", "Dewi"), ("Eka", "Fajar")]
    )
    won = first.play(first.position.legal_moves()[0]).finish("D-wins", "resignation")
    records, conflicts = merged([first, second], [second, third], [won, second])
    assert records == [second, third, won] and conflicts


def test_swaps_of_cards_are_merged_into_one_game():
    one, other, both = (swap_cards(GAME, *pairs).record for pairs in ([AH], [NINE], [AH, NINE]))
    assert merged([GAME], [one], [other]) == ([both], [])
    noted = GAME.annotate(1, comment="Mine.")
    assert merged([GAME], [one], [noted]) == ([one.annotate(1, comment="Mine.")], [])
    records, conflicts = merged([GAME], [one], [swap_cards(GAME, ("AH", "3H")).record])
    assert len(records) == 2 and "layout" in conflicts[0]


def test_one_sides_order_of_variations_stands(merge):
    base, ours = "9Dx3C (7DxAS) (8DxAC) *", "9Dx3C (8DxAC) (7DxAS) *"
    for sides in permutations([ours, f'[Event "A"] {base}']):
        assert merge(base, *sides)[:2] == (0, [c9.loads(f'{HEAD} [Event "A"] {ours}')])


def test_a_resignation_does_not_move_past_the_other_sides_moves():
    longer = GAME.play("9Dx5H")
    for sides in permutations([[GAME.finish("C-wins", "resignation")], [longer]]):
        (record,), conflicts = merged([GAME], *sides)
        assert (record.moves, record.result) == (longer.moves, "*") and "resignation at ply 2" in conflicts[0]
