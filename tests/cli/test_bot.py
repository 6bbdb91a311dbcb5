import shlex

import pytest

import code9cli as c9
from code9cli.arena import protocol
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import position_of
from support import CODE9, played

START = c9.deal("42").start


@pytest.fixture
def searches(monkeypatch):
    """What the engine is asked: the start, the moves since, and the seconds."""
    asked = []

    class Spy:
        def choose(self, start, moves, seconds):
            asked.append((position_of(start), [MOVE_NAMES[move] for move in moves], seconds))
            return next(iter(MOVE_NAMES))

    monkeypatch.setattr(protocol, "Engine", Spy)
    return asked


def test_it_answers_what_it_knows_and_ignores_the_rest(code9):
    junk = ["", "hello", "go", "go nonsense 5", f"go {START} soon", f"go {START} -1", "x" * 65536 + "c9i 1"]
    over = f"go {played(1).position} 5"
    lines = ["c9i 1\r", *junk, over, f"go {START} 0", f"go {START} 5 a b", "quit", "c9i 1"]
    call = code9("bot", stdin=b"\xff\x00\n" + "\n".join(lines).encode())
    ready, *moves = call.out.splitlines()
    assert (call.status, call.err, ready, len(moves)) == (0, "", "ready code9", 2)
    assert all(move.removeprefix("move ") in START.legal_moves() for move in moves)


@pytest.mark.parametrize(("players", "step"), [(2, 2), (3, 3), (4, 4), (3, 1)])
def test_it_works_out_the_game_from_the_positions(searches, players, step):
    for seed in range(10):
        record, bot = played(seed, players, plies=60), protocol.EngineBot()
        positions = list(record.positions())[:-1]
        for ply in range(0, len(positions), step):
            bot.answer(f"go {positions[ply]} 100")
            start, moves, seconds = searches[-1]
            assert (start, len(moves)) == (record.start, ply)
            assert c9.deal(str(seed), players=players).play(*moves).position == positions[ply]
            assert 0 <= seconds < 0.095


@pytest.mark.parametrize("between", ["c9i 1", f"go {c9.deal('other').start} 5"])
def test_a_new_game_forgets_the_old(searches, between):
    bot, later = protocol.EngineBot(), START.play("9Dx3C").play("9CxAS")
    for line in (f"go {START} 5", between, f"go {later} 5"):
        bot.answer(line)
    assert searches[-1][:2] == (later, [])


def test_it_plays_a_match(code9):
    call = code9(
        "match",
        shlex.join([*CODE9, "bot"]),
        "random",
        "--games",
        1,
        "--time",
        5,
        "--grace",
        10_000,
        "--seed",
        1,
    )
    assert list(c9.loads(call.out).players.values()) == ["code9", "random"]
    assert "forfeit" not in call.out
