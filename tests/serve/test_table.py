"""Seats, and that no move is lost or made twice, through the server's routes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import code9cli as c9
from code9cli.learn.progress import ProgressFile
from code9cli.view.standings import games_won
from support.served import Table, eventually

DEAL = c9.deal("42", players=["Ana", "Budi"])


@pytest.fixture
def table(server):
    return Table(server, server.save("g.c9n", DEAL))


@pytest.fixture
def guests(server):
    """A table for two phones, and the two who sit at it."""
    table, ana, budi = Table.dealt(server, "away", "away"), server.guest(), server.guest()
    for guest, suit, name in zip((ana, budi), table.record.order, ("Ana", "Budi"), strict=True):
        assert table.act(guest, "take", suit=suit, name=name).status_code == 200
    return table, ana, budi


def test_an_accepted_move_survives_a_killed_server(start_server):
    server = start_server()
    table = Table(server, server.save("g.c9n", DEAL))
    assert table.act(server.host, "move", move="9Dx3C").status_code == 200
    server.stop(kill=True)
    again = Table(start_server(), "g.c9n")
    assert again.state(again.server.host)["moves"] == ["9Dx3C"]


def test_of_taps_at_once_one_counts_and_the_others_learn_the_position(server, table):
    seen, moves = table.state(server.host)["version"], DEAL.position.legal_moves()[:4]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda move: table.act(server.host, "move", move=move, seen=seen), moves))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert {tuple(reply.json()["state"]["moves"]) for reply in replies} == {table.record.moves}
    assert len(table.record.moves) == 1


def test_an_edit_from_the_terminal_reaches_the_watchers_and_beats_a_stale_tap(server, table, code9):
    with table.watch(server.guest()) as states:
        seen = next(states)["version"]
        assert code9("move", server.folder / "g.c9n", "9Dx3C").status == 0
        refused = table.act(server.host, "move", move=DEAL.position.legal_moves()[0], seen=seen)
        assert (refused.status_code, refused.json()["state"]["moves"]) == (409, ["9Dx3C"])
        assert next(state for state in states if state.get("moves"))["moves"] == ["9Dx3C"]


def test_a_file_that_is_damaged_and_corrected_is_reported_and_carries_on(server, table):
    with table.watch(server.host) as states:
        next(states)
        (server.folder / "g.c9n").write_text(c9.dumps(DEAL).replace("*", "9D-a1 *"))
        assert "Line" in next(state for state in states if state.get("problem"))["problem"]
        server.save("g.c9n", DEAL.play("9Dx3C"))
        assert next(state for state in states if state.get("moves") and not state["problem"])


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")
def test_a_full_disk_refuses_the_move_and_harms_nothing(server, table):
    import resource

    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20, limits[1]))
    refused = table.act(server.host, "move", move="9Dx3C")
    assert refused.status_code == 507 and "could not be saved" in refused.json()["error"]
    assert (refused.json()["state"]["moves"], table.record) == ([], DEAL)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert table.act(server.host, "move", move="9Dx3C").status_code == 200
    assert os.listdir(server.folder) == ["g.c9n"]


def test_a_guest_moves_only_for_their_own_seat(server, guests):
    table, ana, budi = guests
    watcher, move, first = server.guest(), table.record.position.legal_moves()[0], table.record.order[0]
    for other in (budi, watcher, server.host):
        assert table.act(other, "move", move=move).status_code == 403
    for action in ("take", "rename", "free", "computer", "resign", "swap", "replace", "drop"):
        for other in (budi, watcher):
            body = {"suit": first, "name": "Eko", "ply": 1, "tap": "a1-a2", "cards": ["AH", "2H"]}
            assert table.act(other, action, **body).status_code == 403
    assert table.act(watcher, "undo").status_code == table.act(watcher, "draw").status_code == 403
    assert table.act(ana, "move", move=move).status_code == 200


def test_a_rivals_move_is_taken_back_only_if_they_agree(guests):
    table, ana, budi = guests
    for guest in (ana, budi):
        table.act(guest, "move", move=table.record.position.legal_moves()[0])
    for yes, moves_left in ((False, 2), (True, 0)):
        table.act(ana, "undo")
        question = table.state(budi)["question"]
        assert question["text"].startswith("Ana asks to take back 2 moves: ") and len(question["taps"]) == 2
        assert table.state(ana)["question"]["waitingFor"] == "Waiting for Budi."
        assert table.act(ana, "answer", question=question["id"], yes=True).status_code == 409
        table.act(budi, "answer", question=question["id"], yes=yes)
        assert len(table.record.moves) == moves_left


def test_a_seat_outlasts_the_server_and_the_host_can_free_it(start_server):
    server = start_server()
    table, ana = Table.dealt(server, "away", "here"), server.guest()
    table.act(ana, "take", suit=table.record.order[0], name="Ana")
    device = ana.cookies["code9-device"]
    server.stop(kill=True)
    table.server = server = start_server()
    ana = server.client()
    ana.cookies.set("code9-device", device, domain="127.0.0.1")
    ana.get(server.guest_link)
    assert table.state(ana)["headline"] == "Your turn"
    table.act(server.host, "free", suit=table.record.order[0])
    assert table.state(ana)["headline"] == "Waiting for Ana"


def test_the_computer_takes_the_seat_of_one_who_leaves(server):
    table = Table.dealt(server, "here", "here", "here")
    assert table.act(server.host, "computer", suit=table.record.order[0], level=1).status_code == 200
    assert eventually(lambda: len(table.record.moves) == 1)


def test_a_name_is_never_the_computers_or_a_program(server, tmp_path):
    seats = [{"kind": "here", "name": "computer:6"}, {"kind": "here"}]
    assert server.host.post("/api/games/deal", json={"seats": seats}).status_code == 422
    named = c9.deal("1", players=[f"touch {tmp_path}/ran", "engine"])
    table = Table(server, server.save("g.c9n", named))
    assert table.state(server.host)["legal"] and not (tmp_path / "ran").exists()


def test_waiting_taps_and_their_result_are_shown_and_outlast_the_server(start_server):
    game, server = DEAL.play("9Dx3C", "9CxAS", "9Dx5H").finish("D-wins", "resignation"), start_server()
    table = Table(server, server.save("g.c9n", game))
    assert table.act(server.host, "swap", cards=["9C", "AH"]).json()["state"]["canUndoCorrection"]
    server.stop(kill=True)
    table.server = server = start_server()
    waiting = table.state(server.host)["waiting"]
    assert waiting["taps"] == ["e3-e2", "d6-c6"] and "Ana wins" in waiting["result"]
    table.act(server.host, "swap", cards=["9C", "AH"])
    assert (table.record.moves, table.record.result) == (game.moves, "D-wins")


def test_an_action_that_is_sent_again_is_done_once(server):
    table = Table(server, server.save("g.c9n", DEAL.play("9Dx3C", "9CxAS")))
    seen = table.state(server.host)["version"]
    replies = [table.act(server.host, "undo", seen=seen, request="1") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 200] and table.record.moves == ("9Dx3C",)


def test_a_rename_reaches_the_evenings_earlier_games_and_its_score(server, guests):
    first, ana, budi = guests
    first.act(budi, "resign", suit=first.record.order[1])
    second = Table(server, ana.post(f"/api/games/next?file={first.file}").json()["url"].partition("=")[2])
    ana.post("/api/learn/next", json={"name": "Ana"})
    assert second.act(ana, "rename", suit=second.record.order[1], name="budi").status_code == 422
    state = second.act(ana, "rename", suit=second.record.order[1], name="Anna").json()["state"]
    assert " ".join(state["score"].split()) == "Games won: Anna 1, Budi 0"
    assert list(first.record.players.values()) == ["Anna", "Budi"]
    assert ProgressFile().find("Anna") and not ProgressFile().find("Ana")


def test_two_computers_of_one_level_have_a_line_each_in_the_score():
    names = ["Ana", "computer:2", "computer:2"]
    games = [c9.deal("42", players=names[at:] + names[:at]) for at in range(2)]
    won = [game.finish(f"{game.order[1 - at]}-wins", "adjudication") for at, game in enumerate(games)]
    lines = games_won(won).removeprefix("Games won: ").split(", ")
    assert [line[-1] for line in lines] == ["2", "0", "0"] and len({line[:-1] for line in lines}) == 3


def test_a_phone_sits_as_one_child_in_a_round_and_the_computer_as_none(server):
    names = [["Ana", "Budi"], ["Citra", "Dewi"]]
    games = [
        c9.deal("42", players=each).with_tags(Round="1", Table=str(at)) for at, each in enumerate(names, 1)
    ]
    one, two = (Table(server, server.save(f"{at}.c9n", game)) for at, game in enumerate(games))
    phone = server.guest()
    for table, action in [(two, "take"), (two, "free"), (one, "take"), (one, "resign")]:
        assert table.act(phone, action, suit="D").status_code == 200
    assert two.act(phone, "take", suit="D").json()["error"] == "This phone already plays as Ana, at table 1."
    assert two.act(server.host, "computer", suit="D").status_code == 403


def test_the_next_game_moves_the_dealer_on_and_keeps_the_seats_and_the_score(server, guests):
    table, ana, budi = guests
    for order, score in [(["Budi", "Ana"], "Ana 1, Budi 0"), (["Ana", "Budi"], "Ana 2, Budi 0")]:
        route = f"/api/games/next?file={table.file}"
        assert ana.post(route).status_code == 409
        table.act(budi, "resign", suit=next(s for s, name in table.record.players.items() if name == "Budi"))
        assert server.guest().post(route).status_code == 403
        with ThreadPoolExecutor(2) as pool:
            (url,) = set(pool.map(lambda guest, route=route: guest.post(route).json()["url"], (ana, budi)))
        assert table.state(budi)["nextGame"] == url and not table.state(budi)["canUndo"]
        table = Table(server, url.partition("=")[2])
        assert list(table.record.players.values()) == order
        state = table.state(ana)
        assert [player["name"] for player in state["players"] if player["isMine"]] == ["Ana"]
        assert " ".join(state["score"].split()) == f"Games won: {score}"


def test_play_from_here_keeps_the_persons_suit_and_the_computers_level(server):
    server.save("g.c9n", c9.deal("42", players=["Ana", "computer:3"]))
    for visitor, name in ((server.host, "Ana"), (server.guest(), "Player")):
        reply = visitor.post("/api/games/branch?file=g.c9n", json={"moves": ["9Dx3C"], "suit": "D"}).json()
        assert Table(server, reply["url"].partition("=")[2]).record.players == {"D": name, "C": "computer:3"}


def test_an_upload_is_counted_found_by_its_name_and_not_added_twice(server):
    games = [c9.dumps(c9.deal(str(seed))) for seed in range(4)]

    def upload(count):
        return server.host.post("/api/games/upload?name=Club night.c9n", content="".join(games[:count]))

    counts = [upload(count).json()["counts"] for count in (2, 2, 4)]
    assert counts == [{"added": 2}, {"added": 0, "known": 2}, {"added": 2, "known": 2}]
    assert eventually(lambda: server.host.get("/api/games?query=club night").json()["total"] == 4)


def test_another_version_of_a_game_brings_it_up_to_date_and_is_not_listed_twice(server, code9):
    def upload(visitor, record):
        return visitor.post("/api/games/upload", content=c9.dumps(record)).json()["counts"]

    table, longer = Table(server, server.save("g.c9n", DEAL.play("9Dx3C"))), DEAL.play("9Dx3C", "9CxAS")
    reviewed = c9.loads(code9("annotate", "--nodes", "50", stdin=c9.dumps(longer)).out)
    assert upload(server.guest(), longer) == {"added": 0, "kept": 1}
    for record, kind in [(DEAL, "known"), (longer, "updated"), (reviewed, "updated"), (reviewed, "known")]:
        assert upload(server.host, record) == {"added": 0, kind: 1}
    assert upload(server.host, longer) == {"added": 0, "known": 1}
    assert table.record == reviewed and os.listdir(server.folder) == ["g.c9n"]
    assert upload(server.host, longer.with_tags(Clubs="Citra")) == {"added": 1}


def test_a_bad_upload_names_its_place_and_saves_nothing(server):
    text = c9.dumps(DEAL) + c9.dumps(DEAL).replace("*", "9D-a1 *")
    reply = server.host.post("/api/games/upload", content=text).json()
    assert reply["error"].startswith("Game 2. Line ") and reply["excerpt"][1] == "9D-a1"
    assert os.listdir(server.folder) == []


def test_the_list_has_unfinished_games_first_and_is_searched_by_its_words(server):
    server.save("open.c9n", DEAL)
    server.save("won.c9n", DEAL.finish("C-wins", "resignation"))
    (server.folder / "bad.c9n").write_text("[Seed")

    def found(query):
        games = server.host.get("/api/games", params={"query": query}).json()["games"]
        return [game["about"].split()[-1] for game in games]

    assert found("")[0] == "open.c9n" and len(found("")) == 3
    assert (found("budi wins"), found("ana wins")) == (["won.c9n"], [])


def test_the_table_says_so_if_its_deal_is_made_up(server):
    for seed, is_said in (("result-only/1", True), ("1", False)):
        table = Table(server, server.save(f"{is_said}.c9n", c9.deal(seed).finish("draw")))
        assert ("not the real deal" in str(table.state(server.host)["notice"])) == is_said
