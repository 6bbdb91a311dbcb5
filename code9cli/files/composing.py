"""The new content of a file whose records are written again, each in the form that it had."""

from code9cli.notation.json_writer import json_text, record_to_json
from code9cli.notation.lexicon import unify_line_ends
from code9cli.notation.reader import Reading
from code9cli.notation.splitter import JSON_FENCE
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record


class Composer:
    def __init__(self) -> None:
        self._line_is_open = False

    def compose(self, reading: Reading, record: Record | None) -> str:
        """What stands in the place of `reading`: the record or, for None, the text as it was."""
        piece = reading.piece
        if record is None:
            lead, text = piece.lead, piece.text
        elif piece.is_json:
            lead = _tidy(piece.lead)
            text = json_text(record_to_json(record), indent=2 if "\n" in piece.text else None)
            text = text.replace("\n", "\n" + " " * (len(lead) - len(lead.rstrip(" "))))
        else:
            lead, text = _tidy(piece.lead) if piece.lead.strip() else "", write_text(record)
        if record and not piece.is_json and self._line_is_open:
            lead += "\n"
        self._line_is_open = not text.endswith(("\n", "\r"))
        return lead + text

    def close(self, tail: str) -> str:
        return _tidy(tail)


def _tidy(punctuation: str) -> str:
    return unify_line_ends(JSON_FENCE.sub("", punctuation)).replace("\ufeff", "")
