"""Reads one record of C9N text: its tags, then its moves, marks, comments and variations.

It knows no rules: it hands what it reads to the walker. What is in written form is recognised straight from
the bytes, and only when that misses are other spellings tried.
"""

# mypyc: compile

import re
from typing import Final, final

from librt.strings import read_u16_be
from mypy_extensions import i64

from code9cli.game.cards import CARD_NAMES, SQUARE_NAMES, UNKNOWN, pair_table
from code9cli.game.errors import Fault
from code9cli.game.moves import CAPTURE, MOVE_BY_NAME, OFF, is_exit, move_code
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import INVISIBLE, is_card_or_square, misspelt_direction, parse_move
from code9cli.game.wording import quoted
from code9cli.notation import grammar
from code9cli.notation.damage import refuse_damaged_prose
from code9cli.notation.grammar import BLANK, FENCE, ONLY_MOVES, STARTS_MOVES, TAG_OPENING
from code9cli.record.builder import Builder
from code9cli.record.results import RESULTS, parse_result
from code9cli.record.tags import LEADING_TAGS, STRUCTURAL_TAGS, TRAILING_TAGS, Header
from code9cli.record.walker import Walker

_KNOWN_OPENINGS: Final = {f"[{name} ": name for name in LEADING_TAGS + STRUCTURAL_TAGS + TRAILING_TAGS}
_LONGEST_KNOWN_OPENING: Final = 14
_LONGEST_PLAIN_VALUE: Final = 400
_FENCE: Final = lazy_pattern(FENCE, re.MULTILINE)
_MISSPELT_TAG: Final = lazy_pattern(r"^\[(?:C9N|Order|Seed|Deal)[ :=]", re.IGNORECASE | re.MULTILINE)
_BROKEN_TAG: Final = lazy_pattern(r'[\[\]"]|[^\n{(]*["\]]')


def read_text(text: str, builder: Builder) -> None:
    """Raises a Fault whose place is an offset into `text`, which has LF line ends."""
    if not text.startswith('[C9N "') and not TAG_OPENING.search(text) and not STARTS_MOVES.match(text):
        if misspelt := _MISSPELT_TAG.search(text):
            raise _not_a_tag(text, misspelt.start())
        raise Fault("not-c9n", 'this is not a C9N record: it has no tag such as [Order "D C"]').placed(0)
    comments: list[tuple[str, list[tuple[str, str]]]] = []
    start = _read_tags(text, builder, comments)
    walker = builder.begin(0)
    for prose, values in comments:
        _hand_over(prose, values, walker)
    Movetext(text, builder, walker).read(start)
    builder.finish(walker, len(text) if builder.result else len(text.rstrip()))


def _hand_over(prose: str, values: list[tuple[str, str]], walker: Walker) -> None:
    walker.comment(prose)
    for name, value in values:
        walker.value(name, value)


def read_moves(text: str, walker: Walker) -> None:
    """Reads moves typed on their own, with any numbers, marks and comments. Raises a Fault."""
    builder = Builder()
    Movetext(text, builder, walker).read(0)
    for warning in builder.warnings:
        if warning.code == "moves-in-comment":
            raise Fault("bad-move", "a ; does not separate moves", warning.help).placed(warning.at)
    if builder.result:
        raise Fault("bad-move", f"{builder.result} is a result, not a move")


def _read_tags(text: str, builder: Builder, comments: list[tuple[str, list[tuple[str, str]]]]) -> int:
    """Reads up to the first move, and returns where that is."""
    header = builder.header
    start = 0
    while start < len(text):
        end = _read_written_tag(text, start, header)
        if end > start:
            start = end
            continue
        if header.tags and text[start : start + 4] == "\n1. ":
            return start + 1
        start = skip_blank(text, start)
        if opening := TAG_OPENING.match(text, start):
            value, end = grammar.read_tag(text, opening)
            header.add(opening[1], value, start)
        elif text.startswith("{", start):
            end = grammar.comment_end(text, start)
            comments.append(grammar.split_comment(text, start, end))
        elif text.startswith(";", start):
            prose, end = grammar.read_line_comment(text, start)
            comments.append((prose, []))
        elif fence := _FENCE.match(text, start):
            warn_of_fence(builder, start)
            end = fence.end()
        elif start == len(text) or STARTS_MOVES.match(text, start):
            break
        elif not header.tags:
            end = _prose_end(text, start)
            comments.append((read_prose(builder, text, start, end), []))
        elif _BROKEN_TAG.match(text, start) or TAG_OPENING.search(text, start):
            raise _not_a_tag(text, start)
        else:
            break
        start = end
    return start


def _read_written_tag(text: str, start: int, header: Header) -> int:
    """Takes a line that is one standard tag with nothing special in it, without the cost of a pattern."""
    opening = text.find('"', start, start + _LONGEST_KNOWN_OPENING)
    name = _KNOWN_OPENINGS.get(text[start:opening]) if opening > start else None
    if name is None:
        return start
    closing = text.find('"', opening + 1, opening + _LONGEST_PLAIN_VALUE)
    if (
        not 0 < closing < len(text) - 2 or ord(text[closing + 1]) != 93 or ord(text[closing + 2]) != _NEWLINE
    ):  # ]
        return start
    value = text[opening + 1 : closing]
    if "\\" in value or "[" in value or "\n" in value:
        return start
    header.add(name, value, start)
    return closing + 3


def _not_a_tag(text: str, start: int) -> Fault:
    line = text[start : grammar.line_end(text, start)]
    return Fault("bad-tag", f"{quoted(line)} is not a tag", 'tags look like [Name "value"]').placed(
        start, len(line)
    )


def _prose_end(text: str, start: int) -> int:
    end = grammar.line_end(text, start)
    tag = TAG_OPENING.search(text, start, end)
    return tag.start() if tag else end


_MARK: Final = r"[!?‼⁇⁉⁈]+[\ufe0e\ufe0f]?|\$[1-6](?![0-9])"
_TOKEN: Final = lazy_pattern(
    rf"(?P<space>[\s,{INVISIBLE}]+|[.…]+)|(?P<round>[0-9]{{1,7}}(?:[.)…]+|(?=\s)))|(?P<mark>{_MARK})"
    rf"|(?P<fence>{FENCE})|(?P<sign>[{{}}()\[\];#])|(?P<word>\*|[^\s,{{}}()\[\];#!?‼⁇⁉⁈*`$]{{1,64}}|`|\$[0-9]{{0,9}})",
    re.MULTILINE,
)
_INVISIBLE: Final = lazy_pattern(f"[{INVISIBLE}]")

_NEXT_WORD: Final = lazy_pattern(r" +([A-Za-z]{2,12})(?!\S)")

_NOT_PROSE: Final = lazy_pattern(rf"[{{}});]|{FENCE}", re.MULTILINE)


def skip_blank(text: str, start: int) -> int:
    blank = BLANK.match(text, start)
    return blank.end() if blank else start


def warn_of_fence(builder: Builder, at: int) -> None:
    builder.warn("markdown-fence", "a Markdown fence is not part of the record", "fmt removes it", at, 3)


def read_prose(builder: Builder, text: str, start: int, end: int) -> str:
    refuse_damaged_prose(text[start:end], start, builder.walker is None)
    advice = "it is kept as a comment in this game; put it in {braces} to say so"
    builder.warn("stray-text", "this text stands outside the record", advice, start, end - start)
    return text[start:end].strip()


@final
class Movetext:
    def __init__(self, text: str, builder: Builder, walker: Walker) -> None:
        self._text = text
        self._builder = builder
        self._walker = walker
        self._round: i64 = 0  # a number that the next move has yet to bear out
        self._round_at: i64 = 0
        self._after_result = False
        self._at: i64 = 0
        self._end: i64 = 0

    def read(self, start: i64) -> None:
        walker = self._walker
        try:
            self._read_words(start)
            if walker.outer:
                raise grammar.never_closed(walker.line.at)
        except Fault as fault:
            # With a ) lost, the moves after it are refused, but they are not the cause.
            if walker.outer and not fault.code.startswith("too-"):
                openings = [line.at for line in walker.outer[1:]] + [walker.line.at]
                fault = grammar.unclosed_variation(self._text, openings) or fault
            raise fault.placed(self._at, self._end - self._at) from None

    def _read_words(self, start: i64) -> None:
        """A word in written form is a table lookup. Only when that misses are the other spellings tried."""
        text, walker = self._text, self._walker
        data = as_bytes(text)
        length: i64 = len(text)
        players = walker.board.players
        while start < length:
            # The round number that the walker expects needs no checking later.
            if data[start + 1] < FIRST_LETTER and not self._round:
                start = past_round(data, start, walker.ply // players + 1)
            move = move_at(data, start)
            if move != NOT_WRITTEN:
                following = start + (7 if is_exit(move) else 6)
                if self._round or not walker.play_code(move):
                    self._at, self._end = start, following - 1
                    self._play(text[start : self._end])
                start = following
            elif data[start] in (_SPACE, _NEWLINE):
                start += 1
            elif data[start] == _BRACE:
                start = self._read_comment(start)
            else:
                start = self._read_token(start)
                while self._after_result and start < length:
                    start = self._read_after_result(start)

    def _play(self, word: str) -> None:
        ply = self._walker.ply
        self._walker.play(word)
        if self._round:
            self._check_round(ply)

    def _check_round(self, ply: i64) -> None:
        """The number may be that of the move just played, or of a pass left out before it."""
        players = self._walker.board.players
        right = (self._walker.ply - 1) // players + 1
        if self._round != right and self._round != ply // players + 1:
            message = f"this is round {right}, not {self._round}"
            advice = "if no move is missing, fmt renumbers the rounds"
            self._builder.warn("wrong-round-number", message, advice, self._round_at, len(str(self._round)))
        self._round = 0

    def _read_token(self, start: int) -> int:
        self._at = start
        if len(self._text) - start < 12 and (last := self._text[start:].rstrip()) in RESULTS:
            self._end = start + len(last)
            self._read_word(last, start)
            return len(self._text)
        token = _TOKEN.match(self._text, start)
        assert token, "the pattern takes any character"
        kind, word = token.lastgroup, token[0]
        self._end = token.end()
        if kind == "word":
            return self._read_word(word, start)
        if kind == "sign":
            return self._read_sign(word, start)
        if kind == "round":
            self._round = int(word.rstrip(".)…")) or -1
            self._round_at = start
        elif kind == "mark":
            self._walker.mark(word)
        elif kind == "fence":
            warn_of_fence(self._builder, start)
        return token.end()

    def _read_word(self, word: str, start: int) -> int:
        builder, walker = self._builder, self._walker
        if not word.isascii():
            word = _up_to_invisible_space(word)
        result = None if word in MOVE_BY_NAME else parse_result(word, walker.board.order)
        if result is not None:
            if walker.outer:
                raise Fault("bad-result", "a result can't stand inside a variation", "put it in a {comment}")
            builder.state_result(result, start)
            self._after_result = True
        else:
            self._refuse_split_move(word, start)
            self._play(word)
        return start + len(word)

    def _refuse_split_move(self, word: str, start: int) -> None:
        following = _NEXT_WORD.match(self._text, start + len(word)) if is_card_or_square(word) else None
        if following and (fault := misspelt_direction(word, following[1])):
            raise fault.placed(following.start(1), len(following[1]))

    def _read_comment(self, start: int) -> int:
        self._at, self._end = start, start + 1
        end = grammar.comment_end(self._text, start)
        prose, values = grammar.split_comment(self._text, start, end)
        _hand_over(prose, values, self._walker)
        return end

    def _read_sign(self, sign: str, start: int) -> int:
        text, walker = self._text, self._walker
        if sign == "{":
            return self._read_comment(start)
        if sign == ";":
            prose, end = grammar.read_line_comment(text, start)
            if text[start - 1].isalnum() and ONLY_MOVES.fullmatch(prose):
                message = "the moves after this ; are read as a comment"
                self._builder.warn("moves-in-comment", message, "separate moves with spaces or commas", start)
            walker.comment(prose)
            return end
        if sign == "#":
            walker.claim_win()
        elif sign == "(":
            self._round = 0
            walker.open_variation(start)
        elif sign == ")" and walker.outer:
            self._round = 0
            walker.close_variation()
        else:
            raise grammar.stray_bracket(sign)
        return start + 1

    def _read_after_result(self, start: int) -> int:
        text, builder = self._text, self._builder
        start = skip_blank(text, start)
        if start == len(text):
            return start
        if _NOT_PROSE.match(text, start):
            if text[start] in "{;" and text[grammar.line_start(text, start) : start].strip() == "":
                builder.last_comment_at = start
            return self._read_token(start)
        if not STARTS_MOVES.match(text, start):
            end = grammar.line_end(text, start)
            self._walker.comment(read_prose(builder, text, start, end))
            return end
        if builder.result == "*":
            self._after_result, builder.last_comment_at = False, -1
            return start
        token = _TOKEN.match(text, start)
        word = token[0] if token else ""
        if word in RESULTS or parse_result(word, self._walker.board.order):
            return self._read_token(start)
        message = f"{quoted(word)} follows the result, {builder.result}"
        advice = "moves go before the result, and text goes in {braces}"
        raise Fault("game-over", message, advice).placed(start, len(word))


def _up_to_invisible_space(word: str) -> str:
    """A zero-width space may stand inside a move, or in place of the space after it."""
    for found in _INVISIBLE.finditer(word):
        try:
            parse_move(word[: found.start()])
        except Fault:
            continue
        return word[: found.start()]
    return word


NOT_WRITTEN: Final = -1
_SPACE: Final = 32
_NEWLINE: Final = 10
_BRACE: Final = 123
FIRST_LETTER: Final = 65
_PADDING: Final = b"\n" * 12


_CARDS: Final = pair_table(CARD_NAMES[:36], 0)
_VICTIMS: Final = pair_table(CARD_NAMES[:36], CAPTURE)
_SQUARES: Final = pair_table([*SQUARE_NAMES, "of"], 0)


_FULL_STOP_AND_SPACE: Final = ord(".") << 8 | _SPACE


def as_bytes(text: str) -> bytes:
    """A byte for each character, and room to look ahead of the last."""
    return text.encode("ascii", "replace") + _PADDING


def move_at(data: bytes, at: i64) -> i64:
    """The code of the move at `at`, which is six characters long if it ends in `off`, and otherwise five."""
    card: i64 = _CARDS[read_u16_be(data, at)]
    sign: i64 = data[at + 2]
    if sign == 120:  # x
        target: i64 = _VICTIMS[read_u16_be(data, at + 3)]
    elif sign == 45:  # -
        target = _SQUARES[read_u16_be(data, at + 3)]
        if target == OFF:
            at += 1
            if data[at + 4] != 102:  # f
                return NOT_WRITTEN
    else:
        return NOT_WRITTEN
    after: i64 = data[at + 5]
    if card == UNKNOWN or target == UNKNOWN or (after != _SPACE and after != _NEWLINE):
        return NOT_WRITTEN
    return move_code(card, target)


def past_round(data: bytes, at: i64, number: i64) -> i64:
    """Where the next word begins if this round's number, a full stop and a space stand at `at`; else `at`."""
    end = at
    if number >= 10:
        if data[end] != 48 + number // 10 or number >= 100:
            return at
        end += 1
    if data[end] == 48 + number % 10 and read_u16_be(data, end + 1) == _FULL_STOP_AND_SPACE:
        return end + 3
    return at
