import pytest

from code9cli.club.name_list import parse_names
from code9cli.game.errors import Fault

NAMES = ["Ana Lee", "José", "Budi"]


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
        ('Ana\n"Budi\nCitra', "line 3"),
        ("Ana\ncomputer:2", "line 2"),
        ("\n".join(f"P{number}" for number in range(501)), "up to 500"),
    ],
)
def test_a_list_that_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Fault, match=cause):
        parse_names(text)
