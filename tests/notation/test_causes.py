"""What has been through another program is refused with its cause, and nothing passes for what it is not."""

import json
import re

import pytest

import code9cli as c9
from support.laws import read_all

H = '[Seed "42"] [Order "DC"]\n'
GAME = c9.dumps(c9.deal("42").play("9Dx3C"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((f"{H}9Dx3C {sign} *", "chess notation") for sign in ("+-", "=", "±", "$14", "+/-", "-+", "∞")),
        (f"{H}9Dx3C+ *", "chess notation"),
        (f"{H}9Dx3C\n% a note\n9CxAS *", "chess notation"),
        ("".join(f"> {line}" for line in GAME.splitlines(keepends=True)), "quoted in a mail"),
        (f"{H}>> 9Dx3C *", "quoted in a mail"),
        ("{\\rtf1\\ansi{\\fonttbl}\n" + GAME.replace("\n", "\\par\n") + "}", "RTF"),
        ('"' + GAME.replace('"', '""') + '"', "spreadsheet"),
        ('"' + H.replace('"', '""') + '*"', "spreadsheet"),
        (f'[Site "games\\"]\n{H}*', "backslash"),
        (f"{H}9Dx3C {{games\\}} *", "backslash"),
        *(
            (GAME.encode() + added.encode(name), "UTF-16")
            for name in ("utf-16-le", "utf-16-be")
            for added in ("9CxAS\r\n", "{a}\r\n", GAME)
        ),
        (f"{H}9Dx3C\n".encode() + "9CxAS".encode("utf-16-le"), "UTF-16"),
        (GAME.encode("utf-16") + b"9CxAS\n", "UTF-16"),
    ],
)
def test_the_cause_is_named(data, cause):
    records, found = read_all(data)
    assert not records
    assert any(cause in each.message + each.help for each in found if each.severity == "error"), found


@pytest.mark.parametrize("prose", ["As expected, Ana won.", "Ah, well.", "Ad hoc rules", "9D was the key."])
def test_a_sentence_that_starts_like_a_card_is_prose(prose):
    for text in (GAME + prose, f"{prose}\n{GAME}"):
        (record,), found = read_all(text)
        assert [note.comment for note in record.notes.values()] == [prose]
        assert [each.code for each in found] == ["stray-text"]


@pytest.mark.parametrize("slip", ["9C down", "9C dwon", "AC up", "AC", "AC to b3", "9C x AS"])
def test_a_mistyped_move_after_the_result_is_an_error_not_prose(slip):
    assert [each.code for each in read_all(GAME + slip)[1]] == ["bad-move"]


@pytest.mark.parametrize("comment", ["; Table 2", "{Table 2}"])
def test_a_comment_above_the_next_record_gets_a_warning(comment):
    records, (warning,) = read_all(f"{GAME}{comment}\n{GAME}")
    assert records[0].notes[1].comment == "Table 2"
    assert (warning.line, warning.code) == (GAME.count("\n") + 1, "stray-text")
    assert read_all(GAME + comment)[1] == read_all(f"{H}* {comment}\n{GAME}")[1] == []


@pytest.mark.parametrize("move", ["d1♦2", "d1x♦2", "♣9♦2", "9♣2♦", "D1♦\ufe0f2"])
def test_a_suit_sign_is_never_a_files_letter(move):
    grid = "............/" * 5 + "9D....9C2D.."
    assert c9.loads(f'[Position "CD:{grid}"] {move} *').moves == ("9Cx2D",)


def test_other_spellings_of_marks_serve_in_json_and_the_library():
    record = c9.loads(
        '{"tags": {"Seed": "42"}, "order": ["D", "C"], "moves": [{"move": "9Dx3C", "mark": "$6"}]}'
    )
    assert record.notes[1].mark == "?!"
    assert record.annotate(1, mark="‼\ufe0f").notes[1].mark == "!!"
    assert "Termination" not in record.finish("draw", "Normal").tags


def conflict(ours, theirs, base=None):
    middle = "" if base is None else f"||||||| parent of 1a2b3c4\n{base}"
    return f"<<<<<<< HEAD\n{ours}{middle}=======\n{theirs}>>>>>>> 5d6e7f8 (Add a game)\n"


LINE = c9.dumps(c9.loads(GAME), format="json")
PRETTY = json.dumps(json.loads(LINE), indent=2) + "\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        H + conflict("9Dx3C\n", "7DxAS\n") + "*\n",
        H + "9Dx3C\n" + conflict("9CxAS\n*\n", "9Cx5S\n*\n", base="*\n"),
        H + "9Dx3C <<<<<<< HEAD\n*\n",
        H + "9Dx3C\n=======\n7DxAS\n*\n",
        H + conflict('[Event "a"]\n', '[Event "b"]\n') + "*\n",
        conflict('[Event "a"]\n', '[Event "b"]\n') + H + "*\n",
        H + "9Dx3C {one\n" + conflict("two}\n", "three}\n") + "*\n",
        '[Order "DC"] [Deal "AH 2H\n' + conflict("5H\n", "3C\n") + '"]\n*\n',
        GAME + conflict(GAME, GAME),
        conflict(GAME, GAME) + GAME,
        conflict("", GAME),
        LINE + conflict(LINE, LINE, base=LINE),
        conflict(LINE, LINE),
        PRETTY.replace('  "result": "*"\n', conflict('  "result": "*"\n', '  "result": "draw"\n')),
    ],
)
def test_a_git_conflict_is_an_error_that_says_so(text, line_end):
    errors = [each for each in read_all(text.replace("\n", line_end))[1] if each.severity == "error"]
    assert errors and all("unresolved git conflict" in each.message for each in errors), errors
    assert re.search("<{7}|={7}", text.splitlines()[errors[0].line - 1])


def test_a_row_of_equals_signs_is_prose_and_a_marker_in_a_comment_is_text():
    assert [each.code for each in read_all(f"{GAME}=======\n{GAME}")[1]] == ["stray-text"]
    record = c9.loads(GAME).annotate(1, comment="git wrote\n" + conflict("a\n", "b\n"))
    assert read_all(c9.dumps(record)) == ([record], [])
