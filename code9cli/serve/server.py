"""Runs the application under uvicorn, until Ctrl-C or SIGTERM."""

import asyncio
import socket

import uvicorn

from code9cli.serve import limits
from code9cli.serve.app import create_app
from code9cli.serve.site import Site


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        config = uvicorn.Config(
            create_app(site),
            http="h11",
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
        await self._site.close()
        await super().shutdown(sockets)
        await self._site.close()


def run(site: Site, listener: socket.socket) -> None:
    # asyncio sets this only on sockets that it can tell are TCP. Without it, a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asyncio.run(_Server(site).serve([listener]))
