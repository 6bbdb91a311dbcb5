import gzip
from pathlib import Path

import pytest

import code9cli as c9
from support import played

GAME = c9.dumps(played(1, plies=4).with_tags(Event="José"))
READERS = [
    "fmt",
    "filter",
    "convert --to json",
    "convert --to csv",
    "convert --to html",
    "stats --format csv",
    "annotate --nodes 1",
    "analyse --nodes 1 --format json",
    "edit --tag A=b",
]


@pytest.fixture(autouse=True)
def game(code9):
    Path("g.c9n").write_bytes(GAME.encode())


@pytest.mark.parametrize(
    "call", [*(f"{each} g.c9n" for each in READERS), "new --seed 1", "match greedy random --seed 1 --games 2"]
)
def test_the_file_gets_what_would_have_been_printed(code9, call):
    assert code9(*call.split(), "-o", "out")[:2] == (0, "")
    assert Path("out").read_bytes() == code9(*call.split()).out.encode()
    assert sorted(path.name for path in Path().iterdir()) == ["g.c9n", "out"]


@pytest.mark.parametrize("call", [*READERS, "puzzles"])
@pytest.mark.parametrize("source", ["g.c9n", "./g.c9n", "."])
def test_the_input_is_never_overwritten(code9, call, source):
    refused = code9(*call.split(), source, "-o", "g.c9n")
    assert refused.status == 2 and "g.c9n" in refused.err and Path("g.c9n").read_bytes() == GAME.encode()


@pytest.mark.parametrize("call", ["fmt missing.c9n", "new --players 9", "convert g.c9n --to nothing"])
def test_a_command_that_fails_leaves_the_old_file(code9, call):
    Path("out").write_text("old")
    assert code9(*call.split(), "-o", "out").status == 2 and Path("out").read_text() == "old"


def test_a_name_that_ends_in_gz_is_zipped(code9):
    code9("fmt", "g.c9n", "-o", "out.c9n.gz")
    assert gzip.decompress(Path("out.c9n.gz").read_bytes()).decode() == GAME


def test_the_page_is_pure_ascii(code9):
    assert code9("convert", "--to", "html", "g.c9n").out.isascii()
