"""A conflict stays marked until a person resolves it, in files of records and in Markdown."""

import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.files.markdown_merge import merge_documents
from code9cli.record.record import cut_after
from support import ROOT, environment, played
from support.programs import find_or_skip

GAME = c9.deal("42", players=["Ana", "Budi"]).with_tags(Date="2026-01-02", Round="1")
GAME = GAME.play("9Dx3C", "9CxAS").play("9Cx5S", ply=1).annotate(1, comment="Old.", mark="!?")
GAMES = [played(seed, plies=4) for seed in range(4)]


@pytest.fixture
def merge(code9):
    def call(*sides, name="games.c9n", form="c9n"):
        for path, side in zip("OAB", sides, strict=True):
            text = side if isinstance(side, str) else "".join(c9.dumps(each, format=form) for each in side)
            Path(path).write_bytes(text.encode())
        return code9("edit", "--merge", "--base", "O", "A", "B", "--write", *["--path", name] * bool(name))

    return call


@pytest.mark.parametrize("form", ["c9n", "json"])
@pytest.mark.parametrize(
    ("change", "versions", "ply"),
    [
        (lambda text: GAME.annotate(1, comment=text), ["A says [so]. " * 9 + "A", "B says}"], "1"),
        (lambda text: GAME.annotate(1, mark=text), ["!", "??"], "1"),
        (lambda text: GAME.annotate("2.1.2", values={"clock": text}), ["11", "22"], "2.1.2"),
        (lambda text: GAME.with_tags(Date=text), ["2026-01-03", "2026-01-04"], "0"),
        (lambda text: GAME.with_tags(Clubs=text), ["Budy", "Budhi"], "0"),
        (GAME.play, ["9Dx5H", "9Dx8C"], "3"),
        (lambda text: GAME.finish(text, "resignation"), ["D-wins", "C-wins"], "2"),
    ],
)
def test_a_conflict_is_an_error_at_its_place_until_it_is_removed(code9, merge, change, versions, ply, form):
    ours, theirs = map(change, versions)
    done = merge([GAMES[0], GAME], [GAMES[0], ours], [GAMES[0], theirs], form=form)
    assert done.status == 1 and f"games.c9n, game 2, ply {ply}:" in done.err
    _other, record = c9.read("A")
    notes = {"0": record.notes.get(0)} | {step.place: step.note for step in record.walk()}
    assert all(version in notes[ply].values["conflict"] for version in versions)
    for command in ("fmt", "annotate --nodes 1", "edit --strip review --strip comments"):
        status, kept, _err = code9(*command.split(), "A")
        assert status == 0 and code9("validate", stdin=kept).status == 1
    (error,) = map(json.loads, code9("validate", "A", "--format", "json").out.splitlines())
    line = Path("A").read_text().splitlines()[error["line"] - 1]
    assert error["code"] == "merge-conflict" and "conflict" in line[error["column"] :][:10]
    code9("edit", "A", "--strip", "conflicts", "--write")
    assert code9("validate", "A", "--strict").status == 0
    assert list(c9.read("A"))[1].without("variations") == ours.without("variations")


def test_the_word_in_a_comment_or_a_tag_is_no_conflict(code9):
    text = c9.dumps(GAME.annotate(1, comment="[%conflict a]").with_tags(Event="[%conflict b]"))
    assert code9("validate", "--strict", stdin=text).status == 0


@pytest.mark.parametrize(
    ("plies", "names", "is_one_game"),
    [
        (2, {"Diamonds": "Citra"}, True),
        (0, {"Diamonds": "Anna"}, True),
        (0, {"Diamonds": "Ana Lee"}, True),
        (0, {"Diamonds": "Citra"}, False),
        (2, {"Diamonds": "Citra", "Clubs": "Dewi"}, False),
        (2, {"Diamonds": "Budi", "Clubs": "Ana"}, False),
        (2, {"Round": "2"}, False),
    ],
)
def test_a_rename_merges_with_the_moves_if_all_else_says_one_game(code9, merge, plies, names, is_one_game):
    base = cut_after(GAME, plies)
    renamed, won = base.with_tags(**names), GAME.play("9Dx5H").finish("D-wins", "resignation")
    for sides in ([renamed], [won]), ([won], [renamed]):
        status, records = merge([base], *sides).status, list(c9.read("A"))
        assert status == code9("validate", "A").status == (not is_one_game)
        if is_one_game:
            assert records == [won.with_tags(**names)]
        else:
            assert [each.without("conflicts") for each in records] == [*sides[0], *sides[1]]


@pytest.mark.parametrize("name", ["games.c9n", ""])
def test_each_side_deletes_one_of_two_games(merge, name):
    assert merge(GAMES[:2], GAMES[:1], GAMES[1:2], name=name).status == 0
    assert Path("A").read_text() == ""


def document(sections, line_end="\n"):
    text = "".join(
        f"# {title}\n\nAbout {title}.\n\n```c9n\n{c9.dumps(game).rstrip()}\n```\n\nEnd of {title}.\n\n"
        for title, game in sections
    )
    return text.replace("\n", line_end)


@pytest.mark.parametrize("name", ["notes.md", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_game_stays_under_its_heading(merge, name, line_end):
    one, two, three, four = zip("1234", GAMES, strict=True)
    mine, yours = GAMES[2].annotate(1, comment="Mine."), GAMES[2].annotate(2, mark="!")
    sides = [one, two, three], [one, two, ("3", mine)], [two, ("3", yours), four]
    assert merge(*(document(side, line_end) for side in sides), name=name).status == 0
    merged = document([two, ("3", mine.annotate(2, mark="!")), four], line_end)
    assert Path("A").read_bytes() == merged.encode()


@pytest.mark.parametrize("name", ["notes.md", ""])
def test_prose_alone_is_merged_as_git_does(merge, name):
    assert merge("a\n\nb\n\nc\n", "A\n\nb\n\nc\n", "a\n\nb\n\nC\n", name=name).status == 0
    assert Path("A").read_text() == "A\n\nb\n\nC\n"
    assert merge("a\n", "b\n", "c\n", name=name).status == 1
    assert Path("A").read_text() == "<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n"


def test_a_fence_that_one_side_deleted_and_the_other_changed_is_a_conflict(code9, merge):
    sides = [("1", GAME), ("2", GAMES[0])], [("2", GAMES[0])], [("1", GAME.play("9Dx5H")), ("2", GAMES[0])]
    assert merge(*map(document, sides), name="notes.md").status == 1
    Path("A").rename("notes.md")
    assert "9Dx5H" in Path("notes.md").read_text() and "merge-conflict" in code9("validate", "notes.md").out


def test_a_fence_with_an_error_is_merged_as_text(merge):
    base = document([("1", GAME), ("2", GAMES[0])])
    broken, noted = base.replace("9CxAS", "9CxZZ"), base.replace("About 2", "More on 2")
    assert merge(base, broken, noted, name="notes.md").status == 0
    assert Path("A").read_text() == noted.replace("9CxAS", "9CxZZ")
    assert merge(base, broken, base.replace("Old.", "New."), name="notes.md").status == 1
    assert all(text in Path("A").read_text() for text in ("9CxZZ", "New."))


@given(st.integers())
def test_a_merge_of_documents_keeps_every_note_under_its_heading(seed):
    dice = Random(seed)
    base = [(f"T{number}", dice.choice(GAMES)) for number in range(dice.randint(1, 4))]

    def edited(side):
        kept = [each for each in base if dice.random() < 0.8]
        if dice.random() < 0.3:
            kept.insert(dice.randint(0, len(kept)), (side, played(side, plies=3)))
        return [
            (
                title,
                game.annotate(dice.randint(0, 2), comment=f"{side}On{title}.")
                if dice.random() < 0.5
                else game,
            )
            for title, game in kept
        ]

    ours, theirs = edited("Ours"), edited("Theirs")
    merged = merge_documents(*map(document, (base, ours, theirs)), "notes.md", lambda record, _: record)
    for side in ours + theirs:
        assert all(note.comment in merged.text for note in side[1].notes.values())
    if not merged.has_prose_conflict:
        sections = {text.split("\n")[0]: text for text in merged.text.split("# ")[1:]}
        deleted = {title for side in (ours, theirs) for title in dict(base).keys() - dict(side).keys()}
        assert sections.keys() == dict(ours + theirs).keys() - deleted
        for title, game in ours + theirs:
            if title in sections:
                shown = c9.loads(sections[title].split("```")[1].removeprefix("c9n"))
                assert shown.moves == game.moves
                assert all(note.comment in sections[title] for note in game.notes.values())


def test_git_merges_markdown_through_the_driver(tmp_path):
    git = find_or_skip("git")

    def run(*arguments):
        return subprocess.run(
            [git, *arguments], cwd=tmp_path, env=environment(), capture_output=True, text=True
        )

    def commit(game):
        (tmp_path / "my notes.md").write_text(document([("1", game)]))
        assert run("add", ".").returncode == run("commit", "-m", "Notes").returncode == 0

    run("init", "-b", "main")
    driver = "code9 edit --merge --base %O %A %B --path %P --write"
    for key, value in {"user.name": "A", "user.email": "a@example.org", "merge.c9n.driver": driver}.items():
        run("config", key, value)
    (tmp_path / ".gitattributes").write_text("*.md merge=c9n\n")
    commit(GAME)
    run("switch", "-c", "other")
    commit(GAME.annotate(1, comment="Theirs."))
    run("switch", "main")
    commit(GAME.annotate(1, comment="Ours."))
    done = run("merge", "other")
    assert done.returncode == 1 and "my notes.md, game 1, ply 1" in done.stderr
    assert (tmp_path / "my notes.md").read_text().startswith("# 1\n\nAbout 1.\n")


@pytest.mark.skipif(os.name != "posix", reason="runs the recipe in sh")
def test_the_manuals_git_recipes_hide_nothing_when_code9_is_not_on_the_path(tmp_path):
    manual = (ROOT / "docs/recipes.md").read_text("utf-8")
    recipes = dict(re.findall(r"git config \w+\.c9n\.(\w+) '(.*)'", manual))
    (tmp_path / "bin").mkdir()
    for program in ("cat", "git"):
        (tmp_path / "bin" / program).symlink_to(find_or_skip(program))
    for name, comment in zip("OAB", ["Old.", "Ours.", "Theirs."], strict=True):
        (tmp_path / name).write_text(c9.dumps(GAME.annotate(1, comment=comment)))

    def run(line):
        options = {"cwd": tmp_path, "env": {"PATH": str(tmp_path / "bin")}, "capture_output": True}
        return subprocess.run([find_or_skip("sh"), "-c", line], **options)

    assert run(recipes["textconv"] + " A").stdout == (tmp_path / "A").read_bytes()
    assert run(recipes["driver"].replace("%", "")).returncode == 1
    assert all(text in (tmp_path / "A").read_text() for text in ("<<<<<<<", "Ours.", "Theirs."))
