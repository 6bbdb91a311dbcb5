import json
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.game.cards import SUIT_NAMES
from support import played

NAMES = "Ana Budi Citra Dewi Eka Fajar Gita".split()
ROUND = ("pair", "--names", "club.txt", "--seed", 1, "--tag", "Date=2026-09-01")


@pytest.fixture(autouse=True)
def club(code9):
    Path("club.txt").write_text("\n".join(NAMES), "utf-16")
    Path("season").mkdir()
    assert code9(*ROUND, "-o", "season/1.c9n").status == 0


def test_the_same_input_gives_the_same_bytes_and_the_seating_is_printed(code9):
    done = code9(*ROUND)
    assert done.out == Path("season/1.c9n").read_text() and "Table 2: " in done.err
    assert [(each.tags["Round"], each.tags["Table"]) for each in c9.read("season/1.c9n")] == [
        ("1", "1"),
        ("1", "2"),
    ]


def test_the_next_round_takes_the_last_ones_players_and_tells_of_open_tables(code9):
    code9("move", "season/1.c9n", "--game", 1, "--draw")
    done = code9("pair", "season", "--absent", "BUDI", "--tag", "Date=1 Sep 2026", "-o", "season/2.c9n")
    tables = list(c9.read("season/2.c9n"))
    assert sorted(name for each in tables for name in each.players.values()) == sorted({*NAMES} - {"Budi"})
    assert tables[0].tags["Round"] == "2" and "no result yet at table 2" in done.err


def test_a_round_can_be_seated_again_until_it_has_a_result(code9):
    again = (*ROUND, "season", "--absent", "Ana", "-o", "season/1.c9n")
    assert code9(*again).status == 0 and next(c9.read("season/1.c9n")).tags["Round"] == "1"
    code9("move", "season/1.c9n", "--game", 1, "--draw")
    before = Path("season/1.c9n").read_bytes()
    assert code9(*again).status == code9(*ROUND, "-o", "club.txt").status == 2
    assert Path("season/1.c9n").read_bytes() == before and "Gita" in Path("club.txt").read_text("utf-16")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name,Class\nAna,4a\n,4b\n", "line 3 has no name"),
        (b"Ana\nBudi\nana\n", "add a letter to one"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00b\xee\x9dh", "save the list as CSV"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(code9, content, cause):
    Path("club.txt").write_bytes(content)
    done = code9(*ROUND)
    assert (done.status, done.out) == (1, "") and cause in done.err


def test_a_near_name_is_offered(code9):
    assert "did you mean 'Budi'" in code9(*ROUND, "--absent", "Budy").err
    assert "did you mean 'Ana'" in code9("pair", "season", "--names", "-", stdin="Anna\nBudi\n").err


def test_one_player_alone_or_a_bad_record_seats_nobody(code9):
    assert "at least two" in code9("pair", "--names", "-", stdin="Ana\n").err
    Path("season/bad.c9n").write_text("[Seed")
    assert code9("pair", "season", "-o", "2.c9n").status == 1 and not Path("2.c9n").exists()


def test_the_standings_of_one_evening_and_a_page_on_which_names_stay_text(code9):
    code9("new", "<b>Zed", "Ana", "--winner", "<b>Zed", "--tag", "Date=2026-09-08", "-o", "season/2.c9n")
    players = json.loads(code9("stats", "season", "--evening", "last", "--format", "json").out)["players"]
    assert [(each["rank"], each["name"]) for each in players] == [(1, "<b>Zed"), (2, "Ana")]
    page = code9("stats", "season", "--format", "html").out
    assert "&lt;b&gt;Zed" in page and "<b>" not in page and "Table 2" in page and "src=" not in page


def test_a_players_own_games_give_an_idea_and_homework(code9):
    for seed in (1, 2):
        game = played(seed, plies=8)
        Path(f"season/g{seed}.c9n").write_text(c9.dumps(game.with_tags(**{SUIT_NAMES[game.order[0]]: "Ana"})))
    assert "Ana should practise: " in code9("review", "season", "--player", "Ana").out
    homework = code9("puzzles", "season", "--player", "Ana", "--mistakes").out
    assert "data-puzzle" in code9("convert", "--to", "html", stdin=homework).out
