"""Reads on after a record's first fault, to find the others that can be known.

It drives the text reader a token at a time, so every fault is the reader's own. What it adds is where to go
on, and which faults to keep quiet about because an earlier one may have caused them. The rules are under
"Further errors" in spec/reading.md.
"""

import re
from collections.abc import Iterator
from itertools import islice

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import parse_move
from code9cli.game.wording import Phrase
from code9cli.notation import grammar
from code9cli.notation.damage import with_cause
from code9cli.notation.grammar import MOVE, RESULT, ROUND, SPACE, TAG_OPENING
from code9cli.notation.reader import Reading, finding_in, parsed_text
from code9cli.notation.text_reader import (
    TOKEN,
    Comment,
    Movetext,
    add_comment,
    read_among_tags,
    refuse_foreign_text,
    skip_blank,
    up_to_invisible_space,
)
from code9cli.record import limits
from code9cli.record.builder import Builder
from code9cli.record.conflicts import CONFLICT
from code9cli.record.diagnostics import Finding
from code9cli.record.results import parse_result
from code9cli.record.tags import STANDARD_TAGS, TAG_NAME, Header, likely_tag
from code9cli.record.tree import parse_mark
from code9cli.record.walker import Walker

MAX_FAULTS = 100
"""In one record, those kept quiet included. Each may cost a pass over its text."""

_FINAL_CODES = """not-c9n bad-encoding unknown-version unclosed-comment too-deep too-many-plies""".split()
"""After one of these, nothing is known of the rest of the record."""
_START_TAGS = {"Order", "Seed", "Deal", "Position"}
_STAND_INS = {"no-deal": ("Seed", "0"), "no-order": ("Order", "S H D C")}

_SURE_START = rf"(?:[\[{{;]|{ROUND}|{MOVE}|{RESULT}{SPACE}*$)"
_AFTER_BROKEN_TAG = lazy_pattern(
    rf"\](?={SPACE}*(?:$|{_SURE_START}))|(?={TAG_OPENING.pattern})|\n(?={SPACE}*{_SURE_START})|\Z",
    re.IGNORECASE | re.MULTILINE,
)
_CONFLICT_IN_TEXT = lazy_pattern(rf"(?<!(?<!\\)\\)\[%{CONFLICT}(?=[\s\]])[^\]]*\]")
_CONFLICT_IN_JSON = lazy_pattern(rf'(?<!\\)"{CONFLICT}"(?=\s*:)')
_NAME = lazy_pattern(TAG_NAME)
_MOVE = lazy_pattern(MOVE, re.IGNORECASE)
_UP_TO_CLOSING_BRACE = lazy_pattern(r"(?:[^{}\\]++|\\.)*+\}", re.DOTALL)
_BRACKET_IN_A_WORD = lazy_pattern(r"[(}\[\]]|\)\w")
_SQUARE_BRACKETS = lazy_pattern(r"\[[^\[\]{}()\n]*\]|\[")


def all_findings(reading: Reading) -> list[Finding]:
    """The reading's findings and then its conflicts or, for a bad record in text, its further errors."""
    if reading.has_conflict:
        return reading.findings + list(_conflicts(reading))
    piece, known = reading.piece, [finding.fault for finding in reading.findings]
    if reading.builder or piece.is_json or piece.fault or not known or known[-1] is None:
        return reading.findings
    recovery = Recovery(parsed_text(piece))
    recovery.read_all()
    # The first differs if the reader has put it down to damage, such as a git conflict, which explains all.
    if not recovery.errors or with_cause(recovery.errors[0], recovery.text) is not recovery.errors[0]:
        return reading.findings
    # A record that was cut short has its error, and of course no result.
    warned = {"no-result", *(finding.diagnostic.code for finding in reading.findings)}
    further = [finding_in(reading, fault, "error") for fault in recovery.errors[1:]]
    further += [finding_in(reading, each, "warning") for each in recovery.warnings if each.code not in warned]
    return reading.findings + sorted(further, key=lambda each: (each.diagnostic.line, each.diagnostic.column))


def _conflicts(reading: Reading) -> Iterator[Finding]:
    """Each `[%conflict]` value, as an error. The reader itself accepts them, as it does any value."""
    pattern = _CONFLICT_IN_JSON if reading.piece.is_json else _CONFLICT_IN_TEXT
    for found in islice(pattern.finditer(parsed_text(reading.piece)), MAX_FAULTS):
        advice = Phrase("correct the record, and delete this value")
        fault = Fault("merge-conflict", Phrase("a merge left this conflict unresolved"), advice)
        yield finding_in(reading, fault.placed(found.start(), len(found[0])), "error")


def _is_at_wrong_bracket(fault: Fault, text: str) -> bool:
    is_split_move = fault.code == "bad-move" and _BRACKET_IN_A_WORD.match(text, fault.at + fault.width)
    return fault.code in ("stray-bracket", "misplaced-variation") or bool(is_split_move)


class Recovery:
    """Reads the tags of a record with LF line ends at once, and the rest when asked. It never raises.

    A line is lost from a fault that leaves its position unknown to its end. Only its spelling is checked.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        """Where the next token starts."""
        self.errors: list[Fault] = []
        self.builder = Builder()
        self._movetext: Movetext | None = None
        self._has_stopped = False
        self._is_lost = False
        self._lost_openings: list[int] = []  # of the variations that are open inside a lost line
        self._doubtful_tags: set[str] = set()
        self._doubts_result = False
        self._doubts_turn = False  # a move may be missing, or Order wrong
        self._is_in_prose = False  # no move has come since a word that is none
        self._unclosed: Fault | None = None
        self._doubts_brackets = False  # one is wrong, so any later text may be a comment or in another line
        self._sure_errors: int | None = None  # how many came before a lost variation was first closed
        self._faults_left = MAX_FAULTS
        self._lost_words_left = limits.MAX_PLIES
        try:
            refuse_foreign_text(text)
        except Fault as fault:
            self.errors.append(fault.detached())
            self._has_stopped = True
        self._read_tags()

    @property
    def walker(self) -> Walker | None:
        """The game as it stands at `at`. None where that can't be known."""
        return None if self._is_lost or self._has_stopped else self.builder.walker

    @property
    def warnings(self) -> list[Fault]:
        """Without a wrong round number that a lost bracket may explain."""
        is_unsure = self._doubts_brackets or self._doubts_turn or "Order" in self._doubtful_tags
        return [
            each for each in self.builder.warnings if not (is_unsure and each.code == "wrong-round-number")
        ]

    def read_to(self, offset: int) -> None:
        """Reads each token that starts before `offset`."""
        movetext, walker = self._movetext, self.builder.walker
        while movetext and walker and not self._has_stopped and self.at < min(offset, len(self.text)):
            start = self.at
            try:
                if self._is_lost:
                    self._check_spelling(movetext, walker)
                else:
                    self._read_token(movetext, walker)
            except Fault as fault:
                self._recover(fault, start, movetext, walker)

    def read_all(self) -> None:
        self.read_to(len(self.text))
        walker = self.builder.walker
        if walker is None or self._has_stopped:
            return
        if walker.outer or self._lost_openings:
            if self._unclosed is None:
                self._report(grammar.never_closed(walker.line.at if walker.outer else self._lost_openings[0]))
        elif not (self._is_lost or self._doubts_result or self._doubtful_tags & {"Termination", "Result"}):
            try:
                self.builder.finish(walker, len(self.text.rstrip()))
            except Fault as fault:
                self._report(fault)

    def _report(self, fault: Fault, *, is_quiet: bool = False) -> None:
        is_damage = bool(self.errors) and with_cause(fault, self.text) is not fault
        if is_damage or not (is_quiet or self._doubts_brackets):
            self.errors.append((with_cause(fault, self.text) if is_damage else fault).detached())
        self._faults_left -= 1
        if fault.code in _FINAL_CODES or is_damage or self._faults_left == 0:
            self._has_stopped = True

    # The tags

    def _read_tags(self) -> None:
        comments: list[Comment] = []
        while not self._has_stopped:
            start = self.at = skip_blank(self.text, self.at)
            try:
                self.at = read_among_tags(self.text, start, self.builder, comments)
            except Fault as fault:
                # A [ inside a value looks like the start of another tag, which is then broken too.
                since_error = self.text[self.errors[-1].at : start] if self.errors else "\n"
                self._report(fault, is_quiet="]" not in since_error and "\n" not in since_error)
                self._skip_among_tags(fault)
            if self.at == start:
                break
        if walker := self._begin():
            for prose, values in comments:
                add_comment(walker, prose, values)
            self._movetext = Movetext(self.text, self.builder, walker)

    def _skip_among_tags(self, fault: Fault) -> None:
        text, start = self.text, self.at
        if self._has_stopped:
            return
        if text[start] in "{;":
            self.at = grammar.comment_end(text, start) if text[start] == "{" else fault.at + 1
            return
        after = _AFTER_BROKEN_TAG.search(text, start + 1)
        self.at = max(grammar.tag_end(text, start), after.end() if after else len(text))
        name = _NAME.search(text, start, self.at)
        tag = likely_tag(name[0]) if name else ""
        # A tag whose name is past telling may be any.
        self._doubtful_tags.update([tag] if tag else [] if TAG_OPENING.match(text, start) else STANDARD_TAGS)
        if (fault.code == "duplicate-tag" and tag in _START_TAGS) or _MOVE.search(text, start, self.at):
            self._is_lost = True

    def _begin(self) -> Walker | None:
        """Tries the tags again and again, without each that is at fault and with a stand-in if need be."""
        tags, places = dict(self.builder.header.tags), self.builder.header.places
        while not self._has_stopped:
            try:
                return self.builder.begin(0)
            except Fault as fault:
                self._drop_faulty_tag(fault, tags)
            self.builder.header = Header()
            for name, value in tags.items():
                self.builder.header.add(name, value, places.get(name, 0))
        return None

    def _drop_faulty_tag(self, fault: Fault, tags: dict[str, str]) -> None:
        if fault.code in _STAND_INS:
            name, stand_in = _STAND_INS[fault.code]
            tags[name] = stand_in
            sources = {"Order", "Position"} if name == "Order" else {"Seed", "Deal", "Position"}
            self._report(fault, is_quiet=bool(self._doubtful_tags & sources))
            self._doubtful_tags |= sources
            self._doubts_brackets = self.text.startswith("(", self.at)  # it may be the missing tag's [
            self._is_lost = True
            return
        name = self.builder.header.current_tag
        is_repeat = any(error.code == fault.code for error in self.errors)
        depends_on_order = name == "Result" or fault.code == "player-not-playing"
        self._report(fault, is_quiet=is_repeat or (depends_on_order and "Order" in self._doubtful_tags))
        tags.pop(name, None)
        self._doubtful_tags.add(name)
        if fault.code == "player-not-playing":
            self._doubts_turn = True
        elif fault.code in ("seed-mismatch", "conflicting-tags", "bad-position"):
            self._is_lost = True

    # The moves

    def _read_token(self, movetext: Movetext, walker: Walker) -> None:
        start, ply = self.at, walker.ply
        self.at = movetext.read_next(start)
        if walker.ply > ply and self.text[start] != ")":
            self._is_in_prose = False
            self._doubts_turn = self._doubts_turn and walker.ply <= walker.board.players

    def _check_spelling(self, movetext: Movetext, walker: Walker) -> None:
        """Reads a token of a lost line."""
        text, start = self.text, self.at
        token = TOKEN.match(text, start)
        assert token, "the pattern takes any character"
        word, self.at = token[0], token.end()
        try:
            if word == "{":
                self.at = grammar.read_comment(text, start)[2]
            elif word == ";":
                self.at = grammar.read_line_comment(text, start)[1]
            elif word == "(":
                self._lost_openings.append(start)
            elif word == ")" and self._lost_openings:
                self._lost_openings.pop()
            elif word == ")" and walker.outer:
                movetext.read_next(start)
                self._is_lost = self._is_in_prose = False
                self._sure_errors = self._sure_errors or len(self.errors)
            elif word in (")", "}", "[", "]"):
                raise grammar.stray_bracket(word)
            elif token.lastgroup == "mark":
                parse_mark(word)
            elif token.lastgroup == "word":
                self._check_word(up_to_invisible_space(word), start, walker)
        except Fault as fault:
            raise fault.placed(start, len(word)) from None
        self._lost_words_left -= token.lastgroup != "space"
        self._has_stopped = self._has_stopped or self._lost_words_left == 0

    def _check_word(self, word: str, start: int, walker: Walker) -> None:
        self.at = start + len(word)
        if parse_result(word, walker.board.order) is None:
            parse_move(word)
            self._is_in_prose = False
        elif not (walker.outer or self._lost_openings):
            self._has_stopped = True
        elif self.text.rfind(")") < start:
            self.at = len(self.text)

    def _recover(self, fault: Fault, start: int, movetext: Movetext, walker: Walker) -> None:
        """Reports a fault in the token at `start`, unless an earlier one may explain it, and skips it."""
        text, was_lost = self.text, self._is_lost
        if self._unclosed is None and (cause := movetext.underlying_fault(fault)) is not fault:
            self._unclosed = cause.detached()
            self._report(cause)
            self._doubts_brackets = True
        is_stray_parenthesis = fault.code == "stray-bracket" and text[start] == ")"
        if is_stray_parenthesis and self._sure_errors:
            # With a ( lost, the wrong ) has closed that variation, and its moves were read in the wrong line.
            del self.errors[self._sure_errors :]
        is_explained = (
            self._is_in_prose
            or (is_stray_parenthesis and bool(self._sure_errors or (was_lost and self.errors)))
            or (fault.code == "out-of-turn" and self._doubts_turn)
            or (fault.code == "bad-result" and (self._doubts_turn or "Order" in self._doubtful_tags))
            or (fault.code == "bad-result" and any(error.code == "bad-result" for error in self.errors))
        )
        self._report(fault, is_quiet=is_explained)
        self._doubts_brackets = self._doubts_brackets or _is_at_wrong_bracket(fault, text)
        if movetext.is_after_result or (fault.code == "bad-result" and not walker.outer):
            self._has_stopped = True
        if not self._has_stopped:
            self._skip_token(fault, start, walker)

    def _skip_token(self, fault: Fault, start: int, walker: Walker) -> None:
        text, sign = self.text, self.text[start]
        self.at = max(start + 1, fault.at + fault.width)
        if sign == "{":
            self.at = grammar.comment_end(text, start)
        elif sign in "}]":
            return
        elif comment := _UP_TO_CLOSING_BRACE.match(text, start):
            # The rest of a comment whose { is missing. Its first words may have been played as moves.
            self.at, self._is_lost = comment.end(), True
        elif sign == "#":
            self._doubts_result = True
        elif fault.code not in ("bad-mark", "bad-result"):
            self._is_lost = True
            self._is_in_prose = self._is_in_prose or fault.code in ("bad-move", "stray-bracket")
            if fault.code == "out-of-turn" and walker.line.is_empty():
                self._doubts_turn = True
            if sign == "(":
                self._lost_openings.append(start)
            elif brackets := _SQUARE_BRACKETS.match(text, start):
                self.at = brackets.end()
