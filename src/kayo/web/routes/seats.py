"""Handing out links, following one, and revoking one."""

from functools import lru_cache

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from kayo.errors import IllegalError
from kayo.server.live_table import GM
from kayo.table.views.visibility import ANY_PLAYER
from kayo.web.caller import Caller, TheGM, seat_of
from kayo.web.forms import answer, name_in
from kayo.web.links import COOKIE, LINK
from kayo.web.pages import page
from kayo.web.site import Site

ROUTES = APIRouter()
_A_YEAR = 365 * 24 * 3600


def _seated(response: Response, site: Site, seat: str) -> Response:
    cookie, secure = site.links.secret(seat, COOKIE), site.address.secure
    response.set_cookie(site.cookie_name, cookie, _A_YEAR, httponly=True, secure=secure)
    return response


@ROUTES.get("/join/{token}")
async def join(request: Request, token: str) -> Response:
    site: Site = request.app.state.site
    seat = site.links.seat_with(LINK, token)
    if seat is None:
        raise HTTPException(403, "That link is mistyped or has been revoked. Ask the GM for yours.")
    if seat != GM and seat_of(request) == GM:
        # Trying a player's link must not cost the GM his own seat.
        return RedirectResponse(Caller(site, request, GM, seat).link("/"), 303)
    is_ready_to_build = site.links.newcomer_at(seat) and site.live_table.campaign.setup.game
    return _seated(RedirectResponse("/builder" if is_ready_to_build else "/", 303), site, seat)


@lru_cache(maxsize=100)
def _qr_code(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=5, light="white")


def _offered(caller: Caller) -> list[str]:
    return [*(name for name, seat in caller.campaign.seats.items() if seat.pc), ANY_PLAYER]


@ROUTES.get("/seats")
async def seats(caller: TheGM) -> Response:
    site = caller.site
    links = {seat: site.link_for(seat) for seat in site.links.seats()}
    codes = {seat: _qr_code(link) for seat, link in links.items() if seat != GM}
    listed = list(dict.fromkeys([*_offered(caller), *codes]))
    return page("seats.html", caller, seats=listed, links=links, codes=codes, watching=ANY_PLAYER)


@ROUTES.post("/seats")
async def change(caller: TheGM) -> Response:
    site, form = caller.site, await caller.request.form()
    issued = site.links.seats()
    response: Response = answer()
    if "renew" in form:
        site.links.issue(GM)
        response = _seated(answer("The GM's old link no longer works."), site, GM)
    elif "newcomer" in form:
        site.links.welcome(name_in(form, "newcomer"))
    elif seat := str(form.get("revoke", "")):
        site.links.revoke(seat)
    else:
        wanted = [str(each) for each in form.getlist("issue")]
        if not set(wanted) <= set(_offered(caller)):
            raise IllegalError("Only a player character has a seat.")
        site.links.issue(*(seat for seat in wanted if seat not in issued))
    site.wake_the_gm()
    return response
