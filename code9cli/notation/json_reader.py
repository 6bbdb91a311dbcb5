"""Reads one record in the JSON form, through the same header and walker as text."""

from difflib import get_close_matches
from typing import Any, TypeVar

from code9cli.game.cards import EMPTY, SUIT_NAMES
from code9cli.game.errors import Fault, listed, quoted
from code9cli.game.layout import format_deal, format_position, parse_order, parse_position
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.spelling import parse_suit
from code9cli.notation.json_syntax import DoubledKey, Path, doubled_key, locate
from code9cli.notation.json_values import value_from_json
from code9cli.notation.json_writer import squares_of
from code9cli.record.builder import Builder
from code9cli.record.header import check_tag, check_text
from code9cli.record.record import Record
from code9cli.record.results import require_result
from code9cli.record.walker import Walker

T = TypeVar("T")

_LINE_KEYS = ("comment", "values", "moves")
_RECORD_KEYS = ("c9n", "tags", "order", "players", "start", *_LINE_KEYS, "result")
_MOVE_KEYS = ("move", "from", "to", "mark", "comment", "values", "variations")
_TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}


def read_json(data: object, text: str, builder: Builder) -> Record:
    """`data` is the decoded `text`. Raises a Fault whose place is an offset into the text."""
    reader = _JsonReader(builder)
    try:
        return reader.read(data)
    except Fault as fault:
        fault.at, fault.width = locate(text, reader.path if fault.at < 0 else reader.places[fault.at])
        raise


class _JsonReader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.path: Path = ()  # what is being read, and so what a fault is laid to
        self.places: list[Path] = [()]

    def read(self, data: object) -> Record:
        if isinstance(data, dict) and not any(key in data for key in _RECORD_KEYS):
            raise Fault("not-c9n", "this JSON is not a C9N record: it has no keys such as start and moves")
        fields = self._typed(data, dict, ())
        if (version := self._field(fields, "c9n", int, ())) is not None:
            self._add_tag("C9N", str(version))
        self._refuse_unknown_keys(fields, _RECORD_KEYS, ())
        self._read_header(fields)
        walker = self.builder.begin(0)
        self._read_line(fields, walker, ())
        if (result := self._field(fields, "result", str, ())) is not None:
            self.builder.state_result(require_result(result, self.builder.header.order), self._place())
        return self.builder.finish(walker, 0)

    def _place(self) -> int:
        self.places.append(self.path)
        return len(self.places) - 1

    def _typed(self, value: Any, kind: type[T], path: Path) -> T:
        self.path = path
        if isinstance(value, DoubledKey):
            raise doubled_key(value)
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not kind:
            name = next((quoted(step) for step in reversed(path) if isinstance(step, str)), "a record")
            subject = f"each item of {name}" if path and isinstance(path[-1], int) else name
            raise Fault(
                "wrong-type", f"{subject} must be {_TYPE_NAMES[kind]}, not {_TYPE_NAMES[type(value)]}"
            )
        if isinstance(value, str):
            check_text(value)
        return value

    def _field(self, fields: dict[str, Any], key: str, kind: type[T], path: Path) -> T | None:
        """An optional key's value. Null counts as absent."""
        value = fields.get(key)
        return None if value is None else self._typed(value, kind, (*path, key))

    def _required(self, fields: dict[str, Any], key: str, kind: type[T], path: Path) -> T:
        if key not in fields:
            self.path = path
            raise Fault("missing-key", f"this object has no {quoted(key)}")
        return self._typed(fields[key], kind, (*path, key))

    def _refuse_unknown_keys(self, fields: dict[str, Any], known: tuple[str, ...], path: Path) -> None:
        for key in fields:
            if key not in known:
                self.path = (*path, key)
                near = get_close_matches(key[:40].lower(), known, n=1)
                advice = (
                    f"did you mean {quoted(near[0])}?" if near else f"the keys are {listed(known, 'and')}"
                )
                raise Fault("unknown-key", f"{quoted(key)} is not a key here", advice)

    def _add_tag(self, name: str, value: str) -> None:
        check_tag(name, value)
        self.builder.header.add(name, value, self._place())

    def _read_header(self, fields: dict[str, Any]) -> None:
        for name, value in (self._field(fields, "tags", dict, ()) or {}).items():
            self._add_tag(name, self._typed(value, str, ("tags", name)))
        for suit, value in (self._field(fields, "players", dict, ()) or {}).items():
            name = self._typed(value, str, ("players", suit))
            self._add_tag(SUIT_NAMES[parse_suit(suit)], name)
        tags = self.builder.header.tags
        order = ""
        if (suits := self._field(fields, "order", list, ())) is not None:
            letters = [self._typed(suit, str, ("order", index)) for index, suit in enumerate(suits)]
            self.path = ("order",)
            order = parse_order(" ".join(letters))
        if (start := self._field(fields, "start", str, ())) is not None:
            self._read_start(start, order)
        elif "Position" in tags:
            self.path = ("tags",)
            self._read_start(tags["Position"], order)
        elif "Seed" not in tags and "Deal" not in tags:
            self.path = ()
            raise Fault(
                "missing-key", "this record has no 'start'", "give a position, or 'order' and a Seed tag"
            )
        elif order:
            self._add_tag("Order", " ".join(order))

    def _read_start(self, start: str, stated_order: str) -> None:
        tags = self.builder.header.tags
        order, grid = parse_position(start)
        if stated_order and stated_order != order:
            raise Fault(
                "conflicting-tags", f"the start has the order {order}, but 'order' has {stated_order}"
            )
        if "Position" in tags:
            if parse_position(tags["Position"]) != (order, grid):
                raise Fault("conflicting-tags", "'start' differs from the Position tag", "remove one of them")
        elif EMPTY in grid:
            self._add_tag("Position", format_position(order, grid))
        else:
            self._add_tag("Order", " ".join(order))
            self._add_tag("Deal", format_deal(grid))

    def _read_line(self, fields: dict[str, Any], walker: Walker, path: Path) -> None:
        self._read_comment(fields, walker, path)
        for index, move in enumerate(self._required(fields, "moves", list, path)):
            self.path = (*path, "moves", index)
            if isinstance(move, str):
                walker.play_alone(move)
            else:
                self._read_move(self._typed(move, dict, self.path), walker, self.path)

    def _read_move(self, fields: dict[str, Any], walker: Walker, path: Path) -> None:
        self._refuse_unknown_keys(fields, _MOVE_KEYS, path)
        walker.play_alone(self._required(fields, "move", str, path))
        name = walker.line.moves[-1]
        squares = squares_of(walker.board, MOVE_BY_NAME[name], walker.line.origins[-1])
        for key, square in zip(("from", "to"), squares, strict=True):
            stated = self._field(fields, key, str, path)
            if stated is not None and stated.lower() != square:
                message = f"{name} goes {key} {square or 'no square'}, not {key} {quoted(stated)}"
                raise Fault("wrong-square", message, f"correct {quoted(key)}, or leave it out")
        if mark := self._field(fields, "mark", str, path):
            walker.mark(mark)
        self._read_comment(fields, walker, path)
        for index, variation in enumerate(self._field(fields, "variations", list, path) or ()):
            inner = (*path, "variations", index)
            self._refuse_unknown_keys(self._typed(variation, dict, inner), _LINE_KEYS, inner)
            walker.open_variation(0)
            self._read_line(variation, walker, inner)
            walker.close_variation()

    def _read_comment(self, fields: dict[str, Any], walker: Walker, path: Path) -> None:
        walker.comment(self._field(fields, "comment", str, path) or "")
        for name, value in (self._field(fields, "values", dict, path) or {}).items():
            self.path = (*path, "values", name)
            if isinstance(value, DoubledKey):
                raise doubled_key(value)
            walker.value(name, value_from_json(name, value))
