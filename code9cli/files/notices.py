"""How a file that is being written tells the user of something that is no error."""

from collections.abc import Callable
from typing import NamedTuple


class Notices(NamedTuple):
    waiting: Callable[[str], None]
    """Takes the path of a file that another command has locked."""
    note: Callable[[str], None]
    warn: Callable[[str], None]
