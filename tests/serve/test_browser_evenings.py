"""A family's evening and a club's, by taps alone, on the smallest phone."""

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.language import _, using_language
from support import played
from support.served import Table, eventually
from support.web_page import is_in_view, play_to_the_end, press, table_of

SMALL = {"viewport": {"width": 320, "height": 568}}
FAMILY = ["Ana", "Budi", "Citra", "Dewi"]
CLUB = [*FAMILY, "Eko", "Fajar", "Gita", "Hadi", "Indah", "Joko", "Kiki", "Lina", "Made", "<i>Nia</i>"]
expect.set_options(timeout=60_000)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(params=["en", "id"])
def language(request):
    with using_language(request.param):
        yield request.param


@pytest.mark.parametrize("language", ["id"], indirect=True)
def test_the_phones_follow_to_each_next_game_and_the_next_player_starts(server, open_page, language):
    dealt = c9.deal("42", players=4).with_tags(Devices="D=free C=free S=free H=free")
    table, phones = Table(server, server.save("g.c9n", dealt)), {}
    for name in FAMILY:
        page = phones[name] = open_page(server.guest_link, locale=language, **SMALL)
        page.goto(table.url)
        press(page, _("Take a seat"))
        page.locator("dialog input").fill(name)
        press(page, _("Sit down"))
        expect(page.locator("#races")).to_contain_text(name)
    starters = []
    for game in range(5):
        record = table.record
        starters.append(record.players[record.order[0]])
        if game == 0:
            play_to_the_end(table, {suit: phones[name] for suit, name in record.players.items()})
        else:
            press(phones["Ana"], _("More"))
            press(phones["Ana"], _("Resign"))
            press(phones["Ana"], _("Yes, resign"))
        for page in phones.values():
            expect(page.locator("#actions")).to_contain_text(_("Next game"))
        assert all(is_in_view(page, part) for part in ("#board", "#message", "#actions")) and fits(page)
        press(phones[FAMILY[game % 4]], _("Next game"))
        for page in phones.values():
            page.wait_for_url(lambda url, old=table.url: url != old)
        assert len({page.url for page in phones.values()}) == 1
        table = table_of(server, page)
    assert sorted(starters[:4]) == FAMILY and starters[4] == starters[0]
    assert f"{_('With no winner: {number}', number='')}" in page.inner_text("#message")
    page.goto(Table(server, "g.c9n").url)
    press(page, _("Next game"))
    page.wait_for_url(table.url)


def test_a_club_of_fourteen_with_one_absent_and_one_late(server, open_page, code9, language):
    host = open_page(server.link, locale=language, **SMALL)
    host.get_by_role("link", name=_("Club")).tap()
    host.locator("#names").fill("\n".join(CLUB))
    press(host, _("Add"))
    for name in ("Eko", "Made"):
        host.get_by_label(name).uncheck()
    guest = open_page(server.guest_link, locale=language, **SMALL)
    guest.goto(f"{server.url}/club")
    for number in (1, 2, 3):
        if number == 2:
            host.get_by_label("Made").check()
        press(host, _("Seat round {round}", round=number))
        for page in (host, guest):
            expect(page.locator("#latest h2")).to_have_text(_("Round {round}", round=number))
        for table in host.locator("#latest section").all():
            winner = table.locator(".names button").first
            winner.tap()
            expect(winner).to_have_attribute("aria-pressed", "true")
        host.reload()
        expect(host.locator("#latest [aria-pressed=true]")).to_have_count(3 if number == 1 else 4)
    assert not guest.locator("#latest button:enabled").count() and not guest.locator("i").count()
    press(host, _("Standings"))
    expect(host.locator("table").first).to_contain_text("<i>Nia</i>")
    assert fits(host) and fits(guest)
    games = [game for file in server.folder.glob("*.c9n") for game in c9.read(file)]
    seats = [name for game in games for name in game.players.values()]
    assert {name: seats.count(name) for name in CLUB} == dict.fromkeys(CLUB, 3) | {"Eko": 0, "Made": 2}
    assert all(game.result == f"{game.order[0]}-wins" for game in games)


def test_a_clubs_table_is_played_on_phones_counts_by_itself_and_gives_homework(server, open_page):
    host = open_page(server.link)
    host.goto(f"{server.url}/club")
    host.locator("#names").fill("Ana\nBudi")
    press(host, "Add")
    press(host, "Seat round 1")
    phones = {}
    for name in ("Ana", "Budi"):
        page = phones[name] = open_page(server.guest_link)
        page.goto(f"{server.url}/club")
        press(page, "Join")
        press(page, "Take a seat")
        page.locator("dialog").get_by_role("button", name=name).tap()
        expect(page.locator("#actions")).to_contain_text("Hint")
    table = Table(server, next(server.folder.glob("*.c9n")).name)
    play_to_the_end(table, {suit: phones[name] for suit, name in table.record.players.items()})
    expect(host.locator("#latest [aria-pressed=true]")).to_have_count(1)
    server.save("old.c9n", c9.deal("5", players=["Ana", "Budi"]).play(*played(5, 2, 30).moves))
    host.locator("#practice button").first.tap()
    eventually(lambda: "…" not in host.inner_text("dialog"))
    expect(host.locator("dialog")).to_contain_text("Ana should practise")
    press(host, "Homework, to solve or print")
    expect(host.locator("#board .card").first).to_be_attached()


def test_a_guests_review_opens_on_her_own_tab_and_follows_to_the_next_game(server, open_page):
    game = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS").with_tags(Devices="C=free")
    table, phone = Table(server, server.save("g.c9n", game)), open_page(server.guest_link)
    table.act(guest := server.guest(), "take", suit="C", name="Budi")
    device = {"name": "code9-device", "value": guest.cookies["code9-device"], "url": server.url}
    phone.context.add_cookies([device])
    table.act(server.host, "resign", suit="D")
    phone.goto(f"{server.url}/review?file=g.c9n")
    expect(phone.locator("#people [aria-pressed=true]")).to_contain_text("Budi")
    url = server.host.post("/api/games/next?file=g.c9n").json()["url"]
    phone.wait_for_url(server.url + url)
    phone.go_back()
    press(phone, "Next game")
    phone.wait_for_url(server.url + url)


def test_at_a_shared_screen_play_from_here_asks_whose_cards(server, open_page):
    server.save("g.c9n", c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS"))
    page = open_page(server.link)
    page.goto(f"{server.url}/review?file=g.c9n#ply=1")
    press(page, "Play from here")
    page.locator("#choices").get_by_role("button", name="Ana").tap()
    assert table_of(server, page).record.players == {"D": "Ana", "C": "computer:2"}
