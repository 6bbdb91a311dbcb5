import gzip
import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from code9cli.files.write import rewrite
from code9cli.record import limits
from support import played

TYPED = '[Seed "42"] [Order "DC"] 9dx3c 9cxas *\n'
WRITTEN = c9.dumps(c9.loads(TYPED)).rstrip("\n") + "\n"
NOTES = "# Notes\n\nAna  won.  \n\n```c9n\n{}```\n\n```sh\n{}```\n\nThe end"


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fmt_changes_the_fences_and_no_other_byte(code9, encoding, line_end):
    write("notes.md", NOTES.format(TYPED, TYPED).replace("\n", line_end), encoding)
    assert code9("fmt", "notes.md", "--check").status == 1
    assert code9("fmt", "notes.md", "--write").status == 0
    assert Path("notes.md").read_bytes() == NOTES.format(WRITTEN, TYPED).replace("\n", line_end).encode(
        encoding
    )
    assert code9("fmt", "notes.md", "--check").status == 0


def test_prose_in_an_old_encoding_keeps_its_bytes(code9):
    write("notes.md", "José\n\n```c9n\n" + TYPED + "```\n", "cp1252")
    assert code9("fmt", "notes.md", "--write").status == 0
    assert Path("notes.md").read_bytes() == ("José\n\n```c9n\n" + WRITTEN + "```\n").encode("cp1252")


def test_a_gzipped_document_stays_one(code9):
    Path("notes.MARKDOWN.gz").write_bytes(gzip.compress(NOTES.format(TYPED, "").encode()))
    code9("fmt", "notes.MARKDOWN.gz", "--write")
    assert gzip.decompress(Path("notes.MARKDOWN.gz").read_bytes()).decode() == NOTES.format(WRITTEN, "")


def test_a_fault_has_the_line_column_and_game_of_the_document(code9):
    bad = TYPED.replace("9cxas", "9cx9s")
    write("notes.md", f"```c9n\n{TYPED}```\n\n> 1. A list\n>\n>    ~~~C9N title\n>    {bad}>    ~~~\n")
    call = code9("validate", "notes.md", "--format", "json")
    fault = json.loads(call.out)
    assert (call.status, fault["line"], fault["column"], fault["record"]) == (1, 8, 37, 2)


def test_every_command_takes_the_fences_as_the_records(code9):
    write("notes.md", NOTES.format(TYPED, "") + f"\n\n```c9n\n{TYPED}```\n")
    assert code9("fmt", "notes.md").out == 2 * c9.dumps(c9.loads(TYPED))
    move = c9.loads(TYPED).position.legal_moves()[0]
    assert code9("move", "notes.md", "--game", 2, move).status == 0
    assert Path("notes.md").read_text().startswith(NOTES.format(TYPED, ""))
    assert [len(record.moves) for record in c9.read("notes.md")] == [2, 3]
    with open("notes.md", encoding="utf-8") as text:
        assert len(list(c9.read(text))) == 2
    assert code9("show", "notes.md").status == 0


def test_a_folder_still_means_its_c9n_files(code9):
    write("notes.md", NOTES.format("rubbish\n", ""))
    write("game.c9n", TYPED)
    assert code9("validate", ".").status == 0


@pytest.mark.parametrize("text", [f"# Notes\n\n{TYPED}", f"{TYPED}\nWhat a game!\n", f"```\n{TYPED}```\n"])
@pytest.mark.parametrize("flag", ["--write", "--diff"])
def test_a_document_with_prose_and_no_fence_is_read_but_never_rewritten(code9, text, flag):
    call = code9("fmt", write("notes.md", text), flag)
    assert (call.status, call.out) == (1, "") and "no c9n fence" in call.err
    assert Path("notes.md").read_text() == text
    assert len(list(c9.read("notes.md"))) == 1


def test_a_document_of_nothing_but_records_is_rewritten(code9):
    assert code9("fmt", write("notes.md", TYPED), "--write").status == 0
    assert Path("notes.md").read_text() == c9.dumps(c9.loads(TYPED))


def test_a_hook_can_skip_the_documents_that_have_no_fence(code9):
    files = write("notes.md", NOTES.format(TYPED, "")), write("CHANGES.md", "# Changes\n")
    call = code9("fmt", *files, "--check", "--skip-unfenced")
    assert (call.out, call.err) == ("would reformat notes.md\n", "")


def test_a_comment_that_would_close_its_fence_is_refused(code9):
    text = NOTES.format(TYPED, "")
    call = code9("annotate", write("notes.md", text), "--ply", 1, "--comment", "a\n```\nb", "--write")
    assert call.status == 1 and "would end its Markdown fence" in call.err
    assert Path("notes.md").read_text() == text


def test_a_document_past_the_size_limit_is_refused(code9):
    call = code9("validate", write("notes.md", "x" * (limits.MAX_BYTES + 1)))
    assert call.status == 1 and "too-large" in call.out


CONTAINERS = [
    ("", ""),
    ("  ", "  "),
    ("> ", "> "),
    ("    ", "    "),
    ("- ", "  "),
    ("> 1. ", ">    "),
    ("-\t", " \t"),
]
fences = st.tuples(
    st.sampled_from(CONTAINERS), st.sampled_from(["```", "~~~~"]), st.lists(st.integers(0, 9), max_size=2)
)


@given(st.lists(fences, min_size=1, max_size=3), st.sampled_from(["\n", "\r\n", "\r"]))
def test_rewriting_gives_the_document_that_was_typed_with_the_new_records(tmp_path_factory, shapes, line_end):
    def document(change):
        lines = []
        for (first, indent), marker, seeds in shapes:
            text = "".join(c9.dumps(change(played(seed, plies=6))) for seed in seeds).rstrip("\n")
            content = [(indent + line).rstrip() for line in text.splitlines()]
            lines += ["Prose,  as *typed* ", "", f"{first}{marker}c9n", *content, indent + marker, ""]
        return line_end.join(lines).encode()

    def tagged(record):
        return record.with_tags(Event="Kept")

    path = tmp_path_factory.mktemp("markdown") / "notes.md"
    path.write_bytes(document(lambda record: record))
    rewrite(str(path), lambda readings: ((each, tagged(each.record)) for each in readings))
    assert path.read_bytes() == document(tagged)


def test_a_fence_that_is_closed_too_far_to_the_right_does_not_swallow_the_prose(code9):
    text = f"- A game:\n\n  ```c9n\n  {TYPED}        ```\n\n  More prose.\n"
    call = code9("fmt", "--write", write("notes.md", text))
    assert call.status and "not closed" in call.err and Path("notes.md").read_text() == text


def test_a_fence_under_an_admonition_is_checked_and_formatted(code9):
    def page(text):
        return '=== "Tab"\n\n' + textwrap.indent(f"```c9n\n{text}```\n", "    ")

    call = code9("validate", write("notes.md", page(TYPED.replace("9cxas", "9cx9s"))))
    assert call.status == 1 and call.out.startswith("notes.md:4:36: error[not-adjacent]")
    assert code9("fmt", write("notes.md", page(TYPED)), "--write").status == 0
    assert Path("notes.md").read_text() == page(WRITTEN)


@pytest.mark.parametrize(
    "prose",
    [
        "# Notes\n\n1. Install it.\n",
        "",
        f"```console\n{TYPED}```\n",
        'Such as:\n```json\n{"c9n": 1}\n```\n',
        "```c9n ignore\n9x\n```\n",
    ],
)
@pytest.mark.parametrize("command", [["validate", "--strict"], ["fmt", "--check"], ["fmt", "--write"]])
def test_a_document_with_no_record_passes_every_check(code9, prose, command):
    call = code9(*command, write("README.md", prose))
    assert (call.status, call.out, Path("README.md").read_text()) == (0, "", prose)


@pytest.mark.parametrize("command", [["validate"], ["fmt", "--check"], ["fmt", "--diff"]])
def test_a_folder_with_no_record_fails_every_check(code9, command):
    assert code9(*command, ".").status == 1


def test_a_quotation_with_no_space_keeps_the_indentation_of_a_comment(code9):
    text = '>```c9n\n>[Seed "42"] [Order "DC"] 9dx3c {a\n>   b} *\n>```\n'
    before = list(c9.read(write("notes.md", text)))
    assert code9("fmt", "notes.md", "--write").status == 0
    assert list(c9.read("notes.md")) == before and code9("fmt", "notes.md", "--check").status == 0


@pytest.mark.parametrize("text", [f"> ```c9n\n{TYPED}```\n", f"!!! note\n    ```c9n\n{TYPED}    ```\n"])
def test_a_record_that_fell_out_of_its_fence_is_an_error(code9, text):
    call = code9("validate", write("notes.md", text))
    assert call.status == 1 and "never closed" in call.out and "error[no-records]" in call.out


@pytest.mark.parametrize("rest", ["", "\n```\ncode\n```\n", "\n```sh\ncode\n```\n"])
def test_the_prose_below_a_fence_that_is_never_closed_stays_prose(code9, rest):
    text = f"- A game:\n\n  ```c9n\n  {TYPED}\nMore prose.\n{rest}"
    call = code9("fmt", "--write", write("notes.md", text))
    assert call.status == 1 and "not closed" in call.err and Path("notes.md").read_text() == text


def test_json_that_was_pasted_with_its_fence_is_still_read(code9):
    write("chat.md", f"```json\n{c9.dumps(c9.loads(TYPED), format='json')}```\n")
    assert list(c9.read("chat.md")) == [c9.loads(TYPED)]


@pytest.mark.parametrize("opening", ["```c9", "```cn9", "```9cn", "``c9n", "'''c9n", "```", ""])
@pytest.mark.parametrize("others", ["", f"```c9n\n{TYPED}```\n"])
def test_a_slip_in_an_opening_line_does_not_hide_a_record(code9, opening, others):
    call = code9("validate", "--strict", write("notes.md", f"{others}\n{opening}\n{TYPED}```\n{others}"))
    assert call.status == 1 and (not others or "notes.md:6:1: warning[markdown-fence]" in call.out)


def test_tags_that_a_sentence_mentions_are_no_record(code9):
    assert code9("validate", "--strict", write("notes.md", f"Type `{TYPED.strip()}`.\n")).status == 0


def test_a_git_conflict_in_the_prose_is_an_error_unless_it_is_an_example(code9):
    conflict = "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"
    call = code9("validate", write("notes.md", f"```c9n\n{TYPED}```\n```\n{conflict}```\n{conflict}"))
    assert call.status == 1 and call.out.startswith("notes.md:11:1: error[merge-conflict]")
    assert "1 error" in call.err
