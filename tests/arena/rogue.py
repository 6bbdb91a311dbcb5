"""A bot that misbehaves once: rogue.py HOW. It works in the current folder, and notes its processes there."""

import os
import subprocess
import sys
import time
from pathlib import Path

HOW = sys.argv[1]


def note(process):
    Path(f"{process}.pid").touch()


def is_first_time():
    try:
        Path("done").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def leave_children():
    for is_daemon in (False, sys.platform == "linux"):
        sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
        note(subprocess.Popen(sleeper, start_new_session=is_daemon).pid)


def misbehave(first_move):
    if HOW == "crash":
        leave_children()
        sys.exit("out of \x1b[31mideas")
    elif HOW == "segfault":
        os.kill(os.getpid(), 11)
    elif HOW == "close":
        os.close(1)
    elif HOW == "late":
        time.sleep(0.9)
        print("move", first_move, flush=True)
    elif HOW == "illegal":
        os.write(1, b'move 9D}x{\x1b[2J\xff[C9N "1"]\n')
    elif HOW == "empty":
        print("move", flush=True)
    elif HOW == "chatter":
        while True:
            print("info thinking", flush=True)
            time.sleep(0.002)
    elif HOW.startswith("flood"):
        while True:
            os.write(2 if HOW == "flood-errors" else 1, (b"x" if HOW == "flood-line" else b"x\n") * 4096)
    leave_children()
    time.sleep(120)


note(os.getpid())
if HOW == "children":
    leave_children()
moves = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "c9i":
        if HOW == "mute" and is_first_time():
            time.sleep(120)
        print("ready rogue", flush=True)
    elif word == "go":
        moves += 1
        if HOW == "stall" and moves == 150:
            Path("stalled").touch()
            misbehave(rest[2])
        elif HOW not in ("children", "mute", "stall") and moves == 3 and is_first_time():
            misbehave(rest[2])
        print("move", rest[-1], flush=True)
if HOW == "children":
    time.sleep(120)
