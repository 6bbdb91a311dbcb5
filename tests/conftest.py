import io
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

# Before the package loads, so that the plain build's reviews don't take minutes each.
os.environ["CODE9_TEST_QUICKLY"] = "1"

from code9cli.build import BUILD
from code9cli.cli.main import run
from support.profiles import LONG, SEEDED
from support.programs import find_or_skip

settings.register_profile("seeded", SEEDED)
settings.register_profile("long", LONG)
settings.load_profile("seeded")


def pytest_configure():
    os.environ["CODE9_LANG"] = "en"
    # Started in the background or under nohup, we would hand a deafness to these on to every child.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    expected = os.environ.get("CODE9_EXPECTED_BUILD", BUILD)
    if expected != BUILD:
        raise pytest.UsageError(f"expected to test the {expected} build, but found the {BUILD} one")


def pytest_report_header():
    return f"code9 build: {BUILD}"


@pytest.fixture(autouse=True)
def _private_data_folder(monkeypatch, tmp_path_factory):
    """No test may touch the training progress of whoever runs it."""
    monkeypatch.setenv("CODE9_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="module")
def browser():
    path = find_or_skip("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


class Call(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def code9(monkeypatch, tmp_path):
    """Calls the command in this process, in an empty folder: `code9("fmt", "-", stdin=text)`."""
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")

    def call(*arguments, stdin=b""):
        streams = {
            "stdin": io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin),
            "stdout": io.BytesIO(),
            "stderr": io.BytesIO(),
        }
        with monkeypatch.context() as patch:
            for name, stream in streams.items():
                patch.setattr(
                    sys, name, io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n", write_through=True)
                )
            status = run([str(argument) for argument in arguments])
            return Call(
                status,
                streams["stdout"].getvalue().decode(errors="surrogateescape"),
                streams["stderr"].getvalue().decode(),
            )

    return call


class TextSnapshot(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture
def snapshot(snapshot):
    """One readable text file a snapshot."""
    return snapshot.use_extension(TextSnapshot)
