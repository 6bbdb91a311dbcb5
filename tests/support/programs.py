"""Programs that some tests need, and that a user's machine may lack."""

import os
import shutil

import pytest


def find_or_skip(*names):
    """The first of them on the path. In CI a missing one fails, or the tests would pass unrun."""
    for name in names:
        if path := shutil.which(name):
            return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{names[0]} is not on the path")
