"""Reads one record from decoded JSON, and hands its tags and moves to the same builder as text does.

Types are checked here, not by msgspec, so that the first fault in the order of play is the one reported, and
the moves before it are kept.
"""

# mypyc: compile

from typing import Any, Final, TypeGuard, TypeVar, final

from code9cli.game.board import squares_of
from code9cli.game.cards import EMPTY, SUIT_NAMES
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, format_position, parse_order, parse_position
from code9cli.game.moves import MOVE_BY_NAME, MOVE_NAMES
from code9cli.game.spelling import parse_suit
from code9cli.game.wording import all_of, quoted
from code9cli.notation import short_cuts
from code9cli.notation.json_decoding import DoubledKey, JsonPath, locate
from code9cli.notation.json_writer import value_to_json
from code9cli.record.builder import Builder
from code9cli.record.figures import format_shares, format_turns, format_win
from code9cli.record.results import require_result
from code9cli.record.tags import check_tag, check_text, is_name
from code9cli.record.walker import Walker

T = TypeVar("T")
_LINE_KEYS: Final = ("comment", "values", "moves")
_RECORD_KEYS: Final = ("c9n", "tags", "order", "players", "start", *_LINE_KEYS, "result")
_MOVE_KEYS: Final = ("move", "from", "to", "mark", "comment", "values", "variations")
_TYPE_NAMES: Final = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}


def read_json(data: object, text: str, builder: Builder) -> None:
    """`data` is the decoded `text`. Raises a Fault whose place is an offset into the text."""
    reader = _JsonReader(builder)
    try:
        reader.read(data)
    except Fault as fault:
        fault.at, fault.width = locate(text, reader.path if fault.at < 0 else reader.places[fault.at])
        raise


@final
class _JsonReader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.path: JsonPath = ()  # of the value being read, where any fault will point
        self.places: list[JsonPath] = [()]  # the builder knows a place by its index here

    def read(self, data: object) -> None:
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
        self.builder.finish(walker, 0)

    def _place(self) -> int:
        self.places.append(self.path)
        return len(self.places) - 1

    def _typed(self, value: Any, kind: type[T], path: JsonPath) -> T:
        self.path = path
        if type(value) is not kind:
            converted: T = self._converted(value, kind, path)
            return converted
        if isinstance(value, str):
            check_text(value)
        return value

    def _converted(self, value: Any, kind: type[T], path: JsonPath) -> Any:
        """1.0 is as good as 1. Any other value of the wrong type is refused."""
        _refuse_doubled_key(value)
        if kind is int and isinstance(value, float) and value.is_integer():
            return int(value)
        name = next((quoted(step) for step in reversed(path) if isinstance(step, str)), "a record")
        subject = f"each item of {name}" if path and isinstance(path[-1], int) else name
        raise Fault("wrong-type", f"{subject} must be {_TYPE_NAMES[kind]}, not {_TYPE_NAMES[type(value)]}")

    def _field(self, fields: dict[str, Any], key: str, kind: type[T], path: JsonPath) -> T | None:
        """An optional key's value. Null counts as absent."""
        value = fields.get(key)
        return None if value is None else self._typed(value, kind, (*path, key))

    def _required(self, fields: dict[str, Any], key: str, kind: type[T], path: JsonPath) -> T:
        if key not in fields:
            self.path = path
            raise Fault("missing-key", f"this object has no {quoted(key)}")
        return self._typed(fields[key], kind, (*path, key))

    def _refuse_unknown_keys(self, fields: dict[str, Any], known: tuple[str, ...], path: JsonPath) -> None:
        for key in fields:
            if key not in known:
                self.path = (*path, key)
                from difflib import get_close_matches

                near = get_close_matches(key[:40].lower(), known, n=1)
                advice = f"did you mean {quoted(near[0])}?" if near else f"the keys are {all_of(known)}"
                raise Fault("unknown-key", f"{quoted(key)} is not a key here", advice)

    def _add_tag(self, name: str, value: str) -> None:
        check_tag(name, value)
        self.builder.header.add(name, value, self._place())

    def _read_header(self, fields: dict[str, Any]) -> None:
        for name, value in (self._field(fields, "tags", dict, ()) or {}).items():
            self._add_tag(name, self._typed(value, str, ("tags", name)))
        for suit, value in (self._field(fields, "players", dict, ()) or {}).items():
            name = self._typed(value, str, ("players", suit))
            self._add_tag(SUIT_NAMES.get(suit) or SUIT_NAMES[parse_suit(suit)], name)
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

    def _read_line(self, fields: dict[str, Any], walker: Walker, path: JsonPath) -> None:
        self._read_comment(fields, walker, path)
        moves = short_cuts.play_json_moves(self._required(fields, "moves", list, path), walker)
        for index, move in enumerate(moves):
            code = MOVE_BY_NAME.get(move) if isinstance(move, str) else None
            if code is not None and walker.play_code(code):
                continue
            self.path = (*path, "moves", index)
            if isinstance(move, str):
                walker.play_alone(move)
            else:
                self._read_move(self._typed(move, dict, self.path), walker, self.path)

    def _read_move(self, fields: dict[str, Any], walker: Walker, path: JsonPath) -> None:
        self._refuse_unknown_keys(fields, _MOVE_KEYS, path)
        walker.play_alone(self._required(fields, "move", str, path))
        move = walker.line.last_move()
        squares = squares_of(walker.board, move, walker.line.last_origin())
        for key, square in zip(("from", "to"), squares, strict=True):
            stated = self._field(fields, key, str, path)
            if stated is not None and stated.lower() != square:
                message = f"{MOVE_NAMES[move]} goes {key} {square or 'no square'}, not {key} {quoted(stated)}"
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

    def _read_comment(self, fields: dict[str, Any], walker: Walker, path: JsonPath) -> None:
        walker.comment(self._field(fields, "comment", str, path) or "")
        for name, value in (self._field(fields, "values", dict, path) or {}).items():
            try:
                walker.value(name, _cached_value(name, value))
            except Fault:
                self.path = (*path, "values", name)
                raise


def _refuse_doubled_key(value: object) -> None:
    if isinstance(value, DoubledKey):
        raise Fault("bad-json", f"the key {quoted(value.key)} is given twice", "remove one of them")


_LONGEST_CACHED: Final = 60
_FIGURES_CACHED: Final = 4096
_texts_of_figures: Final[dict[str, str]] = {}
_SHAPES: Final = {
    "eval": 'text, or percentages by suit such as {"D": 38, "C": 62}',
    "accuracy": 'text, or percentages by suit such as {"D": 71, "C": 90}',
    "draw": "text, or a whole percentage",
    "lead": 'text, or turns by suit such as {"D": 3.5, "C": -3.5}',
    "cost": "text, or a number of turns",
    "win": 'text, or an object such as {"suit": "C", "turns": 5}',
    "best": "text, or a list of moves",
    "refutation": "text, or a list of moves",
}


def _cached_value(name: str, value: object) -> str:
    """Reviews repeat the same few figures, and checking one takes far longer than looking it up."""
    _refuse_doubled_key(value)
    if isinstance(value, (str, list)) or len(key := name + " " + repr(value)) > _LONGEST_CACHED:
        return _value_from_json(name, value)
    if (text := _texts_of_figures.get(key)) is None:
        if len(_texts_of_figures) >= _FIGURES_CACHED:
            _texts_of_figures.clear()
        text = _texts_of_figures[key] = _value_from_json(name, value)
    return text


def _value_from_json(name: str, value: object) -> str:
    if not is_name(name):
        raise Fault(
            "unknown-key", f"{quoted(name)} can't name a value", "use a letter, then letters, digits or _"
        )
    if isinstance(value, str):
        return check_text(value)
    text = ""
    if isinstance(value, list):
        text = " ".join(map(str, value))
    elif isinstance(value, dict) and name == "win":
        text = format_win(value.get("suit", ""), value.get("turns", 0))
    elif isinstance(value, dict) and all(map(_is_figure, value.values())):
        text = format_shares(value)
    elif _is_figure(value):
        text = format_turns(value)
    if value_to_json(name, text) != value:
        raise Fault("wrong-type", f"the value {quoted(name)} must be {_SHAPES.get(name, 'text')}")
    return check_text(text)


def _is_figure(value: object) -> TypeGuard[float]:
    return type(value) in (int, float) and isinstance(value, int | float) and -1000 < value < 1000
