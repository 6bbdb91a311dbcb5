"""A game of which only the result is known counts for its players, and its made-up deal for nothing."""

import csv
import io
import json
from pathlib import Path

import pytest

import code9cli as c9

OLD = (
    '[Order "DH"] [Diamonds "Ana"] [Hearts "Budi"] [Seed "8h7g9bb9"] [Termination "adjudication"] {%s} D-wins'
)
OLD_REMARKS = {
    "1.3.0": "Only the result is known: this is not the real deal.",
    "1.3.0 in Indonesian": "Hanya hasilnya yang diketahui: ini bukan pembagian yang sebenarnya.",
}


@pytest.fixture(params=["new", "stripped", "club", *OLD_REMARKS])
def source(request, code9):
    """Writes g.c9n, in which Ana has beaten Budi."""
    if request.param in OLD_REMARKS:
        Path("g.c9n").write_text(OLD % OLD_REMARKS[request.param])
    elif request.param == "club":
        code9("pair", "--names", "-", "-o", "g.c9n", stdin="Ana\nBudi\n")
        code9("move", "g.c9n", "--winner", "Ana")
    else:
        code9("new", "Ana", "Budi", "--winner", "Ana", "-o", "g.c9n")
    if request.param == "stripped":
        code9("edit", "g.c9n", "--strip", "comments", "--write")
    return request.param


def games_by(code9, grouping):
    return json.loads(code9("stats", "g.c9n", "--by", grouping, "--format", "json").out)["games"]


def test_stats_counts_it_for_its_players_and_for_a_seat_only_at_a_club(code9, source):
    assert [games_by(code9, each) for each in ("player", "seat", "deal")] == [1, source == "club", 0]
    assert "1 game was left out" in code9("stats", "g.c9n", "--by", "deal").err


def test_filter_finds_it_by_its_winner_but_not_by_its_cards_or_suits(code9, source):
    (game,) = c9.read("g.c9n")
    assert code9("filter", "g.c9n", "--count", "--winner", "Ana").out == "1\n"
    for condition in (
        ("--has", "??@a1"),
        ("--position", game.start),
        ("--winner", game.result[0]),
        ("--result", game.result),
    ):
        assert code9("filter", "g.c9n", "--count", *condition).out == "0\n"
    by_seat = [code9("filter", "g.c9n", "--count", "--result", each).out for each in ("1-0", "0-1")]
    assert ("1\n" in by_seat) == (source == "club")


def test_the_engine_is_never_asked_about_it(code9, source):
    (game,) = c9.read("g.c9n")
    assert c9.loads(code9("annotate", "g.c9n").out) == c9.annotate(game) == game
    assert code9("puzzles", "g.c9n").err.endswith("0 puzzles in 0 games\n")
    with pytest.raises(c9.Code9Error, match="only the result"):
        c9.analyse(game)


def test_its_grid_is_never_shown(code9, source):
    for call in (["analyse"], ["moves"], ["convert", "--to", "svg"], ["play", "--ply", 0]):
        done = code9(*call, "g.c9n")
        assert (done.status, done.out) == (2, "") and "only the result" in done.err
    for command in ("show", "replay"):
        shown = code9(command, "g.c9n").out
        assert "Ana wins" in shown and "♠" not in shown and ("real deal" in shown or "Hanya" in shown)
    assert code9("replay", "g.c9n", "--format", "json").out == ""
    (row,) = csv.DictReader(io.StringIO(code9("convert", "g.c9n", "--to", "csv").out))
    assert (row["winner"], row["seed"], row["start"]) == ("Ana", "", "")


def test_a_page_hides_its_cards(code9, browser):
    real = code9("new", "Ana", "Budi", "--seed", 1, "--draw").out
    code9("convert", "-o", "g.html", stdin=code9("new", "Ana", "Budi", "--draw").out + real)
    with browser.new_page() as page:
        page.goto(Path("g.html").resolve().as_uri())
        assert "not the real deal" in page.inner_text("#viewer") and not page.is_visible("#board")
        page.keyboard.press("n")
        page.wait_for_selector("#board")


@pytest.mark.parametrize("moves", [(), ("--undo",)])
def test_a_deal_that_was_given_or_played_is_real(code9, moves):
    code9("new", "Ana", "Budi", "--draw", "-o", "g.c9n", *(() if moves else ("--seed", 42)))
    if moves:
        code9("move", "g.c9n", "--undo")
        code9("move", "g.c9n", code9("moves", "g.c9n").out.split()[0], "--draw")
    assert games_by(code9, "deal") == games_by(code9, "seat") == 1
