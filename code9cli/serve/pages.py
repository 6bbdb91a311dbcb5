"""Builds a screen's HTML, and serves scripts and styles.

A screen called NAME is three files in static/: NAME.html is the inside of its body, NAME.js is its module,
and NAME.css, if there is one, is its style.
"""

from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from code9cli.language import language, worded
from code9cli.record.names import DEFAULT_LEVEL, MAX_NAME_LENGTH
from code9cli.serve.access import visitor_of
from code9cli.serve.limits import no_such_page
from code9cli.serve.site import site_of
from code9cli.view.display_names import LEVEL_NAMES
from code9cli.view.web import assets

STYLES = ("/web/base.css", "/web/board.css", "/static/common.css")
_FOLDERS = {"static": files(__package__) / "static", "web": assets.FOLDER}
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}


@cache
def _files() -> dict[str, str]:
    """The text of every script, style and template, by its URL path."""
    return {
        f"/{prefix}/{file.name}": file.read_text(encoding="utf-8")
        for prefix, folder in _FOLDERS.items()
        for file in folder.iterdir()
        if file.name.endswith((".js", ".css", ".html"))
    }


@cache
def _shared_html(language_code: str) -> str:
    scripts = (
        text for path, text in _files().items() if path.startswith("/static/") and path.endswith(".js")
    )
    return assets.shared_html("".join(scripts))


def page(
    name: str,
    title: str,
    data: object = None,
    *,
    body: str = "",
    styles: tuple[str, ...] = (),
    status: int = 200,
) -> Response:
    """A screen. Its module gets `data` as DATA from client.js.

    `body` stands in for NAME.html. `styles` are URL paths, which replace the board's and the server's own.
    """
    styles = styles or STYLES
    links = (path for path in (*styles, f"/static/{name}.css") if path in _files())
    text = Template(assets.translate_html(_files()["/static/shell.html"])).substitute(
        language=language(),
        title=escape(f"{title} · Code 9 Attack" if title else "Code 9 Attack"),
        icon=assets.suit_url("H"),
        styles="\n".join(f'<link rel="stylesheet" href="{path}">' for path in links),
        name=name,
        body=body or assets.translate_html(_files()[f"/static/{name}.html"]),
        shared=_shared_html(language()),
        data=assets.json_in_html(data),
    )
    return HTMLResponse(text, status)


def seating_data(request: Request) -> dict[str, object]:
    """What a screen needs to offer seats."""
    return {
        "isHost": visitor_of(request).is_host,
        "hasGuests": bool(site_of(request).links.guest),
        "levels": {level: worded(name) for level, name in LEVEL_NAMES.items()},
        "defaultLevel": DEFAULT_LEVEL,
        "longestName": MAX_NAME_LENGTH,
    }


async def _static_file(request: Request) -> Response:
    path = request.scope["path"]
    text, media_type = _files().get(path), _MEDIA_TYPES.get(path.rpartition(".")[2])
    if text is None or media_type is None:
        raise no_such_page()
    headers = {"etag": f'"{sha256(text.encode()).hexdigest()[:16]}"', "cache-control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(text, media_type=media_type, headers=headers)


ROUTES = [Route(f"/{prefix}/{{name}}", _static_file) for prefix in _FOLDERS]
