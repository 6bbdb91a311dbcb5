"""A club's season by taps alone, on the smallest phone, and its wall on a projector."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.club.evening import current_evening
from code9cli.language import _, using_language
from support import played
from support.seasons import write_season
from support.served import Table, eventually
from support.web_page import play_to_the_end, press

SMALL = {"viewport": {"width": 320, "height": 568}}
CLUB = "Ana Budi Citra Dewi Eko Fajar Gita Hadi Indah Joko Kartka Lina Made <i>Nia</i>".split()
expect.set_options(timeout=60_000)


@pytest.fixture(params=["en", "id"])
def language(request):
    with using_language(request.param):
        yield request.param


def club_page(server, open_page, **options):
    host = open_page(server.link, **options)
    host.get_by_role("link", name=_("Club")).tap()
    return host


def add(host, *names):
    expect(host.locator("dialog[open]")).to_have_count(0)  # or else the field behind it takes no text
    host.locator("#names").fill("\n".join(names))
    press(host, _("Add"))
    expect(host.locator("dialog[open] li")).to_have_text(list(names))
    press(host, _("Yes, add them"))
    expect(host.locator("dialog[open]")).to_have_count(0)


def seat(host, number):
    press(host, _("Seat round {round}", round=number))
    expect(host.locator("#latest h2")).to_have_text(_("Round {round}", round=number))
    expect(host.locator("#latest [aria-pressed=true]")).to_have_count(0)


def tap_winners(host, seat=0):
    for table in host.locator("#latest section").all():
        winner = table.locator(".names button").nth(seat)
        winner.tap()
        expect(winner).to_have_attribute("aria-pressed", "true")


def a_week_passes(code9, server, host):
    for file in server.folder.glob("*.c9n"):
        date = date_of(next(c9.read(file))) - timedelta(days=7)
        assert code9("edit", file, "--tag", f"Date={date}", "--write").status == 0
    members = server.folder / "members.csv"
    members.write_text(members.read_text("utf-8").replace(str(current_evening()), "2001-01-01"), "utf-8")
    host.reload()


def date_of(record):
    return current_evening().fromisoformat(record.tags["Date"])


def test_three_evenings_with_a_rename_a_leaver_a_newcomer_and_a_late_correction(
    server, open_page, code9, language
):
    host = club_page(server, open_page, locale=language, **SMALL)
    add(host, *CLUB)
    for name in ("Eko", "Made"):
        host.get_by_label(name).uncheck()
    seat(host, 1)
    tap_winners(host)
    second_device = club_page(server, open_page, locale=language)
    expect(second_device.get_by_label("Eko")).not_to_be_checked()
    second_device.get_by_label("Made").check()
    expect(host.get_by_label("Made")).to_be_checked()
    seat(host, 2)
    tap_winners(host)

    a_week_passes(code9, server, host)
    expect(host.get_by_label("Eko")).to_be_checked()
    press(host, "Kartka")
    press(host, _("Rename"))
    host.locator("dialog[open] input").fill("Ana")
    press(host, _("Rename"))
    expect(host.locator("dialog[open] .problem")).to_contain_text("'Kartka'")
    host.locator("dialog[open] input").fill("Kartika")
    press(host, _("Rename"))
    expect(host.get_by_label("Kartika")).to_be_checked()
    seat(host, 1)
    tap_winners(host)
    seat(host, 2)
    press(host, _("Take back round {round}", round=2))
    press(host, _("Yes, remove the round"))
    expect(host.locator("#latest h2")).to_have_text(_("Round {round}", round=1))

    a_week_passes(code9, server, host)
    tap_winners(host, seat=1)
    host.locator("#people").get_by_role("button", name="Budi").tap()
    press(host, _("Has left the club"))
    add(host, "Oka", "Nobody")
    host.locator("#people").get_by_role("button", name="Nobody").tap()
    press(host, _("Remove"))
    press(host, _("Yes, remove"))
    seat(host, 1)
    tap_winners(host)
    host.get_by_label(_("Evening")).select_option(index=2)
    expect(host.locator("#latest h2")).to_contain_text(_("Round {round}", round=2))
    assert host.evaluate("document.documentElement.scrollWidth <= innerWidth")

    games = [game for file in server.folder.glob("*.c9n") for game in c9.read(file)]
    seats = [name for game in games for name in game.players.values()]
    unusual = {"Eko": 2, "Made": 3, "Budi": 3, "Oka": 1, "Kartika": 4, "Kartka": 0, "Nobody": 0}
    assert {name: seats.count(name) for name in [*CLUB, *unusual]} == dict.fromkeys(CLUB, 4) | unusual
    for game in games:
        assert game.result == f"{game.order[(current_evening() - date_of(game)).days == 7]}-wins"
    guest = open_page(server.guest_link, locale=language, **SMALL)
    guest.goto(f"{server.url}/club")
    expect(guest.locator("#latest")).to_contain_text("<i>Nia</i>")
    assert not guest.locator("#latest button:enabled").count() and not guest.locator("#members input").count()


def test_a_list_with_two_columns_of_names_is_asked_about(server, open_page):
    host = club_page(server, open_page)
    host.locator("#names").fill("Name\tChild name\nIbu Sari\tAna\nPak Eko\tBudi")
    press(host, "Add")
    host.get_by_role("button", name="Child name").tap()
    expect(host.locator("dialog[open] li")).to_have_text(["Ana", "Budi"])
    assert not (server.folder / "members.csv").exists()


def test_a_clubs_table_is_played_on_phones_counts_by_itself_and_gives_homework(server, open_page):
    host = club_page(server, open_page)
    add(host, "Ana", "Budi")
    seat(host, 1)
    phones = {}
    for name in ("Ana", "Budi"):
        page = phones[name] = open_page(server.guest_link)
        page.goto(f"{server.url}/club")
        press(page, "Join")
        press(page, "Take a seat")
        page.locator("dialog[open]").get_by_role("button", name=name).tap()
        expect(page.locator("#actions")).to_contain_text("Hint")
    press(host, "Seat round 1 again")
    expect(host.locator("dialog[open]")).to_contain_text("a seat was taken")
    press(host, "Close")
    host.locator("#people").get_by_role("button", name="Budi").tap()
    press(host, "Rename")
    host.locator("dialog[open] input").fill("Budiman")
    press(host, "Rename")
    phones["Budiman"] = phones["Budi"]
    expect(phones["Budi"].locator("#races")).to_contain_text("Budiman")
    table = Table(server, next(server.folder.glob("*.c9n")).name)
    play_to_the_end(table, {suit: phones[name] for suit, name in table.record.players.items()})
    expect(host.locator("#latest [aria-pressed=true]")).to_have_count(1)
    server.save("old.c9n", c9.deal("5", players=["Ana", "Budi"]).play(*played(5, 2, 30).moves))
    host.locator("#people button").first.tap()
    press(host, "What to practise")
    eventually(lambda: "…" not in host.inner_text("dialog"))
    expect(host.locator("dialog[open]")).to_contain_text("Ana should practise")
    press(host, "Homework, to solve or print")
    expect(host.locator("#board .card").first).to_be_attached()
    expect(host.locator("#worksheet header")).to_contain_text("Name: Ana")


NAMES_IN_VIEW = """() => [...document.querySelectorAll("#wall :is(li, td) bdi")]
  .map((name) => [name.textContent, ...name.getClientRects()])
  .filter(([, box]) => box)
  .map(([text, box, another]) => [text, !another && box.left >= 0
    && box.right <= innerWidth && box.bottom <= innerHeight])"""


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("people", [14, 40])
def test_the_wall_shows_every_name_whole_without_scrolling(server, open_page, people, width, height):
    names = [f"Ni Made Dwijayanti {number}" for number in range(people)]
    write_season(server.folder, names, evenings=3)
    wall = open_page(server.link, viewport={"width": width, "height": height}, is_mobile=False)
    wall.goto(f"{server.url}/club/wall")
    expect(wall.locator("#wall")).to_contain_text("The season")
    shown = wall.evaluate(NAMES_IN_VIEW)
    assert all(is_whole for _text, is_whole in shown)
    assert [[text for text, _is_whole in shown].count(name) for name in names] == [4] * people


def test_a_large_clubs_wall_turns_its_pages_and_says_when_the_server_is_lost(server, open_page):
    names = [f"Player {number}" for number in range(70)]
    write_season(server.folder, names, evenings=1)
    wall = open_page(server.link, viewport={"width": 1280, "height": 720}, is_mobile=False)
    wall.clock.install()
    wall.goto(f"{server.url}/club/wall")
    expect(wall.locator("#wall")).to_contain_text("This evening")
    listed = set()
    for _page in range(2):
        assert all(is_whole for _text, is_whole in wall.evaluate(NAMES_IN_VIEW))
        listed |= set(wall.locator(".by-name li:visible > bdi").all_inner_texts())
        wall.clock.run_for(10_000)
    assert listed == set(names)
    server.stop()
    expect(wall.locator("#problem")).to_contain_text("No connection")
    expect(wall.locator("#wall")).to_contain_text("This evening")
