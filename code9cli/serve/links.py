"""The secret tokens in a server's links. They outlast a restart that evening, so that phones stay in.

They are kept beside the learners' progress, in a file that only its owner can read, and never with the games.
"""

import json
import os
import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from code9cli.learn.progress import default_path

_EVENING_SECONDS = 12 * 3600


class Links:
    def __init__(self, folder: Path, *, with_guests: bool, renew: bool = False) -> None:
        self._file = default_path().with_name(f"links-{sha256(os.fsencode(folder)).hexdigest()[:16]}.json")
        self._with_guests = with_guests
        self.host, self._guest = secrets.token_urlsafe(24), secrets.token_urlsafe(12)
        self.once = secrets.token_urlsafe(24)
        """Lets the host in one time. It is for the browser's command line, which other users can read."""
        if renew or not self._load():
            self._save()

    @property
    def guest(self) -> str:
        """Empty without --lan."""
        return self._guest if self._with_guests else ""

    def renew_guests(self) -> None:
        self._guest = secrets.token_urlsafe(12)
        self._save()

    def _load(self) -> bool:
        with suppress(OSError, ValueError, TypeError):
            host, guest = json.loads(self._file.read_bytes())
            is_sound = all(isinstance(token, str) and len(token) >= 16 for token in (host, guest))
            if is_sound and 0 <= time.time() - self._file.stat().st_mtime + 5 < _EVENING_SECONDS:
                self.host, self._guest = host, guest
                return True
        return False

    def _save(self) -> None:
        """If it can't, the links last only for this run."""
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.unlink(missing_ok=True)
            with open(self._file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump([self.host, self._guest], file)
