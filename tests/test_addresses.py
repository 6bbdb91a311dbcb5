"""A result says where it came from, and Python and the shell take the same words."""

import csv
import json
import pickle
from pathlib import Path

import pytest

import code9cli as c9
from support import played

GAME = c9.dumps(played(1, plies=2))
BAD = '[Seed "42"] [Order "DC"] 9D-a1 *\n'


@pytest.fixture
def addresses(code9):
    Path("games").mkdir()
    Path("games/a.c9n").write_text(GAME)
    Path("games/b.c9n").write_text(GAME + BAD + GAME)
    return [(str(Path("games", name)), game) for name, game in [("a.c9n", 1), ("b.c9n", 1), ("b.c9n", 3)]]


def test_read_tells_where_it_found_each_record_and_the_record_is_otherwise_the_same(addresses):
    records = list(c9.read("games", on_diagnostic=lambda diagnostic: None))
    assert [(record.address.file, record.address.game) for record in records] == addresses
    assert pickle.loads(pickle.dumps(records[2])).address == records[2].annotate(1, mark="!").address
    assert records[2] == c9.loads(GAME) and c9.loads(GAME).address is None
    assert c9.dumps(records[2], format="json") == c9.dumps(c9.loads(GAME), format="json")


def test_replay_gives_the_address_of_every_ply(code9, addresses):
    plies = map(json.loads, code9("replay", "games", "--format", "json").out.splitlines())
    assert [(ply["file"], ply["game"]) for ply in plies if ply["ply"] == 2] == addresses


@pytest.mark.parametrize("by", ["game", "move"])
def test_a_row_of_csv_ends_with_its_address(code9, addresses, by):
    def found(*arguments):
        header, *rows = csv.reader(
            code9("convert", "games", "--to", "csv", "--by", by, *arguments).out.splitlines()
        )
        assert header[-2:] == ["file", "game_in_file"]
        return sorted({(row[-2], int(row[-1])) for row in rows})

    assert (found(), found("--game", 4)) == (addresses, addresses[2:])


@pytest.mark.parametrize("players", [2, 3])
def test_a_fair_deal_is_the_one_that_the_command_picks(code9, players):
    dealt = c9.loads(code9("new", "--seed", "club", "--fair", "--players", players).out)
    record = c9.deal("club", players=players, fair=True)
    assert (record.start, record.tags["Seed"]) == (dealt.start, dealt.tags["Seed"])


@pytest.mark.parametrize("name", ["good", "Blunder", "inaccuracy", "?!", "$5", "none"])
def test_a_mark_has_the_same_names_as_in_the_command(code9, name):
    marked = c9.loads(GAME).annotate(1, mark="!!")
    call = code9("annotate", "--ply", 1, "--mark", name, stdin=c9.dumps(marked))
    assert marked != marked.annotate(1, mark=name) == c9.loads(call.out)


@pytest.mark.parametrize("piped", ["9Dx3C\r\n9CxAS\r\n".encode("utf-16"), "1. 9dx3c 9c-down"])
def test_moves_can_be_piped_in(code9, piped):
    code9("new", "--seed", 42, "-o", "game.c9n")
    assert code9("move", "game.c9n", "-", stdin=piped).status == 0
    assert next(c9.read("game.c9n")).moves == ("9Dx3C", "9CxAS")


@pytest.mark.parametrize(
    ("file", "piped", "status", "said"),
    [
        ("game.c9n", "9Dx3C\n9D-a1\n", 1, "<stdin>:2:1: error"),
        ("game.c9n", "\n", 1, "holds no move"),
        ("-", GAME, 2, "can't both"),
    ],
)
def test_wrong_piped_moves_change_nothing(code9, file, piped, status, said):
    code9("new", "--seed", 42, "-o", "game.c9n")
    call = code9("move", file, "-", stdin=piped)
    assert call.status == status and said in call.err and not next(c9.read("game.c9n")).moves
