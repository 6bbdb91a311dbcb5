"""The secret tokens in a server's links. They last while they are used, and expire after a pause.

They are kept beside the learners' progress, in a file that only its owner can read, and never with the games.
The file's time is that of their last use, so a restart changes nothing.
"""

import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from code9cli.learn.progress import default_path

_PAUSE_SECONDS = 12 * 3600
_SECONDS_BETWEEN_WRITES = 60


class Links:
    def __init__(self, folder: Path, *, with_guests: bool, renew: bool = False) -> None:
        self._file = default_path().with_name(f"links-{sha256(os.fsencode(folder)).hexdigest()[:16]}.json")
        self._with_guests = with_guests
        self.host, self._guest = secrets.token_urlsafe(24), secrets.token_urlsafe(12)
        self.once = secrets.token_urlsafe(24)
        """Lets the host in one time. It is for the browser's command line, which other users can read."""
        self.expired_hosts: list[str] = []
        """The host's earlier tokens in this run, by which the browser on this computer is still known."""
        self.on_expiry: Callable[[], None] = lambda: None
        self._used_at: float = time.time()
        if not renew:
            self._load()
        self._save()

    @property
    def guest(self) -> str:
        """Empty without --lan."""
        return self._guest if self._with_guests else ""

    def renew_guests(self) -> None:
        self._guest = secrets.token_urlsafe(12)
        self._save()

    def expire_after_a_pause(self) -> None:
        if time.time() - self._used_at >= _PAUSE_SECONDS:
            self.expired_hosts.append(self.host)
            self.host, self.once = secrets.token_urlsafe(24), ""
            self.renew_guests()
            self.on_expiry()

    def note_use(self) -> None:
        if abs(time.time() - self._used_at) >= _SECONDS_BETWEEN_WRITES:
            self._used_at = time.time()
            with suppress(OSError):
                os.utime(self._file, (self._used_at, self._used_at))

    def _load(self) -> None:
        with suppress(OSError, ValueError, TypeError):
            host, guest = json.loads(self._file.read_bytes())
            is_sound = all(isinstance(token, str) and len(token) >= 16 for token in (host, guest))
            if is_sound and 0 <= time.time() - self._file.stat().st_mtime + 5 < _PAUSE_SECONDS:
                self.host, self._guest = host, guest

    def _save(self) -> None:
        """If it can't, the links last only for this run."""
        self._used_at = time.time()
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.unlink(missing_ok=True)
            with open(self._file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump([self.host, self._guest], file)
            os.utime(self._file, (self._used_at, self._used_at))
