"""The stated limits of a record. They are far above real use, and bound the time and memory of reading."""

from typing import Final

from code9cli.game.errors import Fault

MOST_PLIES: Final = 100_000
DEEPEST_VARIATION: Final = 100
MOST_BYTES: Final = 16 * 1024 * 1024


def too_many_plies() -> Fault:
    return Fault(
        "too-many-plies", f"the record passes the limit of {MOST_PLIES:,} plies, variations included"
    )


def too_deep() -> Fault:
    return Fault("too-deep", f"variations are nested past the limit of {DEEPEST_VARIATION} deep")


def too_large() -> Fault:
    return Fault("too-large", f"the record passes the size limit of {MOST_BYTES >> 20} MiB")
