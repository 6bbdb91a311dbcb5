import pytest

import code9cli as c9
from code9cli.record.tree import Note
from code9cli.record.values import better_line, chances_in, shown_mark, win_in
from code9cli.view import story
from code9cli.view.reports import why_lost
from code9cli.view.scene import Scene, scene_at, scenes
from code9cli.view.story import player_name
from support import played
from support.stories import DEAL, REVIEWED


def test_the_story_of_a_reviewed_game():
    told = story.story_of(c9.loads(REVIEWED))
    assert [shares["D"] for shares in told.chances] == [55, 54, 66, 67, 65, 20, 0]
    assert told.deal == {"D": 55, "C": 45}
    assert told.accuracy == {"D": 71, "C": 90}
    assert (told.mistakes, told.turning_point, told.reviewer) == ([2, 5], 5, "test 1000")


@pytest.mark.parametrize(
    ("shares", "result", "ply"),
    [
        ([90, 10, 55, 45, 45], "C-wins", 3),  # not the costlier slip that was given back
        ([90, 10, 55, 45, 45], "draw", 1),
        ([40, 35, 35, 10, 10], "C-wins", 3),
        ([90, 70, 70, 60, 60], "D-wins", None),  # only the winner erred
    ],
)
def test_the_turning_point_is_where_the_game_was_lost(shares, result, ply):
    moves = ["", "9Dx3C?", "9CxAS?", "9Dx5H?", "9Cx4S?"]
    text = " ".join(f"{move} {{[%eval D:{d} C:{100 - d}]}}" for move, d in zip(moves, shares, strict=True))
    record = c9.loads(f'[Termination "adjudication"]\n{DEAL}{text} {result}')
    assert story.story_of(record).turning_point == ply


def test_a_persons_mistake_marks_need_no_review():
    told = story.story_of(c9.loads(DEAL + "9Dx3C? 9CxAS! *"))
    assert (told.is_reviewed, told.mistakes, told.turning_point) == (False, [1], None)


@pytest.mark.parametrize(
    ("person", "engine", "shown"), [("!", "??", "!"), ("", "??", "??"), ("", "awful", ""), ("", "", "")]
)
def test_a_persons_mark_comes_before_the_engines(person, engine, shown):
    assert shown_mark(Note(person, values={"mark": engine})) == shown


@pytest.mark.parametrize("text", ["", "D:50", "D:50 H:50", "D:500 C:1", "0.31", "D:1 C:2 H:3", "H 3", "C -1"])
def test_values_that_make_no_sense_read_as_absent(text):
    note = Note(values={"eval": text, "win": text})
    assert chances_in(note, "DC") is None
    assert win_in(note, "DC") is None


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("9Dx3C 9CxAS", ("9Dx3C", "9CxAS")),
        ("9d-left", ("9Dx3C",)),
        ("9Dx3C 9Dx5H", None),
        ("9CxAS", None),
        ("e4 e5", None),
        (" ", None),
    ],
)
def test_the_better_line_is_checked(text, moves):
    line = better_line(Note(values={"best": text}), c9.deal("42").start)
    assert (line and line.moves) == moves


@pytest.mark.parametrize(
    ("players", "result", "termination", "words"),
    [
        (2, "*", None, "Unfinished"),
        (2, "draw", None, "Drawn by agreement"),
        (2, "draw", "repetition", "Drawn by repetition"),
        (2, "draw", "move-limit", "Drawn by the move limit"),
        (2, "C-wins", "forfeit", "Clubs wins by forfeit"),
        (2, "D-loses", "adjudication", "Ana loses by adjudication"),
        (3, "D-loses", "resignation", "Ana resigns; Clubs and {third} share the point"),
    ],
)
def test_the_result_in_words(players, result, termination, words):
    record = c9.deal("42", players=players).with_tags(Diamonds="Ana").finish(result, termination)
    assert story.result_in_words(record) == words.format(third=player_name(record, record.order[-1]))


def test_a_race_tells_cards_taken_off_from_cards_captured_or_never_there():
    record = c9.loads(f'[Position "SH:AS2S5H......3S{".." * 27}9S9H"] *')
    scene = Scene(record.start).after("AS-off").after("5Hx2S")
    race = story.race_of(scene, "S")
    assert list(race.fates.values()) == ["off", "captured", "next", *["gone"] * 5, "waiting"]
    assert (race.cards, race.steps) == (2, 0)
    assert story.race_of(Scene(c9.deal("42").start), "C")[1:] == (9, 8)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_scenes_follow_the_game_and_account_for_every_card(players):
    record = played(players, players)
    seen = list(scenes(Scene(record.start), record.moves))
    assert [scene.position for scene in seen] == list(record.positions())
    assert seen[7] == scene_at(record, 7)
    for scene in seen:
        assert len({*scene.position.cards.values(), *scene.off, *scene.captured}) == 36
        assert scene.target is None or scene.position.cards[scene.target] == scene.move[:2]


def game_with(shares, ending, marks=("", "", "", "")):
    moves = ["", "9Dx3C", "9CxAS", "9Dx5H", "9Cx4S"]
    notes = (
        f"{{[%eval D:{d} C:{100 - d}] [%lead D:0 C:0] {mark}}}"
        for d, mark in zip(shares, ("", *marks), strict=True)
    )
    text = " ".join(f"{move} {note}" for move, note in zip(moves, notes, strict=True))
    return c9.loads(f'[Termination "resignation"]\n{DEAL}{text} {ending}')


@pytest.mark.parametrize(
    ("shares", "marks", "wanted"),
    [
        (
            [10, 9, 9, 5, 5],
            ("", "", "", ""),
            "Started with chances of 10%. The deal made this game very hard to win.",
        ),
        ([40, 32, 26, 20, 15], ("", "", "", ""), "Started with chances of 40%. No single move lost the game"),
        ([55, 55, 55, 54, 54], ("", "", "", ""), "Started with chances of 55%. The game was given up while"),
        ([55, 10, 10, 9, 9], ("[%mark ??]", "", "", ""), ""),
    ],
)
def test_a_loser_with_no_big_mistake_is_told_what_decided_the_game(shares, marks, wanted):
    record = game_with(shares, "C-wins", marks)
    told = why_lost(record, story.story_of(record), "D")
    assert told.startswith(wanted) and bool(told) == bool(wanted)
    assert why_lost(record, story.story_of(record), "C") == ""


def test_the_card_that_held_a_loser_up_is_named():
    text = " ".join(
        f"{move} {{[%eval D:9 C:91] [%lead D:0 C:0]}}" for move in ["", *["9Dx3C", "9CxAS"], "9D-e6", "9C-e3"]
    )
    record = c9.loads(f'[Termination "resignation"]\n{DEAL}{text} C-wins')
    assert "The ace of diamonds was shut in for 3 turns" in why_lost(record, story.story_of(record), "D")


@pytest.mark.parametrize(("draw_before", "is_thrown_away"), [(90, True), (20, False)])
def test_a_fall_from_an_even_game_is_a_draw_thrown_away_only_if_a_draw_was_likely(
    draw_before, is_thrown_away
):
    before = Note(values={"eval": "D:50 C:50", "draw": str(draw_before)})
    after = Note(values={"eval": "D:1 C:99", "draw": "1", "mark": "??"})
    assert (
        "best play was heading for a draw." in story.effect_in_words(c9.loads(REVIEWED), "D", before, after)
    ) == is_thrown_away
