"""What holds of any review, whatever the engine's opinions."""

import gc
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

import code9cli as c9
from code9cli.engine.engine import Engine
from code9cli.record.figures import parse_shares, parse_win
from code9cli.record.record import cut_after, start_record
from code9cli.record.stripping import REVIEW_VALUES, cleared_for_review, strip_review
from code9cli.record.values import leads_in
from code9cli.review.annotation import review
from support import EXAMPLES, claims, played, strategies
from support.profiles import examples

NODES = 300
# Each has a 9 one step from the edge, so whoever wastes a turn loses.
RACE = "HS:............/..9H......../............/............/........9S../............"
DEADLOCK = "HS:9H9D4D....../9C9SAS4C..../3C2S5C....../..6C....7C../......8CAH2D/........2C.."


def game(position, moves=""):
    return start_record({"Position": position}).play(*moves.split())


def values(record, nodes=NODES):
    reviewed = review(record, nodes)
    assert_is_sound(reviewed)
    return [note.values for note in reviewed.notes.values()]


def assert_is_sound(record):
    positions = list(record.positions())
    assert list(record.notes) == list(range(len(positions)))
    assert list(claims.false_reasons(record)) == []
    for ply, position in enumerate(positions):
        written = record.notes[ply].values
        known = [name for name in written if name in REVIEW_VALUES]
        assert known == sorted(known, key=REVIEW_VALUES.index)
        chances = parse_shares(written["eval"])
        assert tuple(chances) == record.order and sum(chances.values()) == 100
        assert (100 in chances.values()) == ("win" in written or position.result.endswith("wins"))
        if "win" in written:
            suit, turns = parse_win(written["win"])
            assert chances[suit] == 100 and claims.is_no_false_proof(position, suit, turns)
        assert tuple(leads_in(record.notes[ply], record.order)) == record.order
        assert ("why" in written) == ("reason" in written) >= ("mark" in written or "best" in written)
        assert "best" in written or "?" not in written.get("mark", "")
        if "reason" in written:
            before, move = positions[ply - 1], record.moves[ply - 1]
            best = written.get("best", move).split()
            c9.deal(before).play(*best)
            assert len(before.legal_moves()) > 1 and ("best" not in written or best[0] != move)
        if (
            ply
            and "?" not in written.get("mark", "")
            and "win" not in written
            and 100 not in chances.values()
        ):
            had = parse_shares(record.notes[ply - 1].values["eval"])
            assert 100 in had.values() or all(abs(had[suit] - chances[suit]) <= 11 for suit in had)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_careless_game_gets_a_sound_review(players):
    for seed in range(10):
        record = played(seed, players, plies=20)
        written = values(record)
        if any("best" in each for each in written):
            break
    else:
        pytest.fail("no random move was called a mistake")
    assert tuple(parse_shares(written[0]["accuracy"])) == record.order
    assert written[0]["review"] == f"code9/{c9.__version__} {NODES}"


def test_marks_and_proofs_agree_with_brute_force_in_short_races():
    dice, thrown = Random(3), 0
    for _ in range(40):
        cells = ["9H", "9S", dice.choice(["3H", "3S", "4D"]), *[".."] * 33]
        dice.shuffle(cells)
        position = c9.Position("HS:" + "/".join("".join(cells[row : row + 6]) for row in range(0, 36, 6)))
        move = dice.choice(position.legal_moves())
        written = values(game(str(position), move), nodes=1000)
        if claims.wins_within(position, "H", 2):
            assert written[0]["win"][0] == "H"
            if claims.wins_within(position.play(move), "S", 2):
                assert written[1]["mark"] == "??"
                thrown += 1
            elif claims.wins_within(position.play(move), "H", 2):
                assert written[1].get("mark") not in ("?", "??")
    assert thrown > 1


def test_a_win_thrown_away_is_a_blunder_with_its_reason():
    start, wasted = values(game(RACE, "9H-c5"))
    assert (start["win"], start["accuracy"]) == ("H 2", "H:0")
    assert (wasted["eval"], wasted["win"], wasted["mark"]) == ("H:0 S:100", "S 2", "??")
    assert wasted["why"].startswith("9H-c5 brings no card nearer the edge; ")
    assert (start["lead"], wasted["lead"], wasted["cost"]) == ("H:0.5 S:-0.5", "H:-0.5 S:0.5", "1")


def test_a_win_missed_at_once():
    assert values(game(RACE, "9H-a5 9S-f2 9H-a4"))[3]["why"] == "9H-off would have won at once."


def test_waste_in_a_lost_game_is_counted_but_is_no_grave_mistake():
    written = values(game(RACE, "9H-a5 9S-d2 9H-off"))
    assert [each.get("win") for each in written] == ["H 2", "H 1", "H 1", None]
    assert [(each.get("mark"), each.get("cost")) for each in written[1:]] == [
        (None, None),
        ("?!", "1"),
        (None, None),
    ]
    assert written[0]["accuracy"] == "H:100 S:0"
    assert written[3] == {"eval": "H:100 S:0", "draw": "0", "lead": "H:1.5 S:-1.5"}


@pytest.mark.parametrize(
    ("move", "cost"), [("AH-off", None), ("9H-a5", None), ("AH-b6", "1"), ("9H-b4", "1"), ("2H-b3", "2")]
)
def test_the_cost_is_exact_where_the_suits_cannot_meet(move, cost):
    apart = "HS:AH........../..9H......../............/2H........../..........AS/......2S3S9S"
    assert values(game(apart, move), 2000)[1].get("cost") == cost


def test_side_lines_are_reviewed_on_request_and_stripped_again():
    record = c9.loads(f'[Position "{RACE}"] 9H-a5 (9H-c5 {{Mine.}} 9S-f2 (9S-d2)) *')
    assert review(record, NODES).notes[1].variations == record.notes[1].variations
    reviewed = review(record, NODES, variations=True)
    (side,) = reviewed.notes[1].variations
    assert (side.notes[1].comment, side.notes[1].values["mark"]) == ("Mine.", "??")
    assert side.notes[2].variations[0].notes[1].values["mark"] == "??"
    assert strip_review(reviewed) == record


def test_the_only_move_that_holds_gets_credit():
    only = values(
        game("HS:............/....9H....../............/............/........9S../............", "9H-c6"),
        2000,
    )
    assert only[1]["mark"] == "!" and "best" not in only[1]


def test_a_record_with_no_moves_has_only_the_worth_of_its_deal():
    (start,) = values(c9.deal("42", players=3))
    assert "eval" in start and "accuracy" not in start


def test_a_deadlock_is_even():
    assert values(game(DEADLOCK))[0]["eval"] == "H:50 S:50"


def test_a_position_that_is_already_won():
    assert values(game(RACE.replace("9S", "..")))[0]["eval"] == "H:0 S:100"


def test_forced_moves_cost_no_accuracy():
    passed = values(game("HS:9H9S......../9D2H9C....../..3S......../" + "/".join(["." * 12] * 3), "pass"))
    gift = values(
        game("HS:9H8S......../9D........../......2C..../....3CAH4C../......5C..../..........9S", "9Hx8S")
    )
    for start, forced in (passed, gift):
        assert start["accuracy"] == "H:100" and "mark" not in forced
    assert gift[1]["win"] == "S 1"


def test_a_lopsided_position():
    (start,) = values(
        game("SH:ASAH2H3H4H5H/6H7H8H....../....9H....../............/............/9S..........")
    )
    assert start["win"] == "S 2"


def test_a_game_drawn_by_repetition_ends_even_and_the_last_repeat_is_to_blame():
    far = (
        RACE.replace("HS", "SH")
        .replace("........9S..", "............")
        .replace("/............/", "/......9S..../", 1)
    )
    record = game(far, "9S-d3 9H-b4 9S-d4 9H-b5 " * 2).finish("draw", "repetition")
    last = values(record, 2000)[-1]
    assert (last["eval"], last["mark"], "win" in last) == ("S:50 H:50", "??", False)
    assert last["why"].startswith("9H-b5 goes back to an earlier position")


def test_a_game_that_people_played_on_through_repetitions_is_not_called_drawn():
    written = values(game(RACE, "9H-c5 9S-d2 9H-b5 9S-e2 " * 20 + "9H-a5 9S-f2 9H-off"), 100)
    assert [each["win"] for each in written[-4:-1]] == ["H 2", "H 1", "H 1"]


def test_a_resigned_game_keeps_the_chances_on_the_grid():
    assert values(game(RACE, "9H-a5").finish("S-wins", "resignation"))[-1]["eval"] == "H:100 S:0"


@examples(25)
@given(strategies.records())
def test_a_review_comes_off_without_a_trace_and_a_second_replaces_it(record):
    record = cleared_for_review(cut_after(record, 6))
    reviewed = c9.loads(c9.dumps(review(record, 1)))
    assert c9.dumps(strip_review(reviewed)) == c9.dumps(record)
    assert c9.dumps(review(reviewed, 20)) == c9.dumps(review(record, 20))


def test_what_people_wrote_is_untouched():
    record = c9.loads(
        f'[Position "{RACE}"] {{Opening.}} 9H-c5!! {{[%clock 0:05] Bold.}} (9H-a5 {{[%eval H:1 S:99]}}) *'
    )
    note, old = review(record, NODES).notes[1], record.notes[1]
    assert note.values["mark"] == "??" and note.values["clock"] == "0:05"
    assert replace(note, values={}) == replace(old, values={})
    assert strip_review(review(record, NODES)) == record


def test_the_example_is_what_this_build_writes():
    """After a change to the engine, regenerate it with the command in docs/development.md."""
    text = (EXAMPLES / "games" / "reviewed.c9n").read_bytes().decode()
    record = c9.loads(text)
    nodes = int(record.notes[0].values["review"].split()[-1])
    assert c9.dumps(review(strip_review(record), nodes)) == text
    assert_is_sound(record)
    assert any(note.values.get("mark") == "??" for note in record.notes.values())


def test_a_persons_value_with_a_reviews_name_is_kept_as_text():
    reviewed = review(c9.loads(f'[Position "{RACE}"] 9H-c5 {{[%cost 5 dollars]}} *'), NODES)
    assert "5 dollars" in c9.loads(c9.dumps(reviewed)).notes[1].comment


def test_advice_that_is_ignored_is_spelt_out_each_time():
    written = values(game(RACE, "9H-a5 9S-d2 9H-a4 9S-d3 9H-a3"))
    assert written[3]["why"] == written[5]["why"] == "9H-off would have won at once."


def test_a_win_that_can_be_had_again_is_not_called_a_draw():
    """After a step back and forth the first position returns, and the win with it."""
    start = c9.Position("HS:............/............/....9S....../9H........../............/............")
    assert {line.moves[0]: line.chances["H"] for line in c9.analyse(start, nodes=NODES, lines=4).lines}[
        "9H-b3"
    ] > 0.9


def test_a_review_leaves_no_engine_for_the_garbage_collector():
    def engines():
        return sum(type(each) is Engine for each in gc.get_objects())

    gc.collect()
    before = engines()
    gc.disable()
    try:
        review(played(1, 3, 6), 10, variations=True)
        assert engines() == before
    finally:
        gc.enable()
