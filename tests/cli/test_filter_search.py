"""`filter --has`, `--move`, `--mark`, `--ply` and `--count`."""

from fnmatch import fnmatchcase

import pytest

import code9cli as c9
from support import played
from support.collections import text_of

GAMES = [played(seed, players=2 + seed % 3) for seed in range(9)]
TEXT = text_of(GAMES)
SHORT = c9.deal("42").play("9Dx3C", "9CxAS", "9Dx5H")
MARKED = c9.dumps(SHORT.annotate(1, mark="!", values={"mark": "??"}).annotate(2, mark="?"))


def count(code9, *options, stdin=TEXT):
    status, out, err = code9("filter", "--count", *options, stdin=stdin)
    assert (status, err) == (0, "")
    return int(out)


def has_at(position, words):
    placed = [f"{card}@{square}" for square, card in position.cards.items()]
    return all(any(fnmatchcase(each, word) for each in placed) for word in words.split())


@pytest.mark.parametrize(
    ("has", "move", "plies"),
    [
        ("9?@a? 8H@??", "", range(999)),
        ("9?@c? ?H@?1 A?@b?", "", range(999)),
        ("9?@a?", "", range(1)),
        ("??@c3 ??@d4 ??@a1", "", range(20, 31)),
        ("", "9?x*", range(3, 6)),
        ("", "[1-4]H-off", range(999)),
        ("", "*x?C", range(1, 2)),
        ("9?@a?", "8?x*", range(999)),
    ],
)
def test_a_search_finds_the_games_that_a_script_finds(code9, has, move, plies):
    wanted = [
        record
        for record in GAMES
        if any(
            ply in plies and has_at(position, has) and (not move or fnmatchcase(last, move))
            for ply, (last, position) in enumerate(zip(("", *record.moves), record.positions(), strict=True))
        )
    ]
    assert 0 < len(wanted) < len(GAMES)
    options = [*(["--has", has] if has else []), *(["--move", move] if move else [])]
    options += ["--ply", f"{plies[0]}-{plies[-1]}"]
    assert code9("filter", *options, stdin=TEXT) == (0, text_of(wanted), "")
    assert count(code9, *options, "--invert") == len(GAMES) - len(wanted)


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("--mark ??", 1),
        ("--mark !", 1),
        ("--mark ⁇", 1),
        ("--mark ?!", 0),
        ("--mark ?! --mark ?", 1),
        ("--mark ? --ply 1", 0),
        ("--mark ? --move 9C*", 1),
        ("--mark ? --move 9D*", 0),
        ("--move 9dx3c", 1),
        ("--move 9♦×3♣", 1),
        ("--move ?[♥♣]x*", 1),
        ("--move *c*", 0),
        ("--move * --ply 0", 0),
        ("--move *5H --ply -1", 1),
        ("--move *3C --ply -1", 0),
        ("--move *AS --ply 1,3", 0),
        ("--move *AS --ply 1 --ply 2-", 1),
        ("--move *-off --move *AS", 1),
        ("--has 3♣@??", 1),
        ("--has 3c@??,1s@??", 1),
        ("--has 3C@?? --ply 1-", 0),
        ("--has 3C@?? --move 9Dx3C", 0),
        ("--has 3C@?? --has AS@?? --move 9Dx3C", 1),
        (f"--position {SHORT.position} --ply 0-2", 0),
        (f"--position {SHORT.position} --move 9Dx5H", 1),
        (f"--position {SHORT.position} --move 9Dx3C", 0),
    ],
)
def test_conditions_hold_at_one_ply_and_a_repeated_one_means_any(code9, options, found):
    assert count(code9, *options.split(), stdin=MARKED) == found


def test_a_square_may_be_in_capitals_and_spaced_out(code9):
    square, card = next(iter(SHORT.position.cards.items()))
    assert count(code9, "--has", f" {card.lower()} @ {square.upper()},", stdin=MARKED) == 1


def test_variations_are_not_searched(code9):
    text = c9.dumps(SHORT.play("7Dx4H", ply=2).annotate("3.1.3", mark="??"))
    assert "7Dx4H??" in text
    assert count(code9, "--move", "7D*", stdin=text) == count(code9, "--mark", "??", stdin=text) == 0


def test_count_prints_a_number_for_no_input_and_beside_a_bad_record(code9):
    assert code9("filter", "--count") == (0, "0\n", "")
    assert code9("filter", "--count", stdin='[Order "D C"]\n*\n' + TEXT)[:2] == (1, "9\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--has", ""], "--has: no card is given"),
        (["--has", "9H"], "'9H' has no @"),
        (["--has", "9H@a1 H9@a2"], "'H9' is not a card"),
        (["--has", "10H@a1"], "'10H' is not a card"),
        (["--has", "*@a1"], "'*' is not a card"),
        (["--has", "a1@9H"], "'a1' is not a card"),
        (["--has", "9H@g1"], "'g1' is not a square"),
        (["--has", "9H@?"], "'?' is not a square"),
        (["--move", ""], "--move: no move can match ''"),
        (["--move", "9D"], "a whole move"),
        (["--move", "9[Dx*"], "no move can match"),
        (["--move", "2Hx9S"], "no move can match"),
        (["--mark", "???"], "--mark: '???' is not a mark"),
        (["--mark", ""], "is not a mark"),
        (["--ply", "3"], "--ply needs"),
        *((["--mark", "?", "--ply", text], "not a range of plies") for text in ("7-3", "", "7.1.9", "-5")),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(code9, options, cause):
    status, out, err = code9("filter", *options, stdin=MARKED)
    assert (status, out) == (2, "")
    assert cause in err
