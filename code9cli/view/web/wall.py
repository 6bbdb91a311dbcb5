"""A club's seating and standings as plain HTML, which `stats` exports and the server keeps live."""

from collections.abc import Iterator, Sequence

from code9cli.club.rounds import round_of
from code9cli.collection.tally import Tally
from code9cli.language import _
from code9cli.record.record import Record
from code9cli.view.display_names import display_name
from code9cli.view.safe_text import visible
from code9cli.view.standings import standings_columns, tie_break_columns, tie_break_remark
from code9cli.view.web.document import document
from code9cli.view.web.words import markup

WALL_STYLES = ("base.css", "wall.css")


def wall_html(title: str, tables: Sequence[Record], standings: dict[str, Tally]) -> str:
    """The `main` element. `tables` are one round's, and `standings` are by their headings."""
    parts = [*_seating(tables), *(part for pair in standings.items() for part in _standings(*pair))]
    return f'<main id="wall"><h1>{_text(title)}</h1><div class="parts">\n{"".join(parts)}</div></main>\n'


def wall_page(title: str, tables: Sequence[Record], standings: dict[str, Tally]) -> Iterator[str]:
    """The same as a file of its own, which has no script and loads nothing."""
    return document(title, None, WALL_STYLES, None, [wall_html(title, tables, standings)])


def _text(text: str) -> str:
    return f"<bdi>{markup(visible(text[:200]))}</bdi>"


def _seating(tables: Sequence[Record]) -> Iterator[str]:
    if not tables:
        return
    heading = _("Round {round}", round=round_of(tables[0]).number)
    yield f'<section><h2>{_text(heading)}</h2><div class="tables">\n'
    for record in tables:
        yield f'<div class="panel"><h3>{_text(_("Table {number}", number=record.tags["Table"]))}</h3><ol>'
        for suit in record.order:
            name = _text(display_name(record, suit))
            yield (
                f"<li><strong>{name} &#9733;</strong></li>"
                if record.result == f"{suit}-wins"
                else f"<li>{name}</li>"
            )
        yield f"</ol>{_text(_('Drawn')) if record.result == 'draw' else ''}</div>\n"
    yield f'</div><p class="faint">{_text(_("The first at each table starts."))}</p></section>\n'


def _standings(heading: str, tally: Tally) -> Iterator[str]:
    ranking = tally.ranking()
    if not ranking:
        yield f"<section><p>{_text(_('No player is named.'))}</p></section>\n"
        return
    tie_breaks = tie_break_columns(ranking)
    columns = {"#": [str(each.rank) for each in ranking], _("Player"): [each.name for each in ranking]}
    columns |= standings_columns(ranking) | tie_breaks
    yield f"<section><h2>{_text(heading)}</h2><table><thead><tr>"
    yield "".join(f'<th scope="col">{_text(name)}</th>' for name in columns) + "</tr></thead><tbody>\n"
    for row in zip(*columns.values(), strict=True):
        yield "<tr>" + "".join(f"<td>{_text(cell)}</td>" for cell in row) + "</tr>\n"
    remark = f'<p class="faint">{_text(tie_break_remark())}</p>' if tie_breaks else ""
    yield f"</tbody></table>{remark}</section>\n"
