import pytest

from support.programs import find_or_skip
from support.served import Server

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on one folder. A traceback from any of them fails the test."""
    servers = []

    def start(**options):
        servers.append(Server(tmp_path / "games", **options))
        return servers[-1]

    yield start
    errors = "".join(server.stop() for server in servers)
    assert "Traceback" not in errors, errors


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="module")
def browser():
    path = find_or_skip("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens a link on a new device: a phone, unless Playwright's options for a context say otherwise.

    An error in a script, or anything that the Content-Security-Policy blocks, fails the test.
    """
    problems, contexts = [], []

    def note_message(message):
        # A browser logs each refusal and each broken connection, and tests cause those on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def opened(link, **options):
        contexts.append(browser.new_context(**(PHONE | {"reduced_motion": "reduce"} | options)))
        contexts[-1].on("weberror", lambda problem: problems.append(str(problem.error)))
        contexts[-1].on("console", note_message)
        page = contexts[-1].new_page()
        page.goto(link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert problems == []
