"""What an output option may replace. The commands and their options come from the program itself."""

import gzip
from pathlib import Path

import pytest
import typer

import code9cli as c9
from code9cli.cli.main import build_app
from code9cli.cli.usage import OUTPUT_OPTIONS
from support import played
from support.laws import read_all

COMMANDS = typer.main.get_command(build_app()).commands
MATCH = "match greedy random --seed 1 --games"
CALLS = {
    "analyse": "analyse in.c9n --nodes 1",
    "annotate": "annotate in.c9n --nodes 1",
    "convert": "convert in.c9n --to json",
    "edit": "edit in.c9n --tag A=b",
    "match": f"{MATCH} 2",
    "move": "move in.c9n --draw",
    "new": "new Ana Budi",
    "pair": "pair --names names.txt",
    "puzzles": "puzzles in.c9n --nodes 1",
    "review": "review in.c9n --nodes 1",
    "tournament": "tournament greedy random --games 2",
}
"""Any other command is called with one file of records."""
MAKE_GAMES = ("new", "move", "pair", "match", "tournament")
READ_ONLY = ("--base", "--deals", "--names")

OLD = c9.deal("42", players=["Citra", "Dewi"]).play("9Dx3C", "9CxAS")
GAME = c9.dumps(OLD)
TARGETS = {
    "games.c9n": GAME.encode(),
    "games.txt": GAME.encode("utf-16"),
    "games.c9n.gz": gzip.compress(GAME.encode()),
    "games.jsonl": c9.dumps(OLD, format="json").encode(),
    "typo.c9n": GAME.replace('[C9N "1"]', "[C9N 1").encode(),
    "fences.md": f"```c9n\n{GAME}```\n".encode(),
    "notes.md": f"# Notes\n\n```c9n\n{GAME}```\n".encode(),
    "prose.md": b"Only prose.\n",
}


def variants(name):
    """The plain call, and that with each flag and each choice."""
    call = CALLS.get(name, f"{name} in.c9n").split()
    yield call
    for parameter in COMMANDS[name].params:
        if getattr(parameter, "is_flag", False) and parameter.opts != ["--force"]:
            yield [*call, parameter.opts[0]]
        for choice in getattr(parameter.type, "choices", ()):
            yield [*call, parameter.opts[0], choice]


def outputs():
    for name, command in COMMANDS.items():
        for parameter in command.params:
            is_option = parameter.opts[0].startswith("-")
            if is_option and parameter.metavar == "FILE" and not command.hidden:
                assert parameter.opts[0] in OUTPUT_OPTIONS + READ_ONLY, "is this option read, or written?"
                if parameter.opts[0] in OUTPUT_OPTIONS:
                    yield name, parameter.opts[0]


@pytest.fixture(autouse=True)
def inputs(code9):
    Path("in.c9n").write_text(c9.dumps(played(1, plies=2)))
    Path("names.txt").write_text("Ana\nBudi\n")


@pytest.mark.parametrize(("name", "option"), list(outputs()))
def test_no_call_loses_games_or_prose_unless_it_replaces_records_with_records(code9, name, option):
    for call in variants(name):
        for target, content in TARGETS.items():
            Path(target).write_bytes(content)
            status = code9(*call, option, target).status
            if (now := Path(target).read_bytes()) == content:
                assert status != 0, (call, target)
            else:
                records, errors = read_all(now)
                assert records and not errors, (call, target)
                assert name not in MAKE_GAMES and target not in ("notes.md", "prose.md"), (call, target)


@pytest.mark.parametrize(("name", "option"), list(outputs()))
def test_a_call_can_be_run_again_but_needs_force_over_prose_or_an_input(code9, name, option):
    call = [*next(variants(name)), "--seed", 1] if name in ("pair", "tournament") else next(variants(name))
    assert [code9(*call, option, "out").status for _ in range(2)] == [0, 0]
    Path("notes.md").write_text("Prose.\n")
    for target in ["notes.md", *(word for word in call if word in ("in.c9n", "names.txt"))]:
        before = Path(target).read_bytes()
        refused = code9(*call, option, f"./{target}")
        assert (refused.status, refused.out, Path(target).read_bytes()) == (2, "", before)
        assert "--force" in refused.err
    assert code9(*call, option, "notes.md", "--force").status == 0
    assert Path("notes.md").read_text() != "Prose.\n"


@pytest.mark.parametrize("form", ["--to html", "--to csv", "--to svg"])
def test_a_page_or_table_that_quotes_records_is_replaced(code9, form):
    assert [code9("convert", "in.c9n", *form.split(), "-o", "out").status for _ in range(2)] == [0, 0]


def test_records_replace_records_but_nothing_does_not(code9):
    Path("out.c9n").write_text(GAME)
    refused = code9("filter", "in.c9n", "--player", "Nobody", "-o", "out.c9n")
    assert refused.status == 2 and Path("out.c9n").read_text() == GAME
    assert code9("filter", "in.c9n", "-o", "out.c9n").status == 0
    assert Path("out.c9n").read_text() == Path("in.c9n").read_text()


@pytest.mark.parametrize(
    ("old", "is_replaced"),
    [
        (OLD, True),
        (OLD.annotate(1, comment="Mine."), False),
        (OLD.play("9Cx5S", ply=1), False),
        (OLD.play("9Dx8C"), False),
        (OLD.finish("draw"), False),
        (OLD.with_tags(Clubs="Eka"), False),
    ],
)
def test_move_replaces_only_what_its_output_holds(code9, old, is_replaced):
    Path("out.c9n").write_text(c9.dumps(old))
    assert code9("move", "-", "9Dx5H", "-o", "out.c9n", stdin=GAME).status == (0 if is_replaced else 2)
    assert list(c9.read("out.c9n")) == [OLD.play("9Dx5H") if is_replaced else old]


def test_a_result_may_be_written_again_but_not_another(code9):
    call = ["new", "Ana", "Budi", "--seed", 1, "-o", "out.c9n", "--winner"]
    assert [code9(*call, name).status for name in ("Ana", "Ana", "Budi")] == [0, 0, 2]


@pytest.mark.parametrize(
    "call",
    [
        ["edit", "--merge", "--base", "mine", "in.c9n", "in.c9n", "-o"],
        ["match", "sh mine", "random", "--summary"],
        ["match", "bot=sh other --settings=mine", "random", "--transcript"],
        ["match", "greedy", "random", "--deals", "mine", "--resume", "-o"],
    ],
)
def test_a_base_a_bot_and_the_deals_are_inputs(code9, call):
    Path("mine").write_text(text := GAME if "--summary" not in call else "exit\n")
    refused = code9(*call, "mine")
    assert (refused.status, Path("mine").read_text()) == (2, text) and "both the input" in refused.err


@pytest.mark.parametrize(
    ("again", "cause"),
    [
        (f"{MATCH} 20", ""),
        (f"{MATCH} 22", ""),
        ("match random greedy --games 20", ""),
        (f"{MATCH} 2", "more than the 2 games"),
        ("match greedy greedy --games 20", "'random', who is not in this match"),
        ("match greedy random --sprt 0,400", "would settle this test"),
    ],
)
def test_a_match_replaces_only_an_earlier_run_that_is_no_longer(code9, again, cause):
    code9(*MATCH.split(), 20, "-o", "m.c9n")
    before, done = Path("m.c9n").read_text(), code9(*again.split(), "-o", "m.c9n")
    assert done.status == (2 if cause else 0)
    if cause:
        assert cause in done.err and "--resume" in done.err and Path("m.c9n").read_text() == before


def test_a_test_can_be_run_again_even_after_a_kill_but_not_over_notes(code9):
    call = ["match", "greedy", "random", "--seed", 1, "--sprt", "0,200", "--info", "-o", "m.c9n"]
    assert [code9(*call).status for _ in range(2)] == [0, 0]
    Path("m.c9n").write_text(Path("m.c9n").read_text()[:-40])
    assert code9(*call).status == 0
    code9("annotate", "m.c9n", "--game", 2, "--comment", "Look.", "--write")
    refused = code9(*call)
    assert refused.status == 2 and "game 2 has notes" in refused.err


def test_a_typed_layout_and_a_clubs_members_are_kept(code9):
    typed = ["new", "--deal", " ".join(OLD.start.cards.values()), "--order", "DC", "-o", "out.c9n"]
    assert [code9(*typed).status, code9(*typed).status, code9("new", "-o", "out.c9n").status] == [0, 0, 2]
    Path("members.csv").write_text("Name\nAna\n")
    assert code9("convert", "in.c9n", "-o", "members.csv").status == 2


def test_a_write_up_can_be_made_again_until_someone_adds_to_it(code9):
    assert [code9("convert", "in.c9n", "-o", "out.md").status for _ in range(2)] == [0, 0]
    Path("out.md").write_text(mine := Path("out.md").read_text("utf-8") + "Mine.\n", "utf-8")
    assert (
        code9("convert", "in.c9n", "-o", "out.md").status == 2 and Path("out.md").read_text("utf-8") == mine
    )


@pytest.mark.parametrize("command", ["fmt", "annotate"])
@pytest.mark.parametrize("text", ["a shopping list\n", "[Seed 42] *\n"])
def test_text_that_is_only_passed_through_does_not_replace_games(code9, command, text):
    code9("new", "--seed", 1, "-o", "games.c9n")
    before = Path("games.c9n").read_text()
    assert code9(command, "-o", "games.c9n", stdin=text).status == 2
    assert Path("games.c9n").read_text() == before
    assert [code9(command, "-o", "new.c9n", stdin=text).status for _ in range(2)] == [1, 1]
