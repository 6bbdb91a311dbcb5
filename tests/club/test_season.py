"""What must hold over a whole season, whatever mix of commands, taps, copies and damage it meets."""

import asyncio
import csv
import gzip
import json
import re
import shutil
from codecs import BOM_UTF8
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from html import unescape
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import httpx
import pytest
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import code9cli as c9
from code9cli.club import evening
from code9cli.club.club import Club, ClubError, Outdated
from code9cli.club.members import Member
from code9cli.club.rounds import RoundId
from code9cli.club.season import version_of_round
from code9cli.files.write import rewrite
from code9cli.learn.progress import ProgressFile
from code9cli.serve import limits
from code9cli.serve.app import create_app
from code9cli.serve.folder import Folder
from code9cli.serve.links import Links
from code9cli.serve.site import Site
from code9cli.view.web.wall import Wall, wall_html
from support import played
from support.profiles import examples
from support.seasons import write_season

NAMES = [
    "Ana",
    "Budi",
    "José",
    "=Zed",
    "Wijaya, Eka",
    '"Boy" S',
    "<i>Nia</i>",
    "Gita",
    "Hadi",
    "Ana B",
    "Oka",
]
names, servers, picks = st.sampled_from(NAMES), st.sampled_from([0, 1]), st.integers(0, 99)


class Clock(datetime):
    time = None

    @classmethod
    def now(cls):
        return cls.time


class Host:
    """A server in this process, with the host's browser on it."""

    def __init__(self, folder, loop):
        links = Links(folder, with_guests=False)
        transport = httpx.ASGITransport(create_app(Site(Folder(folder), links)))
        options = {"base_url": "http://127.0.0.1", "headers": {"origin": "http://127.0.0.1"}}
        self._client, self._loop = httpx.AsyncClient(transport=transport, **options), loop
        loop.run(self._client.get(f"/?token={links.host}"))

    def get(self, route="", **query):
        return self._loop.run(self._client.get(f"/api/club{route}", params=query)).raise_for_status().json()

    def post(self, action, body):
        reply = self._loop.run(self._client.post(f"/api/club/{action}", json=body))
        assert reply.status_code in (200, 409, 422), reply.text
        return reply


class Season(RuleBasedStateMachine):
    """The model is `members`, with whether each is active, and `tables`, by date, round and table."""

    code9 = None

    @initialize(size=st.integers(2, 9), has_backup=st.booleans())
    def begin(self, size, has_backup):
        """With an evening that has passed midnight, so that every rule has something to work on."""
        self.folder, self.loop, self.numbers = Path(mkdtemp(dir=".")).resolve(), asyncio.Runner(), count()
        Clock.time = datetime(2027, 1, 8, 22)
        self.hosts = [Host(self.folder, self.loop) for _ in range(2)]
        self.members, self.absent, self.tables, self.stale, self.damage = {}, set(), {}, [], None
        self.has_copies = False
        for name in NAMES[:size]:
            self.add(0, name)
        self.seat_by_a_double_tap(0, 3)
        self.type_a_result(0)
        self.time_passes(3)
        self.seat_by_a_double_tap(1, 4)
        self.tap_a_result(0, 0, 1)
        if has_backup:
            self.back_up()

    def teardown(self):
        if hasattr(self, "loop"):
            self.loop.close()

    def tonight(self):
        return str((Clock.time - timedelta(hours=4)).date())

    def here(self):
        return {
            name
            for name, is_active in self.members.items()
            if is_active and (name, self.tonight()) not in self.absent
        }

    def records(self):
        """Those at the top of the folder, each with its file and its number there."""
        for file in self.folder.glob("*round*.c9n*"):
            for game, record in enumerate(c9.read(file), 1):
                yield (
                    (record.tags["Date"], int(record.tags["Round"]), record.tags["Table"]),
                    file,
                    game,
                    record,
                )

    def note_round(self, number, expected):
        """Takes the new round into the model, and checks that each who is here sits once."""
        round_id = (self.tonight(), number)
        self.tables = {key: table for key, table in self.tables.items() if key[:2] != round_id}
        new = {
            key: [dict(record.players), "*"]
            for key, _file, _game, record in self.records()
            if key[:2] == round_id
        }
        assert sorted(name for players, _result in new.values() for name in players.values()) == sorted(
            expected
        )
        self.tables |= new

    def next_number(self):
        return 1 + max((number for date, number, _table in self.tables if date == self.tonight()), default=0)

    def on_screen(self, server, key):
        rounds = self.hosts[server].get(evening=key[0])["rounds"]
        (shown,) = (each for each in rounds if each["number"] == key[1])
        return shown, next(table for table in shown["tables"] if table["number"] == key[2])

    def pick(self, index):
        return sorted(self.tables)[-1 - index % len(self.tables)]

    is_whole = precondition(lambda self: not self.damage)
    has_tables = precondition(lambda self: self.tables and not self.damage)

    @rule(hours=st.sampled_from([1, 3, 3, 24 * 7]))
    def time_passes(self, hours):
        Clock.time += timedelta(hours=hours)

    @rule(server=servers)
    def restart(self, server):
        self.hosts[server] = Host(self.folder, self.loop)

    @rule(server=servers, name=names)
    def add(self, server, name):
        assert self.hosts[server].post("add", [{"name": name}]).status_code == 200
        self.members[name] = True
        self.absent = {each for each in self.absent if each[0] != name}

    @rule(server=servers, name=names, is_active=st.booleans())
    def retire(self, server, name, is_active):
        reply = self.hosts[server].post("member", {"name": name, "is_active": is_active})
        assert (reply.status_code == 200) == (name in self.members)
        if name in self.members:
            self.members[name] = is_active

    @rule(server=servers, name=names, is_here=st.booleans())
    def tick(self, server, name, is_here):
        if self.hosts[server].post("attend", {"names": [name], "is_here": is_here}).status_code == 200:
            self.absent = {each for each in self.absent if each[0] != name}
            self.absent |= set() if is_here else {(name, self.tonight())}

    @is_whole
    @rule(server=servers, size=st.integers(2, 4))
    def seat_by_a_double_tap(self, server, size):
        body = {"date": self.tonight(), "number": self.next_number(), "size": size}
        statuses = [self.hosts[each].post("seat", body).status_code for each in (server, 1 - server)]
        assert statuses == ([200, 409] if len(self.here()) > 1 else [422, 422])
        if statuses[0] == 200:
            self.note_round(body["number"], self.here())

    @is_whole
    @rule(absent=names, suffix=st.sampled_from([".c9n", ".c9n.gz"]))
    def seat_by_command(self, absent, suffix):
        options = [f"--absent={absent}"] if absent in self.members else []
        done = self.code9(
            "pair", self.folder, *options, "-o", self.folder / f"round-{next(self.numbers)}{suffix}"
        )
        assert (done.status == 0) == (len(self.here() - {absent}) > 1), done.err
        if done.status == 0:
            self.note_round(self.next_number(), self.here() - {absent})

    @has_tables
    @rule(server=servers, index=picks, is_again=st.booleans())
    def give_up_a_round(self, server, index, is_again):
        date, number, _table = key = self.pick(index % 3)
        shown, table = self.on_screen(server, key)
        self.stale.append(table["version"])
        body = {"date": date, "number": number, "seen": shown["version"]}
        reply = self.hosts[server].post("seat" if is_again else "take-back", body)
        is_begun = any(
            result != "*" for other, (_players, result) in self.tables.items() if other[:2] == key[:2]
        )
        if is_begun or (is_again and (date != self.tonight() or len(self.here()) < 2)):
            assert reply.status_code != 200
        elif reply.status_code != 200:
            assert self.has_copies and "also in" in reply.text
        elif is_again:
            self.note_round(number, self.here())
        else:
            self.tables = {other: table for other, table in self.tables.items() if other[:2] != key[:2]}

    @has_tables
    @rule(server=servers, index=picks, choice=picks)
    def tap_a_result(self, server, index, choice):
        table = self.tables[key := self.pick(index)]
        results = ["*", "draw", *(f"{suit}-wins" for suit in table[0])]
        body = {"seen": self.on_screen(server, key)[1]["version"], "result": results[choice % len(results)]}
        assert self.hosts[server].post("result", body).status_code == 200
        table[1] = body["result"]
        self.stale.append(body["seen"])

    @precondition(lambda self: self.stale and not self.damage)
    @rule(server=servers, index=picks)
    def tap_in_an_old_tab(self, server, index):
        seen = self.stale[index % len(self.stale)]
        current = [key for key in self.tables if self.on_screen(server, key)[1]["version"] == seen]
        reply = self.hosts[server].post("result", {"seen": seen, "result": "draw"})
        assert (reply.status_code == 200) == bool(current)
        for key in current:
            self.tables[key][1] = "draw"

    @has_tables
    @rule(index=picks)
    def type_a_result(self, index):
        table = self.tables[key := self.pick(index)]
        file, game = next((file, game) for other, file, game, _record in self.records() if other == key)
        if table[1] != "*":
            assert self.code9("move", file, "--game", game, "--undo").status == 0
        suit, winner = next(iter(table[0].items()))
        assert self.code9("move", file, "--game", game, f"--winner={winner}").status == 0
        table[1] = f"{suit}-wins"

    @is_whole
    @rule(server=st.sampled_from([0, 1, None]), index=picks, new=names)
    def rename(self, server, index, new):
        old = sorted(self.members)[index % len(self.members)]
        if server is None and "=" in old:
            return
        before, progress = self.typed_standings("all"), ProgressFile()
        for name in progress.names():
            progress.remove(name)
        progress.update(old, lambda learner: None)
        if server is None:
            is_done = self.code9("edit", self.folder, f"--rename={old}={new}", "--write").status == 0
        else:
            is_done = (
                self.hosts[server].post("rename", {"name": old, "new_name": new, "is_sure": True}).status_code
                == 200
            )
        rounds = [
            {key[:2] for key, (players, _) in self.tables.items() if name in players.values()}
            for name in (old, new)
        ]
        have_met = old != new and bool(rounds[0] & rounds[1])
        assert not (is_done and have_met) and (is_done or have_met or self.has_casual_game(old, new))
        assert progress.names() == [new if is_done else old]
        if not is_done or old == new:
            return
        if new not in before:
            assert self.typed_standings("all") == {
                new if name == old else name: row for name, row in before.items()
            }
        for players, _result in self.tables.values():
            players.update({suit: new for suit, name in players.items() if name == old})
        absences = {name: {date for other, date in self.absent if other == name} for name in (old, new)}
        kept = absences[old] if new not in self.members else absences[new] if absences[old] else set()
        self.absent = {each for each in self.absent if each[0] not in (old, new)} | {
            (new, date) for date in kept
        }
        self.members[new] = self.members.pop(old) | self.members.get(new, False)

    def has_casual_game(self, *pair):
        return any(
            set(pair) == set(game.players.values())
            for file in self.folder.glob("casual*")
            for game in c9.read(file)
        )

    @rule(players=st.lists(names, min_size=2, max_size=2, unique=True))
    def a_casual_game_is_saved(self, players):
        game = c9.deal(players=players).with_tags(Date=self.tonight()).finish("draw")
        (self.folder / f"casual-{next(self.numbers)}.c9n").write_text(c9.dumps(game), "utf-8")

    @has_tables
    @rule()
    def back_up(self):
        (backup := self.folder / "backup").mkdir(exist_ok=True)
        for file in self.folder.glob("*round*.c9n*"):
            shutil.copy(file, backup)
        self.has_copies = True

    @rule(separator=st.sampled_from(",;"))
    def the_members_are_saved_from_a_spreadsheet(self, separator):
        file = self.folder / "members.csv"
        text = file.read_text("utf-8-sig" if file.read_bytes().startswith(BOM_UTF8) else "cp1252")
        rows = list(
            csv.reader(text.splitlines(), delimiter=text[len('"Name"')] if text[0] == '"' else text[4])
        )
        with file.open("w", encoding="cp1252", newline="") as stream:
            csv.writer(stream, delimiter=separator).writerows(rows)

    @precondition(lambda self: self.tables and not self.damage and not self.has_copies)
    @rule(index=picks)
    def a_table_is_damaged(self, index):
        key = self.pick(index)
        file, record = next((file, record) for other, file, _game, record in self.records() if other == key)
        self.damage = key, file, (content := file.read_bytes())
        pack, unpack = (gzip.compress, gzip.decompress) if file.suffix == ".gz" else (bytes, bytes)
        seed = f'[Seed "{record.tags["Seed"]}"]'.encode()
        file.write_bytes(pack(unpack(content).replace(seed, b'[Seed "other"]')))

    @precondition(lambda self: self.damage)
    @rule()
    def the_damage_is_corrected(self):
        self.damage[1].write_bytes(self.damage[2])
        self.damage = None

    def typed_standings(self, evening):
        players = json.loads(self.code9("stats", self.folder, "--evening", evening, "--format", "json").out)[
            "players"
        ]
        return {each["name"]: (each["rank"], each["games"], round(each["points"], 2)) for each in players}

    @invariant()
    def no_member_is_lost(self):
        for host in self.hosts:
            members = host.get()["members"]
            assert {each["name"]: each["isActive"] for each in members} == self.members
            assert {each["name"] for each in members if each["isHere"]} == self.here()
            assert host.get()["nextRound"] == self.next_number()

    @invariant()
    def no_result_is_lost_unsaid_and_the_wall_agrees_with_the_terminal(self):
        tables = {
            key: table for key, table in self.tables.items() if not self.damage or key != self.damage[0]
        }
        if not tables:
            return
        points = {}
        for players, result in tables.values():
            for suit, name in players.items():
                points[name] = points.get(name, 0) + (
                    1 / len(players) if result == "draw" else result == f"{suit}-wins"
                )
        season = self.typed_standings("all")
        assert {name: row[2] for name, row in season.items()} == pytest.approx(points, abs=0.006)
        for host in self.hosts:
            page = host.get("/wall")["html"]
            tonight, *others = standings_on(page)
            assert tonight == self.typed_standings("last") and [tonight, *others][-1] == season
            assert (
                ("can't be read" in unescape(page))
                == bool(host.get()["notices"] and self.damage)
                == bool(self.damage)
            )


def standings_on(page):
    for body in re.findall("<tbody.*?</tbody>", page, re.DOTALL):
        rows = [
            [*map(unescape, re.findall("<bdi>(.*?)</bdi>", row))] for row in re.findall("<tr>.*?</tr>", body)
        ]
        yield {name: (int(rank), int(games), float(points)) for rank, name, games, _won, points, *_ in rows}


@pytest.mark.hypothesis
def test_a_season_of_commands_and_taps(code9, monkeypatch):
    monkeypatch.setattr(evening, "datetime", Clock)
    monkeypatch.setattr(limits, "REQUEST_BURST", 10**6)
    monkeypatch.setattr(Season, "code9", staticmethod(code9))
    # A step takes so long that shrinking a failure would take hours.
    run_state_machine_as_test(Season, settings=examples(10, phases=[Phase.generate]))


def test_of_several_who_seat_at_once_only_one_does(tmp_path):
    Club(tmp_path).add_members(map(Member, NAMES))

    def seat(_number):
        try:
            Club(tmp_path).seat(RoundId("2027-01-08", 1), 4)
        except Outdated:
            return False
        return True

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(seat, range(6))) == len(list(tmp_path.glob("*.c9n"))) == 1


def test_a_resignation_can_be_corrected_but_not_a_game_that_was_played_out(tmp_path):
    tags = {"Date": "2027-01-08", "Round": "1"}
    resigned = played(1, 3, 6).with_tags(**tags, Table="1")
    resigned = resigned.finish(f"{resigned.order[0]}-loses", "resignation")
    (tmp_path / "r.c9n").write_text(c9.dumps(resigned) + c9.dumps(played(1).with_tags(**tags, Table="2")))
    club = Club(tmp_path)
    first, second = club.snapshot().season.tables()
    assert "resigns" in wall_html(Wall("", [first], {}))
    club.enter_result(first.version, "draw")
    with pytest.raises(ClubError, match="played to its end"):
        club.enter_result(second.version, "draw")
    assert [(each.moves, each.result) for each in c9.read(tmp_path / "r.c9n")] == [
        (resigned.moves, "draw"),
        (second.record.moves, second.record.result),
    ]


def test_a_rename_that_was_cut_off_is_finished_by_asking_again(tmp_path, monkeypatch):
    write_season(tmp_path, NAMES, evenings=2)
    club, done = Club(tmp_path), []
    club.set_group("Ana", "x")

    def rewrite_two(*arguments, **options):
        if len(done) == 2:
            raise KeyboardInterrupt
        done.append(rewrite(*arguments, **options))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("code9cli.club.club.rewrite", rewrite_two)
        club.rename("Ana", "Anna", ProgressFile())
    assert Member("Ana", group="x") in club.snapshot().members
    club.rename("Ana", "Anna", ProgressFile(), is_sure=True)
    assert not club.knows("Ana") and Member("Anna", group="x") in club.snapshot().members


def test_a_folder_with_no_members_file_has_its_people_and_never_the_computer(tmp_path):
    game = c9.deal("1", players=["Ana", "computer:1", "Budi"]).with_tags(Round="1", Table="1")
    (tmp_path / "r.c9n").write_text(c9.dumps(game))
    club = Club(tmp_path)
    round_id, tables = club.snapshot().season.rounds.copy().popitem()
    assert club.snapshot().members == [Member("Ana"), Member("Budi")]
    club.take_back(round_id, version_of_round(tables))
    assert club.snapshot().members == [Member("Ana"), Member("Budi")] and not club.snapshot().season.rounds


@pytest.mark.parametrize(
    "begin",
    [
        lambda game: game.play(game.position.legal_moves()[0]),
        lambda game: game.finish("draw"),
        lambda game: game.annotate(0, comment="Ana is late."),
    ],
    ids=["move", "result", "note"],
)
def test_a_round_that_has_begun_is_neither_taken_back_nor_seated_again(tmp_path, begin):
    club, round_id = Club(tmp_path), RoundId("2026-09-30", 1)
    club.add_members(map(Member, NAMES[:4]))
    club.seat(round_id, 2)
    first, last = unplayed = club.snapshot().season.rounds[round_id]
    file = Path(first.file)
    file.write_text(text := c9.dumps(first.record) + c9.dumps(begin(last.record)), "utf-8")
    # A page may show the round as it was, or as it is now. Not even a yes gives it up.
    for seen in map(version_of_round, (unplayed, club.snapshot().season.rounds[round_id])):
        with pytest.raises(Outdated, match="has begun"):
            club.take_back(round_id, seen, is_sure=True)
        with pytest.raises(Outdated, match="has begun"):
            club.seat_again(round_id, seen, 4, is_sure=True)
    assert file.read_text("utf-8") == text


def test_a_gzipped_round_is_still_gzipped_when_it_is_seated_again(code9, tmp_path):
    club = Club(tmp_path)
    club.add_members(map(Member, NAMES))
    assert code9("pair", tmp_path, "--tag", "Date=2027-01-08", "-o", "round.c9n.gz").status == 0
    round_id = RoundId("2027-01-08", 1)
    club.seat_again(round_id, version_of_round(club.snapshot().season.rounds[round_id]), 2)
    assert gzip.decompress(Path("round.c9n.gz").read_bytes()).count(b"[Table ") == len(NAMES) // 2
