"""The server's search and an exported page's give the same answers."""

import json
from pathlib import Path

import code9cli as c9
from code9cli.view.search import search, search_entry

CASES = json.loads(Path(__file__).parent.with_name("search_cases.json").read_text("utf-8"))


def game(players, winner, tags):
    record = c9.deal("42", players=players).with_tags(**tags)
    return record if winner is None else record.finish(f"{record.order[winner]}-wins", "adjudication")


GAMES = [game(**each) for each in CASES["games"]]


def test_the_servers_search_finds_the_cases():
    entries = list(map(search_entry, GAMES))
    assert {query: [at + 1 for at in search(query, entries)] for query in CASES["finds"]} == CASES["finds"]


def test_the_servers_search_knows_the_verbs_of_every_language():
    assert search("Ana menang", list(map(search_entry, GAMES))) == [0]


def test_a_pages_search_finds_the_cases(open_page):
    page = open_page("".join(map(c9.dumps, GAMES)))
    for query, numbers in CASES["finds"].items():
        page.fill("#search", query)
        found = page.locator("#chooser option:enabled").all_inner_texts()
        assert [int(text.partition(".")[0]) for text in found] == numbers, query


def test_a_reload_keeps_the_latest_search(open_page):
    page = open_page("".join(map(c9.dumps, GAMES)))
    for query in ("budi", "diana wins"):
        page.fill("#search", query)
        page.press("#search", "Enter")
    page.reload()
    assert (
        page.input_value("#search") == "diana wins" and page.locator("#chooser option:enabled").count() == 1
    )
