"""The kernel has code for several kinds of processor. GCC compiles it for each, and QEMU runs it."""

import subprocess
from array import array
from pathlib import Path

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from code9cli.engine import network
from code9cli.engine.features import Features
from code9cli.engine.move_features import MoveFeatures
from code9cli.game.moves import PASS
from code9cli.game.position import board_at
from support import played
from support.programs import find_or_skip


def requests(players):
    for position in list(played(players, players, 40).positions())[:-1]:
        board = board_at(position)
        features = Features(board)
        features.describe(board)
        if moves := [move for move in board.legal_moves() if move != PASS]:
            move_features = MoveFeatures(features)
            move_features.describe(board, vec[i64](moves), len(moves))
            yield memoryview(features.inputs), players, memoryview(move_features.terms), move_features.count


@pytest.mark.parametrize(
    ("kind", "processor", "flags", "instructions"),
    [
        ("x86_64", "qemu64", [], "baseline"),
        ("x86_64", "SandyBridge", [], "baseline"),  # It has AVX, but not AVX2.
        ("x86_64", "Haswell", [], "AVX2"),
        ("x86_64", "Haswell", ["-DUNKNOWN_PROCESSOR"], "baseline"),
        ("aarch64", "cortex-a53", [], "baseline"),
    ],
)
def test_the_kernel_gives_the_same_integers_on(kind, processor, flags, instructions, tmp_path):
    compiler, emulator = find_or_skip(f"{kind}-linux-gnu-gcc"), find_or_skip(f"qemu-{kind}")
    source, program = Path(__file__).with_name("kernel_driver.c"), tmp_path / "driver"
    subprocess.run([compiler, "-O2", "-static", *flags, source, "-o", program], check=True)

    weights = network.weights_file(4).read_bytes()
    tables = network.tables_of(weights)
    given, expected = weights[: -2 * len(tables["sharpness"])], b""
    for inputs, players, terms, count in requests(4):
        given += bytes(array("H", [players, count])) + inputs + terms
        expected += network.forward_in_numpy(tables, inputs, players, terms, count)
    run = subprocess.run([emulator, "-cpu", processor, program], input=given, capture_output=True)
    assert run.stderr.decode().endswith(instructions)
    assert run.stdout == expected
