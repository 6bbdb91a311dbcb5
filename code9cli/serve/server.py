"""Runs the application under uvicorn, until Ctrl-C, SIGTERM or SIGHUP."""

import asyncio
import signal
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from code9cli.serve import limits
from code9cli.serve.app import create_app
from code9cli.serve.site import Site


class _Protocol(H11Protocol):
    """uvicorn's own never closes a connection that sends no whole request, and so could run out of them."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(limits.SILENT_SECONDS, self._close_if_silent, None)

    def _close_if_silent(self, earlier_request: object) -> None:
        is_idle = self.cycle is None or self.cycle.response_complete
        if is_idle and self.cycle is earlier_request:
            self.transport.close()
        elif not self.transport.is_closing():
            self.loop.call_later(limits.SILENT_SECONDS, self._close_if_silent, self.cycle)


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        config = uvicorn.Config(
            create_app(site),
            http=_Protocol,
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,  # or else a local client could name any address as its own
            server_header=False,
            limit_concurrency=limits.MAX_CONNECTIONS,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for open responses, so event streams and searches are ended first."""
        self._site.is_closing = True
        self._site.close()
        await super().shutdown(sockets)
        self._site.close()


def run(site: Site, listener: socket.socket) -> None:
    # asyncio sets this only on sockets that it can tell are TCP. Without it, a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = _Server(site)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
    # On Windows, the default loop closes the listener when a client drops its connection too soon.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))
