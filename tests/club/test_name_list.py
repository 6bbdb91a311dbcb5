from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code9cli.club.name_list import WhichColumn, find_names
from code9cli.game.errors import Fault
from support.profiles import examples

NAMES = ["Ana Lee", "José", "Budi"]


def parse_names(text, column=None):
    return [each.name for each in find_names(text, column).people]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Lee\nJosé\nBudi",
        "\r\n  Ana   Lee \r\n\r\nJose\u0301\r\nBudi\r\n,,\r\n",
        "NAME\nAna Lee\nJosé\nBudi\n",
        "Chess club 2026\n\nAna Lee\nJosé\nBudi\n",
        "1. Ana Lee\n2. José\n3. Budi\n",
        "Ana Lee,10,4B\nJosé,9,3A\nBudi,9,3A\n",
        "Daftar hadir;;\nNo;Nama;Kota\n1;Ana Lee;Bogor\n2;José;Solo\n3;Budi;Solo\n4;;\n",
        'sep=;\n"Age";"Player"\n"9,5";"Ana Lee"\n10;José\n10;Budi\n',
        "Last name\tFirst name\nLee\tAna\n\tJosé\n\tBudi\n",
        "Ana Lee, José, Budi",
        "Timestamp,Your name\n1/2/2026 9:00,Ana Lee\n1/2/2026 9:05,José\n1/2/2026 9:07,Budi",
        "No;Nama Peserta Didik;NISN\n1;Ana Lee;0071\n2;José;0072\n3;Budi;0073",
        "No;Name;Class\n1;Ana Lee;4\n2;José;4\n3;Budi;3\n;;\n;Total: 3;",
        "Participant\nAna Lee\nJosé\nBudi",
        "Student,Name\n101,Ana Lee\n102,José\n103,Budi",
        "No,Who\n1,Ana Lee\n2,José\n3,Budi",
        "Ana Lee\nJosé\n\nMembers:\nBudi",
        "Ana Lee\nNew this year:\nJosé\nBudi",
        "Names of our club\nName\nAna Lee\nJosé\nName\nBudi",
        "```csv\nName\n-----\nAna Lee\nJosé\nBudi\n```",
    ],
)
def test_a_list_as_people_save_it_gives_the_same_names(text):
    assert parse_names(text) == NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana\nBudi\n\nANA", "'ANA' is on line 1 and on line 4"),
        ("Lee, Ana\nWijaya, Budi", "more than one column"),
        ("Name,Town\nAna,Solo\n,Bogor", "line 3 has no name"),
        ('Ana\n"Budi\nCitra', "line 2 has a quotation mark"),
        ("Ana\ncomputer:2", "line 2"),
        ("Ana\nBudi\nCitra\nPlayer\nDewi", "line 4 looks like a heading, but 'Ana' above"),
        ("Name,Child name\nIbu Sari,Ana", "'Name' .'Ibu Sari'. or 'Child name' .'Ana'."),
        ("Nama,Nama ibu\nAna 1,Sari\nAna 2,Dewi", "more than one column"),
        pytest.param("Ana\n" * 5001, "too long", id="many lines"),
        pytest.param("Name," * 501, "too long", id="many columns"),
        ("Ana\n" + "x" * 41, "line 2: .* is too long, since a name can have up to 40"),
        ("Name\nAna,4a", "line 2 has more columns"),
    ],
)
def test_a_list_that_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Fault, match=cause):
        parse_names(text)


@pytest.mark.parametrize("first", ["Ana kelas 3", "Ana (2015)", "Eva List", '"Boy" Santoso', "Anak Agung"])
def test_a_first_line_that_looks_like_the_others_is_a_name(first):
    assert parse_names(f"{first}\nBudi\nCitra") == [first, "Budi", "Citra"]


def test_under_a_single_heading_a_comma_is_part_of_the_name():
    assert parse_names('Name\nWijaya, Ana\n"Lee, Budi"') == ["Wijaya, Ana", "Lee, Budi"]


def test_a_column_is_chosen_by_its_heading_or_its_number():
    text = "Name,Child name\nIbu Sari,Ana\nPak Eko,Budi"
    assert parse_names(text, "child NAME") == parse_names(text, "2") == ["Ana", "Budi"]
    with pytest.raises(WhichColumn) as refusal:
        parse_names("Solo,Ana\nBogor,Budi")
    assert refusal.value.choices == {"1": "Solo", "2": "Ana"}
    with pytest.raises(Fault, match="no column has the heading 'Kid'"):
        parse_names(text, "Kid")


LINES = [
    "Ana",
    "Budi Lee",
    "Eva List",
    "Citra (2015)",
    "Club 2026",
    "Members:",
    "Name",
    "Player",
    "",
    "No,Name",
    "1,Dewi",
]


@examples(300)
@given(st.lists(st.sampled_from(LINES), max_size=8))
def test_every_line_is_a_name_or_is_remarked_on(lines):
    with suppress(Fault):
        listed = find_names("\n".join(lines))
        told = {remark.values.get("line") for remark in listed.remarks} | {
            each.row.line for each in listed.people
        }
        assert told >= {number for number, line in enumerate(lines, 1) if line}
