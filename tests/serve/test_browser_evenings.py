"""A family's evening, by taps alone, on the smallest phone."""

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.language import _, using_language
from support.served import Table
from support.web_page import is_in_view, play_to_the_end, press, table_of

SMALL = {"viewport": {"width": 320, "height": 568}}
FAMILY = ["Ana", "Budi", "Citra", "Dewi"]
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
        page.locator("dialog[open] input").fill(name)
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
