"""Whose a learner is, through a rename, a join, a hand-over and a removal."""

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.learn.lessons import LESSONS
from code9cli.learn.progress import ProgressFile
from support.web_page import press

expect.set_options(timeout=60_000)


def post(client, route, **body):
    return client.post(f"/api/learn/{route}", json=body)


@pytest.fixture
def ana(server):
    """Her phone, with the first exercise in hand."""
    phone = server.guest()
    phone.exercise = post(phone, "next", name="Ana").json()
    return phone


def test_only_her_phone_and_the_host_can_use_a_learner(server, ana):
    other = server.guest()
    assert post(other, "next", name="").status_code == 422
    for route in ("next", "progress", "rename", "remove", "hand-on", "take-over"):
        assert post(other, route, name="ana", new_name="X").status_code == 403
    assert post(other, "progress", learner=ana.exercise["learner"]["id"]).status_code == 403
    assert post(server.host, "progress", name="ana").status_code == 200


def test_a_phone_stays_with_its_learner_through_a_rename_and_a_join(server, ana):
    ProgressFile().update("Anna B", lambda learner: learner.lessons.append("step"))
    assert post(server.host, "rename", name="Ana", new_name="Anna").status_code == 200
    assert post(server.host, "rename", name="Anna", new_name="Anna B").json()["isQuestion"]
    assert post(server.host, "rename", name="Anna", new_name="Anna B", is_sure=True).status_code == 200
    assert (
        post(ana, "move", exercise=ana.exercise["id"], move=LESSONS[0].puzzle().moves[0]).json()["kind"]
        == "solved"
    )
    following = post(ana, "next", name="Ana", learner=ana.exercise["learner"]["id"]).json()
    assert (following["learner"]["name"], following["task"]) == ("Anna B", str(LESSONS[2].task))
    assert [each.name for each in ProgressFile().learners()] == ["Anna B"]


@pytest.mark.parametrize("in_games", [True, False])
def test_renaming_a_learner_asks_about_the_player_of_that_name(server, ana, in_games):
    server.save("g.c9n", c9.deal("1", players=["Ana", "Budi"]))
    assert post(server.host, "rename", name="Ana", new_name="Anna").json()["isPlayer"]
    assert post(server.host, "rename", name="Ana", new_name="Anna", in_games=in_games).status_code == 200
    assert ProgressFile().find("Anna") and ("Anna" in (server.folder / "g.c9n").read_text()) == in_games


def test_a_learner_is_handed_on_only_to_the_phone_with_the_code(server, ana):
    code, new = post(server.host, "hand-on", name="Ana").json()["code"], server.guest()
    for phone in (ana, new):
        assert post(phone, "next", name="Ana").json()["needsCode"]
        assert post(phone, "progress", name="Ana").status_code == 403
    assert post(ana, "hint", exercise=ana.exercise["id"]).status_code == 409
    for _try in range(5):
        assert post(ana, "take-over", name="Ana", code="1").status_code == 403
    assert "no longer works" in post(new, "take-over", name="Ana", code=code).json()["error"]
    code = post(server.host, "hand-on", name="Ana").json()["code"]
    assert (
        post(new, "take-over", name="Ana", code=code).status_code
        == post(new, "next", name="Ana").status_code
        == 200
    )
    assert (
        post(ana, "take-over", name="Ana", code=code).status_code
        == post(ana, "next", name="Ana").status_code
        == 403
    )


def test_the_old_phone_is_told_that_its_learner_has_moved(server, ana):
    post(
        server.guest(), "take-over", name="Ana", code=post(server.host, "hand-on", name="Ana").json()["code"]
    )
    assert "another phone" in post(ana, "next", name="Ana", learner=ana.exercise["learner"]["id"]).text
    assert ana.get("/api/learn/learners").status_code == 403


def test_a_learner_who_is_removed_does_not_come_back_unasked(server, ana):
    assert post(server.host, "remove", name="Ana").status_code == 200
    assert post(ana, "hint", exercise=ana.exercise["id"]).status_code == 409
    assert post(ana, "next", name="Ana", learner=ana.exercise["learner"]["id"]).status_code == 409
    assert ProgressFile().learners() == []


def test_the_rules_go_on_with_the_lesson_that_is_not_done(server):
    ProgressFile().update("Ana", lambda learner: learner.lessons.extend(each.name for each in LESSONS[1:]))
    assert post(server.host, "next", name="Ana", rules=True).json()["task"] == str(LESSONS[0].task)


def test_a_taken_name_a_hand_over_and_a_rename_by_taps(server, open_page, ana):
    phone, host = open_page(server.guest_link), open_page(server.link)
    for page in (phone, host):
        page.goto(f"{server.url}/learn")
    phone.get_by_label("Name").fill("Ana")
    press(phone, "Start")
    expect(phone.locator("#notices")).to_contain_text("Another learner has that name")
    expect(phone.locator("#exercise")).to_be_hidden()
    host.locator("summary").tap()
    press(host, "Hand on to a phone")
    code = host.locator("dialog[open] p").inner_text().split()[-1]
    press(host, "Close")
    press(phone, "Start")
    press(phone, "Type the code")
    phone.locator("dialog[open] input").fill(code)
    press(phone, "Carry on")
    expect(phone.locator("#ideas")).to_be_visible()
    press(phone, "Start")
    expect(phone.locator("#said")).to_contain_text("You are Hearts")
    press(host, "Rename or join")
    host.locator("dialog[open] input").fill("Anna")
    press(host, "Rename")
    expect(host.locator("summary")).to_contain_text("Anna")
    hint = phone.get_by_role("button", name="Hint").bounding_box()
    for _tap in range(3):
        phone.wait_for_timeout(600)
        phone.touchscreen.tap(hint["x"] + hint["width"] / 2, hint["y"] + hint["height"] / 2)
    expect(phone.locator("#said")).to_contain_text("Hint:")
    press(phone, "Back")
    expect(phone.get_by_label("Name")).to_have_value("Anna")
    expect(host.locator("summary")).to_have_text("Anna · First try: 0 of 1 · To practise: The rules")
