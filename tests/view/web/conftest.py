import pytest


@pytest.fixture
def open_page(browser, code9, tmp_path):
    """Converts records and opens the page. Any error, or any request for another file, fails the test."""
    problems, contexts = [], []
    file = tmp_path / "page.html"

    def note_request(request):
        if not request.url.startswith((file.as_uri(), "data:", "blob:")):
            problems.append(request.url)

    def opened(text, address="", flags=(), **options):
        call = code9("convert", "--to", "html", *flags, stdin=text)
        assert call.status == 0 and (call.err == "" if text else "the page is empty" in call.err)
        file.write_bytes(call.out.encode())
        contexts.append(browser.new_context(**({"offline": True, "reduced_motion": "reduce"} | options)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", note_request)
        page.goto(file.as_uri() + address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert problems == []
