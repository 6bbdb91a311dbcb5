import io
import json
import os
import shutil
import time
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.club.club import Club
from code9cli.game.cards import SUIT_NAMES
from code9cli.learn.progress import ProgressFile
from support import played

NAMES = "Ana Budi Citra Dewi Eka Fajar Gita".split()
ROUND = ("pair", "--names", "club.txt", "--seed", 1, "--tag", "Date=2026-09-01")


@pytest.fixture(autouse=True)
def club(code9):
    Path("club.txt").write_text("\n".join(NAMES), "utf-16")
    Path("season").mkdir()
    assert code9(*ROUND, "-o", "season/1.c9n").status == 0


def test_the_same_input_gives_the_same_bytes_and_the_seating_is_printed(code9):
    done = code9(*ROUND)
    assert done.out == Path("season/1.c9n").read_text() and "Table 2: " in done.err
    assert [(each.tags["Round"], each.tags["Table"]) for each in c9.read("season/1.c9n")] == [
        ("1", "1"),
        ("1", "2"),
    ]


def test_the_next_round_seats_the_members_and_tells_of_open_tables(code9):
    code9("move", "season/1.c9n", "--game", 1, "--draw")
    done = code9("pair", "season", "--absent", "BUDI", "--tag", "Date=1 Sep 2026", "-o", "season/2.c9n")
    tables = list(c9.read("season/2.c9n"))
    assert sorted(name for each in tables for name in each.players.values()) == sorted({*NAMES} - {"Budi"})
    assert tables[0].tags["Round"] == "2" and "no result yet at table 2" in done.err


def test_a_round_can_be_seated_again_until_it_has_a_result(code9):
    again = (*ROUND, "season", "--absent", "Ana", "-o", "season/1.c9n")
    assert code9(*again).status == 0 and next(c9.read("season/1.c9n")).tags["Round"] == "1"
    code9("move", "season/1.c9n", "--game", 1, "--draw")
    before = Path("season/1.c9n").read_bytes()
    assert code9(*again).status == code9(*ROUND, "-o", "club.txt").status == 2
    assert Path("season/1.c9n").read_bytes() == before and "Gita" in Path("club.txt").read_text("utf-16")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name,Class\nAna,4a\n,4b\n", "line 3 has no name"),
        (b"Ana\nBudi\nana\n", "add a letter to one"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00b\xee\x9dh", "save the list as CSV"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(code9, content, cause):
    Path("club.txt").write_bytes(content)
    done = code9(*ROUND)
    assert (done.status, done.out) == (1, "") and cause in done.err


def test_a_near_name_is_offered(code9):
    assert "did you mean 'Budi'" in code9(*ROUND, "--absent", "Budy").err
    assert "did you mean 'Ana'" in code9("pair", "season", "--names", "-", stdin="Anna\nBudi\n").err


def test_one_player_alone_or_a_bad_record_seats_nobody(code9):
    assert "at least two" in code9("pair", "--names", "-", stdin="Ana\n").err
    Path("season/bad.c9n").write_text("[Seed")
    assert code9("pair", "season", "-o", "2.c9n").status == 1 and not Path("2.c9n").exists()


def standings(code9, *options):
    players = json.loads(code9("stats", "season", *options, "--format", "json").out)["players"]
    return {each["name"]: each["points"] for each in players}


def seated(text):
    return sorted(name for record in c9.read(io.StringIO(text)) for name in record.players.values())


def test_a_casual_game_counts_in_stats_but_not_for_the_club(code9):
    for date in ("2026-09-01", "2026-09-08"):
        code9(
            "new", "<b>Zed", "Ana", "--winner", "<b>Zed", "--tag", f"Date={date}", "-o", f"season/{date}.c9n"
        )
    assert standings(code9)["<b>Zed"] == 2 and standings(code9, "--evening", "2026-09-08") == {
        "<b>Zed": 1,
        "Ana": 0,
    }
    for evening in ("last", "all", "1 Sep 2026"):
        assert sorted(standings(code9, "--evening", evening)) == NAMES
    done = code9("pair", "season")
    assert seated(done.out) == NAMES and "2 games were left out" in done.err
    page = code9("stats", "season", "--format", "html").out
    assert "&lt;b&gt;Zed" in page and "<b>" not in page and "Table 2" in page and "src=" not in page


@pytest.mark.parametrize(
    "copy", ["season/backup/1.c9n", "season/1 (copy).c9n", "season/0.c9n", "season/z.c9n"]
)
def test_a_table_that_is_corrected_after_a_backup_counts_once(code9, copy):
    first, second, *_ = next(c9.read("season/1.c9n")).players.values()
    code9("move", "season/1.c9n", "--game", 1, "--winner", first)
    Path(copy).parent.mkdir(exist_ok=True)
    shutil.copy("season/1.c9n", copy)
    os.utime(copy, (time.time() - 60,) * 2)
    code9("move", "season/1.c9n", "--game", 1, "--undo")
    code9("move", "season/1.c9n", "--game", 1, "--winner", second)
    for options in ((), ("--evening", "last")):
        assert {name for name, points in standings(code9, *options).items() if points} == {second}
    said = "2 tables have copies" if "backup" in copy else "Table 1 of round 1 on 2026-09-01 has two records"
    assert said in code9("stats", "season").err
    before = standings(code9)
    code9("edit", "season", "--rename", f"{first}=Zed", "--write")
    Club("season").rename("Zed", first, ProgressFile())
    assert standings(code9) == before


def test_a_tap_goes_to_the_original_and_leaves_a_copy_as_it_is():
    os.utime("season/1.c9n", (time.time() - 60,) * 2)
    before, club = Path(shutil.copy("season/1.c9n", "season/0.c9n")).read_bytes(), Club("season")
    os.utime("season/0.c9n", (time.time() - 30,) * 2)
    for table, result in ((0, "draw"), (1, "draw"), (0, "*")):
        club.enter_result(club.snapshot().season.tables()[table].version, result)
    assert [each.result for each in club.snapshot().season.records()] == ["*", "draw"]
    assert Path("season/0.c9n").read_bytes() == before


def test_someone_who_is_absent_on_the_first_evening_is_a_member_on_the_second(code9):
    Path("club.txt").write_bytes("Name;Group\r\nAna;a\r\nJosé;a\r\n=Zed;\r\n".encode("cp1252"))
    done = code9("pair", "season", "--names", "club.txt", "--absent", "josé", "-o", "season/2.c9n")
    assert "added to" in done.err and '"\'=Zed"' in Path("season/members.csv").read_text("utf-8")
    assert seated(code9("pair", "season", "--tag", "Date=2099-01-01").out) == sorted([*NAMES, "José", "=Zed"])


def test_the_encoding_of_the_list_does_not_spoil_the_season(code9):
    code9("edit", "season", "--rename", "Ana=Жанна", "--write")
    Path("club.txt").write_bytes("Жанна\nBudi\n".encode("cp1251"))
    done = code9("pair", "season", "--names", "club.txt", "--encoding", "cp1251", "--tag", "Date=2026-09-01")
    assert seated(done.out) == ["Budi", "Жанна"] and "not in the round before" not in done.err


def test_a_member_who_has_left_is_not_seated_and_a_doubtful_file_seats_nobody(code9):
    Path("season/members.csv").write_text("Name,Active\nAna,\nBudi,No\nCitra,yes\n")
    done = code9("pair", "season")
    assert seated(done.out) == ["Ana", "Citra"] and "not active members: Budi, Dewi" in done.err
    Path("season/members.csv").write_text("Name,Active\nAna,\nBudi,perhaps\n")
    done = code9("pair", "season")
    assert done.status == 1 and "members.csv: line 3: Active must be yes or no" in done.err


def test_a_round_with_a_part_is_followed_by_the_next_number(code9):
    code9("edit", "season", "--tag", "Round=2.1", "--write")
    assert code9("pair", "season", "--tag", "Date=2026-09-01").err.startswith("Round 3,")


def test_a_size_that_forces_repeats_is_named_with_one_that_does_not(code9):
    Path("club.txt").write_text("\n".join("ABCDEFGHIJKL"))
    code9(*ROUND, "-o", "season/1.c9n")
    assert (
        "3 pairs of players meet again this evening. At tables of 3, nobody would."
        in code9(*ROUND, "season").err
    )
    assert "again this evening" not in code9(*ROUND, "season", "--players", 3).err


def test_a_taken_seat_or_another_evenings_seating_is_not_replaced(code9):
    before = Path("season/1.c9n").read_bytes()
    assert "a seating of 2026-09-01" in code9("pair", "--names", "club.txt", "-o", "season/1.c9n").err
    assert Path("season/1.c9n").read_bytes() == before
    code9("edit", "season/1.c9n", "--game", 2, "--tag", "Devices=H=host", "--write")
    assert "a taken seat" in code9(*ROUND, "-o", "season/1.c9n").err


def test_a_typed_rename_reaches_the_games_the_members_and_the_learner(code9):
    Path("season/members.csv").write_text("Phone;Name\n=1+1;Ana\n0812;Budi\n")
    ProgressFile().update("ana", lambda learner: learner.lessons.append("leave"))
    assert code9("edit", "season", "--rename", "Ana=Anna", "--write").status == 0
    assert seated(code9("pair", "season").out) == ["Anna", "Budi"] and "Ana" not in standings(code9)
    assert '"=1+1";"Anna"\n"0812";"Budi"' in Path("season/members.csv").read_text("utf-8")
    assert ProgressFile().find("Anna").lessons == ["leave"] and not ProgressFile().find("Ana")


def test_a_list_that_is_older_than_a_rename_does_not_bring_the_old_name_back(code9):
    code9("edit", "season", "--rename", "Ana=Anna", "--write")
    assert "may be misspelt: Ana" in code9(*ROUND, "season", "-o", "season/2.c9n").err
    assert seated(code9("pair", "season").out) == ["Anna", *NAMES[1:]]


def test_a_line_of_the_members_that_names_nobody_is_said(code9):
    Path("season/members.csv").write_text("Zed\nName,Active\nAna,\nBudi,\n")
    assert "members.csv: line 1 was taken for a title: 'Zed'" in code9("pair", "season").err


def test_a_rename_in_one_file_or_onto_another_learner_leaves_the_learner(code9):
    for name in ("Ana", "Budi", "Bud"):
        ProgressFile().update(name, lambda learner: None)
    code9("edit", "season/1.c9n", "--rename", "Ana=Anna", "--write")
    assert "--join 'Bud'" in code9("edit", "season", "--rename", "Budi=Bud", "--write").err
    assert [each.name for each in ProgressFile().learners()] == ["Ana", "Budi", "Bud"]


@pytest.mark.parametrize(("other_table", "cause"), [(0, "in the same game"), (1, "both play in round 1")])
@pytest.mark.parametrize("write", [(), ("--write",)])
def test_a_rename_onto_someone_at_the_table_or_in_the_round_is_refused(code9, other_table, cause, write):
    tables = [list(record.players.values()) for record in c9.read("season/1.c9n")]
    old, new = tables[0][0], tables[other_table][1]
    code9("new", old, "Zed", "-o", "season/0.c9n")
    before = {path: path.read_bytes() for path in Path("season").iterdir()}
    done = code9("edit", "season", "--rename", f"{old}={new}", *write)
    assert done.status == 2 and cause in done.err
    assert {path: path.read_bytes() for path in Path("season").iterdir()} == before
    assert code9("edit", "season", "--rename", f"{old}={new}", "--rename", f"{new}={old}", *write).status == 0


def test_a_players_own_games_give_an_idea_and_homework(code9):
    for seed in (1, 2):
        game = played(seed, plies=8)
        Path(f"season/g{seed}.c9n").write_text(c9.dumps(game.with_tags(**{SUIT_NAMES[game.order[0]]: "Ana"})))
    assert "Ana should practise: " in code9("review", "season", "--player", "Ana").out
    homework = code9("puzzles", "season", "--player", "Ana", "--mistakes").out
    assert "data-puzzle" in code9("convert", "--to", "html", stdin=homework).out


@pytest.mark.parametrize("by_tapping", [False, True])
@pytest.mark.parametrize("copy", ["season/backup/1.c9n", "season/1 (copy).c9n"])
def test_a_rename_leaves_backups_as_they_are_and_each_game_still_counts_once(code9, copy, by_tapping):
    def rename(old, new):
        if by_tapping:
            Club("season").rename(old, new, ProgressFile())
        else:
            assert "2 backups" in code9("edit", "season", "--rename", f"{old}={new}", "--write").err

    for folder in ("season/backup", "season/friendly"):
        Path(folder).mkdir()
    Path("season/members.csv").write_text("\n".join(["Name", *NAMES]))
    for table in (1, 2):
        code9("move", "season/1.c9n", "--game", table, "--draw")
    for path in ("season/casual.c9n", "season/friendly/casual.c9n"):
        code9("new", "Ana", "Budi", "--winner", "Ana", "-o", path)
    os.utime("season/1.c9n", (time.time() - 60,) * 2)
    backups = [
        Path(shutil.copy("season/1.c9n", copy)),
        Path(shutil.copy("season/casual.c9n", "season/backup")),
    ]
    contents, before = [path.read_bytes() for path in backups], standings(code9)
    rename("Ana", "Zed")
    rename("Budi", "Yan")
    assert [path.read_bytes() for path in backups] == contents and not Club("season").knows("Ana")
    assert standings(code9) == {
        {"Ana": "Zed", "Budi": "Yan"}.get(name, name): before[name] for name in before
    }
    assert "Zed" in standings(code9, "--evening", "last")
    assert ("differ" in code9("stats", "season").err) == ("copy" in copy)


def test_a_newcomer_is_not_asked_about_as_if_they_had_been_away(code9):
    done = code9(*ROUND[:2], "-", *ROUND[3:], "season", stdin="\n".join([*NAMES, "Yusuf"]))
    assert "Yusuf" in seated(done.out) and "not in the round before" not in done.err
