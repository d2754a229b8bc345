"""Who has sent a request, and with whose rights it is done."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request
from starlette.datastructures import FormData

from kayo.errors import ForbiddenError, IllegalError
from kayo.server.live_table import GM, LiveTable
from kayo.server.rate_limits import TOO_FAST
from kayo.server.snapshot import Snapshot
from kayo.table.campaign import Campaign
from kayo.table.reply import Reply
from kayo.table.views.visibility import Viewer
from kayo.web.links import COOKIE, LINK
from kayo.web.site import Site

Work = Callable[[], Awaitable[Reply]]
NO_SEAT = "You have no seat here. Open the link that `kayo serve` printed, or ask the GM for yours."
_STALE = "The table has changed since that page was drawn, so nothing was done. Look again."
_RESTARTED = "The server has restarted. Look at the log to see whether that was done."


class OutcomeUnknownError(IllegalError):
    """A form is sent again, and the server that may have acted on it has since stopped."""


@dataclass(frozen=True)
class Caller:
    site: Site
    request: Request
    seat: str
    player: str  # which differs from the seat if the GM is trying a player's view

    @property
    def live_table(self) -> LiveTable:
        return self.site.live_table

    @property
    def campaign(self) -> Campaign:
        return self.live_table.campaign

    @property
    def viewer(self) -> Viewer:
        return self.live_table.viewer(self.player)

    @property
    def snapshot(self) -> Snapshot:
        return self.site.snapshots.of(self.player)

    @property
    def is_gm(self) -> bool:
        return self.player == GM

    @property
    def previewing(self) -> bool:
        return self.seat == GM and not self.is_gm

    def link(self, path: str = "", **query: object) -> str:
        """The address of that page, or of this one. It keeps the GM's preview of a player."""
        wanted = {key: value for key, value in query.items() if value}
        wanted |= {"as": self.player} if self.previewing else {}
        return f"{path or self.request.url.path}?{urlencode(wanted, doseq=True)}".rstrip("?")

    async def once(self, form: FormData, what: str, work: Work) -> Reply:
        """Do the work once, even if the same page sends the same form twice."""
        if "retry" in form and not self.site.has_issued(str(form.get("ticket"))):
            raise OutcomeUnknownError(_RESTARTED)
        key = (self.seat, self.player, str(form.get("ticket")), str(form.get("mark")), what)
        return await self.site.once(key, work)

    async def once_if_current(self, form: FormData, what: str, work: Work) -> Reply:
        """Like `once`, but refuse if the table has changed since the page was drawn."""

        async def if_still_so() -> Reply:
            if form.get("mark") != self.snapshot.mark:
                raise IllegalError(_STALE)
            return await work()

        return await self.once(form, what, if_still_so)

    def limit_rate(self, kind: str) -> None:
        if not self.site.pace.allows((self.seat, kind)):
            raise HTTPException(429, TOO_FAST)


def seat_of(request: Request) -> str | None:
    site: Site = request.app.state.site
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme:
        return site.links.seat_with(LINK, token.strip()) if scheme.lower() == "bearer" else None
    return site.links.seat_with(COOKIE, request.cookies.get(site.cookie_name, ""))


async def _anyone(request: Request) -> Caller:
    site, seat = request.app.state.site, seat_of(request)
    if seat is None:
        raise HTTPException(401, NO_SEAT, {"www-authenticate": "Bearer"})
    player = seat or request.query_params.get("as", GM)
    caller = Caller(site, request, seat, player and site.live_table.player_at(player))
    if request.method == "POST":
        caller.limit_rate("commands")
    return caller


Anyone = Annotated[Caller, Depends(_anyone)]


async def _the_gm(caller: Anyone) -> Caller:
    if not caller.is_gm:
        raise ForbiddenError("That page is the GM's.")
    return caller


TheGM = Annotated[Caller, Depends(_the_gm)]
