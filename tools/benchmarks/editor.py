"""Times the language server from a keystroke to its diagnostics, beside `validate` on the same file.

python tools/benchmarks/editor.py [GAMES]...
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

CODE9 = [sys.executable, "-m", "code9cli"]
KEYSTROKES = 100


def send(server, method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    began = time.perf_counter()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.stdin.flush()
    return began


def receive(server):
    headers = dict(line.split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
    return json.loads(server.stdout.read(int(headers[b"Content-Length"])))


def measure(games):
    text = subprocess.check_output(
        [*CODE9, "match", "greedy", "greedy", "--games", "1000", "--seed", "1"],
        stderr=subprocess.DEVNULL,
        text=True,
    ) * (games // 1000)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "games.c9n")).write_text(text)
        runs = []
        for _ in range(5):
            began = time.perf_counter()
            subprocess.run([*CODE9, "validate", path], capture_output=True, check=True)
            runs.append(time.perf_counter() - began)
    with subprocess.Popen([*CODE9, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        send(server, "initialize", {"capabilities": {}}, id=1)
        receive(server)
        document = {"uri": "file:///games.c9n", "version": 0}
        send(server, "textDocument/didOpen", {"textDocument": document | {"languageId": "c9n", "text": text}})
        receive(server)
        dice, delays = Random(1), []
        for version in range(1, KEYSTROKES):
            at = dice.randrange(len(text))
            change = {"text": text[:at] + dice.choice("9Dx {(") + text[at:]}
            began = send(
                server,
                "textDocument/didChange",
                {"textDocument": document | {"version": version}, "contentChanges": [change]},
            )
            receive(server)
            delays.append(time.perf_counter() - began)
        for request in ("documentSymbol", "foldingRange", "semanticTokens/full"):
            send(server, f"textDocument/{request}", {"textDocument": document}, id=2)
            receive(server)
        kilobytes = int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0])
        server.kill()
    slow = quantiles(delays, n=20)[-1]
    ratio = slow / median(runs)
    print(f"{games} games: 95% in {slow * 1000:.0f} ms, {ratio:.2f} of validate's time; {kilobytes >> 10} MB")


if __name__ == "__main__":
    for each in sys.argv[1:] or ("1000", "10000"):
        measure(int(each))
