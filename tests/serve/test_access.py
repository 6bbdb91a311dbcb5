"""Who gets in, and the limits. Who may change a game is in test_table.py."""

import asyncio
import gzip
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import ifaddr
import pytest

import code9cli as c9
from code9cli.serve import network
from code9cli.serve.app import create_app
from code9cli.serve.folder import Folder
from code9cli.serve.links import Links
from code9cli.serve.site import Site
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
    (server.folder / ".private").mkdir()
    hidden = server.save(".private/s.c9n", c9.deal("1"))
    for name in (
        hidden,
        "../outside.c9n",
        tmp_path / "outside.c9n",
        "notes.txt",
        "link.c9n",
        "up/outside.c9n",
        "\0",
    ):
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
    first, second = (guest.post("/api/games/upload", content=each) for each in (c9.dumps(c9.deal("2")), text))
    assert (first.status_code, second.status_code) == (200, 429)
    assert server.host.post("/api/games/upload", content=text).status_code == 200
    url = first.json()["url"].replace("/table", "/api/table/events")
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


def test_connections_that_send_no_whole_request_are_closed(start_server):
    server = start_server(SILENT_SECONDS=0.1)
    for sent in (b"", b"GET / HT", b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\nG"):
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
            connection.sendall(sent)
            assert connection.makefile("rb").read()[:12] in (b"", b"HTTP/1.1 403")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGHUP")
def test_a_closed_terminal_ends_the_server_quietly(server):
    server.process.send_signal(signal.SIGHUP)
    assert "Traceback" not in server.process.communicate(timeout=60)[1]


def test_a_guests_link_stays_in_the_address_for_another_browser(server):
    landing = server.client().get(server.guest_link, follow_redirects=True)
    assert (landing.status_code, landing.url) == (200, server.guest_link)


def test_links_outlast_a_restart_until_the_host_makes_new_ones(start_server):
    first = start_server()
    first.stop(kill=True)
    again = start_server(port=first.port)
    assert (again.link, again.guest_link) == (first.link, first.guest_link)
    guest = again.guest()
    assert guest.post("/api/invitation/renew").status_code == 403
    assert again.host.post("/api/invitation/renew").status_code == 200
    assert guest.get("/api/ping").status_code == 403 and not list(again.folder.iterdir())


def test_links_last_while_they_are_used_and_expire_after_a_pause_with_or_without_a_restart(
    tmp_path, monkeypatch
):
    now = [time.time()]
    monkeypatch.setattr("code9cli.serve.links.time", SimpleNamespace(time=lambda: now[0]))
    links = Links(tmp_path, with_guests=True)
    tokens, app = (links.host, links.guest), create_app(Site(Folder(tmp_path), links))

    async def evening():
        host, guest, other = (
            httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
            for _ in range(3)
        )

        async def status(client, path, hours_later=0):
            now[0] += hours_later * 3600
            return (await client.get(path, follow_redirects=True)).status_code

        assert (
            await status(host, f"/?token={links.host}")
            == await status(guest, f"/?token={links.guest}")
            == 200
        )
        assert [await status(guest, "/new", 11) for _ in range(2)] == [200, 200]
        assert Links(tmp_path, with_guests=True).guest == tokens[1]
        # A page that was left open keeps nothing alive.
        assert [await status(guest, "/api/ping", 7) for _ in range(2)] == [200, 403]
        assert [await status(other, f"/?token={token}") for token in tokens] == [403, 403]
        assert await status(host, "/new") == await status(guest, f"/?token={links.guest}") == 200
        now[0] += 12 * 3600
        assert Links(tmp_path, with_guests=True).guest != links.guest

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, evening()).result()


def test_the_link_for_the_browsers_command_line_works_once(tmp_path):
    links = Links(tmp_path, with_guests=False)
    app, link = create_app(Site(Folder(tmp_path), links)), f"http://localhost/?token={links.once}"

    async def status():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return (await client.get(link, follow_redirects=True)).status_code

    # In a thread, since Playwright may be running an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        assert list(thread.map(asyncio.run, [status(), status()])) == [200, 403]


def test_a_virtual_adapter_comes_last_by_its_name_or_its_description(monkeypatch):
    adapters = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "docker0": "192.168.0.1"}
    adapters["Intel(R) Wi-Fi 6 AX201 160MHz"] = "10.0.0.7"
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.lan_addresses()[0] == "10.0.0.7"


def test_a_port_that_answers_is_not_taken_even_where_binding_would_work(monkeypatch):
    with network.listen(0, lan=False) as first:
        monkeypatch.setattr(socket, "create_server", lambda address: address)
        with pytest.raises(OSError):
            network.listen(first.getsockname()[1], lan=True)


def test_without_lan_it_listens_on_the_loopback_address_alone(tmp_path):
    command = [sys.executable, "-m", "code9cli", "serve", tmp_path, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout.readline().startswith("http://127.0.0.1:")
        server.terminate()
        assert server.stdout.read() == ""
    with network.listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
