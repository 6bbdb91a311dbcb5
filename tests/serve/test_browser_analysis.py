"""The Review screen's refutations and best moves, in a real browser."""

from playwright.sync_api import expect

import code9cli as c9
from support import EXAMPLES
from support.web_page import shows


def test_the_best_moves_follow_the_position_and_can_be_played(server, open_page):
    game = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS")
    server.save("g.c9n", game)
    page = open_page(server.link)
    page.goto(f"{server.url}/review?file=g.c9n#ply=2")
    page.get_by_role("button", name="Best moves").tap()
    expect(page.locator("#best-moves")).to_contain_text("Best moves for Ana", timeout=60_000)
    expect(page.locator("#best-moves button")).to_have_count(3)
    move = page.locator("#best-moves button").first.evaluate(
        "row => (row.click(), row.firstChild.textContent)"
    )
    assert shows(page, game.play(move).position)
    expect(page.locator("#best-moves")).to_contain_text("Best moves for Budi", timeout=60_000)


def test_a_key_moment_opens_its_refutation(server, open_page):
    server.save("g.c9n", c9.loads((EXAMPLES / "games" / "reviewed.c9n").read_text("utf-8")))
    page = open_page(server.link)
    page.goto(f"{server.url}/review?file=g.c9n")
    page.get_by_role("button", name="Show the reply").first.tap()
    expect(page.locator("#said")).to_contain_text("Best play after the mistake")


def test_a_request_for_best_moves_is_checked(server):
    game = c9.deal("42")
    server.save("g.c9n", game)

    def status(**changes):
        line = {"start": str(game.start), "moves": [], "stage": 0} | changes
        return server.host.post("/api/review/analyse?file=g.c9n", json=line).status_code

    assert (status(), status(start="another")) == (200, 409)
    assert {status(stage=99), status(moves=["9D-a1"])} <= {400, 409, 422}
