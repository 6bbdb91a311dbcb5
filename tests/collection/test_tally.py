import json
import random

import pytest

import code9cli as c9
from code9cli.collection.roster import near_spellings
from code9cli.collection.tally import Tally
from support.collections import game, text_of


def ranks(*games):
    return [(player.rank, player.name) for player in Tally(games).ranking()]


def won(*names, **tags):
    """A game that the first name won."""
    return game(*names, winner=0, **tags)


def test_points_come_before_the_score_and_the_rating():
    games = [won("Ana", "Eka"), won("Ana", "Eka"), won("Eka", "Ana"), won("Budi", "Ana")]
    assert ranks(*games)[0] == (1, "Ana")


def test_a_tie_goes_to_the_winner_of_the_game_between_the_tied_though_the_other_had_better_rivals():
    games = [won("Zoe", "Ana"), won("Ana", "Top"), won("Top", "Low"), won("Top", "Low")]
    assert ranks(*games) == [(1, "Top"), (2, "Zoe"), (3, "Ana"), (4, "Low")]


def test_the_tied_who_never_met_go_by_their_rivals_points():
    games = [won("Ana", "Low"), won("Zoe", "Top"), won("Top", "Low"), won("Top", "Low")]
    assert ranks(*games)[1:3] == [(2, "Zoe"), (3, "Ana")]


def test_those_still_level_share_a_rank_and_the_next_is_skipped():
    assert ranks(won("Citra", "Dewi"), won("Ana", "Budi")) == [
        (1, "Ana"),
        (1, "Citra"),
        (3, "Budi"),
        (3, "Dewi"),
    ]


def test_a_table_of_four_gives_no_more_rivals_points_than_one_of_three():
    ranking = Tally([game("A", "B", "C", "D", draw=True), *[game("E", "F", "G", draw=True)]]).ranking()
    assert {(player.standing.points / 12, player.rivals_points) for player in ranking} == {
        (1 / 4, 1 / 4),
        (1 / 3, 1 / 3),
    }


def test_the_ranking_is_the_same_in_any_order_and_never_puts_fewer_points_first():
    dice = random.Random(1)
    for _ in range(30):
        games = [won(*dice.sample("ABCDEFGH", dice.randint(2, 4))) for _ in range(10)]
        ranking = Tally(games).ranking()
        assert ranking == Tally(reversed(games)).ranking()
        points = [player.standing.points for player in ranking]
        assert points == sorted(points, reverse=True)
        assert sum(player.head_to_head for player in ranking) == 0


@pytest.mark.parametrize(("by", "rows"), [("player", "players"), ("match", "bots")])
def test_every_table_takes_spellings_for_one_player_and_counts_a_repeat_once(code9, by, rows):
    games = [won("Ana", "Budi", Round="1"), won("ana", "Budi", Round="2"), won("Budi", "Ana", Round="3")]
    call = code9("stats", "--by", by, "--format", "json", stdin=text_of([*games, games[0]]))
    assert [(row["name"], row["games"], row["wins"]) for row in json.loads(call.out)[rows]] == [
        ("Ana", 3, 2),
        ("Budi", 3, 1),
    ]
    assert (call.status, call.err.count("left out 1 repeat of an earlier game")) == (0, 1)


def test_the_review_of_a_repeat_counts_once_whichever_copy_comes_first(code9):
    plain = won("Ana", "Budi")
    reviewed = c9.loads(c9.dumps(plain).replace("\n\n", "\n\n{[%accuracy D:80 C:50]}\n", 1))
    for games in ([plain, reviewed, reviewed], [reviewed, plain]):
        ana = json.loads(code9("stats", "--format", "json", stdin=text_of(games)).out)["players"][0]
        assert (ana["games"], ana["accuracy"]) == (1, {"value": 80, "low": None, "high": None})


@pytest.mark.parametrize("typed", ["Citraa", "Ctra", "Citro", "Cirta", "Cítra", "Ci tra", "itra"])
def test_one_slip_is_found(typed):
    assert list(near_spellings([typed], ["Ana", "Citra"])) == [(typed, "Citra")]


@pytest.mark.parametrize("typed", ["citra", "Citra 2", "Cit", "Cotro", "Traci", "bot-2"])
def test_another_name_is_no_slip(typed):
    assert list(near_spellings([typed], ["Citra", "bot-1"])) == []


def test_stats_warns_of_a_lone_game_by_a_near_name_unless_the_two_have_met(code9):
    games = [won("Ana", "Budi", Round="1"), won("Ana", "Budi", Round="2")]
    assert "'Ana' and 'Anna' are counted" in code9("stats", stdin=text_of([*games, won("Anna", "Budi")])).err
    assert code9("stats", stdin=text_of([*games, won("Anna", "Ana")])).err == ""
