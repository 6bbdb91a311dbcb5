"""Every command agrees on which records are one game, and on who is meant by a name or a suit."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.record.edit.two_way import AmbiguousGame, merge_records, versions_by_game
from code9cli.record.identity import continues
from code9cli.record.record import cut_after
from support import played

OPEN = c9.deal("42", players=["Ana", "Budi"]).with_tags(Date="2026-01-02", Round="1", Table="1").play("9Dx3C")
WON = OPEN.finish("C-wins", "resignation")


def text_of(*records):
    return "".join(map(c9.dumps, records))


@pytest.mark.parametrize(
    ("other", "games"),
    [
        (WON.annotate(1, comment="Hm."), 1),
        (WON.with_tags(Annotator="Citra", Seed=None), 1),
        (WON.with_tags(Diamonds="ANA"), 1),
        (WON.with_tags(Clubs="Citra"), 2),
        (WON.with_tags(Diamonds="Budi", Clubs="Ana"), 2),
        *((WON.with_tags(**{tag: "2"}), 2) for tag in ("Date", "Round", "Table")),
    ],
)
def test_stats_filter_and_merge_count_the_same_games(code9, other, games):
    text = text_of(WON, other)
    assert json.loads(code9("stats", "--format", "json", stdin=text).out)["games"] == games
    assert code9("filter", "--unique", "--count", stdin=text).out == f"{games}\n"
    assert code9("edit", "--merge", stdin=text).out.count("[C9N") == games
    assert continues(other, OPEN) == (games == 1)


def test_a_duplicate_deal_merged_with_its_copy_keeps_each_win_with_its_player(code9):
    code9("new", "Ana", "Budi", "--seed", 42, "--duplicate", "-o", "a.c9n")
    Path("b.c9n").write_text(Path("a.c9n").read_text())
    code9("move", "b.c9n", "--game", 2, "--winner", "Budi")
    assert code9("edit", "--merge", "a.c9n", "b.c9n", "--write").status == 0
    assert Path("a.c9n").read_text() == Path("b.c9n").read_text()


def test_a_record_that_fits_two_games_is_refused(code9):
    bare = c9.deal("42").play("9Dx3C", "9CxAS")
    refused = code9("edit", "--merge", stdin=text_of(OPEN, OPEN.with_tags(Table="2"), bare))
    assert refused[:2] == (2, "") and "game 3" in refused.err


def test_the_library_merges_no_other_game():
    for other in (WON.with_tags(Clubs="Citra"), WON.with_tags(Diamonds=None, Clubs="Ana")):
        with pytest.raises(c9.Code9Error, match="another game"):
            OPEN.with_tags(Clubs=None if "D" not in other.players else "Budi").merge(other)


def test_two_fences_of_one_game_become_one(code9):
    Path("two.md").write_text(f"A\n```c9n\n{c9.dumps(OPEN)}```\nB\n```c9n\n{c9.dumps(WON)}```\nC\n")
    assert code9("edit", "--merge", "two.md", "--write").status == 0
    assert Path("two.md").read_text() == f"A\n```c9n\n{c9.dumps(WON).rstrip()}\n```\nB\nC\n"


@given(st.integers())
def test_a_two_way_merge_keeps_every_note_with_its_own_players(seed):
    dice, game = Random(seed), played(1)
    first, second = (
        {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}[suit] for suit in game.order
    )
    records = []
    for number in range(dice.randint(1, 6)):
        names = [name if dice.random() < 0.85 else None for name in dice.sample(["Ana", "Budi", "Citra"], 2)]
        record = cut_after(game, dice.choice([0, 3, len(game.moves)])).annotate(0, comment=f"Note{number}x")
        records.append(record.with_tags(**{first: names[0], second: names[1]}, Table=dice.choice(["1", "2"])))
    try:
        games = versions_by_game(records)
    except AmbiguousGame as doubt:
        assert len(records[doubt.index].players) < 2
        return
    assert sorted(index for each in games for index in each) == list(range(len(records)))
    for indices in games:
        merged = merge_records([records[index] for index in indices])
        assert len(set(merged.players.values())) == len(merged.players)
        for index in indices:
            assert records[index].players.items() <= merged.players.items() and continues(
                merged, records[index]
            )
            assert f"Note{index}x" in merged.notes[0].comment


@pytest.mark.parametrize(("name", "player", "suit"), [("C", "Diamonds", "Clubs"), ("Keriting", "D", "C")])
def test_a_name_that_is_anothers_suit_is_refused_by_move_and_filter(code9, name, player, suit):
    game = OPEN.with_tags(Diamonds=name)
    advice = f"write {player} for that player, or {suit} for the suit"
    for option in ("--winner", "--resign"):
        refused = code9("move", "-", option, name, stdin=c9.dumps(game))
        assert refused.status == 2 and advice in refused.err
    won = code9("move", "-", "--winner", player, stdin=c9.dumps(game)).out
    refused = code9("filter", "--winner", name, stdin=won)
    assert refused[:2] == (1, "") and advice in refused.err
    assert code9("filter", "--winner", player, stdin=won).out == won and "D-wins" in won
