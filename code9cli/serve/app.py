"""The Starlette application: every screen's routes behind the access checks, and the replies to errors."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from code9cli.game.errors import Code9Error
from code9cli.language import _
from code9cli.play.table_actions import NotAllowed
from code9cli.serve import club, home, learn, new_games, pages, review, table_screen
from code9cli.serve.access import AccessMiddleware
from code9cli.serve.limits import Refusal
from code9cli.serve.site import Site, json_response
from code9cli.view.error_text import explain

_ROUTES = [
    Route("/api/ping", lambda request: json_response({})),
    *pages.ROUTES,
    *home.ROUTES,
    *new_games.ROUTES,
    *table_screen.ROUTES,
    *review.ROUTES,
    *learn.ROUTES,
    *club.ROUTES,
]


def create_app(site: Site) -> Starlette:
    app = Starlette(
        routes=_ROUTES,
        middleware=[Middleware(AccessMiddleware, site.links)],
        exception_handlers=dict.fromkeys(
            (Refusal, NotAllowed, Code9Error, HTTPException, ClientDisconnect), _refuse
        ),
    )
    app.state.site = site
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | NotAllowed):
        refusal = Refusal.of(error)
    elif isinstance(error, Code9Error):
        refusal = Refusal(422, explain(error)[0])
    else:
        refusal = Refusal(getattr(error, "status_code", 400), _("There is no such page."))
    data = {"error": refusal.message, **refusal.details}
    if request.scope["path"].startswith("/api/"):
        return json_response(data, refusal.status)
    return pages.page("error", "", data, status=refusal.status)
