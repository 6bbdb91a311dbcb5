import _thread
import threading
import weakref
from itertools import count

import pytest

from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine, Win
from code9cli.game.board import Mailbox
from code9cli.game.cards import SUITS
from code9cli.game.deal import seeded_deal
from code9cli.game.grid import parse_position
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES, PASS
from code9cli.game.race import greedy_moves
from code9cli.game.referee import Referee

STAND_OFF = "SH:..6C8S..8H../..3H....5S7H/....8D....../6H........../7S........9D/....9C9H..9S"

every_size = pytest.mark.parametrize("players", [2, 3, 4])


def dealt(players, seed="engine"):
    return Mailbox(*seeded_deal(seed, players))


def at(word):
    return Mailbox(*parse_position(word))


@every_size
def test_lines_are_legal_distinct_and_best_first(players):
    start = dealt(players)
    before = start.grid()
    found = Engine().analyse(start, nodes=800, lines=4)
    assert start.grid() == before
    assert len({line.moves[0] for line in found.lines}) == 4
    scores = [line.scores[start.order[0]] for line in found.lines]
    assert scores[0] == max(scores)
    assert (found.best, found.scores) == (found.lines[0].moves[0], found.lines[0].scores)
    assert 700 <= found.nodes <= 900
    for line in found.lines:
        assert list(line.scores) == list(start.order)
        assert sum(line.scores.values()) == WHOLE
        board = start.copy()
        for move in line.moves:
            assert board.is_legal(move)
            board.make(move)


@every_size
def test_the_least_effort_still_scores_every_move(players):
    start = dealt(players)
    found = Engine().analyse(start, nodes=1, lines=99)
    assert sorted(line.moves[0] for line in found.lines) == sorted(start.legal_moves())


@every_size
def test_an_included_move_is_scored_beside_the_best(players):
    start = dealt(players)
    worst = Engine().analyse(start, nodes=1, lines=99).lines[-1].moves[0]
    found = Engine().analyse(start, nodes=800, include=worst)
    assert len(found.lines) == 1
    assert found.included.moves[0] == worst != found.best
    assert len(found.included.moves) > 1
    assert found.included.scores[start.order[0]] < found.scores[start.order[0]]
    with pytest.raises(ValueError, match="not legal"):
        Engine().analyse(start, include=PASS)


def test_both_builds_give_these_answers(snapshot):
    report = []
    for players in (2, 3, 4):
        start, engine, moves = dealt(players), Engine(), []
        for _ in range(3):
            found = engine.analyse(start, moves, nodes=400, lines=2)
            moves.append(found.best)
            for line in found.lines:
                names = " ".join(map(MOVE_NAMES.get, line.moves))
                report.append(f"{found.nodes} {line.scores} {line.leads} {line.draw} {names}\n")
    assert "".join(report) == snapshot


@every_size
def test_the_names_of_the_suits_do_not_matter(players):
    start = dealt(players)
    order = "".join(SUITS[(SUITS.index(suit) + 1) % 4] for suit in start.order)
    renamed = Mailbox(order, bytes((card + 9) % 36 for card in start.grid()))
    engine = Engine()
    first, second = (engine.analyse(board, nodes=1).scores for board in (start, renamed))
    assert list(first.values()) == list(second.values())


@every_size
def test_a_search_ends_when_its_time_is_up(players):
    ticks = count()
    found = Engine(clock=lambda: next(ticks)).analyse(dealt(players), seconds=12)
    assert 12 <= next(ticks) <= 16
    assert found.nodes > 300


@every_size
def test_ctrl_c_stops_a_search_and_leaves_the_engine_usable(players):
    engine, start = Engine(), dealt(players)
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        engine.analyse(start, seconds=600)
    assert start.is_legal(engine.choose(start, nodes=100))


def test_a_finished_game_has_only_its_result():
    won = at("HSD:9H........../............/............/............/......9D..../..........9S")
    found = Engine().analyse(won, [MOVE_BY_NAME["9H-off"]])
    assert (found.lines, found.best, found.win) == ((), None, None)
    assert found.scores == {"H": WHOLE, "S": 0, "D": 0}
    with pytest.raises(ValueError, match="over"):
        Engine().choose(won, [MOVE_BY_NAME["9H-off"]])


def test_a_deadlock_is_shared():
    deadlock = at("HS:9H9D4D....../9C9SAS4C..../3C2S5C....../..6C....7C../......8CAH2D/........2C..")
    found = Engine().analyse(deadlock)
    assert (found.scores, found.draw) == ({"H": 500, "S": 500}, WHOLE)


@pytest.mark.parametrize("order", ["HS", "HSD", "HSDC"])
def test_a_forced_pass_is_searched_like_any_move(order):
    start = at(order + ":9H9S......../9D2H9C....../..3S......../............/............/............")
    found = Engine().analyse(start, nodes=500)
    assert found.best == PASS
    assert found.scores["H"] < 100


def test_a_win_at_once_is_taken():
    start = at("HS:9H........../............/............/............/............/..........9S")
    found = Engine().analyse(start)
    assert (MOVE_NAMES[found.best], found.win, found.draw) == ("9H-off", Win("H", 1), 0)
    assert found.nodes < 10_000


def test_the_player_behind_takes_a_draw_by_repetition():
    start = at("SH:AH2H3H4H5H6H/............/....9H....../............/............/7S..8S....9S")
    shuffle = [MOVE_BY_NAME[name] for name in ("7S-a2", "9H-d4", "7S-a1", "9H-c4")]
    assert Engine().analyse(start, shuffle[:3], nodes=500).scores["H"] < 50
    lost_by_the_rules = Engine().analyse(start, (shuffle * 2)[:-1], nodes=500)
    assert lost_by_the_rules.best == shuffle[-1]
    assert lost_by_the_rules.scores == {"S": 500, "H": 500}
    assert lost_by_the_rules.draw == WHOLE


def test_a_little_search_beats_greedy():
    score = 0
    for game in range(12):
        start, engine, moves = dealt(2, f"engine/{game // 2}"), Engine(), []
        board, referee = start.copy(), Referee(start)
        while not board.is_over():
            ours = board.seat == game % 2
            moves.append(engine.choose(start, moves, nodes=30) if ours else greedy_moves(board)[0])
            board.make(moves[-1])
            if referee.observe(board):
                break
        score += 0.5 if board.result() in ("*", "draw") else board.winner == board.suits[game % 2]
    assert score >= 8.5


def test_a_dropped_engine_is_freed_at_once():
    engine = Engine()
    engine.analyse(Mailbox(*seeded_deal("freed", 3)), nodes=100)
    left = weakref.ref(engine)
    del engine
    assert left() is None


def test_only_games_for_two_have_a_chance_of_a_draw():
    assert Engine().analyse(dealt(3), nodes=50).draw is None
    for seed in "abcdef":
        found = Engine().analyse(dealt(2, seed), nodes=100, lines=3)
        assert found.draw == found.lines[0].draw
        assert all(0 <= line.draw <= 2 * min(line.scores.values()) for line in found.lines)


def test_calibration_changes_what_is_reported_and_not_what_is_searched(monkeypatch):
    start = at("HSD:............/....9H....../............/............/......9D..../7D8D7S8S..9S")
    usual = Engine().analyse(start, nodes=300)
    monkeypatch.setattr("code9cli.engine.engine.calibrated", lambda chances: [334, 333, 333])
    assert usual.win is not None and Engine().analyse(start, nodes=300) == usual


def test_a_stand_off_is_told_from_an_open_fight():
    stand_off = Engine().analyse(at(STAND_OFF), nodes=300)
    fight = Engine().analyse(dealt(2, "fight+940"), nodes=300)
    assert all(400 < score < 600 for found in (stand_off, fight) for score in found.scores.values())
    assert fight.draw < 400 and 800 < stand_off.draw < WHOLE
