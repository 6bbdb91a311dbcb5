import csv
import io
import json
import random

import pytest
from rich.cells import cell_len

import code9cli as c9
from support import played
from support.collections import HOSTILE, game, text_of

SEASON = [
    game("Ana", "Budi", winner=0, seed="1"),
    game("budi", "Ana", winner=0, seed="1"),
    game("Ana", "Budi", winner=0, seed="2"),
    game("Budi", "Ana", winner=1, seed="2"),
    game("Ana", "Budi", "Zoë", loser=1, seed="3"),
    game("Zoe\u0308", "Ana", "Budi", "Chen", draw=True, seed="4"),
    game("Ana", "Dewi", seed="1"),
]


@pytest.fixture
def stats(code9):
    def call(records, by="player"):
        status, out, err = code9("stats", "--by", by, "--format", "json", stdin=text_of(records))
        assert (status, err, out.count("\n")) == (0, "", 1)
        return json.loads(out)

    return call


def by_name(figures):
    return {row["name"]: row for row in figures["players"]}


def reviewed(record, accuracy):
    return c9.loads(c9.dumps(record).replace("\n\n", f"\n\n{{[%accuracy {accuracy}]}}\n", 1))


def test_results_by_player(stats):
    figures = stats(SEASON)
    assert (figures["games"], figures["draws"], figures["unfinished"]) == (6, 1, 1)
    counts = {
        name: [row[key] for key in ("games", "wins", "draws", "losses", "unfinished")]
        for name, row in by_name(figures).items()
    }
    assert counts == {
        "Ana": [6, 3, 2, 1, 1],
        "Budi": [6, 1, 1, 4, 0],
        "Zoë": [2, 0, 2, 0, 0],
        "Chen": [1, 0, 1, 0, 0],
        "Dewi": [0, 0, 0, 0, 1],
    }
    ana, dewi = figures["players"][0], figures["players"][-1]
    assert (ana["name"], ana["score"]["value"]) == ("Ana", (3 + 1 / 2 + 1 / 4) / 6)
    assert ana["par"] == round((4 / 2 + 1 / 3 + 1 / 4) / 6, 4)
    assert (dewi["name"], dewi["score"], dewi["rating"], dewi["par"]) == ("Dewi", None, None, None)


@pytest.mark.parametrize("by", ["player", "seat"])
def test_the_order_of_the_games_changes_nothing(stats, by):
    assert stats(random.Random(1).sample(SEASON, len(SEASON)), by) == stats(SEASON, by)


def test_games_against_nobody_or_oneself_are_counted_but_not_rated(stats):
    players = by_name(stats([game("Ana", "", winner=0), game("Budi", "Budi", winner=0)]))
    assert {name: (row["wins"], row["losses"], row["rating"]) for name, row in players.items()} == {
        "Ana": (1, 0, None),
        "Budi": (1, 1, None),
    }


def test_accuracy_is_the_mean_of_the_reviewed_games(stats):
    plain = game("Ana", "Budi", winner=0)
    records = [plain, reviewed(plain, "D:80 C:50"), reviewed(plain, "D:82"), reviewed(plain, "nonsense")]
    records = [record.with_tags(Round=str(number)) for number, record in enumerate(records)]
    players = by_name(stats(records))
    assert players["Ana"]["accuracy"] == {"value": 81, "low": 68.3, "high": 93.7}
    assert players["Budi"]["accuracy"] == {"value": 50, "low": None, "high": None}
    assert stats(records, "seat")["seats"][0]["accuracy"] == players["Ana"]["accuracy"]


def test_seats_are_kept_apart_by_the_number_of_players(stats):
    seats = {(row["players"], row["seat"]): row["score"]["value"] for row in stats(SEASON, "seat")["seats"]}
    fours = {(4, seat): 0.25 for seat in (1, 2, 3, 4)}
    assert seats == {(2, 1): 0.75, (2, 2): 0.25, (3, 1): 0.5, (3, 2): 0, (3, 3): 0.5} | fours


def test_playing_the_same_deals_again_makes_a_seat_no_surer(stats):
    deals = [game("Ana", "Budi", winner=number % 2, seed=str(number)) for number in range(10)]
    thrice = [deal.with_tags(Round=number) for number in "123" for deal in deals]
    assert stats(thrice, "seat")["seats"][0]["score"] == stats(deals, "seat")["seats"][0]["score"]


def test_deals_gather_their_tables_and_luck_cancels(stats):
    figures = stats(SEASON, "deal")
    assert [(deal["seed"], len(deal["tables"])) for deal in figures["deals"]] == [
        ("1", 3),
        ("2", 2),
        ("3", 1),
        ("4", 1),
    ]
    assert figures["deals"][0]["start"] == str(SEASON[0].start)
    assert figures["deals"][0]["tables"][2] == {"players": SEASON[-1].players, "result": "*", "plies": 0}
    # The cards won deal 1 for whoever held them, and Ana won deal 2 from both sides.
    earned = [(row["name"], row["deals"], row["matchpoints"]["value"]) for row in figures["players"]]
    assert earned == [("Ana", 2, 0.75), ("Budi", 2, 0.25)]


@pytest.mark.parametrize(("by", "rows"), [("player", "players"), ("seat", "seats"), ("deal", "deals")])
def test_empty_input_is_an_empty_result(code9, stats, by, rows):
    assert code9("stats", "--by", by) == (0, "0 games\n", "")
    figures = stats([], by)
    assert (figures["games"], figures[rows], figures["plies"]["mean"]) == (0, [], None)


def test_a_bad_record_is_reported_and_the_rest_are_counted(code9):
    call = code9("stats", "--format", "json", stdin='[Order "D C"]\n*\n' + text_of(SEASON))
    assert (call.status, json.loads(call.out)["games"]) == (1, 6)
    assert "error[no-deal]" in call.err


@pytest.mark.parametrize("by", ["player", "seat", "deal"])
def test_the_figures_fit_a_terminal_of_80_columns(code9, snapshot, by):
    records = [*SEASON, *map(played, range(12)), reviewed(game("Ana", "Budi", winner=0), "D:80 C:50")]
    call = code9("stats", "--by", by, stdin=text_of(records))
    assert call.out == snapshot
    assert max(map(cell_len, call.out.splitlines())) <= 80


@pytest.mark.parametrize("by", ["player", "deal"])
def test_names_stay_text(code9, by):
    games = [game(*HOSTILE, winner=2, seed=HOSTILE[2], Round=number) for number in "12"]
    call = code9("stats", "--by", by, stdin=text_of(games))
    assert HOSTILE[3] in call.out
    assert not set(call.out) & set("\x00\x1b\u202e\u2028")


def figures_of(code9, records):
    call = code9("stats", "--format", "json", stdin=records if isinstance(records, str) else text_of(records))
    return json.loads(call.out), call.err


def test_a_question_mark_is_nobody(code9):
    figures, _ = figures_of(code9, [game("Ana", "?", winner=0)])
    assert [(each["name"], each["rating"]) for each in figures["players"]] == [("Ana", None)]
    assert "Ana v Clubs" in code9("show", stdin=text_of([game("Ana", "?")])).out


def test_spellings_of_one_name_are_one_player_and_near_names_are_pointed_out(code9):
    pairs = [("O'Neil", "José"), ("O’Neil", "Jose"), ("O'Neil\u200e", "J. Lee"), ("o'neil", "J Lee")]
    figures, err = figures_of(code9, [game(*pair, winner=0) for pair in pairs])
    assert [each["games"] for each in figures["players"]] == [4, 1, 1, 1, 1]
    assert "'Jose' and 'José' are counted as different" in err and "'J Lee' and 'J. Lee'" in err


def test_a_game_with_no_moves_has_no_length_and_an_unplayed_forfeit_no_rating(code9):
    forfeit = c9.deal("1", players=["Ana", "Budi"]).finish("D-wins", "forfeit")
    figures, _ = figures_of(code9, [forfeit, game("Chen", "Dewi", winner=0)])
    assert figures["games"] == 2 and figures["plies"] == {"mean": None, "median": None, "histogram": []}
    rated = {each["name"]: (each["games"], each["rating"] is not None) for each in figures["players"]}
    assert rated == {"Ana": (1, False), "Budi": (1, False), "Chen": (1, True), "Dewi": (1, True)}


def test_a_review_that_no_longer_fits_is_not_counted_or_shown(code9):
    record = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS", "9Dx5H")
    reviewed = code9("annotate", "--nodes", 1, stdin=c9.dumps(record)).out
    assert figures_of(code9, reviewed)[0]["players"][0]["accuracy"]
    assert "Accuracy" in code9("show", stdin=reviewed).out
    for changed in (
        code9("move", "-", "9Cx4S", stdin=reviewed).out,
        code9("move", "-", "--undo", stdin=reviewed).out,
        code9("move", "-", "--undo", "7Dx4H", stdin=reviewed).out,
        c9.dumps(c9.loads(reviewed).play("9Cx4S")),
        reviewed + "9Cx4S\n",
        reviewed[: reviewed.index("\n2. ")] + " *",
        reviewed.replace("\n2. 9Dx5H", "\n2. 7Dx4H"),
    ):
        assert figures_of(code9, changed)[0]["players"][0]["accuracy"] is None
        shown = code9("show", stdin=changed).out
        assert "Accuracy" not in shown and "have changed since the review" in shown


def test_one_long_name_does_not_widen_every_row(code9):
    games = [game("W" * 5000, "Budi", winner=0), *[game("Ana", "Budi", winner=0)] * 50]
    rows = code9("stats", "--by", "deal", stdin=text_of(games)).out.splitlines()
    assert sum(len(row) > 100 for row in rows) <= 1


def club_evening():
    """Three deals: one always won by its first suit, one drawn, and one won once by each."""
    games = [
        ("a", "Ana Budi", 0),
        ("a", "Budi Citra", 0),
        ("b", "Ana Citra", None),
        ("c", "Ana Budi", 0),
        ("c", "Ana Citra", 1),
    ]
    text = ""
    for seed, names, winner in games:
        record = c9.deal(seed, players=names.split())
        text += c9.dumps(
            record.finish("draw" if winner is None else f"{record.order[winner]}-wins", "adjudication")
        )
    return text


def test_a_small_field_gets_points_and_a_crosstable(code9):
    lines = [line.split() for line in code9("stats", stdin=club_evening()).out.splitlines()]
    assert ["1", "Ana", "-", "0.5/2", "2/2"] in lines
    players = json.loads(code9("stats", "--format", "json", stdin=club_evening()).out)["players"]
    assert {each["name"]: each["points"] for each in players} == {"Ana": 2.5, "Budi": 1, "Citra": 1.5}


@pytest.mark.parametrize(
    ("sort", "seeds"), [("input", "ab"), ("games", "ac"), ("draws", "ba"), ("even", "bc")]
)
def test_deals_are_sorted_cut_and_listed_as_csv(code9, sort, seeds):
    call = code9("stats", "--by", "deal", "--sort", sort, "--top", 2, "--format", "csv", stdin=club_evening())
    rows = list(csv.DictReader(io.StringIO(call.out.lstrip("\ufeff"))))
    assert "".join(row["seed"] for row in rows) == seeds
    assert [float(row["score_1"]) for row in rows] == [1 if seed == "a" else 0.5 for seed in seeds]


def test_a_dash_is_nobody(code9):
    text = c9.dumps(c9.deal("1", players=["Ana", "-"]).finish("draw"))
    assert [
        each["name"] for each in json.loads(code9("stats", "--format", "json", stdin=text).out)["players"]
    ] == ["Ana"]


@pytest.mark.parametrize(("evening", "games"), [("all", "2 finished games"), ("last", "1 finished game")])
def test_evenings_need_no_club_but_do_need_dates(code9, evening, games):
    new = ("new", "Ana", "Budi", "--winner", "Ana")
    dated = "".join(code9(*new, "--tag", f"Date=2026-09-{day}").out for day in (23, 30))
    call = code9("stats", "--evening", evening, stdin=dated)
    assert call.out.startswith(games) and call.err == ""
    assert "no game has a Date" in code9("stats", "--evening", evening, stdin=code9(*new).out).err


@pytest.mark.parametrize("date", ["07/10/2026", "2026-10", "?"])
def test_an_evening_says_that_it_left_out_a_game_with_no_clear_date(code9, date):
    new = ("new", "Ana", "Budi", "--winner", "Ana", "--tag")
    games = code9(*new, "Date=2026-10-07").out + code9(*new, f"Date={date}").out
    call = code9("stats", "--evening", "last", stdin=games)
    assert call.out.startswith("1 finished game") and "1 game was left out" in call.err
