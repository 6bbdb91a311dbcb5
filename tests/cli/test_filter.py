import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import code9cli as c9
from support import played, spawn
from support.collections import game, text_of

LONG = played(1)
GAMES = [
    game("Zoë", "Ana", winner=0, Date="2026-03-01", Event="Club Night"),
    game("ana", "Budi", winner=1, Date="2026-03-31", Event="Cup", Board="2"),
    game("Ana", "Budi", "ZOE\u0308", loser=0, Date="2025-12-31", seed="a"),
    game("Strauß", "Budi", draw=True, Date="2026-04", seed="A"),
    game("C", "D", winner=0, Date="last week"),
    LONG,
    game("Anastasia", "Budi"),
]
TEXTS = [c9.dumps(record) for record in GAMES]
BAD = '[Order "D C"]\n[Seed "42"]\n\n1. 9Dx9C\n*\n\n'
CHOICES = [
    ([], [1, 2, 3, 4, 5, 6, 7]),
    (["--player", "ANA"], [1, 2, 3]),
    (["--player", "zoe\u0308"], [1, 3]),
    (["--player", "STRAUSS"], [4]),
    (["--player", "Ana", "--player", "Budi"], [2, 3]),
    (["--winner", "budi"], [2]),
    (["--winner", "Zoë", "--winner", "Budi"], [1, 2]),
    (["--winner", "♦", "--max-plies", 0], [1, 5]),
    (["--winner", "Clubs", "--max-plies", 0], [2]),
    (["--winner", "D", "--game", "1-4"], [1]),
    (["--players", 3], [3]),
    (["--result", "DRAW", "--result", "unfinished"], [4, 7]),
    (["--result", "*"], [7]),
    (["--result", GAMES[2].result], [3]),
    (["--result", "0-1", "--max-plies", 0], [2]),
    (["--tag", "event=club night"], [1]),
    (["--tag", "Event=Cup", "--tag", "EVENT=Club Night"], [1, 2]),
    (["--tag", "Event=Club Night", "--tag", "Board=2"], []),
    (["--tag", "Event="], [3, 4, 5, 6, 7]),
    (["--tag", "Seed=a"], [3]),
    (["--tag", "Diamonds=Ana", "--tag", "Order=dc"], [2]),
    (["--tag", "Date=1 March 2026"], [1]),
    (["--since", "2026"], [1, 2, 4]),
    (["--since", "2026-03-01", "--until", "2026-03"], [1, 2]),
    (["--until", "2026-03-30"], [1, 3]),
    (["--since", "2026-04-02"], []),
    (["--min-plies", len(LONG.moves), "--max-plies", len(LONG.moves)], [6]),
    (["--min-plies", len(LONG.moves) + 1], []),
    (["--position", GAMES[0].start], [1, 2, 5, 7]),
    (["--position", "CD" + str(GAMES[0].start)[2:]], []),
    (["--game", "3-5"], [3, 4, 5]),
    (["--game", "6-,1", "--game", "3"], [1, 3, 6, 7]),
    (["--game", "2-4", "--player", "Ana"], [2, 3]),
    (["--unique"], [1, 2, 3, 4, 5, 6, 7]),
    (["--unique", "--player", "Budi"], [2, 3, 4, 7]),
]


@pytest.mark.parametrize(("options", "numbers"), CHOICES)
def test_a_choice_and_its_inverse_split_the_input(code9, options, numbers):
    chosen = "".join(TEXTS[number - 1] for number in numbers)
    others = "".join(text for number, text in enumerate(TEXTS, 1) if number not in numbers)
    for flags, wanted in ((options, chosen), ([*options, "--invert"], others)):
        status, out, err = code9("filter", *flags, stdin="".join(TEXTS))
        assert (status, out) == (0, wanted)
        assert not err or {"--since", "--until", "--unique"} & set(options)


def test_every_position_of_the_main_line_is_found_but_not_those_of_a_variation(code9):
    other = next(move for move in LONG.start.legal_moves() if move != LONG.moves[0])
    text = c9.dumps(LONG.play(other, ply=0))
    for position in LONG.positions():
        assert code9("filter", "--position", position, stdin=text).out == text
    assert code9("filter", "--position", LONG.start.play(other), stdin=text).out == ""


def test_unique_drops_a_copy_but_not_a_shorter_game(code9):
    same = LONG.with_tags(Seed=None, Event="Again").annotate(1, comment="Hm")
    shorter = c9.deal("1").play(*LONG.moves[:-1])
    assert code9("filter", "--unique", stdin=text_of([LONG, same, shorter])).out == text_of([LONG, shorter])


@pytest.mark.parametrize("form", ["c9n", "json"])
@pytest.mark.parametrize("invert", [[], ["--invert"]])
def test_an_ambiguous_date_is_a_located_error(code9, form, invert):
    records = text_of([GAMES[0], game("Ana", "Budi", Event='[Date "x"]', Date="03/04/2026"), GAMES[2]])
    text = code9("convert", "--to", form, stdin=records).out
    before = text[: text.index("03/04/2026")]
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    call = code9("filter", "--since", "2026", *invert, stdin=text)
    assert (call.status, call.out) == (1, TEXTS[2 if invert else 0])
    assert call.err.startswith(f"<stdin>:{line}:{column}: error[ambiguous-date]")
    assert "write 2026-03-04 or 2026-04-03" in call.err


def test_an_ambiguous_date_is_no_error_where_it_is_not_needed(code9):
    text = c9.dumps(game("Ana", "Budi", Date="03/04/2026"))
    assert code9("filter", "--player", "Ana", stdin=text) == (0, text, "")
    assert code9("filter", "--since", "2026", "--player", "Chen", stdin=text) == (0, "", "")


def test_a_bad_record_is_reported_and_left_out_but_keeps_its_number(code9):
    text = TEXTS[0] + BAD + TEXTS[1]
    call = code9("filter", stdin=text)
    assert (call.status, call.out) == (1, TEXTS[0] + TEXTS[1])
    assert "error[" in call.err
    assert code9("filter", "--game", 3, stdin=text) == (0, TEXTS[1], "")


def test_empty_input_is_an_empty_result(code9):
    assert code9("filter", "--unique") == (0, "", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *((["--game", text], "not a range") for text in ("0", "7-3", "x", "", "1,,2", "9" * 5000)),
        (["--since", "03/04/2026"], "two readings"),
        (["--until", "2026-13"], "not a date"),
        (["--since", "2026", "--until", "2025"], "later than"),
        (["--min-plies", 5, "--max-plies", 4], "more than"),
        (["--result", "won"], "not a result"),
        (["--tag", "Event"], "NAME=VALUE"),
        (["--tag", "Termination=boredom"], "not a termination"),
        (["--position", "DC:AH"], "not 36"),
        (["--winner", " "], "needs a name"),
    ],
)
def test_a_wrong_call_names_its_cause(code9, options, cause):
    call = code9("filter", *options, stdin=TEXTS[0])
    assert (call.status, call.out) == (2, "")
    assert cause in call.err


@pytest.mark.skipif(sys.platform == "win32", reason="relies on how POSIX pipes hand over partial reads")
def test_it_passes_records_on_and_ends_while_the_producer_still_runs():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with spawn("filter", "--game", "1-2", **pipes) as process, ThreadPoolExecutor() as pool:
        try:
            process.stdin.write((TEXTS[0] + TEXTS[1]).encode())
            process.stdin.flush()
            first = TEXTS[0].encode()
            assert pool.submit(process.stdout.read, len(first)).result(timeout=30) == first
            process.stdin.write(TEXTS[2].encode())
            process.stdin.flush()
            assert process.wait(timeout=30) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    "text",
    [
        "2026-07-12 19:30",
        "2026-07-12T19:30:05.120+07:00",
        "2026-07-12T19:30:00Z",
        "Sun Jul 12 2026",
        "Sunday, 12 July 2026 at 7:30 PM",
        "Sun Jul 12 19:30:00 UTC 2026",
        "Sun, 12 Jul 2026 19:30:00 +0200",
        "Sun Jul 12 2026 19:30:00 GMT+0700 (Western Indonesia Time)",
        "20260712",
        "July 2026",
    ],
)
def test_a_date_is_matched_whatever_stands_round_it(code9, text):
    written = text_of([game("Ana", "Budi", Date=text)])
    assert f'[Date "{text}"]' in written
    assert code9("filter", "--since", "2026-07", "--until", "2026-07", stdin=written) == (0, written, "")
    assert code9("filter", "--since", "2026-08", stdin=written) == (0, "", "")


@pytest.mark.parametrize(
    ("text", "warns"), [("last week", True), ("2026-02-30", True), ("????.??.??", False)]
)
def test_a_date_that_cannot_be_read_is_left_out_with_a_warning(code9, text, warns):
    status, out, err = code9("filter", "--since", "2026", stdin=text_of([game("Ana", "Budi", Date=text)]))
    assert (status, out, "2:8: warning[unreadable-date]" in err) == (0, "", warns)


@pytest.mark.parametrize(
    ("later", "differs"),
    [
        (game("Ana", "Budi", winner=0).annotate(0, comment="Hm"), "notes"),
        (game("ANA", "Budi", winner=0), None),
    ],
)
def test_unique_warns_when_what_it_drops_is_not_just_a_copy(code9, later, differs):
    first = game("Ana", "Budi", winner=0)
    status, out, err = code9("filter", "--unique", stdin=text_of([first, later]))
    assert (status, out) == (0, text_of([first]))
    assert f"but not its {differs}\n" in err if differs else err == ""


@pytest.mark.parametrize("option", ["--player", "--winner"])
def test_a_near_name_is_offered(code9, option):
    games = text_of([game("José", "Budi", winner=0)])
    status, out, err = code9("filter", option, "Jose", stdin=games)
    assert (status, out) == (0, "") and "did you mean 'José'?" in err
    assert code9("filter", option, "josé", stdin=games) == (0, games, "")
