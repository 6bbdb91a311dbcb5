import gzip
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import code9cli as c9
from support import played
from support.programs import find_or_skip

GOOD = c9.dumps(c9.deal("42", players=["Ana", "Zoë"]).play("9Dx3C", "9CxAS"))
BAD = GOOD.replace("*", "2. 6Dx6C 4C-e3 {kept}\n*")
TYPED = GOOD.replace("9Dx3C", "e6d6").rstrip()
WARNED = GOOD.replace("1. ", "2. ")


def test_a_diagnostic_in_full(code9):
    Path("game.c9n").write_bytes(BAD.encode())
    assert code9("validate", "game.c9n") == (
        1,
        "game.c9n:9:4: error[capture-too-high]: 6D cannot capture 6C: it only takes lower cards\n"
        "    9 | 2. 6Dx6C 4C-e3 {kept}\n"
        "      |    ^^^^^\n"
        "   help: 6D can play 6Dx4C or 6Dx5S\n",
        "1 record checked: 1 error, 0 warnings\n",
    )


def test_users_text_neither_acts_nor_moves_the_caret(code9):
    out = code9("validate", stdin=GOOD.replace("9CxAS", "{九\x1b[2J\u202e} pass")).out
    assert out.splitlines()[1:3] == [
        r"    8 | 1. 9Dx3C {九\u{1B}[2J\u{202E}} pass",
        r"      |                                ^^^^",
    ]


def test_json_and_github_formats(code9):
    Path("50%,b.c9n").write_bytes((GOOD + BAD).encode())
    found = json.loads(code9("validate", ".", "--format", "json").out)
    assert found | {"file": ""} == {
        "file": "",
        "line": 19,
        "column": 4,
        "end_line": 19,
        "end_column": 9,
        "record": 2,
        "severity": "error",
        "code": "capture-too-high",
        "message": "6D cannot capture 6C: it only takes lower cards",
        "help": "6D can play 6Dx4C or 6Dx5S",
    }
    assert code9("validate", "50%,b.c9n", "--format", "github").out == (
        "::error file=50%25%2Cb.c9n,line=19,col=4,title=capture-too-high::50%25,b.c9n:19:4: "
        "6D cannot capture 6C: it only takes lower cards%0A6D can play 6Dx4C or 6Dx5S\n"
    )


def test_exit_status(code9):
    Path("good.c9n").write_bytes(GOOD.encode())
    Path("empty").mkdir()
    assert code9("validate", stdin=WARNED).status == 0
    assert code9("validate", "--strict", stdin=WARNED).status == 1
    assert code9("validate", "empty").status == 1
    assert code9("validate", "--encoding", "rot13", "good.c9n").status == 2
    missing = code9("validate", "none.c9n", "good.c9n")
    assert missing.status == 2
    assert missing.err.splitlines() == [
        "code9: error: cannot read none.c9n: no such file or directory",
        "1 record checked: 0 errors, 0 warnings",
    ]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no-records"),
        (b"\xef\xbb\xbf \r\n", "no-records"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(200_000), "not-c9n"),
        (
            b'[Event "?"]\n[White "Ren\xe9"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 {best} e5 1-0\n\n' * 500,
            "not-c9n",
        ),
        (b"name,score\n" * 5000, "not-c9n"),
        (b'{"name": "package"}\n' * 50, "not-c9n"),
        (gzip.compress(GOOD.encode())[:60], "damaged-gzip"),
        (b"\x1f\x8b", "damaged-gzip"),
        (b"\x1f\x8bnot really", "damaged-gzip"),
    ],
    ids=range(9),
)
def test_what_is_not_a_record_gets_one_line(code9, data, code):
    status, out, _ = code9("validate", stdin=data)
    assert (status, out.count("\n")) == (1, 1)
    assert f"error[{code}]" in out


def test_the_records_before_a_cut_in_a_gzip_are_kept(code9):
    games = [c9.dumps(played(seed, plies=4)) for seed in range(30)]
    call = code9("convert", "--to", "c9n", stdin=gzip.compress("".join(games).encode())[:-400])
    assert call.status == 1
    assert call.out == "".join(games[: call.out.count("[C9N")])
    assert call.out.count("[C9N") > 15


def test_encodings(code9):
    cyrillic = GOOD.replace("Zoë", "Зоя")
    assert code9("fmt", "--encoding", "koi8-r", stdin=cyrillic.encode("koi8-r")) == (0, cyrillic, "")
    assert "error[bad-encoding]" in code9("fmt", "--encoding", "utf-8", stdin=GOOD.encode("cp1252")).err
    for encoding in ("utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"):
        assert code9("fmt", stdin=cyrillic.encode(encoding)) == (0, cyrillic, "")
    curly = GOOD.replace(' "', " “").replace('"]', "”]").encode("cp1252")
    mixed = code9("fmt", stdin=curly + cyrillic.encode("utf-8-sig") + curly)
    assert (mixed.out, mixed.err.count("warning[guessed-encoding]")) == (GOOD + cyrillic + GOOD, 2)


def test_fmt_passes_a_bad_record_through_and_convert_leaves_it_out(code9):
    assert code9("fmt", stdin=TYPED + BAD + TYPED)[:2] == (1, GOOD + BAD + GOOD)
    assert code9("convert", "--to", "c9n", stdin=TYPED + BAD + TYPED)[:2] == (1, GOOD + GOOD)
    assert code9("fmt", stdin="") == (0, "", "")


def test_a_bad_json_record_passed_through_still_costs_no_other(code9):
    line = code9("convert", "--to", "json", stdin=GOOD).out
    bad = line.replace("9CxAS", "pass")
    once = code9("fmt", stdin=line + bad + line).out
    assert once == GOOD + bad + GOOD
    assert code9("convert", "--to", "c9n", stdin=once).out == GOOD * 2


def test_check_and_write(code9):
    files = {"good.c9n": GOOD, "bom.c9n": "\ufeff" + GOOD, "typed.c9n": TYPED}
    for name, text in files.items():
        Path(name).write_bytes(text.encode())
    untouched = Path("good.c9n").stat()
    assert code9("fmt", "--check", *files)[:2] == (1, "would reformat bom.c9n\nwould reformat typed.c9n\n")
    assert code9("fmt", "--write", *files) == (0, "", "2 files reformatted\n")
    assert code9("fmt", "--check", ".") == code9("fmt", "--diff", ".") == (0, "", "")
    assert {path.name: path.read_bytes().decode() for path in Path().iterdir()} == dict.fromkeys(files, GOOD)
    assert Path("good.c9n").stat().st_ino == untouched.st_ino
    assert code9("fmt", "--write", stdin=GOOD).status == 2


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_diff_is_a_patch(code9):
    Path("game.c9n").write_bytes((WARNED + GOOD + TYPED).encode())
    call = code9("fmt", "--diff", "game.c9n")
    assert call.status == 1
    subprocess.run(["patch", "-s", "-p0"], input=call.out.encode(), check=True)
    assert Path("game.c9n").read_bytes().decode() == GOOD * 3


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", b"Zo\xeb"), ("UTF8", b"Zo\xeb"), ("ascii", b"Zo\xeb"), ("cp1252", b"\xeb\x81")],
)
def test_bytes_that_cannot_be_decoded_pass_through_unchanged(code9, encoding, name):
    data = GOOD.encode().replace("Zoë".encode(), name)
    for command in (["fmt"], ["annotate", "--strip"]):
        status, out, _ = code9(*command, "--encoding", encoding, stdin=data)
        assert (status, out.encode(errors="surrogateescape")) == (1, data)


def test_json_diagnostics_are_valid_unicode(code9):
    record = '{"tags": {"Seed": "42"}, "order": ["D", "C"], "moves": ["\\ud83d"], "\\udc00": 1}'
    for text in (record, record.replace(', "\\udc00": 1', "")):
        message = json.loads(code9("validate", "--format", "json", stdin=text).out)["message"]
        assert message and message.encode(errors="replace").decode() == message


@pytest.mark.parametrize("form", ["c9n", "json"])
def test_a_patch_for_many_records_applies(code9, tmp_path, form):
    tidy = [c9.dumps(played(seed, plies=seed), format=form) for seed in range(30)]
    spoilt = [text.replace("x", "X") if number % 3 else text for number, text in enumerate(tidy)]
    (tmp_path / "a.c9n").write_bytes("".join(spoilt).rstrip().encode())
    wanted = "".join(tidy).rstrip() if form == "json" else "".join(tidy)
    patch = code9("fmt", "a.c9n", "--diff").out
    subprocess.run(
        [find_or_skip("patch"), "--fuzz=0", "a.c9n"], input=patch.encode(), cwd=tmp_path, check=True
    )
    assert (tmp_path / "a.c9n").read_text("utf-8") == wanted
