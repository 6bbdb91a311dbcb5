"""The Table screen when things go wrong: a bad network, two slips, and people who leave."""

from playwright.sync_api import expect

import code9cli as c9
from support.served import Table
from support.web_page import is_in_view, press, tap

DEAL = c9.deal("42", players=["Ana", "Budi"])
expect.set_options(timeout=60_000)


def opened(server, open_page, record):
    table, page = Table(server, server.save("g.c9n", record)), open_page(server.link)
    page.goto(table.url)
    return table, page


def test_a_move_whose_reply_is_lost_looks_waiting_and_then_made(server, open_page):
    table, page = opened(server, open_page, DEAL)
    page.route("**/events?*", lambda route: route.abort())
    page.reload()
    page.route("**/move?*", lambda route: (route.fetch(), route.abort()))
    tap(page, "e6", "d6")
    expect(page.locator("#message .sending")).to_be_visible()
    expect(page.locator(".marked-arrow")).to_have_count(1)
    page.unroute("**/move?*")
    expect(page.locator("#headline")).to_contain_text("Budi to move")
    page.unroute("**/events?*")
    expect(page.locator("#message")).to_contain_text("Ana played")
    assert table.record.moves == ("9Dx3C",)


def test_a_hint_that_arrives_leaves_the_menu_open(server, open_page):
    _table, page = opened(server, open_page, DEAL)
    held = []
    page.route("**/hint?*", lambda route: held.append(route))
    press(page, "Hint")
    press(page, "More")
    held[0].continue_()
    expect(page.locator(".hint-arrow")).to_have_attribute("visibility", "visible")
    expect(page.locator("dialog[open]")).to_contain_text("Resign")


def test_waiting_taps_stay_on_the_screen_until_they_are_corrected(server, open_page):
    game = DEAL.play("9Dx3C", "9CxAS", "9Dx5H").with_tags(Mode="OTB")
    table, page = opened(server, open_page, game)
    press(page, "Correct the record")
    press(page, "Swap two cards of the layout")
    tap(page, "e2", "d3")
    tap_list = page.locator("#waiting button")
    press(page, "Undo the correction")
    expect(page.locator("#message")).to_contain_text("taken back")
    assert table.record == game
    press(page, "Moves")
    page.locator("dialog[open] .rounds button").nth(1).tap()
    press(page, "Choose the squares")
    page.get_by_role("combobox", name="From").select_option("a1")
    page.get_by_role("combobox", name="To").select_option("off")
    press(page, "Use these squares")
    page.wait_for_selector("#waiting button")
    page.reload()
    expect(tap_list).to_have_text(["a1→off", "d6→c6"])
    assert is_in_view(page, "#waiting") and is_in_view(page, "#board")
    tap(page, "e3", "e4")
    expect(tap_list).to_have_count(0)
    assert table.record.moves == ("9Dx3C", "9Cx5S", "9Dx5H")


def test_a_deal_for_phones_shows_its_code_and_a_guest_gets_her_seat_back(server, open_page):
    host = open_page(server.link)
    host.goto(f"{server.url}/new")
    for radio in host.get_by_label("Another phone").all():
        radio.check()
    press(host, "Deal the cards")
    expect(host.locator("dialog[open] .qr")).to_be_visible()
    phones = [open_page(host.inner_text("dialog .link")) for _ in range(2)]
    for phone, name in zip(phones, ("Ana", "Budi"), strict=True):
        press(phone, "Take a seat")
        phone.locator("dialog[open] input").fill(name)
        press(phone, "Sit down")
        expect(host.locator("#races")).to_contain_text(name)
    press(host, "More")
    press(host, "Players and level")
    host.get_by_label("Level").last.select_option("1")
    press(host, "Yes, do it")
    expect(phones[1].locator("#message")).to_contain_text("Computer (beginner) took over from Budi")
    expect(host.locator("#races")).to_contain_text("Budi (computer)")
    press(phones[1], "Take my seat back")
    expect(host.locator("#races")).not_to_contain_text("computer")


def test_a_real_move_onto_a_card_of_the_same_suit_leads_to_the_slip(server, open_page):
    _table, page = opened(
        server, open_page, DEAL.play("8DxAC", "8Cx6D", "8Dx3H", "7CxAD").with_tags(Mode="OTB")
    )
    tap(page, "c1", "c2")
    expect(page.locator("#message")).to_contain_text(
        "You can't capture your own card. If the real cards differ"
    )
    press(page, "Correct the record")
    expect(page.locator("dialog[open]")).to_contain_text("In round 2 it was")
