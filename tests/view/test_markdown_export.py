import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import code9cli as c9
from code9cli.notation.markdown import Document
from code9cli.view.export.markdown import game_markdown
from support import EXAMPLES

GAMES = EXAMPLES / "games"


def test_the_document_validates_and_holds_the_records_without_their_reviews(code9):
    assert code9("convert", GAMES, "-o", "games.md").status == 0
    assert code9("validate", "games.md", "--strict").status == code9("fmt", "games.md", "--check").status == 0
    assert list(c9.read("games.md")) == [record.without("review") for record in c9.read(GAMES)]
    text = Path("games.md").read_text("utf-8")
    assert "```text\n   a   b" in text and "- **Better:**" in text and "[%eval" not in text


@pytest.mark.parametrize(
    ("name", "form"), [("a.html", "html"), ("A.SVG", "svg"), ("a.csv", "csv"), ("a.jsonl", "json")]
)
def test_the_name_of_the_output_says_the_form(code9, name, form):
    assert code9("convert", GAMES / "reviewed.c9n", "-o", name).status == 0
    assert Path(name).read_bytes().decode() == code9("convert", GAMES / "reviewed.c9n", "--to", form).out


@pytest.mark.parametrize("arguments", [[], ["-o", "a.txt"]])
def test_with_no_form_the_error_names_the_choices(code9, arguments):
    call = code9("convert", GAMES, *arguments)
    assert call.status == 2 and "markdown" in call.err and not Path("a.txt").exists()


MARKUP = [
    *"*_`<>[]()!#|~\\&$ \n",
    "```",
    "```c9n",
    "<b>",
    "&amp;",
    "@ana",
    "#12",
    "http://a.b",
    ":tada:",
    "x",
]


@given(st.lists(st.sampled_from(MARKUP), max_size=8).map("".join))
@example("a\n```\n# b")
def test_a_users_text_stays_text(text):
    typed = f"a{text}"
    record = c9.deal("42", players=[typed, "Budi"]).play("9Dx3C").annotate(1, comment=typed)
    document = game_markdown(record)
    assert [reading.record for reading in Document(document, "a.md")] == [c9.loads(c9.dumps(record))]
    lines = [token.children for token in MarkdownIt("commonmark").enable("strikethrough").parse(document)]
    lines = [line for line in lines if line]
    shown = ["".join(part.content for part in line) for line in lines]
    assert sum(" ".join(typed.split()) in line for line in shown) >= 3  # the title, the player, the comment
    parts = [part for line in lines for part in line]
    assert {part.type for part in parts} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert not any(re.search(r"@|#1|://|:tada:", part.content) for part in parts if part.type == "text")
