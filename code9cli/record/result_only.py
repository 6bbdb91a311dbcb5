"""Games of which only the players and the result are known. C9N needs a deal, so theirs is made up.

Nothing may be drawn, searched or counted from such a deal, or from the suits that came with it.
"""

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase
from code9cli.language import worded
from code9cli.record.record import Record
from code9cli.record.stripping import strip_review
from code9cli.record.tree import note_at

SEED_PREFIX = "result-only/"
REMARK = Phrase("Only the result is known: this is not the real deal.")
# Before 1.4.0, only the opening comment said so.
_OLD_REMARKS = ("Only the result is known: this is not", "Hanya hasilnya yang diketahui: ini bukan")
_SEED_OF_A_SEATING = lazy_pattern(r"/[0-9]{4}-[0-9]{2}-[0-9]{2}/[0-9]+/[0-9]+\Z")


def has_made_up_deal(record: Record) -> bool:
    """So has a club's table that was finished with no move, since its players shuffled real cards."""
    if record.moves or record.result == "*":
        return False
    return has_made_up_seats(record) or bool(_SEED_OF_A_SEATING.search(record.tags.get("Seed", "")))


def has_made_up_seats(record: Record) -> bool:
    """Whether the order of play is not known either. At a club's table it is, since the first name starts."""
    if record.moves or record.result == "*" or "Seed" not in record.tags:
        return False
    comment = note_at(record, 0).comment
    return record.tags["Seed"].startswith(SEED_PREFIX) or any(each in comment for each in _OLD_REMARKS)


def require_real_deal(record: Record) -> Record:
    if has_made_up_deal(record):
        raise Fault("no-deal", Phrase("only the result of this game is known, so it has no position"))
    return record


def as_shown(record: Record) -> Record:
    """A game with a made-up deal: with the remark that says so, and with no review of that deal."""
    record = strip_review(record)
    return record if note_at(record, 0).comment else record.annotate(0, comment=worded(REMARK))
