"""Builds one Record for a reader, from its tags, moves and result, and collects the warnings."""

# mypyc: compile

from typing import final

from code9cli.game.board import Mailbox
from code9cli.game.errors import Fault
from code9cli.game.position import make_position
from code9cli.game.wording import Phrase
from code9cli.record.record import Record
from code9cli.record.results import settle_result
from code9cli.record.tags import Header
from code9cli.record.tree import FrozenDict
from code9cli.record.walker import Walker, assembled


@final
class Builder:
    """Add tags to `header`, `begin`, give the moves to the walker, `finish`, and ask for the `record`."""

    def __init__(self) -> None:
        self.header = Header()
        self.walker: Walker | None = None
        self.warnings: list[Fault] = []
        self.result = ""
        self._result_at = 0
        self._result_width = 1

    def warn(self, code: str, message: str | Phrase, advice: str | Phrase, at: int, width: int = 1) -> None:
        """Each kind of warning is given once a record."""
        if not any(warning.code == code for warning in self.warnings):
            self.warnings.append(Fault(code, message, advice).placed(at, width))

    def begin(self, at: int) -> Walker:
        self.header.finish(at)
        walker = Walker(Mailbox(self.header.order, self.header.grid))
        self.walker = walker
        return walker

    def state_result(self, result: str, at: int, width: int = 1) -> None:
        if self.result and self.result != "*":
            if result != "*" and result != self.result:
                message = Phrase(
                    "the record gives two results, {one} and {other}", one=self.result, other=result
                )
                raise Fault("result-mismatch", message, Phrase("remove one of them")).placed(at, width)
        else:
            self.result = result
            self._result_at, self._result_width = at, width

    def finish(self, walker: Walker, end_at: int) -> None:
        header = self.header
        if header.result:
            self.state_result(header.result, header.places["Result"])
        if not self.result:
            message = Phrase("the record has no result: it may have been cut short")
            self.warn("no-result", message, Phrase("end an unfinished game with *"), end_at)
            self.state_result("*", end_at)
        termination = header.tags.get("Termination", "")
        try:
            self.result = settle_result(self.result, walker.board.result(), termination, header.order)
        except Fault as fault:
            if fault.code == "unfinished-win":
                header.advise_on_misspelling(fault, ("Termination",))
            raise fault.placed(self._result_at, self._result_width) from None

    def record(self) -> Record:
        return self._record(self.result)

    def good_part(self) -> Record | None:
        """After a fault: the game up to it, or None if the fault is in the tags."""
        if self.walker is None:
            return None
        self.header.tags.pop("Termination", "")
        return self._record("*").finish("*")

    def _record(self, result: str) -> Record:
        header, walker = self.header, self.walker
        assert walker is not None
        parts: dict[str, object] = {
            "moves": walker.main.moves,
            "notes": walker.main.closed_notes(),
            "start": make_position(header.order, header.grid),
            "players": FrozenDict(header.players),
            "tags": FrozenDict(header.tags),
            "result": result,
        }
        return assembled(Record, parts)
