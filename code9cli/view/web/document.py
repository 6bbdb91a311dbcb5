"""Wraps a body, its styles and its script into one HTML file that loads nothing else.

The file is pure ASCII, so that no shell can spoil it by changing its encoding.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from string import Template

from code9cli.language import language
from code9cli.view.safe_text import visible
from code9cli.view.web.assets import bundle, read_asset, shared_html, suit_url, translate_html
from code9cli.view.web.words import in_ascii, markup

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def document(
    title: str, body: str | None, styles: Iterable[str], module: str | None, data: Iterable[str]
) -> Iterator[str]:
    """Yields the file in parts. `body`, `styles` and `module` name assets. `data` is HTML for the end."""
    style = _NOT_ASCII.sub(lambda sign: f"\\{ord(sign[0]):06x}", "".join(map(read_asset, styles)))
    script = _NOT_ASCII.sub(lambda sign: f"\\u{ord(sign[0]):04x}", bundle(module) if module else "")
    before, after = in_ascii(read_asset("document.html")).split("$data\n")
    yield Template(before).substitute(
        language=language(),
        title=markup(visible(title)),
        # Whatever a record holds, the page loads nothing and runs nothing but its own script.
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        icon=suit_url("H"),
        style=style,
        shared=shared_html() if module else "",
        body=in_ascii(translate_html(read_asset(body))) if body else "",
    )
    yield from data
    yield Template(after).substitute(script=script)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
