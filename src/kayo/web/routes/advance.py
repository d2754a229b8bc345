"""The page on which a player sees what a purchase costs, and asks the GM for it."""

from dataclasses import dataclass, field
from itertools import groupby

from fastapi import APIRouter, HTTPException, Response

from kayo.core.actions import BaseAction
from kayo.errors import KayoError
from kayo.games.advancement import Offer, Quote
from kayo.table.views.downtime import quote_for
from kayo.web.caller import Anyone, Caller
from kayo.web.pages import page

ROUTES = APIRouter()
_LONGEST_VALUE = 200


@dataclass
class Purchase:
    """An offer as it has been filled in so far."""

    offer: Offer
    values: dict[str, str]
    faults: dict[str, str] = field(default_factory=dict)  # by the key of a blank
    quote: Quote[BaseAction] | None = None
    objection: str = ""


def _purchase(caller: Caller, name: str, offer: Offer) -> Purchase:
    typed = caller.request.query_params
    values = {it.key: typed.get(it.key, it.usual)[:_LONGEST_VALUE] for it in offer.blanks}
    found = Purchase(offer, values)
    for blank in offer.blanks:
        try:
            blank.read(values[blank.key])
        except ValueError as error:
            # A blank that the player has not come to yet is no mistake.
            found.faults[blank.key] = f"This must be {error}." if blank.key in typed else ""
    if found.faults:
        return found
    try:
        found.quote = quote_for(caller.campaign, caller.viewer, name, offer.words_with(values))
    except KayoError as error:
        found.objection = str(error)
    else:
        found.objection = found.quote.refusal.reason if found.quote.refusal else ""
    found.objection = caller.viewer.reason(found.objection)
    return found


@ROUTES.get("/advance")
async def advance(caller: Anyone, who: str = "", offer: str = "") -> Response:
    campaign = caller.campaign
    players = [name for name, seat in campaign.seats.items() if seat.pc]
    own = [it for it in players if caller.is_gm or it in campaign.played_by(caller.player)]
    if not own:
        raise HTTPException(404)
    name, advancement = who if who in own else own[0], campaign.game.advancement()
    offers = advancement.offers(campaign.cast[name])
    chosen = next((it for it in offers if it.key == offer), None)
    groups: dict[str, list[Offer]] = {}
    for group, run in groupby(offers, lambda it: it.group):
        groups.setdefault(group, []).extend(run)
    return page(
        "advance.html",
        caller,
        name=name,
        funds=advancement.funds(campaign.cast[name]),
        currency=advancement.currency,
        groups=groups,
        purchase=_purchase(caller, name, chosen) if chosen else None,
    )
