"""Whole games by touch, in Chromium at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.learn.lessons import LESSONS
from support import played
from support.served import Table, eventually
from support.web_page import is_in_view, make_move, play_to_the_end, press, shows, table_of, tap, tap_move

SQUARES = [file + row for row in "654321" for file in "abcdef"]
JARGON = re.compile(r"\b(ply|plies|nodes|computer:\d)\b")
expect.set_options(timeout=60_000)


def test_a_child_plays_the_computer_reviews_the_game_and_plays_on(server, open_page):
    page = open_page(server.link)
    page.get_by_role("link", name="Play").first.tap()
    page.get_by_label("Name").fill("Ana")
    press(page, "Deal the cards")
    assert table_of(server, page).record.players.keys() and is_in_view(page, "#board")
    table = Table(server, server.save("g.c9n", c9.deal("42", players=["Ana", "computer:1"])))
    page.goto(table.url)
    press(page, "Hint")
    expect(page.locator(".hint-arrow")).to_have_attribute("visibility", "visible")
    tap(page, "e6", "b1")
    expect(page.locator("#message")).to_have_text("Move one square up, down, left or right.")
    play_to_the_end(table, {"D": page})
    expect(page.locator("#headline")).to_contain_text("win")
    assert not JARGON.search(page.inner_text("body"))
    press(page, "Review")
    press(page, "Whole game")
    tap_move(
        page,
        table.record.start,
        other := min(set(table.record.start.legal_moves()) - {table.record.moves[0]}),
    )
    expect(page.locator("#now")).to_contain_text("%")
    assert not JARGON.search(page.inner_text("body"))
    press(page, "Play from here")
    assert table_of(server, page).record.moves[0] == other


def test_two_phones_play_at_one_table_while_the_host_watches(server, open_page):
    dealt = c9.deal("42").with_tags(Devices="D=free C=free")
    table, phones = Table(server, server.save("g.c9n", dealt)), {}
    for suit, name in zip(dealt.order, ("Ana", "<b>Budi</b>"), strict=True):
        page = phones[suit] = open_page(server.guest_link)
        page.get_by_text("A seat is free").tap()
        press(page, "Take a seat")
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Sit down")
        expect(page.locator("#races")).to_contain_text(name)
    host = open_page(server.link)
    host.goto(table.url)
    phones["C"].context.set_offline(True)
    make_move(phones["D"], table, "9Dx3C")
    phones["C"].context.set_offline(False)
    phones["D"].reload()
    play_to_the_end(table, phones)
    for page in (host, *phones.values()):
        expect(page.locator("#headline")).to_contain_text("win")
        assert shows(page, table.record.position) and not page.locator("b").count()


def test_a_real_game_is_laid_out_recorded_and_corrected_twenty_moves_later(server, open_page):
    real = played(3, 3, 24)
    cards = real.start.cards
    # Two cards that no move touches go down in each other's places.
    one, other = [at for at in SQUARES if not any(cards[at] in move for move in real.moves)][:2]
    page = open_page(server.link)
    page.get_by_role("link", name="Record a real game").tap()
    for square in SQUARES:
        page.locator(f'#palette [data-card="{cards[{one: other, other: one}.get(square, square)]}"]').tap()
        if square == "c5":
            page.reload()
    press(page, "Next")
    page.get_by_label("3 players").check()
    for seat, suit in enumerate(real.order):
        page.get_by_label("Their ten").nth(seat).select_option(suit)
    press(page, "Start recording")
    table = table_of(server, page)
    for move in real.moves:
        make_move(page, table, move)
    press(page, "Correct the record")
    press(page, "Swap two cards of the layout")
    tap(page, one, other)
    eventually(
        lambda: (
            page.wait_for_timeout(1) or (table.record.start, table.record.moves) == (real.start, real.moves)
        )
    )

    last = list(real.positions())[-2]
    instead = next(move for move in last.legal_moves() if move != real.moves[-1])
    expect(page.locator("#message")).to_contain_text("have changed places")
    press(page, "Moves")
    page.locator("dialog[open] .rounds button").last.tap()
    tap_move(page, last, instead)
    eventually(lambda: page.wait_for_timeout(1) or table.record.moves == (*real.moves[:-1], instead))

    press(page, "Correct the record")
    press(page, "Set the cards as they lie")
    tap(page, "a1", "f6")
    press(page, "Next")
    press(page, "Carry on")
    assert table_of(server, page).record.tags["Continues"] == table.file


def test_a_refused_real_move_leads_to_the_slip_behind_it(server, open_page):
    game = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS").with_tags(Mode="OTB")
    table, page = Table(server, server.save("g.c9n", game)), open_page(server.link)
    page.goto(table.url)
    tap(page, "f2", "e2")
    press(page, "Correct the record")
    page.get_by_role("button", name="In round 1 it was").first.tap()
    expect(page.locator("#message")).to_contain_text("was changed to")
    assert table.record.moves == ("9Dx3C", "9Cx5S")


def test_a_game_is_played_by_keyboard(server, open_page):
    table = Table(server, server.save("g.c9n", c9.deal("42", players=["Ana", "Budi"])))
    page = open_page(server.link, viewport={"width": 1280, "height": 720}, is_mobile=False)
    page.goto(table.url)
    for key in ["Tab"] * 3 + ["ArrowRight"] * 4 + ["Enter", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    assert eventually(lambda: page.wait_for_timeout(1) or table.record.moves) == ("9Dx3C",)


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (667, 375), (1366, 650)])
def test_the_grid_the_turn_and_the_buttons_are_in_view(server, open_page, size):
    names = ["A very long name, in fact far too long", "Budi", "Citra", "Dewi"]
    table = Table(server, server.save("g.c9n", c9.deal("42", players=names)))
    page = open_page(server.link, viewport={"width": size[0], "height": size[1]})
    for url, parts in {
        table.url: ["#headline", "#races", "#actions"],
        f"{server.url}/layout": ["#palette", "#done"],
        f"{server.url}/learn#exercise": ["#said", "#buttons button"],
    }.items():
        page.goto(url)
        page.wait_for_selector(parts[-1])
        assert [part for part in ["#board", *parts] if not is_in_view(page, part)] == []


def test_a_pasted_record_shows_its_fault_and_the_language_can_be_switched(server, open_page):
    page = open_page(server.link)
    page.get_by_label("Language").select_option("id")
    press(page, "Tambah catatan")
    page.locator("textarea").fill('[Seed "42"]\n[Order "D C"]\n1. 9D-a1 *')
    press(page, "Tambah")
    expect(page.locator("dialog[open]")).to_contain_text("Baris 3, kolom 4")
    page.locator("textarea").fill('[Seed "42"]\n[Order "D C"]\n1. 9Dx3C *')
    press(page, "Tambah")
    expect(page.locator("#headline")).to_contain_text("giliran Keriting")


def test_the_lessons_are_taken_by_touch_and_the_host_sees_the_progress(server, open_page):
    page = open_page(server.guest_link)
    page.get_by_role("link", name="Learn").tap()
    page.get_by_label("Name").fill("Ana")
    press(page, "Start")
    expect(page.locator("#said")).to_contain_text("You are Hearts")
    tap(page, "a3", "b3")
    press(page, "Try again")
    for lesson in LESSONS[:2]:
        puzzle = lesson.puzzle()
        for position, move in list(zip(puzzle.positions(), puzzle.moves, strict=False))[::2]:
            eventually(lambda position=position: page.wait_for_timeout(1) or shows(page, position))
            tap_move(page, position, move)
        expect(page.locator("#said")).to_contain_text(str(lesson.moral))
        press(page, "Next")
    page.reload()
    expect(page.locator("#said")).to_contain_text(str(LESSONS[2].task))
    press(page, "Back")
    expect(page.locator("#ideas")).to_contain_text("Lessons: 2 of 7")
    assert page.inner_text("#learners") == ""
    host = open_page(server.link)
    host.goto(f"{server.url}/learn")
    expect(host.locator("#learners")).to_contain_text("Ana")


@pytest.mark.parametrize(("screen", "field"), [("/learn", "#name"), ("/", "#language")])
def test_a_field_that_the_script_fills_in_takes_no_input_before_it(server, open_page, screen, field):
    page = open_page(server.link)
    page.route("**/*.js", lambda route: route.abort())
    page.goto(server.url + screen)
    assert page.is_hidden(field) or page.is_disabled(field)
    page.unroute("**/*.js")
    page.reload()
    expect(page.locator(field)).to_be_visible()
    expect(page.locator(field)).to_be_enabled()


def test_several_files_are_added_at_once_and_a_search_outlasts_a_reload(server, open_page):
    texts = {f"{name}.c9n": c9.dumps(c9.deal(name, players=[name, "Budi"])) for name in ("Ana", "Citra")}
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in ({"bad.c9n": "[Seed"} | texts).items()
    ]
    page = open_page(server.link)
    press(page, "Add a record")
    page.locator("[type=file]").set_input_files(files)
    expect(page.locator("dialog[open]")).to_contain_text(
        re.compile("bad.c9n: Line 1.*Ana.c9n: Games added: 1.*Citra")
    )
    press(page, "Close")
    page.fill("#search", "citra")
    page.wait_for_url("**/?query=citra")
    page.reload()
    expect(page.locator("#games li")).to_contain_text(["Citra"])
    expect(page.locator("#count")).to_have_text("1 game")
