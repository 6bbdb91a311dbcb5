"""Exports games as one web page. Each is written as it comes, and a browser parses only the one in view."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from urllib.parse import quote

from code9cli.language import _
from code9cli.record.record import Record
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.story import matchup, result_in_words
from code9cli.view.web.assets import TEXT_IN_HTML, TEXT_IN_SCRIPTS, json_in_html
from code9cli.view.web.document import document
from code9cli.view.web.game_data import game_data
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import LONGEST_NAME, markup, short_names

__all__ = ["TEXT_IN_HTML", "TEXT_IN_SCRIPTS", "VIEWER_STYLES", "page_html"]

VIEWER_STYLES = ("base.css", "board.css", "races.css", "viewer.css", "panels.css", "moves.css", "print.css")
_NAME_IN_THE_CHOOSER = 18
_GAMES_PICTURED = 10
"""For a reader without scripts. A picture is as large as twenty games, so later ones are only text."""


def page_html(records: Iterable[Record]) -> Iterator[str]:
    """Yields the page in parts."""
    rest = iter(records)
    first = list(islice(rest, 2))
    title = matchup(short_names(first[0], LONGEST_NAME).values()) if len(first) == 1 else _("Games")
    if first:
        games = _games(chain(first, rest))
    else:
        games = iter([f'<p id="empty">{markup(_("There are no games on this page."))}</p>\n'])
    return document(title, "viewer.html", VIEWER_STYLES, "games.js", games)


def _games(records: Iterable[Record]) -> Iterator[str]:
    """Each game twice: as data for the scripts, and as text for a phone's preview, which runs none."""
    advice = _(
        "This viewer runs no scripts, so the games are shown as text. To step through them, open the file in "
        "a browser on a computer, or put it on a website and open its link."
    )
    yield f"<noscript><p>{markup(advice)}</p></noscript>\n"
    for number, record in enumerate(records, 1):
        label, data = markup(_label(record)), game_data(record)
        picture = _picture(record) if number <= _GAMES_PICTURED else ""
        text = markup(visible_lines(str(data["record"])))
        yield (
            f'<script type="application/json" data-game="{label}">{json_in_html(data)}</script>\n'
            f"<noscript><h1>{label}</h1>{picture}<pre>{text}</pre></noscript>\n"
        )


def _picture(record: Record) -> str:
    svg = quote(position_svg(record, len(record.moves)), safe=" =/:,()")
    return f'<img alt="{markup(_("The last position"))}" src="data:image/svg+xml,{svg}">'


def _label(record: Record) -> str:
    """A game's line in the chooser."""
    names, tags = short_names(record, _NAME_IN_THE_CHOOSER), record.tags
    round_name = _("Round {round}", round=visible(tags["Round"][:20])) if "Round" in tags else ""
    date = visible(tags.get("Date", "")[:40])
    return " · ".join(
        filter(None, (matchup(names.values()), round_name, date, result_in_words(record, names)))
    )
