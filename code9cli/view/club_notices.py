"""What a club must be told about its files and its seating, in the same words everywhere."""

from collections.abc import Callable, Iterable

from code9cli.club.season import Duplicate, Season, Unreadable
from code9cli.language import _, ngettext
from code9cli.view.safe_text import visible

FileName = Callable[[str], str]


def unreadable_notices(unreadable: Iterable[Unreadable], name_of: FileName) -> list[str]:
    notices = []
    for each in unreadable:
        file = name_of(each.file)
        if each.round and each.number:
            notice = _(
                "Table {number} of round {round} on {date} can't be read, so it is not counted. "
                "It is in {file}.",
                number=each.number,
                round=each.round.number,
                date=each.round.date or "?",
                file=file,
            )
        else:
            notice = _("Some or all of {file} can't be read, so it is not counted.", file=file)
        notices.append(visible(notice))
    return list(dict.fromkeys(notices))


def duplicate_notices(duplicates: Iterable[Duplicate], name_of: FileName = str) -> list[str]:
    """One for each table whose records disagree, and then one for all that are mere copies."""
    notices, copies = [], []
    for each in duplicates:
        file, other = name_of(each.counted.file), name_of(each.left_out.file)
        if each.disagrees:
            notice = _(
                "Table {number} of round {round} on {date} has two records that differ. "
                "The one in {file} counts, and the one in {other} does not.",
                number=each.counted.number[:20],
                round=each.counted.round.number,
                date=each.counted.round.date[:20] or "?",
                file=file,
                other=other,
            )
            notices.append(f"{notice} {_('Move the wrong one out of the folder.')}")
        else:
            copies.append(other)
    if copies:
        notice = ngettext(
            "{number} table has a copy, in {file}. It counts once.",
            "{number} tables have copies, as in {file}. Each counts once.",
            len(copies),
            file=copies[0],
        )
        notices.append(notice)
    return list(map(visible, notices))


def wall_notices(season: Season, name_of: FileName) -> list[str]:
    """Only what puts the standings in doubt."""
    doubtful = [each for each in season.duplicates if each.disagrees]
    return unreadable_notices(season.unreadable, name_of) + duplicate_notices(doubtful, name_of)


def repeats_notice(pairs: int, better_size: int | None) -> str:
    """For a round in which some pairs meet for a second time that evening."""
    notice = ngettext(
        "{number} pair of players meets again this evening.",
        "{number} pairs of players meet again this evening.",
        pairs,
    )
    if better_size:
        return f"{notice} {_('At tables of {size}, nobody would.', size=better_size)}"
    return f"{notice} {_('No size of table was found that avoids it.')}"
