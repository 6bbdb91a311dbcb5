import json
import re
import runpy
from dataclasses import replace
from datetime import date
from gettext import GNUTranslations
from string import Formatter

import pytest

import code9cli as c9
from code9cli.language import language
from code9cli.record.dates import period_readings
from support import EXAMPLES, ROOT

TOOL = runpy.run_path(ROOT / "tools/catalogues.py")
REVIEWED = EXAMPLES / "games/reviewed.c9n"
ILLEGAL = '[Order "D C"]\n[Seed "42"]\n9D-atas *\n'


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.fixture
def indonesian(monkeypatch):
    monkeypatch.setenv("CODE9_LANG", "id")


@pytest.mark.parametrize("code", TOOL["languages"]())
def test_a_catalogue_is_whole_well_formed_and_compiled(code):
    catalogue, wanted = TOOL["load"](code), [message.id for message in TOOL["template"]() if message.id]
    with TOOL["path_of"](code).with_suffix(".mo").open("rb") as file:
        compiled = GNUTranslations(file)
    assert {message.id for message in catalogue if message.id} == set(wanted)
    for english in map(forms, wanted):
        message = catalogue[english[0]]
        for text in forms(message.string):
            assert text and not message.fuzzy, english
            assert fields(text) == fields(english[-1]), english
            assert "<" not in text and "$" not in text, english
        found = compiled.ngettext(*english, 1) if message.pluralizable else compiled.gettext(english[0])
        assert found == forms(message.string)[0]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"CODE9_LANG": "ID"}, "id"),
        ({"LANG": "id_ID.UTF-8"}, "id"),
        ({"LANGUAGE": "jv:id:en", "LANG": "en_GB"}, "id"),
        ({"CODE9_LANG": "en", "LANG": "id_ID"}, "en"),
        ({"LC_ALL": "C", "LANG": "id_ID"}, "en"),
        ({"CODE9_LANG": "tlh"}, "en"),
        ({"CODE9_LANG": "../locale/id"}, "en"),
    ],
)
def test_the_language_is_chosen(monkeypatch, settings, expected):
    for name in ("CODE9_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert language() == expected


@pytest.mark.parametrize(
    ("call", "typed", "said"),
    [
        (["rules"], "", "Memakan kartu lawan"),
        (["show", REVIEWED], "", "Akurasi"),
        (["replay", REVIEWED], "", "Langkah 1"),
        (["train"], "help\n9h keluar\n", "Benar: 9 hati keluar."),
        (["play", "game.c9n", "--seed", "42"], "help\n9D atas\n", "tidak bisa ke atas"),
        (["validate"], ILLEGAL, "9D tidak bisa ke atas dari e6"),
    ],
)
def test_a_player_reads_indonesian(code9, indonesian, call, typed, said):
    done = code9(*call, stdin=typed)
    assert said in done.out + done.err
    if call[0] in ("rules", "show", "replay"):
        assert max(map(len, done.out.splitlines())) <= 80


ENGLISH = re.compile(
    r"\b(the|is|are|was|has|have|of|and|or|to|no(?!\.)|not|with|for|at|by|from|in|on|it|cannot|can|your?|try|games?|moves?"
    r"|players?|files?|turns?|plies|ply|nodes|wins|error|warning|help|hint|undo|quit|answer|skip)\b",
    re.IGNORECASE,
)
NOT_TRANSLATED = re.compile(
    r"code9 \w+( engine:\S+)?|--?[a-z][\w-]*( (html|json))?|\w+\[[\w-]+\]"
    r"|\[\w+ \".*\"\]|[\w/.-]+\.c9n"
    r"|\w-wins|'.*?'|.*> .*|\d+ \| .*"
)
"""Commands, flags, diagnostic codes, tags, file names, results, and what the player typed."""
PLAYERS_CALLS = """
    rules; show g.c9n; show r.c9n; show r.c9n --ply 99; show r.c9n --ply x; show r.c9n --game 5;
    show absent.c9n; show bad.c9n; show empty.c9n; show; show r.c9n --encoding nonsense; show --nonsense;
    replay r.c9n; replay new.c9n; replay r.c9n --auto 0; review r.c9n; review new.c9n;
    review r.c9n --player Zed; review two.c9n; analyse g.c9n --nodes 20; analyse r.c9n; analyse --position x;
    moves r.c9n --ply 99; stats r.c9n g.c9n; stats r.c9n --by seat; stats r.c9n g.c9n --by deal;
    stats empty.c9n; validate g.c9n; validate bad.c9n broken.c9n; fmt --check bad.c9n; new A B C D E;
    new --order SS; new --deal AH; new --tag x; new -o absent/g.c9n; move g.c9n; move g.c9n 6Dx6C;
    move g.c9n --undo; move new.c9n --undo; move r.c9n --draw; move g.c9n --resign Zed; move bad.c9n 9CxAS;
    move two.c9n 9Dx3C; edit g.c9n; edit g.c9n --delete 1.1; edit g.c9n --promote 9;
    edit g.c9n --replace 2=6Dx6C; edit g.c9n --replace x; edit g.c9n --tag Order=HS --write;
    edit --merge g.c9n r.c9n; edit g.c9n --replace 1=6Dx4C --write; annotate g.c9n --nodes 5 --write;
    annotate r.c9n --nodes 1 --write; puzzles new.c9n; filter g.c9n --since x; play; play g.c9n; play -;
    play Ana; play g.c9n --seed 1; play --seat computer:9; play --seat A --seat B --level 1;
    play r.c9n --ply -1; play bad.c9n; train; train --start 9999; train new.c9n; train r.c9n; serve g.c9n
"""
TYPED = "bantuan,6d makan 6c,zzz,riwayat,ganti,petunjuk,batal,level 9,9h kanan,jawaban,lewati,keluar,"


@pytest.mark.parametrize("call", [call.strip() for call in PLAYERS_CALLS.split(";")])
def test_a_players_command_prints_no_english(code9, indonesian, tmp_path, call):
    dealt = c9.deal("42", players=["Ana", "Budi"])
    reviewed = replace(next(c9.read(REVIEWED)).with_tags(Event=None), players={})
    for ply in reviewed.notes:
        reviewed = reviewed.annotate(ply, comment="")
    texts = {"new": c9.dumps(dealt), "g": c9.dumps(dealt.play("9Dx3C", "9CxAS")), "r": c9.dumps(reviewed)}
    texts |= {"two": texts["new"] * 2, "bad": ILLEGAL, "broken": "[Seed 42\n9Dx3C ( {", "empty": ""}
    for name, text in texts.items():
        (tmp_path / f"{name}.c9n").write_text(text, encoding="utf-8")
    done = code9(*call.split(), stdin=TYPED.replace(",", "\n") if call.startswith(("play", "train")) else "")
    printed = done.err if done.out.startswith("[C9N") else done.out + done.err
    assert printed
    assert [line for line in printed.splitlines() if ENGLISH.search(NOT_TRANSLATED.sub("", line))] == []


def test_a_child_is_never_called_anda():
    texts = [text for message in TOOL["load"]("id") for text in forms(message.string)]
    assert [text for text in texts if re.search(r"\bAnda\b", text)] == []


def test_the_page_is_indonesian(code9, indonesian):
    page = code9("convert", REVIEWED, "--to", "html").out
    assert page.isascii() and 'lang="id"' in page and "Langkah berikutnya" in page


@pytest.mark.parametrize(
    "call",
    [
        "validate --format json",
        "validate --format github",
        "annotate --nodes 20",
        "convert --to json",
        "convert --to csv",
        "convert --to csv --by move",
        "stats --format json",
        "stats --format csv",
        "analyse --game 1 --ply 3 --nodes 20 --format json",
    ],
)
def test_what_programs_read_has_no_language(code9, monkeypatch, call):
    text = REVIEWED.read_text("utf-8") + ILLEGAL
    english = code9(*call.split(), stdin=text)
    monkeypatch.setenv("CODE9_LANG", "id")
    assert english.out and code9(*call.split(), stdin=text)[:2] == english[:2]


def test_suits_may_be_named_in_indonesian(code9):
    dealt = code9("new", "--order", "Wajik keriting SEKOP hati", "--seed", "1").out
    assert json.loads(c9.dumps(c9.loads(dealt), format="json"))["order"] == list("DCSH")


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("17 Agustus 2026", 8),
        ("Senin, 17 Agt 2026", 8),
        ("17 mei 2026", 5),
        ("17-Okt-2026", 10),
        ("17 Des 2026", 12),
    ],
)
def test_indonesian_dates(text, month):
    assert period_readings(text) == ((date(2026, month, 17),) * 2,)
