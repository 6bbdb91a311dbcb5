"""Translates messages for players, with gettext. Output that programs read is never translated.

The catalogues are in locale/. `python tools/catalogues.py` brings them up to date with the source.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from code9cli.game.wording import Phrase

if TYPE_CHECKING:
    from gettext import NullTranslations

FOLDER = os.path.join(os.path.dirname(__file__), "locale")
DOMAIN = "code9"
_SETTINGS = ("CODE9_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_override: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    """The code of the language in use: the first that is asked for and has a catalogue, or "en"."""
    asked = _override.get() or next((os.environ[name] for name in _SETTINGS if os.environ.get(name)), "")
    return _first_available(asked)


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Overrides the environment's language in this thread or asyncio task, as for one HTTP request."""
    token = _override.set(code)
    try:
        yield
    finally:
        _override.reset(token)


@lru_cache(maxsize=32)
def _first_available(asked: str) -> str:
    """`asked` is a list of locales in the form of the LANGUAGE variable, such as "jv:id_ID.UTF-8"."""
    if not asked and sys.platform == "win32":
        import ctypes
        import locale

        asked = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    for choice in asked.lower().split(":"):
        code = choice.replace("-", "_").replace(".", "_").partition("_")[0]
        if code == "en" or (code.isalpha() and os.path.isdir(os.path.join(FOLDER, code))):
            return code
    return "en"


@cache
def _catalogue(code: str) -> "NullTranslations":
    import gettext

    return gettext.translation(DOMAIN, FOLDER, [code], fallback=True)


def translate(template: str) -> str:
    return template if language() == "en" else _catalogue(language()).gettext(template)


def worded(phrase: object) -> str:
    """Translates a Phrase. Anything else is only made a string."""
    return phrase.worded(translate) if isinstance(phrase, Phrase) else str(phrase)


def in_every_language(phrase: Phrase) -> list[str]:
    """The English text, and then its translation in each catalogue."""
    catalogues = map(_catalogue, sorted(os.listdir(FOLDER)))
    return [str(phrase), *(phrase.worded(catalogue.gettext) for catalogue in catalogues)]


def _(template: str, /, **values: object) -> str:
    return Phrase(template, **values).worded(translate)


def ngettext(one: str, many: str, number: int, /, **values: object) -> str:
    """The templates may use `{number}`."""
    if language() == "en":
        template = one if number == 1 else many
    else:
        template = _catalogue(language()).ngettext(one, many, number)
    return template.format(number=number, **{name: worded(value) for name, value in values.items()})


def thousands(number: int) -> str:
    """A whole number with the language's separator of thousands."""
    return f"{number:,}".replace(",", _("{thousands},{rest}", thousands="", rest=""))
