"""Who gets in, and the limits. Who may change a game is in test_seats.py."""

import pytest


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
