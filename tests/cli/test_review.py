"""Every result of a review has an address, and a script can check that the reviews are there."""

import dataclasses
import json
import shlex
from pathlib import Path

import pytest

import code9cli as c9
from support import EXAMPLES, played

REVIEWED = next(c9.read(EXAMPLES / "games" / "reviewed.c9n")).with_tags(Event="Reviewed")
NAME = next(iter(REVIEWED.players.values()))


@pytest.fixture
def games(code9):
    Path("games").mkdir()
    Path("games/a.c9n").write_text(c9.dumps(REVIEWED), "utf-8")
    Path("games/it's $b.c9n").write_text(c9.dumps(c9.deal("1")) + c9.dumps(REVIEWED), "utf-8")
    return "games"


def moments(code9, *arguments, **more):
    call = code9("review", *arguments, "--format", "json", **more)
    assert call.status == 0, call.err
    return [json.loads(line) for line in call.out.splitlines()]


def test_each_moment_in_json_is_true_of_the_move_at_its_address(code9, games):
    found = moments(code9, games, "--all")
    assert {(Path(each["file"]).name, each["game"]) for each in found} == {("a.c9n", 1), ("it's $b.c9n", 2)}
    for moment in found:
        record = list(c9.read(moment["file"]))[moment["game"] - 1]
        before, note = record.position_at(moment["ply"] - 1), record.notes[moment["ply"]]
        assert (moment["move"], moment["suit"]) == (record.moves[moment["ply"] - 1], before.turn)
        assert (moment["player"], moment["why"]) == (record.players[before.turn], note.values["why"])
        assert moment["mark"] == note.values.get("mark")
        assert moment["best"] in (before.legal_moves() if "best" in note.values else [None])
        assert moment["refutation"] == note.values.get("refutation", "").split()


def test_all_adds_to_the_key_moments(code9):
    text = c9.dumps(played(3, plies=30))
    key, every = (moments(code9, "--nodes", 200, *flag, stdin=text) for flag in ([], ["--all"]))
    assert key and len(every) > len(key) and all(moment in every for moment in key)
    assert any(moment["refutation"] for moment in every)


def test_each_moment_has_a_command_that_opens_its_position(code9, games):
    text = code9("review", games, "--player", NAME).out
    commands = [line for line in text.splitlines() if line.startswith("code9 replay")]
    found = moments(code9, games, "--player", NAME)
    assert len(commands) == len(found) > 1 and " ".join(text.split()).count("assume strong play") == 1
    for command, moment in zip(commands, found, strict=True):
        shown = json.loads(code9(*shlex.split(command)[1:], "--format", "json").out.splitlines()[0])
        assert all(shown[key] == moment[key] for key in ("file", "game", "ply", "move"))


def test_the_command_shows_the_reason_though_the_file_has_no_review(code9, games):
    text = code9("review", games, "--player", NAME, "--nodes", 200).out
    command = next(line for line in text.splitlines() if line.startswith("code9 replay"))
    why = moments(code9, games, "--player", NAME, "--nodes", 200)[0]["why"]
    assert why in " ".join(code9(*shlex.split(command)[1:]).out.split())


def test_a_bad_record_is_reported_once_and_the_others_are_reviewed(code9, games):
    Path("games/0.c9n").write_text('[Seed "42"] [Order "DC"] 9D-a1 *')
    call = code9("review", games)
    assert (call.status, call.err.count("not-adjacent")) == (1, 1) and "a.c9n, game 1" in call.out


def test_a_misspelt_player_is_an_error(code9, games):
    call = code9("review", games, "--player", NAME + "h")
    assert (call.status, call.out) == (2, "") and f"did you mean '{NAME}'" in call.err


def test_check_names_each_game_that_needs_a_review_until_the_advice_is_followed(code9):
    stale = c9.annotate(played(1, plies=4), nodes=2)
    stale = stale.play(stale.position.legal_moves()[0])
    Path("g.c9n").write_text(
        "".join(map(c9.dumps, [c9.deal("1"), REVIEWED, played(2, plies=4), stale])), "utf-8"
    )
    call = code9("annotate", "g.c9n", "--check")
    assert call.status == 1 and [line.split(": ", 1)[1] for line in call.out.splitlines()] == [
        "game 3: there is no review",
        "game 4: the moves have changed since the review",
    ]
    assert code9("annotate", "g.c9n", "--skip-reviewed", "--write", "--nodes", 2).status == 0
    assert code9("annotate", "g.c9n", "--check") == (0, "", "")
    assert "only --nodes 2" in code9("annotate", "g.c9n", "--check", "--nodes", 3).out


def test_check_fails_where_there_is_nothing_to_check(code9):
    assert code9("annotate", ".", "--check").status == 1
    assert code9("annotate", ".", "--check", "--write").status == 2


def test_in_one_game_a_player_may_be_named_by_suit_unless_that_is_also_a_name(code9):
    first, second = REVIEWED.order
    assert {each["suit"] for each in moments(code9, "--player", second, stdin=c9.dumps(REVIEWED))} == {second}
    renamed = dataclasses.replace(REVIEWED, players={first: second})
    call = code9("review", "--player", second, stdin=c9.dumps(renamed))
    assert call.status == 2 and "both a suit and the name" in call.err
