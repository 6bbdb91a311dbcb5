"""Stands in for `python -m ziglang` under Wine, where zig.exe can't make its cache.

It gives the same arguments to the Linux Zig that LINUX_ZIG names. Wine can start a Linux program, but can't
wait for it, so the exit code comes back in a file.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def for_linux(text):
    """Wine keeps a link to each of its drives."""
    drives = os.environ["WINEPREFIX"] + "/dosdevices/"
    path = str(text).replace("\\", "/")
    return re.sub(r"^(-I|)([A-Za-z]:)", lambda found: found[1] + drives + found[2].lower(), path)


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    script, log, status = (Path(folder, name) for name in ("script", "log", "status"))
    settings = [f"{name}={for_linux(value)}" for name, value in os.environ.items() if name.startswith("ZIG_")]
    command = ["env", "-C", for_linux(Path.cwd()), *settings, os.environ["LINUX_ZIG"]]
    command += map(for_linux, sys.argv[1:])
    lines = [
        f"cd {shlex.quote(for_linux(folder))}",
        f"{shlex.join(command)} > log 2>&1",
        "echo $? > new",
        "mv new status",
    ]
    script.write_text("\n".join(lines), newline="\n")
    subprocess.run(["start.exe", "/unix", "/bin/sh", for_linux(script)])
    while not status.exists():
        time.sleep(0.05)
    sys.stderr.write(log.read_text())
    sys.exit(int(status.read_text()))
