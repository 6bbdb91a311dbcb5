"""The server's limits, and the exception that refuses a request. docs/browser.md states the same figures."""

import time

from code9cli.language import _
from code9cli.play.table_actions import NotAllowed, NotNow

MAX_REQUEST_BYTES = 1 << 20
REQUESTS_PER_SECOND = 50
REQUEST_BURST = 300
MAX_CONNECTIONS = 500
MAX_EVENT_STREAMS = 200
MAX_EVENT_STREAMS_PER_CLIENT = 20
MAX_GUEST_GAMES = 500
MAX_GUEST_GAMES_PER_CLIENT = 100
MAX_LEARNERS = 200
MAX_WAITING_JOBS = 40
SILENT_SECONDS = 10
"""A connection with no request under way is closed after between one and two of these."""


class Refusal(Exception):
    """Ends a request with an HTTP status and a translated message. `details` go into the JSON reply."""

    def __init__(self, status: int, message: str, details: dict[str, object] | None = None) -> None:
        super().__init__(status, message, details)
        self.status, self.message, self.details = status, message, details or {}

    @staticmethod
    def of(error: "Refusal | NotAllowed") -> "Refusal":
        """A new one, with details of its own."""
        if isinstance(error, Refusal):
            return Refusal(error.status, error.message, dict(error.details))
        return Refusal(409 if isinstance(error, NotNow) else 403, str(error))


def no_such_page() -> Refusal:
    return Refusal(404, _("There is no such page."))


def moved_on() -> Refusal:
    return Refusal(409, _("The game has moved on. This is how it stands now."))


def request_too_large() -> Refusal:
    return Refusal(413, _("That is too large: the limit is {size} MB.", size=MAX_REQUEST_BYTES >> 20))


class RateLimiter:
    """A token bucket for each client."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, client: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.get(client, (REQUEST_BURST, now))
        tokens = min(REQUEST_BURST, tokens + (now - then) * REQUESTS_PER_SECOND)
        self._buckets[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        return tokens >= 1
