"""Times the language server from a keystroke to its diagnostics, beside `validate` on the same file.

The games are typed in once as a .c9n file, and once as Markdown with a fence for each, half of them in lists.

python tools/benchmarks/editor.py [GAMES]...
"""

import json
import subprocess
import sys
import tempfile
import textwrap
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


def as_markdown(games):
    fences = (f"```c9n\n{game.rstrip()}\n```\n" for game in games)
    return "".join(
        f"## Game {number}\n\n- A close one.\n\n{textwrap.indent(fence, '  ' * (number % 2))}\n"
        for number, fence in enumerate(fences)
    )


def validate_seconds(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "games.c9n")).write_text(text)
        runs = []
        for _ in range(3):
            began = time.perf_counter()
            subprocess.run([*CODE9, "validate", path], capture_output=True, check=True)
            runs.append(time.perf_counter() - began)
    return median(runs)


class Editor:
    def __init__(self, language, text):
        self.text, self.delays, self.dice = text, [], Random(1)
        self.server = subprocess.Popen([*CODE9, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        send(self.server, "initialize", {"capabilities": {}}, id=1)
        receive(self.server)
        self.document = {"uri": "file:///games", "version": 0}
        opened = self.document | {"languageId": language, "text": text}
        send(self.server, "textDocument/didOpen", {"textDocument": opened})
        receive(self.server)

    def type(self, version):
        at = self.dice.randrange(len(self.text))
        change = {"text": self.text[:at] + self.dice.choice("9Dx {(") + self.text[at:]}
        params = {"textDocument": self.document | {"version": version}, "contentChanges": [change]}
        began = send(self.server, "textDocument/didChange", params)
        receive(self.server)
        self.delays.append(time.perf_counter() - began)

    def close(self):
        """Returns the server's peak memory in megabytes."""
        for request in ("documentSymbol", "foldingRange", "semanticTokens/full"):
            send(self.server, f"textDocument/{request}", {"textDocument": self.document}, id=2)
            receive(self.server)
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        self.server.kill()
        self.server.communicate()
        return int(status.partition("VmHWM:")[2].split()[0]) >> 10


def measure(count):
    call = [*CODE9, "match", "greedy", "greedy", "--games", "1000", "--seed", "1"]
    played = subprocess.check_output(call, stderr=subprocess.DEVNULL, text=True).split('[C9N "1"]\n')[1:]
    # Each game differs, or the server would read its copies only once.
    games = [f'[C9N "1"]\n[Board "{number}"]\n{played[number % 1000]}' for number in range(count)]
    seconds = validate_seconds("".join(games))
    editors = {"c9n": Editor("c9n", "".join(games)), "markdown": Editor("markdown", as_markdown(games))}
    for version in range(1, KEYSTROKES):
        for editor in editors.values():
            editor.type(version)
    for language, editor in editors.items():
        usual, slow = median(editor.delays), quantiles(editor.delays, n=20)[-1]
        print(
            f"{count} games in {language}: median {usual * 1000:.0f} ms,",
            f"{usual / median(editors['c9n'].delays):.2f} of that in c9n; 95% in {slow * 1000:.0f} ms,",
            f"{slow / seconds:.2f} of validate's time; {editor.close()} MB",
        )


if __name__ == "__main__":
    for each in sys.argv[1:] or ("1000", "10000"):
        measure(int(each))
