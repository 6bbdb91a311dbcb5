import json
import runpy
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
        (["train"], "help\n9h keluar\n", "Benar!"),
        (["play", "game.c9n", "--seed", "42"], "help\n9D atas\n", "tidak bisa ke atas"),
        (["validate"], ILLEGAL, "9D tidak bisa ke atas dari e6"),
    ],
)
def test_a_player_reads_indonesian(code9, indonesian, call, typed, said):
    done = code9(*call, stdin=typed)
    assert said in done.out + done.err
    if call[0] in ("rules", "show", "replay"):
        assert max(map(len, done.out.splitlines())) <= 80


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
