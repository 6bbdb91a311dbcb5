"""A game that browsers have open: saves their actions, follows the file, and moves for the computer."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from hashlib import sha256

from code9cli.files.causes import cause_of
from code9cli.game.errors import Code9Error
from code9cli.language import worded
from code9cli.play.devices import suits_of
from code9cli.play.game import CHANGED_ELSEWHERE, automatic_move, needs_automatic_move, with_move
from code9cli.play.saved_game import DamagedGame, SavedGame, same_play
from code9cli.play.table_rules import TableState, after_change
from code9cli.record.edit.taps import waiting_in
from code9cli.record.record import Edit, Record
from code9cli.record.tags import CONTINUED_TAG
from code9cli.serve.folder import Folder, GameId, bad_record, not_saved, refuse_to_wait
from code9cli.serve.limits import Refusal
from code9cli.serve.workers import WorkerPool
from code9cli.view.error_text import explain

_POLL_SECONDS = 0.5
_SECONDS_TO_REMEMBER = 4 * 3600
_REQUESTS_KEPT = 20
_SECONDS_BEFORE_REPLY = 0.45  # so that one card has come to rest before the next slides


def version_of(record: Record) -> str:
    """Changes with the deal, the taps and the result. A browser sends back the one that it shows."""
    play = record.start, record.moves, record.result, waiting_in(record)
    return sha256(" ".join(map(str, play)).encode()).hexdigest()[:16]


class GameTable:
    """Hold `lock` from `refresh` to `change`, so that an action applies to the game it was checked on."""

    def __init__(self, id: GameId, record: Record, folder: Folder, searches: WorkerPool) -> None:
        self.id, self.folder, self.searches = id, folder, searches
        self.state = TableState(record)
        self.lock = asyncio.Lock()
        self.earlier_games: dict[GameId, Record] = {}
        """Those of the same evening."""
        self.problem: Refusal | None = None
        """Why the file can't be read, or the computer can't move."""
        self.present: Counter[str] = Counter()
        """How many pages each device has open at this table."""
        self.done_requests: deque[str] = deque(maxlen=_REQUESTS_KEPT)
        """The ids of the latest actions, so that one whose reply was lost can safely be sent again."""
        self._forgetting: asyncio.TimerHandle | None = None
        self._saved = SavedGame(str(folder.path_of(id.file)), record, id.game, on_wait=refuse_to_wait)
        self._changed = asyncio.Event()
        self._watchers = 0
        self._has_player = False
        self._task: asyncio.Task[None] | None = None

    @property
    def record(self) -> Record:
        return self.state.record

    def notify(self) -> None:
        """Wakes all who wait for a change."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def watch(self, device: str | None) -> AsyncGenerator[bool, None]:
        """Yields True at once and after each change, and False for each second with none.

        `device` is None for a page that is not the table's, and so shows no question.
        """
        self._watchers += 1
        devices = Counter([device] if device else [])
        self.present += devices
        try:
            self.start(is_player=bool(device and suits_of(self.record, device)))
            has_changed, changed = True, self._changed
            while True:
                yield has_changed
                if has_changed := await _is_set_within(changed, 1):
                    changed = self._changed
        finally:
            self._watchers -= 1
            self.present -= devices

    def start(self, *, is_player: bool) -> None:
        """The computer moves only once a player has come, so that watching never changes a file."""
        self._has_player |= is_player
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def refresh(self) -> None:
        """Takes in what another program has written. Raises Refusal if the game is gone or has an error."""
        self.folder.path_of(self.id.file)
        try:
            if self.problem:
                await asyncio.to_thread(self.folder.read, self.id)
            if self._saved.may_have_changed():
                await asyncio.to_thread(self._saved.refresh)
        except DamagedGame as damage:
            self.problem = bad_record(damage.reading)
            self.notify()
            raise self.problem from None
        if self._saved.record != self.record:
            if self._saved.record.players != self.record.players:
                await self.read_earlier_games()
            self.state = after_change(self.state, self._saved.record)
            self.notify()

    async def read_earlier_games(self) -> None:
        self.earlier_games = await asyncio.to_thread(self.folder.games_before, self.record)

    async def edit(self, edit: Edit) -> None:
        await self.change(lambda state: after_change(state, edit(state.record)))

    async def change(self, change: Callable[[TableState], TableState], request: str = "") -> None:
        """Saves a change, and tells the watchers. Raises Refusal, or what `change` does."""
        old, new = self.state, await asyncio.to_thread(change, self.state)

        def in_the_file(record: Record) -> Record:
            nonlocal new
            if not same_play(record, old.record):
                raise Refusal(409, worded(CHANGED_ELSEWHERE))
            if record != old.record:
                # Another program has just added a note or a tag.
                new = change(old._replace(record=record))
            return new.record

        try:
            if new.record != old.record:
                await asyncio.to_thread(self._saved.change, in_the_file)
        except DamagedGame as damage:
            raise bad_record(damage.reading) from None
        except Code9Error as error:
            if error.code != "cannot-save":
                raise
            cause = error.__context__
            raise not_saved(cause_of(cause) if isinstance(cause, OSError) else explain(error)[0]) from None
        self.state = new
        self.done_requests.extend(filter(None, [request]))
        self.notify()
        # The timer also keeps the table in memory while every phone sleeps.
        if self._forgetting:
            self._forgetting.cancel()
        self._forgetting = asyncio.get_running_loop().call_later(_SECONDS_TO_REMEMBER, self._forget)

    def _forget(self) -> None:
        self.state = self.state._replace(before_corrections=())
        self.notify()

    def _is_the_computers_turn(self) -> bool:
        """Its move would end an open question, or replace a waiting tap."""
        is_held = self.state.question or waiting_in(self.record).taps or CONTINUED_TAG in self.record.tags
        return not is_held and needs_automatic_move(self.record)

    async def _run(self) -> None:
        """Goes on while anyone watches or a question is open, and then until it is a person's turn."""
        while True:
            changed, problem, has_moved = self._changed, None, False
            try:
                async with self.lock:
                    await self.refresh()
                if has_moved := self._has_player and self._is_the_computers_turn():
                    await self._move_automatically()
            except Refusal as refusal:
                problem, has_moved = refusal, False
            if str(problem) != str(self.problem):
                self.problem = problem
                self.notify()
            if not has_moved:
                if not (self._watchers or self.state.question):
                    return
                await _is_set_within(changed, _POLL_SECONDS * (4 if problem else 1))

    async def _move_automatically(self) -> None:
        record = self.record
        move, _pause = await asyncio.gather(
            self.searches.run(automatic_move, record), asyncio.sleep(_SECONDS_BEFORE_REPLY)
        )
        async with self.lock:
            await self.refresh()
            if version_of(self.record) == version_of(record) and self._is_the_computers_turn():
                await self.edit(lambda record: with_move(record, move))


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
