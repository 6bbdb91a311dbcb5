"""A real server in a process of its own, on the loopback address, and its visitors."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import httpx

import code9cli as c9

# `code9 serve --lan`, but listening on the loopback address alone. Arguments: folder, port and other limits.
# It runs with -B, since a test that limits the size of files would otherwise leave a cut-off .pyc file.
_LAUNCHER = """
import json, sys
from code9cli.__main__ import main
from code9cli.serve import limits, network
listen = network.listen
network.listen = lambda port, lan: listen(port, lan=False)
network.lan_addresses = lambda: [network.LOOPBACK]
vars(limits).update(json.loads(sys.argv.pop()))
main()
"""


class Server:
    """`host` is an HTTP client that came in by `link`. Keywords replace the figures of limits.py."""

    def __init__(self, folder, port=0, **limits):
        self.folder, self._stack = folder, ExitStack()
        arguments = ["serve", str(folder), "--lan", "--no-browser", "--port", str(port), json.dumps(limits)]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-B", "-c", _LAUNCHER, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.link, self.guest_link = (self.process.stdout.readline().strip() for _ in range(2))
        assert self.link, self.process.stderr.read()
        self.url = self.link.partition("/?")[0]
        self.port = httpx.URL(self.url).port
        self.host = self.client(self.link)

    def client(self, link=None):
        # Certificates take long to load, and plain HTTP needs none.
        options = {"headers": {"origin": self.url}, "trust_env": False, "timeout": 120, "verify": False}
        client = self._stack.enter_context(httpx.Client(base_url=self.url, **options))
        if link:
            assert client.get(link).status_code in (200, 303)
        return client

    def guest(self):
        """A client on another device."""
        return self.client(self.guest_link)

    def save(self, name, record):
        (self.folder / name).write_text(c9.dumps(record), "utf-8")
        return name

    def stop(self, *, kill=False):
        """Returns what the server wrote on standard error, once it and its workers have closed that."""
        self._stack.close()
        if self.process.stderr.closed:
            return ""
        self.process.kill() if kill else self.process.terminate()
        return self.process.communicate(timeout=60)[1]


class Table:
    """One game of a server's folder, as the Table screen uses it."""

    def __init__(self, server, file):
        self.server, self.file = server, file

    @classmethod
    def dealt(cls, server, *kinds):
        body = {"seats": [{"kind": kind} for kind in kinds], "fair": False}
        return cls(server, server.host.post("/api/games/deal", json=body).json()["url"].partition("=")[2])

    @property
    def url(self):
        return f"{self.server.url}/table?file={self.file}"

    @property
    def record(self):
        return c9.loads((self.server.folder / self.file).read_text("utf-8"))

    def watch(self, client):
        return events(client, f"/api/table/events?file={self.file}")

    def state(self, client):
        with self.watch(client) as states:
            return next(states)

    def act(self, client, action, **body):
        body = body if "seen" in body else body | {"seen": self.state(client)["version"]}
        return client.post(f"/api/table/{action}?file={self.file}", json=body)


@contextmanager
def events(client, url):
    """Yields an iterator over the JSON events of a stream."""
    with client.stream("GET", url) as response:
        yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def eventually(condition, seconds=60):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return value
