"""Who gets in, and the limits. Who may change a game is in test_table.py."""

import gzip
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

import code9cli as c9
from code9cli.serve import network
from support.served import events, eventually


def test_the_link_becomes_a_cookie_and_leaves_the_address(server):
    client = server.client()
    response = client.get(server.link)
    assert (response.status_code, response.headers["location"]) == (303, "/")
    assert all(
        "HttpOnly" in each and "SameSite=lax" in each for each in response.headers.get_list("set-cookie")
    )
    assert client.get("/api/ping").status_code == 200


@pytest.mark.parametrize("size", [(360, 640)])
def test_an_unknown_address_gets_a_page_that_leads_home(server, open_page, size):
    page = open_page(server.link.replace("/?", "/nowhere?"))
    assert page.inner_text("#problem") == "There is no such page."


ROUTES = ["/", "/new", "/learn", "/api/games", "/static/client.js", "/web/board.js", "/download?file=g.c9n"]


def test_without_the_token_nothing_is_served(server):
    server.save("g.c9n", c9.deal("1"))
    stranger = server.client()
    for route in ROUTES:
        assert server.host.get(route).status_code == 200
        assert stranger.get(route).status_code == 403
    assert stranger.get("/?token=wrong").status_code == stranger.get("/?token=").status_code == 403


def test_another_host_or_origin_is_refused(server):
    deal = {"json": {"seats": [{"kind": "here"}] * 2, "fair": False}}
    assert server.host.get("/", headers={"host": f"rebound.test:{server.port}"}).status_code == 403
    for origin in ("http://other.test", f"http://127.0.0.1:{server.port + 1}", "null"):
        assert server.host.post("/api/games/deal", headers={"origin": origin}, **deal).status_code == 403
    assert not list(server.folder.iterdir())
    assert "default-src 'none'" in server.host.get("/").headers["content-security-policy"]


def test_only_records_below_the_folder_can_be_reached(server, tmp_path):
    server.save("../outside.c9n", c9.deal("1"))
    (server.folder / "notes.txt").write_text(c9.dumps(c9.deal("1")))
    (server.folder / "link.c9n").symlink_to(tmp_path / "outside.c9n")
    (server.folder / "up").symlink_to(tmp_path)
    for name in ("../outside.c9n", tmp_path / "outside.c9n", "notes.txt", "link.c9n", "up/outside.c9n", "\0"):
        for route in ("/download", "/table", "/review"):
            assert server.host.get(route, params={"file": str(name)}).status_code == 404
    assert server.host.get("/api/games").json()["games"] == []


def test_a_large_request_and_a_flood_of_requests_are_refused(start_server):
    server = start_server(REQUEST_BURST=20, REQUESTS_PER_SECOND=0)
    assert server.host.post("/api/games/upload", content=b" " * 2**21).status_code == 413
    assert server.host.post("/api/games/upload", content=gzip.compress(b" " * 2**21)).status_code == 413
    guest = server.guest()
    assert [guest.get("/api/ping").status_code for _ in range(25)][-1] == 429
    assert server.host.get("/api/ping").status_code == 200


def test_guests_can_make_only_so_many_games_streams_and_learners(start_server):
    server = start_server(MAX_GUEST_GAMES_PER_CLIENT=1, MAX_EVENT_STREAMS_PER_CLIENT=1, MAX_LEARNERS=0)
    guest, text = server.guest(), c9.dumps(c9.deal("1"))
    first, second = (guest.post("/api/games/upload", content=text) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
    assert server.host.post("/api/games/upload", content=text).status_code == 200
    url = f"/api/table/events?file={first.json()['file']}"
    with events(guest, url) as one:
        assert "version" in next(one)
        with events(guest, url) as other:
            assert "Too many pages" in next(other)["error"]
    assert guest.post("/api/learn/next", json={"name": "Ana"}).status_code == 429


def test_connections_past_the_limit_are_refused(start_server):
    server = start_server(MAX_CONNECTIONS=5)
    with ExitStack() as idle:
        for _ in range(5):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert eventually(lambda: server.host.get("/api/ping").status_code == 503)
    assert eventually(lambda: server.host.get("/api/ping").status_code == 200)


def test_without_lan_it_listens_on_the_loopback_address_alone(tmp_path):
    command = [sys.executable, "-m", "code9cli", "serve", tmp_path, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout.readline().startswith("http://127.0.0.1:")
        server.terminate()
        assert server.stdout.read() == ""
    with network.listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
