"""Who gets in. Every request passes through `AccessMiddleware`, which follows Jupyter's server.

A link's token becomes a cookie. Checking Host stops DNS rebinding, and checking Origin stops another site, or
another port of this machine, from posting with that cookie.
"""

import secrets
from hashlib import sha256
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from code9cli.language import _, language, using_language
from code9cli.play.devices import HOST
from code9cli.serve import limits
from code9cli.serve.limits import RateLimiter, Refusal
from code9cli.serve.links import Links
from code9cli.serve.network import LOOPBACK

_DEVICE_COOKIE, _LANGUAGE_COOKIE = "code9-device", "code9-language"
_YEAR_IN_SECONDS = 365 * 24 * 3600
_SECURITY_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Visitor(NamedTuple):
    id: str
    """HOST, or a hash of a guest's device cookie. It may be shown, since the cookie can't be had from it."""
    client: str
    """What limits are counted by: HOST, or a guest's IP address, which is harder to change than a cookie."""

    @property
    def is_host(self) -> bool:
        return self.id == HOST


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


class AccessMiddleware:
    """Refuses a request or passes it on, with its visitor known and its language set."""

    def __init__(self, app: ASGIApp, links: Links) -> None:
        self._app, self._links, self._rate = app, links, RateLimiter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cookies = Response()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
                for cookie in cookies.headers.getlist("set-cookie"):
                    headers.append("set-cookie", cookie)
            await send(message)

        request = Request(scope)
        with using_language(_language_for(request)):
            try:
                app = self._admit(request, cookies) or self._app
            except Refusal as refusal:
                app = _bare_refusal(request, refusal)
            await app(scope, receive, send_with_headers)

    def _admit(self, request: Request, cookies: Response) -> Response | None:
        """Returns the redirect that takes the host's token out of the address bar, if there is one.

        A guest's stays there, since a QR scanner's own browser may hand the address on to another.
        """
        links, (address, port) = self._links, request.scope["server"]
        # A browser sends a cookie to every port of a host, and two servers may run at once.
        cookie, in_link = f"code9-token-{port}", request.query_params.get("token", "")
        links.expire_after_a_pause()
        is_first_use, in_cookie = _same(links.once, in_link), request.cookies.get(cookie, "")
        # The host has nobody to ask for a new link, so the browser on this computer gets it by itself.
        is_hosts_browser = address == LOOPBACK and any(_same(old, in_cookie) for old in links.expired_hosts)
        candidates = (in_cookie, links.host if is_first_use or is_hosts_browser else in_link)
        # The host who tries the guests' link stays the host.
        token = next(
            (ours for ours in (links.host, links.guest) if any(_same(ours, each) for each in candidates)), ""
        )
        is_host = token == links.host
        client = HOST if is_host else request.client.host if request.client else ""
        if not self._rate.allows(client):
            raise Refusal(429, _("Too many requests at once. Wait a moment."))
        _check_headers(request, address)
        device = request.cookies.get(_DEVICE_COOKIE)
        # A page that was left open goes on asking for news, and that is no use by a person.
        if token and not (request.method == "GET" and request.scope["path"].startswith("/api/")):
            links.note_use()
        if token and (in_link or is_hosts_browser):
            device, links.once = device or secrets.token_urlsafe(16), "" if is_first_use else links.once
            for name, value in ((cookie, token), (_DEVICE_COOKIE, device)):
                # Not Strict, which a browser withholds after a link from another app.
                cookies.set_cookie(name, value, _YEAR_IN_SECONDS, httponly=True, samesite="lax")
            if is_host and in_link:
                rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
                path = "/" + quote(request.scope["path"].lstrip("/"))
                return RedirectResponse(f"{path}?{rest}".rstrip("?"), 303)
        if not (is_host or (token and device)):
            message = _("This link is old, or is not whole. Ask the host for the QR code, and scan it again.")
            raise Refusal(403, message)
        name = HOST if is_host else sha256(str(device).encode()).hexdigest()[:16]
        request.scope["visitor"] = Visitor(name, client)
        return None


def _same(token: str, candidate: str) -> bool:
    return bool(token) and secrets.compare_digest(token.encode(), candidate.encode(errors="replace"))


def _check_headers(request: Request, address: str) -> None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    is_read = request.method in ("GET", "HEAD")
    if host.partition(":")[0].lower() not in ("localhost", address):
        raise Refusal(403, _("This server answers only at the address in its link."))
    if origin != f"http://{host}" and not (is_read and origin is None):
        raise Refusal(403, _("This request came from another site."))
    # The HTTP parser holds a body to its Content-Length. Our pages never send a chunked one.
    size = int(request.headers.get("content-length", 0))
    if size > limits.MAX_REQUEST_BYTES or "transfer-encoding" in request.headers:
        raise limits.request_too_large()


def _language_for(request: Request) -> str:
    """The visitor's own choice, or else the server's if that isn't English, or else the browser's."""
    accepted = [
        each.partition(";")[0].strip() for each in request.headers.get("accept-language", "").split(",")
    ]
    default = ":".join(accepted) if language() == "en" else language()
    return (request.cookies.get(_LANGUAGE_COOKIE) or default)[:200]


def _bare_refusal(request: Request, refusal: Refusal) -> Response:
    """With no style or script, since the visitor may not load any."""
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": refusal.message}, refusal.status)
    head = (
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
    )
    body = f"<title>Code 9 Attack</title><h1>Code 9 Attack</h1><p>{escape(refusal.message)}</p>"
    return HTMLResponse(f'<!doctype html><html lang="{language()}">{head}{body}</html>', refusal.status)
