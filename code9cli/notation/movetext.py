"""Reads what follows the tags, and hands each move, mark, comment and variation to the walker."""

# mypyc: compile

import re
from typing import Final, final

from mypy_extensions import i64

from code9cli.game.errors import Fault, quoted
from code9cli.game.moves import MOVE_BY_NAME, OFF
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import INVISIBLE, is_card_or_square, misspelt_direction, parse_move
from code9cli.notation import brackets
from code9cli.notation.damage import refuse_other_encoding
from code9cli.notation.lexicon import BLANK, FENCE, ONLY_MOVES, STARTS_MOVES
from code9cli.notation.written_words import (
    FIRST_LETTER,
    NEWLINE,
    NOT_WRITTEN,
    SPACE,
    as_bytes,
    move_at,
    past_round,
)
from code9cli.record.builder import Builder
from code9cli.record.results import RESULTS, parse_result
from code9cli.record.walker import Walker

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
    refuse_other_encoding(text[start:end], start)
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
                raise brackets.never_closed(walker.line.at)
        except Fault as fault:
            # With a ) lost, the moves after it are refused, but they are not the cause.
            if walker.outer and not fault.code.startswith("too-"):
                openings = [line.at for line in walker.outer[1:]] + [walker.line.at]
                fault = brackets.unclosed_variation(self._text, openings) or fault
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
                following = start + (7 if move & 127 == OFF else 6)
                if self._round or not walker.play_code(move):
                    self._at, self._end = start, following - 1
                    self._play(text[start : self._end])
                start = following
            elif data[start] in (SPACE, NEWLINE):
                start += 1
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

    def _read_sign(self, sign: str, start: int) -> int:
        text, walker = self._text, self._walker
        if sign == "{":
            end = brackets.comment_end(text, start)
            prose, values = brackets.split_comment(text, start, end)
            walker.comment(prose)
            for name, value in values:
                walker.value(name, value)
            return end
        if sign == ";":
            prose, end = brackets.read_line_comment(text, start)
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
            raise brackets.stray_bracket(sign)
        return start + 1

    def _read_after_result(self, start: int) -> int:
        text, builder = self._text, self._builder
        start = skip_blank(text, start)
        if start == len(text):
            return start
        if _NOT_PROSE.match(text, start):
            if text[start] in "{;" and text[brackets.line_start(text, start) : start].strip() == "":
                builder.last_comment_at = start
            return self._read_token(start)
        if not STARTS_MOVES.match(text, start):
            end = brackets.line_end(text, start)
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
