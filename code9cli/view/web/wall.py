"""A club's seating and standings as HTML, which `stats` exports and the server keeps live."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from code9cli.club.season import Table
from code9cli.collection.tally import Tally
from code9cli.language import _
from code9cli.record.names import loose_key
from code9cli.record.record import Record
from code9cli.view.display_names import seat_names, shortened
from code9cli.view.safe_text import visible
from code9cli.view.standings import standings_columns, tie_break_columns, tie_break_remark
from code9cli.view.story import result_in_words
from code9cli.view.web.document import document
from code9cli.view.web.words import markup

WALL_STYLES = ("base.css", "wall.css")
_NOTICES_SHOWN = 3


class Wall(NamedTuple):
    title: str
    tables: Sequence[Table]
    """One round's."""
    standings: dict[str, Tally]
    """By their headings."""
    notices: Sequence[str] = ()


def wall_html(wall: Wall) -> str:
    """The `main` element. wall_layout.js fits it to the screen, and shows each `data-paged` list in pages."""
    notices = list(wall.notices[:_NOTICES_SHOWN])
    if more := len(wall.notices[_NOTICES_SHOWN:]):
        notices.append(_("And {number} more like these.", number=more))
    seating = "".join([*_seating(wall.tables), *_seating_by_name(wall.tables)])
    standings = "".join(part for pair in wall.standings.items() for part in _standings(*pair))
    groups = "".join(f'<div class="group">\n{group}</div>' for group in (seating, standings) if group)
    alerts = "".join(f'<p class="notice">{markup(notice)}</p>' for notice in notices)
    return f'<main id="wall"><h1>{_text(wall.title)}</h1>{alerts}<div class="groups">{groups}</div></main>\n'


def wall_page(wall: Wall) -> Iterator[str]:
    """The same as a file of its own, which loads nothing."""
    return document(wall.title, None, WALL_STYLES, "wall_layout.js", [wall_html(wall)])


def unusual_ending(record: Record) -> str:
    """How a game ended, where a star beside the winner's name does not say it all."""
    is_given_up = record.tags.get("Termination") in ("resignation", "forfeit")
    return (
        result_in_words(record, seat_names(record)) if is_given_up or record.result.endswith("loses") else ""
    )


def _text(text: str) -> str:
    return f"<bdi>{markup(visible(text[:200]))}</bdi>"


def _seating(tables: Sequence[Table]) -> Iterator[str]:
    if not tables:
        return
    heading = _("Round {round}", round=tables[0].round.number)
    seats = max(len(table.order) for table in tables)
    yield f'<section><h2>{_text(heading)}</h2><div class="tables" data-paged="{seats}">\n'
    for table in tables:
        record = table.record
        yield f'<div class="panel"><h3>{_text(_("Table {number}", number=table.number[:20]))}</h3><ol>'
        for suit, name in seat_names(record).items():
            is_winner = record.result == f"{suit}-wins"
            yield (
                f"<li><strong>{_text(name)} &#9733;</strong></li>" if is_winner else f"<li>{_text(name)}</li>"
            )
        ending = _("Drawn") if record.result == "draw" else unusual_ending(record)
        yield f"</ol>{ending and f'<p>{_text(ending)}</p>'}</div>\n"
    yield f'</div><p class="faint">{_text(_("The first at each table starts."))}</p></section>\n'


def _seating_by_name(tables: Sequence[Table]) -> Iterator[str]:
    """A child looks for their name, and not for a table."""
    if len(tables) < 2 or all(table.record.result != "*" for table in tables):
        return
    seats = [(name, table.number[:20]) for table in tables for name in seat_names(table.record).values()]
    yield f'<section><h2>{_text(_("Table numbers"))}</h2><ul class="by-name" data-paged="1">\n'
    for name, number in sorted(seats, key=lambda seat: loose_key(seat[0])):
        yield f"<li>{_text(name)} <strong>{_text(number)}</strong></li>\n"
    yield "</ul></section>\n"


def _standings(heading: str, tally: Tally) -> Iterator[str]:
    ranking = tally.ranking()
    if not ranking:
        yield f"<section><p>{_text(_('No player is named.'))}</p></section>\n"
        return
    tie_breaks = tie_break_columns(ranking)
    columns = {
        "#": [str(each.rank) for each in ranking],
        _("Player"): [shortened(each.name) for each in ranking],
    }
    columns |= standings_columns(ranking) | tie_breaks
    yield f"<section><h2>{_text(heading)}</h2><table><thead><tr>"
    yield (
        "".join(f'<th scope="col">{_text(name)}</th>' for name in columns)
        + '</tr></thead><tbody data-paged="1">\n'
    )
    for row in zip(*columns.values(), strict=True):
        yield "<tr>" + "".join(f"<td>{_text(cell)}</td>" for cell in row) + "</tr>\n"
    remark = f'<p class="faint">{_text(tie_break_remark())}</p>' if tie_breaks else ""
    yield f"</tbody></table>{remark}</section>\n"
