"""Exports games, or puzzles to solve, as one web page.

Each game is written as it comes, and a browser parses only the one in view.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from urllib.parse import quote

from code9cli.language import _
from code9cli.record.record import Record, cut_after
from code9cli.record.result_only import as_shown, has_made_up_deal
from code9cli.view.safe_text import visible, visible_lines
from code9cli.view.story import matchup, result_in_words
from code9cli.view.web.assets import json_in_html
from code9cli.view.web.document import document
from code9cli.view.web.game_data import game_data
from code9cli.view.web.picture import position_svg
from code9cli.view.web.words import LONGEST_NAME, content_markup, markup, short_names

VIEWER_STYLES = tuple(f"{name}.css" for name in "base board races viewer panels moves diagram print".split())
_HOMEWORK_STYLES = ("base.css", "board.css", "diagram.css", "homework.css")
_NAME_IN_THE_CHOOSER = 18
_RECORDS_PICTURED = 10
"""For a reader without scripts. A picture is as large as twenty games, so later ones are only text."""


def page_html(records: Iterable[Record]) -> Iterator[str]:
    """Yields a page of games, in parts."""
    rest = iter(records)
    first = list(islice(rest, 2))
    title = matchup(short_names(first[0], LONGEST_NAME).values()) if len(first) == 1 else _("Games")
    if first:
        games = _games(chain(first, rest))
    else:
        games = iter([f'<p id="empty">{markup(_("There are no games on this page."))}</p>\n'])
    return document(title, "viewer.html", VIEWER_STYLES, "games.js", games)


def homework_html(puzzles: Iterable[Record], answers: bool | None = None, title: str = "") -> Iterator[str]:
    """Yields a page of one or more puzzles, in parts.

    A pupil who has tried a puzzle can ask for its answer, unless `answers` is False. If it is True, the page
    prints with a sheet of all the answers.
    """
    mode = {None: "asked", True: "printed", False: "hidden"}[answers]
    data = chain([f'<span data-answers="{mode}" hidden></span>\n'], _puzzles(puzzles))
    return document(title or _("Puzzles"), "homework.html", _HOMEWORK_STYLES, "homework.js", data)


def _games(records: Iterable[Record]) -> Iterator[str]:
    yield _advice_without_scripts()
    for number, record in enumerate(records, 1):
        data = game_data(record)
        if has_made_up_deal(record):
            data = game_data(as_shown(record)) | {"isResultOnly": True, "record": data["record"]}
        text = str(data["record"])
        shown = visible_lines(text)
        # The scripts take the label and the text from the <noscript>, so that the page holds each once.
        if shown == text and "\ufffe" not in text and "\uffff" not in text:
            del data["record"]
        script = f'<script type="application/json" data-game>{json_in_html(data)}</script>'
        yield script + _without_scripts(number, game_label(record, str(data["outcome"])), record, shown)


def _puzzles(puzzles: Iterable[Record]) -> Iterator[str]:
    from code9cli.view.web.puzzle_data import puzzle_data

    yield _advice_without_scripts()
    for number, puzzle in enumerate(puzzles, 1):
        data, cards = puzzle_data(puzzle), puzzle.start.cards
        encoded = b64encode(json_in_html(data).encode()).decode()
        yield f'<script type="text/plain" data-puzzle>{encoded}</script>\n'
        rows = (" ".join([row, *(cards.get(file + row, "..") for file in "abcdef")]) for row in "654321")
        grid = "\n".join([*rows, "  a  b  c  d  e  f"]) if number > _RECORDS_PICTURED else ""
        label = f"{_('Puzzle {number}', number=number)}: {data['task']}"
        yield _without_scripts(number, label, cut_after(puzzle, 0), grid)


def _advice_without_scripts() -> str:
    advice = _(
        "This preview runs no scripts, so the cards can't be moved here. Open the file in a browser on a "
        "computer, or put it on a website and open its link."
    )
    return f"<noscript><p>{markup(advice)}</p></noscript>\n"


def _without_scripts(number: int, label: str, record: Record, text: str) -> str:
    """What a phone's preview of an attachment shows of a record."""
    picture = last_position_img(record) if number <= _RECORDS_PICTURED else ""
    return (
        f"<noscript><h1>{content_markup(label)}</h1>{picture}<pre>{content_markup(text)}</pre></noscript>\n"
    )


def last_position_img(record: Record) -> str:
    if has_made_up_deal(record):
        return ""
    svg = quote(position_svg(record, len(record.moves)), safe=" =/:,()")
    description = _("The last position") if record.moves else _("The grid")
    return f'<img alt="{markup(description)}" src="data:image/svg+xml,{svg}">'


def game_label(record: Record, outcome: str = "") -> str:
    """A game's line in the chooser. `outcome` saves wording the result again, if no name in it is cut."""
    names, tags = short_names(record, _NAME_IN_THE_CHOOSER), record.tags
    if not 0 < len(outcome) <= _NAME_IN_THE_CHOOSER:
        outcome = result_in_words(record, names)
    round_name = _("Round {round}", round=visible(tags["Round"][:20])) if "Round" in tags else ""
    date = visible(tags.get("Date", "")[:40])
    return " · ".join(filter(None, (matchup(names.values()), round_name, date, outcome)))
