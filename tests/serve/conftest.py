import pytest

from support.served import Server
from support.web_page import PHONE


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on one folder. A traceback from any of them fails the test."""
    servers = []

    def start(**options):
        # A test loads pages faster than a person could, and would now and then meet the rate limit.
        servers.append(Server(tmp_path / "games", **{"REQUEST_BURST": 10**6} | options))
        return servers[-1]

    yield start
    errors = "".join(server.stop() for server in servers)
    assert "Traceback" not in errors, errors


@pytest.fixture
def server(start_server):
    return start_server()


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
