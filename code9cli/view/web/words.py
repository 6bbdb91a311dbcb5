"""Users' text as it goes into the page and the picture."""

import re
from functools import lru_cache
from html import escape
from unicodedata import bidirectional

from code9cli.record.record import Record
from code9cli.view.display_names import display_names
from code9cli.view.safe_text import visible
from code9cli.view.scene import Scene

LONGEST_NAME = 200
_NOT_XML = re.compile("[\ufffe\uffff]")


def markup(text: str) -> str:
    """Text that is already `visible`, in ASCII and safe in the content or an attribute of HTML and XML."""
    return in_ascii(escape(_NOT_XML.sub("\ufffd", text)))


def content_markup(text: str) -> str:
    """Like `markup`, for an element's content alone, where a record's many quotes can stay."""
    return in_ascii(escape(text if text.isascii() else _NOT_XML.sub("\ufffd", text), quote=False))


def in_ascii(markup: str) -> str:
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def short_names(record: Record, cells: int) -> dict[str, str]:
    return {suit: _clipped_name(name, cells) for suit, name in display_names(record).items()}


@lru_cache(1024)
def _clipped_name(name: str, cells: int) -> str:
    """Safe to show. One in another script is isolated, so that it can't reorder the text round it."""
    name = visible(name[: cells * 8])
    if name.isascii() and len(name) <= cells:
        return name
    from rich.cells import cell_len, set_cell_size

    name = name if cell_len(name) <= cells else set_cell_size(name, cells - 1).rstrip() + "…"
    return f"\u2068{name}\u2069" if any(bidirectional(each) in ("R", "AL") for each in name) else name


def move_number(scene: Scene) -> str:
    """As in the written form: `3.` for a move that opens a round, and `3...` for the others."""
    rounds, seat = divmod(scene.ply - 1, len(scene.position.order))
    return f"{rounds + 1}{'...' if seat else '.'}"
