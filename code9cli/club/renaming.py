"""New names for some people: what they make of a game, and when they must be refused."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from code9cli.club.rounds import RoundId, counts_as_table, round_of
from code9cli.game.errors import Fault
from code9cli.game.wording import Phrase, quoted
from code9cli.record.names import name_key
from code9cli.record.record import Record

if TYPE_CHECKING:
    from code9cli.learn.progress import ProgressFile

_ADVICE = Phrase("choose a name that nobody else there has")


class Renaming:
    """Remembers who sat in the rounds that it has seen, so give it every record of them."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        """By the old names. An empty new name leaves the seat with none."""
        self.new_names = {name_key(old): new for old, new in new_names.items()}
        self.found: set[str] = set()
        """The keys of the old names that were met."""
        self._targets = set(map(name_key, new_names.values())) - {""}
        self._seated: dict[tuple[RoundId, str], str] = {}
        """By round and new name's key: what that person was called."""

    def apply(self, record: Record) -> Record:
        """Raises a Fault if two people of one table, or of one round, would get the same name."""
        players: dict[str, str] = {}
        at_the_table: dict[str, str] = {}
        for suit, old in record.players.items():
            self.found |= {name_key(old)} & self.new_names.keys()
            players[suit] = new = self.new_names.get(name_key(old), old)
            if (key := name_key(new)) not in self._targets:
                continue
            if name_key(other := at_the_table.setdefault(key, old)) != name_key(old):
                message = Phrase(
                    "{one} and {other} play in the same game, so they are two people",
                    one=quoted(other),
                    other=quoted(old),
                )
                raise Fault("bad-names", message, _ADVICE)
            if counts_as_table(record):
                self._require_one_seat(round_of(record), key, old)
        if players == record.players:
            return record
        return replace(record, players={suit: name for suit, name in players.items() if name})

    def apply_to_learners(self, progress: "ProgressFile", *, may_join: bool) -> tuple[list[str], list[str]]:
        """Renames the learners among those `found`. Returns their old names, and those that were not joined.

        The progress file serves every folder, so a learner who has the new name may be someone else.
        """
        everyone = progress.names()
        new = {
            name: self.new_names[key]
            for name in everyone
            if (key := name_key(name)) in self.found and self.new_names[key]
        }
        after = Counter(name_key(new.get(name, name)) for name in everyone)
        not_joined = [name for name in new if after[name_key(new[name])] > 1 and not may_join]
        if new and not not_joined:
            progress.rename(new)
        return list(new) if progress.is_saved and not not_joined else [], not_joined

    def _require_one_seat(self, round_id: RoundId, key: str, old: str) -> None:
        if name_key(other := self._seated.setdefault((round_id, key), old)) != name_key(old):
            message = Phrase(
                "{one} and {other} both play in round {round} of {date}, so they are two people",
                one=quoted(other),
                other=quoted(old),
                round=round_id.number,
                date=round_id.date or "?",
            )
            raise Fault("bad-names", message, _ADVICE)


def join_question(old: str, new: str) -> Phrase:
    return Phrase(
        "There is already someone called {new}. Is that {old}? Once joined, the two can't be parted.",
        old=old,
        new=new,
    )
