"""The viewer's keys and screens, with no terminal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.view.terminal.layout import width_of
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer.keys import ACTIONS
from code9cli.view.terminal.viewer.viewer import ShownGame, Viewer
from support.stories import DEAL, MISTAKE, REVIEWED, awkward, shuffle

RECORDS = [c9.loads(REVIEWED), awkward(4), None, awkward(3), c9.loads(DEAL + "*"), awkward(2)]


class Games:
    def __init__(self, records):
        self.records = records

    def get(self, number, timeout):
        if not 1 <= number <= len(self.records):
            raise LookupError("No such game.")
        record = self.records[number - 1]
        return ShownGame(number, record, "" if record else "a fault")

    def label(self, number):
        return f"game {number}" if len(self.records) > 1 else ""


def viewing(*records, **options):
    games = Games(records)
    return Viewer(games, games.get(1, 0), **options)


def after(viewer, actions="", **theme):
    viewer.rows(Theme(**theme))
    for action in filter(None, actions.split(", ")):
        viewer.act(action)
    return "".join("".join(part.text for part in row).rstrip() + "\n" for row in viewer.rows(Theme(**theme)))


@pytest.mark.parametrize(
    ("actions", "wanted"),
    [
        ("back", ["Ply 0: the deal", "A short one.", "The deal alone: Ana 55%, Budi 45%"]),
        (
            "forward, forward, forward, back",
            ["Ply 2: 9CxAS?! dubious", "Chances for Budi fall from 46% to 34%"],
        ),
        (
            "jump forward, forward",
            ["Ply 6", "Budi wins by resignation", "forced win within 9", "Turning point: ply 5"],
        ),
        ("end, start", ["Ply 0"]),
        ("next mistake, next mistake", ["Ply 5: 9Dx5C??", "Oh dear.", "Better: 5 9Dx2H 6 5C-c6"]),
        ("end, next mistake", ["Ply 6", "no later mistake"]),
        ("end, previous mistake, previous mistake", ["Ply 2"]),
        ("forward, down", ["Ply 1", "No other line"]),
        ("end, back, down", ["Ply 5: 9Dx2H", "Better line at ply 5, 1 of 3", "That shortens"]),
        ("end, back, down, forward, forward", ["Ply 6: 5C-c6", "Ana to move", "The line ends here"]),
        ("end, back, down, forward, up", ["Ply 5: 9Dx5C??", "Game, 6 plies"]),
        ("end, back, down, back", ["Ply 4", "Game, 6 plies"]),
        ("end, back, down, next line", ["Ply 5: 9D-d6", "Variation at ply 5, 2 of 3", "Or the other way."]),
        ("end, back, down, previous line", ["Ply 5: 3D-e6"]),
        ("end, back, down, next line, forward, down", ["Ply 6: 4C-e3", "2 deep", "Deeper."]),
        ("end, back, down, next line, forward, down, back", ["Ply 5: 9D-d6"]),
        ("end, back, down, next line, end", ["Ply 7: 9D-e6"]),
        ("forward, forward, forward", ["[%clock 0:42]"]),
        ("help", ["next or the previous mistake"]),
        ("help, quit", ["Ply 0"]),
        ("help, forward", ["Ply 1"]),
    ],
)
def test_each_key_moves_to_the_right_place(actions, wanted):
    viewer = viewing(c9.loads(REVIEWED))
    screen = after(viewer, actions)
    assert [text for text in wanted if text not in screen] == [], screen
    assert not viewer.is_closed


@pytest.mark.parametrize(("width", "height"), [(80, 24), (60, 16), (36, 22), (110, 40)])
def test_a_blunder_is_drawn_at_every_size(width, height, snapshot):
    assert after(viewing(c9.loads(REVIEWED), place=(5,)), width=width, height=height) == snapshot


def test_four_players_with_awkward_names_are_drawn(snapshot):
    assert after(viewing(awkward(), place=(5,))) == snapshot


@pytest.mark.parametrize(
    ("actions", "wanted"),
    [
        ("", ["r The reply: 2 AS-b6 3 4H-f2", "r reply", "┗↑1┛", "heading for a draw (70%)"]),
        ("refutation", ["Ply 2: AS-b6", "Best play after ply 1", "After 1 9H-c6??: 9H was keeping AS in."]),
        ("refutation, forward, forward", ["Ply 3: 4H-f2", "The line ends here"]),
        ("refutation, back", ["Ply 1: 9H-c6??", "Game, 1 ply"]),
        ("refutation, forward, down", ["Ply 1: 4H-f2", "Better line", "┗×━┛"]),
        ("down, forward, refutation, up", ["Ply 1: 9H-c6??"]),
        ("back, refutation", ["no reply to this move"]),
        ("back, ways out", ["A♠ b5  shut in by 9♥ 9♦ 8♣ 9♣", "4♥ e2  1 step: f2"]),
        ("best moves", ["Best moves for Spades", "Thinking"]),
    ],
)
def test_a_mistake_can_be_explored(actions, wanted):
    screen = after(viewing(c9.loads(MISTAKE), place=(1,)), actions)
    assert [text for text in wanted if text not in screen] == [], screen


def test_the_engine_is_asked_about_the_position_on_the_screen_and_only_while_its_moves_are_shown():
    viewer, asked = viewing(c9.loads(MISTAKE), place=(1,)), []
    viewer.latest_analysis = lambda game: asked.append(game.moves) or c9.analyse(game, nodes=50, lines=3)
    assert "Best moves" not in after(viewer) and not asked
    assert "Best moves for Hearts" in after(viewer, "refutation, best moves")
    assert asked == [("9H-c6", "AS-b6")]


def test_a_long_comment_can_be_read_to_its_end():
    viewer = viewing(c9.loads(DEAL + "9Dx3C {" + "word " * 2000 + "finis} *"), place=(1,))
    assert "[c: read on]" in after(viewer)
    assert "finis" not in after(viewer, "notes, jump forward, down")
    assert "25-47 of 126" in after(viewer)
    assert "finis" in after(viewer, "end")


def test_autoplay_stops_at_the_end_or_at_a_key():
    viewer = viewing(c9.loads(REVIEWED), place=(4,), pace=0.5)
    viewer.tick()
    assert viewer.is_playing
    viewer.tick()
    assert "Ply 6" in after(viewer) and not viewer.is_playing
    assert "Ply 0" in after(viewer, "autoplay, faster") and (viewer.is_playing, viewer.pace) == (True, 0.25)
    assert "Ply 1" in after(viewer, "forward") and not viewer.is_playing


def test_the_deepest_variation_can_be_entered():
    viewer = viewing(c9.loads(shuffle(1) + "(9S-a5 " * 100 + ")" * 100 + " *"), place=(1,))
    assert "100 deep" in after(viewer, "down, " * 100)
    assert "Ply 0" in after(viewer, "back")


@given(
    st.lists(st.sampled_from([*ACTIONS, "next game", "forward", "next mistake"]), max_size=12),
    st.integers(0, len(RECORDS) - 1),
    st.builds(
        Theme, st.integers(1, 130), st.integers(1, 45), st.sampled_from(["utf-8", "ascii"]), st.booleans()
    ),
)
def test_any_keys_give_a_screen_that_fits_and_does_nothing_else(actions, game, theme):
    viewer = viewing(*RECORDS)
    for action in ["next game"] * game + actions:
        viewer.act(action)
        rows = viewer.rows(theme)
        assert len(rows) == theme.height
        assert max(map(width_of, rows)) <= theme.width
        text = "".join(part.text for row in rows for part in row)
        assert text.isprintable() and (text.isascii() or theme.encoding == "utf-8")
