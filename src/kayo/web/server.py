"""The web server, on the same event loop as the MUSH."""

import asyncio
import mimetypes
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from kayo.errors import FieldError, ForbiddenError, KayoError, StorageError
from kayo.web.caller import OutcomeUnknownError
from kayo.web.forms import answer
from kayo.web.pages import fragment
from kayo.web.request_checks import RequestChecks
from kayo.web.routes import (
    advance,
    api,
    approvals,
    builder,
    characters,
    commands,
    house_rules,
    lab,
    live,
    maps,
    play,
    seats,
    stock,
)
from kayo.web.site import Site

_SECONDS_TO_CLOSE = 1
_MOST_CONNECTIONS = 1000  # a page has up to six, and `live` limits the pages
# Python reads these from Windows's registry, which often has them wrong. Browsers then refuse them.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves Ctrl-C to `kayo serve`, which must stop the MUSH as well."""
        yield


class WebServer:
    def __init__(self, site: Site) -> None:
        self.site = site
        # FastAPI's own pages would load scripts from the internet.
        app = FastAPI(openapi_url=None, redirect_slashes=False)
        app.state.site = site
        people = (characters, builder, approvals, advance, stock, seats)
        for routes in (live, commands, play, maps, *people, house_rules, lab, api):
            app.include_router(routes.ROUTES)
        for suffix, media_type in _STATIC_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
        app.mount("/leaflet", StaticFiles(packages=[("xstatic.pkg.leaflet", "data")]))
        for kind in (KayoError, HTTPException, RequestValidationError, ClientDisconnect):
            app.add_exception_handler(kind, _refuse)
        self._app = RequestChecks(app, site.address)

    async def open(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            ws="none",
            # Its access log would show the secret links.
            access_log=False,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
            ssl_context_factory=None if tls is None else lambda config, default: tls,
        )
        self._server = _Server(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def close(self) -> None:
        self.site.closing = self._server.should_exit = True
        self.site.wake_pages()
        self.site.live_table.worker.close()
        # A phone that has gone to sleep never answers, and must not be waited for. uvicorn's
        # own timeout would cancel its request, and print a traceback.
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()
        await self._serving


async def _refuse(request: Request, error: Exception) -> Response:
    status, text, headers = 403 if isinstance(error, ForbiddenError) else 400, str(error), None
    if isinstance(error, StorageError) and request.method == "GET":
        status = 503
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        text = "There is no such page." if status == 404 else error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        text = f"The request's {first['loc'][-1]} cannot be read. {first['msg']}."
    if request.url.path.startswith(api.ROUTES.prefix):
        kind = "unreadable" if status in (400, 404, 405) else "forbidden"
        return JSONResponse({"ok": False, "error": kind, "text": text}, status, headers)
    if isinstance(error, FieldError):
        return answer(text, ok=False, field=error.field)
    if isinstance(error, OutcomeUnknownError):
        return answer(text, ok=False, unsure=True)
    if request.method == "POST":
        return answer(text, ok=False) if status == 400 else JSONResponse({"text": text}, status)
    return fragment("refusal.html", status, text=text)
