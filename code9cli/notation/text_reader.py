"""Parses one record of C9N text: its tags, then its moves, marks, comments and variations.

It knows no rules: each move goes, as it was typed, to the walker, which checks it.
"""

# mypyc: compile

import re
from typing import Final, final

from mypy_extensions import i64

from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import INVISIBLE, is_card_or_square, misspelt_direction, parse_move
from code9cli.game.wording import Phrase, quoted
from code9cli.notation import grammar, short_cuts
from code9cli.notation.damage import refuse_damaged_prose
from code9cli.notation.grammar import BLANK, FENCE, ONLY_MOVES, STARTS_MOVES, TAG_OPENING
from code9cli.record.builder import Builder
from code9cli.record.results import RESULTS, parse_result
from code9cli.record.walker import Walker

_FENCE: Final = lazy_pattern(FENCE, re.MULTILINE)
_MISSPELT_TAG: Final = lazy_pattern(r"^\[(?:C9N|Order|Seed|Deal)[ :=]", re.IGNORECASE | re.MULTILINE)
_BROKEN_TAG: Final = lazy_pattern(r'[\[\]"]|[^\n{(]*["\]]')
_MARK: Final = r"[!?‼⁇⁉⁈]+[\ufe0e\ufe0f]?|\$[1-6](?![0-9])"
TOKEN: Final = lazy_pattern(
    rf"(?P<space>[\s,{INVISIBLE}]+|[.…]+)|(?P<round>[0-9]{{1,7}}(?:[.)…]+|(?=\s)))|(?P<mark>{_MARK})"
    rf"|(?P<fence>{FENCE})|(?P<sign>[{{}}()\[\];#])|(?P<word>\*|[^\s,{{}}()\[\];#!?‼⁇⁉⁈*`$]{{1,64}}|`|\$[0-9]{{0,9}})",
    re.MULTILINE,
)
_INVISIBLE: Final = lazy_pattern(f"[{INVISIBLE}]")
_NEXT_WORD: Final = lazy_pattern(r" +([A-Za-z]{2,12})(?!\S)")
_NOT_PROSE: Final = lazy_pattern(rf"[{{}});]|{FENCE}", re.MULTILINE)

Comment = tuple[str, list[tuple[str, str]]]
"""Its prose, and the name and text of each value."""


def read_text(text: str, builder: Builder, is_followed: bool) -> None:
    """Reads a record with LF line ends into the builder. Raises a Fault, placed by its offset in `text`."""
    refuse_foreign_text(text)
    comments, start = _read_tags(text, builder)
    walker = builder.begin(0)
    for prose, values in comments:
        add_comment(walker, prose, values)
    movetext = Movetext(text, builder, walker)
    movetext.read(start)
    builder.finish(walker, len(text) if builder.result else len(text.rstrip()))
    if is_followed and movetext.trailing_comment_at >= 0:
        message = Phrase("this comment follows a result, so it goes with that game's last move")
        advice = Phrase("if it is about the next game, put it after that game's tags")
        builder.warn("stray-text", message, advice, movetext.trailing_comment_at)


def refuse_foreign_text(text: str) -> None:
    if not text.startswith('[C9N "') and not TAG_OPENING.search(text) and not STARTS_MOVES.match(text):
        if misspelt := _MISSPELT_TAG.search(text):
            raise _not_a_tag(text, misspelt.start())
        raise Fault(
            "not-c9n", Phrase('this is not a C9N record: it has no tag such as [Order "D C"]')
        ).placed(0)


def read_moves(text: str, walker: Walker) -> None:
    """Reads moves typed on their own, with any numbers, marks and comments. Raises a Fault."""
    builder = Builder()
    Movetext(text, builder, walker).read(0)
    for warning in builder.warnings:
        if warning.code == "moves-in-comment":
            raise Fault("bad-move", Phrase("a ; does not separate moves"), warning.help).placed(warning.at)
    if builder.result:
        raise Fault("bad-move", Phrase("{result} is a result, not a move", result=builder.result))


def _read_tags(text: str, builder: Builder) -> tuple[list[Comment], int]:
    """Reads the tags. Returns the comments among them, and where the moves start."""
    header = builder.header
    comments: list[Comment] = []
    start = 0
    while True:
        start = short_cuts.read_tags(text, start, header)
        if header.tags and text.startswith("\n1. ", start):
            return comments, start + 1
        start = skip_blank(text, start)
        end = read_among_tags(text, start, builder, comments)
        if end == start:
            return comments, start
        start = end


def read_among_tags(text: str, start: int, builder: Builder, comments: list[Comment]) -> int:
    """Reads one tag, comment or line of prose. Returns its end, or `start` if the moves start there."""
    if opening := TAG_OPENING.match(text, start):
        value, end = grammar.read_tag(text, opening)
        builder.header.add(opening[1], value, start)
    elif text.startswith("{", start):
        prose, values, end = short_cuts.read_comment(text, start) or grammar.read_comment(text, start)
        comments.append((prose, values))
    elif text.startswith(";", start):
        prose, end = grammar.read_line_comment(text, start)
        comments.append((prose, []))
    elif fence := _FENCE.match(text, start):
        warn_of_fence(builder, start)
        end = fence.end()
    elif start == len(text) or STARTS_MOVES.match(text, start):
        end = start
    elif not builder.header.tags:
        end = _prose_end(text, start)
        comments.append((_read_prose(builder, text, start, end), []))
    elif _BROKEN_TAG.match(text, start) or TAG_OPENING.search(text, start):
        raise _not_a_tag(text, start)
    else:
        end = start
    return end


def _not_a_tag(text: str, start: int) -> Fault:
    line = text[start : grammar.line_end(text, start)]
    fault = Fault(
        "bad-tag", Phrase("{text} is not a tag", text=quoted(line)), Phrase('tags look like [Name "value"]')
    )
    return fault.placed(start, len(line))


def _prose_end(text: str, start: int) -> int:
    end = grammar.line_end(text, start)
    tag = TAG_OPENING.search(text, start, end)
    return tag.start() if tag else end


def add_comment(walker: Walker, prose: str, values: list[tuple[str, str]]) -> None:
    walker.comment(prose)
    for name, value in values:
        walker.value(name, value)


def skip_blank(text: str, start: int) -> int:
    blank = BLANK.match(text, start)
    return blank.end() if blank else start


def warn_of_fence(builder: Builder, at: int) -> None:
    builder.warn(
        "markdown-fence",
        Phrase("a Markdown fence is not part of the record"),
        Phrase("fmt removes it"),
        at,
        3,
    )


def _read_prose(builder: Builder, text: str, start: int, end: int) -> str:
    refuse_damaged_prose(text[start:end], start, builder.walker is None)
    advice = Phrase("it is kept as a comment in this game; put it in {{braces}} to say so")
    builder.warn("stray-text", Phrase("this text stands outside the record"), advice, start, end - start)
    return text[start:end].strip()


@final
class Movetext:
    """Reads all that follows the tags. Each `_read_` method takes an offset, and returns the next."""

    def __init__(self, text: str, builder: Builder, walker: Walker) -> None:
        self._text = text
        self._builder = builder
        self._walker = walker
        self._round: i64 = 0  # a round number, to be checked against the next move
        self._round_at: i64 = 0
        self.is_after_result = False
        self._at: i64 = 0  # the token being read, where any fault will point
        self._end: i64 = 0
        self.trailing_comment_at = -1  # a comment on a line of its own, after the result

    def read(self, start: i64) -> None:
        text, walker = self._text, self._walker
        data = short_cuts.as_bytes(text)
        try:
            while start < len(text):
                if self.is_after_result:
                    start = self._read_after_result(start)
                    continue
                if not self._round:
                    start = short_cuts.play_moves(data, start, walker)
                if start < len(text):
                    start = self._read_token(start)
            if walker.outer:
                raise grammar.never_closed(walker.line.at)
        except Fault as fault:
            raise self.underlying_fault(fault) from None

    def read_next(self, start: int) -> int:
        """Reads one token, with no short cut. Raises a Fault."""
        try:
            return self._read_after_result(start) if self.is_after_result else self._read_token(start)
        except Fault as fault:
            raise fault.placed(self._at, self._end - self._at) from None

    def underlying_fault(self, fault: Fault) -> Fault:
        """With a ) lost, the moves after it are refused, but they are not the cause."""
        walker = self._walker
        if walker.outer and not fault.code.startswith("too-"):
            openings = [line.at for line in walker.outer[1:]] + [walker.line.at]
            fault = grammar.unclosed_variation(self._text, openings) or fault
        return fault.placed(self._at, self._end - self._at)

    def _check_round(self, ply: i64) -> None:
        """The number may be that of the move just played, or of a pass left out before it."""
        players = self._walker.board.players
        right = (self._walker.ply - 1) // players + 1
        if self._round != right and self._round != ply // players + 1:
            message = Phrase("this is round {right}, not {written}", right=right, written=self._round)
            advice = Phrase("if no move is missing, fmt renumbers the rounds")
            self._builder.warn("wrong-round-number", message, advice, self._round_at, len(str(self._round)))
        self._round = 0

    def _read_token(self, start: int) -> int:
        text = self._text
        self._at, self._end = start, start + 1
        if text[start] == "{":
            prose, values, end = short_cuts.read_comment(text, start) or grammar.read_comment(text, start)
            add_comment(self._walker, prose, values)
            return end
        if result := short_cuts.final_result(text, start):
            self._end = start + len(result)
            self._read_word(result, start)
            return len(text)
        token = TOKEN.match(text, start)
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
            word = up_to_invisible_space(word)
        result = None if word in MOVE_BY_NAME else parse_result(word, walker.board.order)
        if result is not None:
            if walker.outer:
                raise Fault(
                    "bad-result",
                    Phrase("a result can't stand inside a variation"),
                    Phrase("put it in a {{comment}}"),
                )
            builder.state_result(result, start, len(word))
            self.is_after_result = True
        else:
            self._refuse_split_move(word, start)
            ply = walker.ply
            walker.play(word)
            if self._round:
                self._check_round(ply)
        return start + len(word)

    def _refuse_split_move(self, word: str, start: int) -> None:
        """Says how to write a move that was typed as two words, such as `9D left`."""
        following = _NEXT_WORD.match(self._text, start + len(word)) if is_card_or_square(word) else None
        if following and (fault := misspelt_direction(word, following[1])):
            raise fault.placed(following.start(1), len(following[1]))

    def _read_sign(self, sign: str, start: int) -> int:
        text, walker = self._text, self._walker
        if sign == ";":
            prose, end = grammar.read_line_comment(text, start)
            if text[start - 1].isalnum() and ONLY_MOVES.fullmatch(prose):
                message = Phrase("the moves after this ; are read as a comment")
                self._builder.warn(
                    "moves-in-comment", message, Phrase("separate moves with spaces or commas"), start
                )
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
                self.trailing_comment_at = start
            return self._read_token(start)
        if not STARTS_MOVES.match(text, start):
            end = grammar.line_end(text, start)
            self._walker.comment(_read_prose(builder, text, start, end))
            return end
        if builder.result == "*":
            self.is_after_result, self.trailing_comment_at = False, -1
            return start
        token = TOKEN.match(text, start)
        word = token[0] if token else ""
        if word in RESULTS or parse_result(word, self._walker.board.order):
            return self._read_token(start)
        message = Phrase("{text} follows the result, {result}", text=quoted(word), result=builder.result)
        advice = Phrase("moves go before the result, and text goes in {{braces}}")
        raise Fault("game-over", message, advice).placed(start, len(word))


def up_to_invisible_space(word: str) -> str:
    """A zero-width space may stand inside a move, or in place of the space after it."""
    for found in _INVISIBLE.finditer(word):
        try:
            parse_move(word[: found.start()])
        except Fault:
            continue
        return word[: found.start()]
    return word
