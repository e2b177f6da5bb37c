"""The app's addresses. A task is answered as a stream of events, one JSON object a line."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from importlib import resources
from string import Formatter
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from playodds import registry
from playodds.app import messages as say
from playodds.app.guards import Guard
from playodds.app.pool import Pool
from playodds.app.shelf import Shelf
from playodds.app.tasks import TASKS
from playodds.app.worker import Job
from playodds.present.report.render import templates_for
from playodds.support.errors import InputError
from playodds.support.languages import use_language
from playodds.support.messages import Message, language, languages

LARGEST_REQUEST = 4 * 2**20
DEEPEST_REQUEST = 12
SETUP_PAGES = {"": say.ODDS_PAGE, "watch": say.WATCH_PAGE, "play": say.PLAY_PAGE}
"""The pages for any game, which hand its setup to each other."""
# Windows takes these from its registry, where they can be wrong, and a browser runs no script that comes as plain text.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def application(shelf: Shelf, pool: Pool, host: str, lang: str | None = None) -> Starlette:
    """`lang` is the language that the pages open in; by default the browser's."""
    for ending, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, ending)
    site = _Site(shelf, pool)
    folders = {f"/{name}/static": page.package for name, page in shelf.pages.items()} | {"/static": __package__}
    routes = [
        Route("/", site.page),
        Route("/report.css", _report_style),
        Route("/api/stamp", site.stamp),
        Route("/api/{task}", site.task, methods=["POST"]),
        *(Mount(path, StaticFiles(packages=[(package, "static")])) for path, package in folders.items()),
        Route("/{page}", site.page),
        Route("/{page}/api/{task}", site.task, methods=["POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(_InLanguage, lang=lang), Middleware(Guard, host=host)])


class _Site:
    def __init__(self, shelf: Shelf, pool: Pool) -> None:
        self.shelf, self.pool = shelf, pool
        pool.renew(shelf.stamp())

    def page(self, request: Request) -> Response:
        from babel import Locale

        name = request.path_params.get("page", "")
        titles = SETUP_PAGES | {own: page.title for own, page in self.shelf.pages.items()}
        if name not in titles:
            raise HTTPException(404)
        page = self.shelf.pages.get(name)
        packages = [page.package, __package__] if page else [__package__]
        catalogues = [registry.imported(f"{package}.messages") for package in packages]
        named = self.shelf.named
        data: dict[str, Any] = {"named": named and named.id, "isWatched": bool(named and named.file), "page": name}
        data |= page.data if page else {}
        text = (templates_for(*packages).get_template("page.html" if page else f"{name or 'odds'}.html")).render(
            app=say,
            say=catalogues[0],
            here=name,
            menu=self.shelf.menu(),
            pages={own: title() for own, title in titles.items()},
            setup_pages=SETUP_PAGES,
            languages={code: Locale.parse(code).language_name for code in languages()},
            data=data | {"words": _words_of(*catalogues), "lang": language.get(), "stamp": self.shelf.stamp()},
        )
        return HTMLResponse(text)

    def stamp(self, request: Request) -> Response:
        return JSONResponse(self.shelf.stamp())

    async def task(self, request: Request) -> Response:
        page, task = request.path_params.get("page", ""), request.path_params["task"]
        if task not in (getattr(self.shelf.pages.get(page), "tasks", ()) if page else TASKS):
            raise HTTPException(404)
        sent = await _json_of(request)
        game = page or sent.get("game")
        if not isinstance(game, str) or game not in self.shelf.sources:
            raise HTTPException(400, say.NO_SUCH_GAME())
        source = self.shelf.sources[game]
        if source.file:
            self.pool.renew(self.shelf.stamp())
        page = page and registry.entries()[page].page
        job = Job(task, source, sent, language.get(), page)
        return StreamingResponse(self._lines(job, request), media_type="application/x-ndjson")

    async def _lines(self, job: Job, request: Request) -> AsyncIterator[str]:
        async with aclosing(self.pool.events(job)) as events:
            async for event in events:
                if await request.is_disconnected():
                    return
                yield json.dumps(event, allow_nan=False) + "\n"


@dataclass
class _InLanguage:
    """Middleware that words all of a response in the language of the address, the command, or else the browser."""

    app: ASGIApp
    lang: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with use_language(self._language(Request(scope))):
            await self.app(scope, receive, send)

    def _language(self, request: Request) -> str:
        accepted = [part.partition(";")[0] for part in request.headers.get("accept-language", "").split(",")]
        for wanted in filter(None, [request.query_params.get("lang"), self.lang, *accepted]):
            with suppress(InputError), use_language(wanted):
                return language.get()
        return languages()[0]


def _report_style(request: Request) -> Response:
    style = resources.files("playodds.present.report") / "templates" / "style.css"
    return Response(style.read_bytes(), media_type="text/css")


def _words_of(*catalogues: Any) -> dict[str, str]:
    """The messages for the page's scripts, each with its {fields} still to fill."""
    named = {name: own for module in catalogues[::-1] for name, own in vars(module).items() if isinstance(own, Message)}
    return {
        name: own(**{field: f"{{{field}}}" for _, field, _, _ in Formatter().parse(own.text) if field})
        for name, own in named.items()
    }


async def _json_of(request: Request) -> dict[str, Any]:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_REQUEST:
                raise HTTPException(413, say.REQUEST_TOO_LARGE())
        sent = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        sent = None
    if not isinstance(sent, dict) or _is_deeper(sent, DEEPEST_REQUEST):
        raise HTTPException(400, say.JSON_ONLY())
    return sent


def _is_deeper(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deeper(item, levels - 1) for item in inner)
