"""What every request must pass, and the headers of every response."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kayo.games.own_rules.files import LARGEST_RULE_FILE
from kayo.table.maps.files import LARGEST_MAP_FILE
from kayo.text.files import LARGEST_FILE
from kayo.web.address import Address

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
UPLOAD, MAP_UPLOAD, RULES_UPLOAD = "/characters/upload", "/map/upload", "/rules/upload"
PASTE = "/builder/paste"
_LARGEST_UPLOADS = {
    PASTE: LARGEST_FILE,
    UPLOAD: LARGEST_FILE,
    MAP_UPLOAD: LARGEST_MAP_FILE,
    RULES_UPLOAD: LARGEST_RULE_FILE,
}
_LARGEST_FORM = 64 * 1024
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class RequestChecks:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(scope)
        app = PlainTextResponse(*objection) if objection else self._app
        await app(scope, receive, with_headers)

    def _objection(self, scope: Scope) -> tuple[str, int] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.answers_to(host):
            return "kayo does not go by that name; `kayo serve --name HOST` adds one.", 421
        if origin is not None and _host_of(origin) != host.lower():
            return "That request comes from another site.", 403
        if scope["method"] in ("GET", "HEAD"):
            return None
        # A browser always names the origin of a POST, and never adds this header by itself.
        if origin is None and "cookie" in headers and "authorization" not in headers:
            return "A program sends its seat's token, as `Authorization: Bearer TOKEN`.", 403
        if "transfer-encoding" in headers:
            return "That request needs a Content-Length.", 411
        upload = _LARGEST_UPLOADS.get(scope["path"], 0)
        if int(headers.get("content-length", 0)) > _LARGEST_FORM + upload:
            limit = f"{upload // 2**20} MB" if upload else "64 kB"
            return f"That is over the limit of {limit}.", 413
        return None


def _host_of(origin: str) -> str:
    try:
        return urlsplit(origin).netloc.lower()
    except ValueError:
        return ""
