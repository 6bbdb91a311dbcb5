import shlex
import sys

import pytest

from code9cli import Code9Error
from code9cli.arena.entrants import _program_in, _split, distinct, parse_entrant


def test_the_engine_gets_nodes_for_its_time():
    assert parse_entrant("engine", 50).nodes == 12_500
    assert parse_entrant("engine:nodes=7", 50).nodes == 7


@pytest.mark.parametrize(
    "text", ["engine:", "engine:nodes=0", "engine:nodes=x", "engine:depth=3", "", "'a b"]
)
def test_bad_bots_are_refused(text):
    with pytest.raises(Code9Error):
        parse_entrant(text, 50)


@pytest.mark.parametrize(("words", "name"), [("-u bots/ada.py --deep", "ada"), ("-m grace", "grace")])
def test_a_command_is_named_for_its_script(words, name):
    assert parse_entrant(f"{shlex.quote(sys.executable)} {words}", 50).name == name


def test_windows_paths_keep_their_backslashes():
    assert _split(r'"C:\My Bots\a.exe" .\b #1', windows=True) == [r"C:\My Bots\a.exe", r".\b", "#1"]


def test_equal_names_get_a_suffix_that_is_free():
    assert distinct(["a", "b", "a", "a"]) == ["a", "b", "a-2", "a-3"]
    assert distinct(["a", "a", "a-2"]) == ["a", "a-3", "a-2"]


def test_a_level_of_the_computer_is_a_built_in_bot():
    entrants = [parse_entrant(text, 100) for text in ("computer", "computer:3", "kid=computer:1")]
    assert [(bot.name, bot.level, bot.command) for bot in entrants] == [
        ("computer:2", 2, ()),
        ("computer:3", 3, ()),
        ("computer:1", 1, ()),
    ]
    with pytest.raises(Code9Error, match="write computer:1 to computer:6"):
        parse_entrant("computer:7", 100)


def test_a_variable_set_by_env_never_becomes_the_name():
    assert _program_in(["env", "TOKEN=secret", "python3", "bots/ada.py"]) == "bots/ada.py"
