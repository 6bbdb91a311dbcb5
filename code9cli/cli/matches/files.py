"""Where a match's games, transcript and summary go."""

import sys
from contextlib import ExitStack, closing, suppress

from code9cli.arena.match import PlayedGame
from code9cli.cli import output
from code9cli.cli.failure import OutputClosed
from code9cli.cli.output.file import OutputFile
from code9cli.collection.scoreboard import Scoreboard
from code9cli.files.growing import GrowingFile, Notices
from code9cli.files.streams import is_stream
from code9cli.notation.text_writer import write_text
from code9cli.view.export.stats import scoreboard_json
from code9cli.view.safe_text import inert_in_logs, visible

_NOTICES = Notices(output.say_waiting, output.note, output.warn)


class MatchFiles:
    """Opens them before any game, so that a bad path is reported at once. `stack` closes them."""

    def __init__(
        self, stack: ExitStack, games: str | None, transcript: str | None, summary: str | None, resumed: bool
    ) -> None:
        def growing(path: str) -> GrowingFile | OutputFile:
            return stack.enter_context(
                closing(OutputFile(path) if is_stream(path) else GrowingFile(path, resumed, _NOTICES))
            )

        self.games = None if games is None or games == "-" else growing(games)
        self._transcript = None if transcript is None else growing(transcript)
        self._summary = None if summary is None else stack.enter_context(closing(OutputFile(summary)))
        self.reach_terminal = any(
            each.isatty() for each in (self.games or sys.stdout, self._transcript) if each
        )

    def earlier_games(self) -> GrowingFile | None:
        """The file for the games, if it holds anything already."""
        return self.games if isinstance(self.games, GrowingFile) and self.games.size else None

    def write_game(self, outcome: PlayedGame) -> None:
        if self.games:
            self.games.write(write_text(outcome.record).encode())
        else:
            output.write(write_text(outcome.record))
            output.flush()

    def write_transcript(self, outcome: PlayedGame) -> None:
        if self._transcript:
            lines = [f"game {outcome.record.tags['Round']}"]
            lines += [f"{outcome.names[bot]} {line}" for bot, line in outcome.transcript]
            with suppress(OutputClosed):  # the match goes on without this reader
                self._transcript.write(
                    inert_in_logs("".join(f"{visible(line)}\n" for line in lines)).encode()
                )

    def write_summary(self, board: Scoreboard) -> None:
        if self._summary:
            with suppress(OutputClosed):
                self._summary.write(scoreboard_json(board).encode())
            self._summary.finish()

    def finish(self, keeps_old: bool) -> None:
        """With `keeps_old`, the games that this run replaced stay beside it, as after an interruption."""
        for file in filter(None, (self.games, self._transcript)):
            if not (keeps_old and file is self.games):
                file.finish()
