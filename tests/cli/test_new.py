import io
from itertools import permutations

import pytest

import code9cli as c9

CARDS = str(c9.deal("42").start)[3:]


def records(call):
    assert (call.status, call.err) == (0, "")
    return list(c9.read(io.StringIO(call.out)))


def test_a_seed_and_names(code9):
    call = code9("new", "Ana", "Budi", "--seed", "42", "--tag", "Date=25 Dec 2026", "--tag", "Note=a=b")
    assert call.out == c9.dumps(
        c9.deal("42", players=["Ana", "Budi"]).with_tags(Date="2026-12-25", Note="a=b")
    )


def test_the_number_of_players(code9):
    calls = [(), ("Ana",), ("Ana", "Budi", "Chen"), ("Ana", "--players", 4), ("--order", "HSC")]
    assert [len(records(code9("new", *call))[0].order) for call in calls] == [2, 2, 3, 4, 3]


def test_a_random_seed_is_recorded(code9):
    (first,), (second,) = records(code9("new")), records(code9("new"))
    assert first == c9.deal(first.tags["Seed"]) != second


def test_a_batch_rotates_the_names_and_can_be_made_in_pieces(code9):
    def batch(*options):
        return code9("new", "A", "B", "C", "--seed", "x", *options)

    whole = batch("--count", 4)
    assert [(each.tags["Seed"], "".join(each.players.values())) for each in records(whole)] == [
        ("x", "ABC"),
        ("x/2", "BCA"),
        ("x/3", "CAB"),
        ("x/4", "ABC"),
    ]
    assert batch("--count", 1).out + batch("--start", 2, "--count", 3).out == whole.out
    tables = records(batch("--count", 2, "--duplicate"))
    assert [each.tags["Seed"] for each in tables] == ["x"] * 3 + ["x/2"] * 3
    assert ["".join(each.players.values()) for each in tables] == ["ABC", "BCA", "CAB", "ACB", "CBA", "BAC"]


def test_real_cards(code9):
    given = records(code9("new", "--deal", CARDS.lower(), "--order", "clubs, hearts"))
    piped = records(
        code9("new", "--deal", "-", "--order", "CH", stdin=CARDS.replace("/", "\r\n").encode("utf-16"))
    )
    assert given == piped
    assert (str(given[0].start), given[0].tags) == (f"CH:{CARDS}", {})


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (["game.c9n"], "code9 new -o game.c9n"),
        (["3"], "--players 3"),
        (["A", "B", "C", "--players", 2], "3 names are too many"),
        (["--seed", ""], "the seed is empty"),
        (["--deal", CARDS], "--deal needs --order"),
        (["--deal", CARDS.replace("2H", "AH"), "--order", "DC"], "missing: 2H"),
        (["--deal", CARDS, "--order", "DC", "--count", 2], "can't be used together"),
        (["--order", "DC", "--players", 3], "--order names 2 suits"),
        (["--tag", "Event"], "NAME=VALUE"),
        (["--tag", "order=CD"], "can't set order"),
        (["--tag", "a b=c"], "not a tag name"),
    ],
)
def test_a_wrong_call(code9, call, said):
    status, out, err = code9("new", *call)
    assert (status, out) == (2, "")
    assert said in err


@pytest.mark.parametrize(("names", "deals"), [("ABC", 2), ("ABCD", 6)])
def test_duplicate_deals_take_every_seating_once(code9, names, deals):
    tables = records(code9("new", *names, "--count", deals, "--duplicate"))
    assert sorted(tuple(each.players.values()) for each in tables) == sorted(permutations(names))


@pytest.mark.parametrize("size", [3, 4])
def test_a_match_seats_its_bots_in_the_same_way(code9, size):
    names = ["random", "random-2", "random-3", "random-4"][:size]
    played = records(code9("match", *["random"] * size, "--games", 6 * size, "--seed", "x")._replace(err=""))
    dealt = records(code9("new", *names, "--count", 6, "--duplicate", "--seed", "x"))
    assert [each.players for each in played] == [each.players for each in dealt]


@pytest.mark.parametrize(("ending", "winner"), [(["--winner", "budi"], "Budi"), (["--draw"], None)])
def test_a_bare_result_is_recorded_in_one_line(code9, ending, winner):
    record = c9.loads(code9("new", "Ana", "Budi", "Citra", *ending).out)
    assert record.result != "*" and record.players.get(record.result[0]) == winner
    assert "not the real deal" in record.notes[0].comment
    assert code9("new", "Ana", "Budi", "--winner", "Zed").status == 2


def test_a_seed_that_lists_cards_gets_a_warning(code9):
    cards = " ".join(c9.deal("42").start.cards.values())
    with pytest.warns(UserWarning, match="Position"):
        record = c9.deal(cards)
    call = code9("new", "--seed", cards)
    assert c9.loads(call.out) == record and "--deal" in call.err
