import sys
from collections.abc import Iterator

from code9cli.build import IS_COMPILED
from code9cli.cli import output

EXAMPLES = ('code9 match "code9 bot" greedy --time 50 --games 10 -o games.c9n',)
_LONGEST_LINE = 1 << 16
_PLAIN_RESERVE = 0.1  # seconds that can pass, in plain Python, between the engine's looks at its clock


def command() -> None:
    """Run the engine as a bot, speaking the protocol on standard input and output."""
    from code9cli.arena.protocol import EngineBot

    if sys.stdin is None:
        return
    if sys.stdin.isatty():
        output.say("This speaks to programs: c9i 1, go POSITION MS, quit. For a game, run `code9 play`.\n")
    bot = EngineBot() if IS_COMPILED else EngineBot(_PLAIN_RESERVE)
    for line in _lines():
        if line.split() == ["quit"]:
            break
        if answer := bot.answer(line):
            output.write(f"{answer}\n")
            output.flush()


def _lines() -> Iterator[str]:
    """A line far too long to mean anything is skipped, without being held."""
    is_start = True
    while data := sys.stdin.buffer.readline(_LONGEST_LINE):
        is_end = data.endswith(b"\n") or len(data) < _LONGEST_LINE
        if is_start and is_end:
            yield data.decode("utf-8-sig", "replace")
        is_start = is_end
