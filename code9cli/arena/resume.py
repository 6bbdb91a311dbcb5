"""Reads back the games of an earlier run, and tells whether this match may resume or replace them."""

import re
from collections.abc import Iterator, Sequence
from typing import NoReturn

from code9cli.arena.entrants import settled_names
from code9cli.arena.match import (
    SEED_TAG,
    SETUP_TAG,
    Match,
    ask_name,
    bot_that_differs,
    program_checksums,
    setup_digest,
    start_of,
)
from code9cli.arena.schedule import Fixture
from code9cli.collection.scoreboard import Scoreboard, played_in
from code9cli.collection.sprt import Sprt
from code9cli.files.causes import cause_of
from code9cli.files.contents import is_prose
from code9cli.files.growing import GrowingFile
from code9cli.files.read import GZIP_CUT_OFF, Source, readings_in
from code9cli.game.deal import batch_seed
from code9cli.game.errors import Fault
from code9cli.game.wording import all_of, counted, quoted
from code9cli.notation.reader import Reader
from code9cli.notation.text_writer import write_text
from code9cli.record import limits
from code9cli.record.record import Record

_UP_TO_LAST_RESULT = re.compile(r"(?s:.*)^(?:[SHDC]-(?:wins|loses)|draw)\r?$", re.MULTILINE)
_FAIR_SUFFIX = re.compile(r"\+[0-9]+\Z")


class CannotResume(Exception):
    """Its arguments are the cause and, if there is any, the advice."""


class SavedGames:
    """The games in the `--output` file. Whatever shows it to be of another match raises CannotResume."""

    def __init__(self, file: GrowingFile, allows_edited_bots: bool) -> None:
        self._file, self._allows_edited_bots = file, allows_edited_bots
        self._tail = ""
        """What follows the last result, once the file has been read: at most a half-written game."""

    def seed(self, first: Fixture, is_fair: bool) -> str | None:
        """The seed of the match, or None if the file has no whole game."""
        record = next(self._records(), None)
        if record is None:
            return None
        seed = record.tags.get(SEED_TAG if first.start else "Seed")
        if not seed:
            self._refuse(f"its first game has no {SEED_TAG if first.start else 'Seed'} tag to give the seed")
        if first.start:
            return seed
        return (_FAIR_SUFFIX.sub("", seed) if is_fair else seed).removesuffix(
            f"/{first.deal}" * (first.deal > 1)
        )

    def read(self, match: Match, schedule: Iterator[Fixture]) -> Iterator[Record]:
        """Yields each game, checked against the schedule. At the end the file is made ready to append to."""
        replayed, size = set[int](), 0
        for number, record in enumerate(self._records(), 1):
            fixture = next(schedule, None)
            if fixture is None:
                self._refuse(f"this one ends after game {number - 1}, but the file goes on")
            # Replaying is slow for the engine, so each bot is replayed once.
            in_full = not replayed.issuperset(fixture.bots)
            if difference := _difference(match, fixture, record, in_full):
                self._refuse(f"its game {number} {difference}")
            checksums = record.tags.get(SETUP_TAG, "").split()[1:]
            if checksums not in ([], program_checksums(match)) and not self._allows_edited_bots:
                raise CannotResume(
                    f"a bot's program has changed since game {number} of {self._file.path}",
                    "start a new file or, to count both versions as one bot, add --force",
                )
            if len(record.moves) >= len(fixture.bots):
                replayed.update(fixture.bots)
            size += len(self._file.packed(write_text(record).encode()))
            yield record
        if self._tail:
            self._check_tail(next(schedule, None))
        if self._tail or size != self._file.size:
            was_cut = bool(self._tail)
            self._file.rewrite(write_text(record).encode() for record in self._records())
            if was_cut:
                self._file.notices.note(
                    f"the last game in {self._file.path} was half written, so it is played again"
                )

    def _check_tail(self, fixture: Fixture | None) -> None:
        """Only the start of the very next game may be thrown away."""
        start, tail = f'[C9N "1"]\n[Round "{fixture and fixture.label}"]\n', self._tail.replace("\r", "")
        is_next = fixture and tail[: len(start)] == start[: len(tail)]
        if not is_next or re.search(r"^(\*|\[C9N)", tail[1:], re.MULTILINE):
            self._refuse("it ends with something other than this match's next game")

    def _records(self) -> Iterator[Record]:
        for reading in Reader(self._text_of_whole_games(), self._file.path):
            if reading.record is None:
                found = reading.findings[-1].diagnostic
                raise CannotResume(
                    f"cannot resume: {found.file}:{found.line}:{found.column}: {found.message}"
                )
            yield reading.record

    def _text_of_whole_games(self) -> Iterator[str]:
        """The reader would take a game cut between two moves for an unfinished one, so it gets none."""
        text = ""
        try:
            with open(self._file.path, "rb") as stream:
                for chunk in Source(stream, self._file.path).text():
                    text += chunk
                    whole = _UP_TO_LAST_RESULT.match(text)
                    end = whole.end() if whole else len(text) if len(text) > limits.MAX_BYTES else 0
                    yield text[:end]
                    text = text[end:]
        except OSError as error:
            raise CannotResume(f"cannot read {self._file.path}: {cause_of(error)}") from None
        except Fault as fault:
            if fault.phrases[0] is not GZIP_CUT_OFF:
                raise CannotResume(f"cannot resume: {self._file.path}: {fault.message}", fault.help) from None
        # After a power cut, a file may end in zero bytes.
        self._tail = text.rstrip("\0").lstrip()

    def _refuse(self, cause: str) -> NoReturn:
        raise CannotResume(
            f"{self._file.path} is from another match: {cause}",
            "--resume needs the bots and options of the run that wrote the file",
        )


def with_names(match: Match) -> Match:
    """Asks the programs for their names, so that the saved games can be checked before any is played."""
    heard = [entrant.given_name or ask_name(match, bot) for bot, entrant in enumerate(match.entrants)]
    return match._replace(names=settled_names(match.entrants, heard))


def why_not_an_earlier_run(path: str, names: Sequence[str], games: int, sprt: Sprt | None) -> str:
    """Empty if the file is a run of these bots that nobody has added to, and no longer than this one."""
    board = Scoreboard(sprt and Sprt(sprt.elo0, sprt.elo1))
    readings = readings_in(path)
    for reading in readings:
        record = reading.record
        if record is None or not (game := played_in(record)) or not game.round or is_prose(reading):
            # A run that was killed may end in half a game.
            is_cut = record is None or record.result == "*"
            is_next = reading.piece.text.startswith('[C9N "1"]\n[Round "') and not is_prose(reading)
            if board.games and is_cut and is_next and next(readings, None) is None:
                break
            return f"its record {reading.number} is not a finished game of a match"
        if strangers := [name for name in game.names if name not in names]:
            return f"its game {reading.number} was played by {quoted(strangers[0])}, who is not in this match"
        if _has_added_notes(record):
            return f"its game {reading.number} has notes or a review"
        if board.games == games:
            return f"it holds more than the {counted(games, 'game')} of this run"
        if board.sprt and board.sprt.is_better is not None:
            return f"it goes on after the {counted(board.games, 'game')} that would settle this test"
        board.add(game)
    return ""


def _has_added_notes(record: Record) -> bool:
    """A match itself writes only times, the bots' info lines, and the cause of a forfeit."""
    forfeit_at = len(record.moves) if record.tags.get("Termination") == "forfeit" else None
    return any(
        note.mark
        or note.variations
        or note.values.keys() - {"emt", "info"}
        or (note.comment and ply != forfeit_at)
        for ply, note in record.notes.items()
    )


def _difference(match: Match, fixture: Fixture, record: Record, in_full: bool) -> str:
    """How the record differs from the game that the match has at this place, or nothing."""
    label, seed = record.tags.get("Round", ""), record.tags.get("Seed", "")
    if label != fixture.label:
        return f"has the Round {quoted(label)}, not {quoted(fixture.label)}"
    names = [match.names[bot] for bot in fixture.bots]
    found = [record.players.get(s, "?") for s in record.order]
    if found != names:
        return f"is between {all_of(found)}, not {all_of(names)}"
    if record.result == "*":
        return "is unfinished"
    if (tagged := record.tags.get(SEED_TAG, match.seed)) != match.seed:
        return f"has the seed {quoted(tagged)}, not {quoted(match.seed)}"
    if record.tags.get(SETUP_TAG, "").split()[:1] not in ([], [setup_digest(match)]):
        return "was played with another command for a bot, or another --time or --grace"
    # Finding a fair deal takes a search, so mostly it is only the seed's stem that is checked.
    if match.is_fair and not in_full:
        is_dealt_alike = batch_seed(match.seed, fixture.deal) in (seed, _FAIR_SUFFIX.sub("", seed))
    else:
        is_dealt_alike = record.start == start_of(match, fixture).start
    if not is_dealt_alike:
        cause = "; --fair also picks other deals in another version of code9" if match.is_fair else ""
        return f"has another deal: check --seed, --fair and --deals{cause}"
    if in_full and (bot := bot_that_differs(match, fixture, record)) is not None:
        return f"has moves that {match.names[bot]} would not play now"
    return ""
