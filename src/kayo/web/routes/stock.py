"""The stock: a foe joins the table, or a character gets some gear, in one click."""

from functools import partial

from fastapi import APIRouter, HTTPException, Response

from kayo.errors import UnreadableError
from kayo.games.sheets import NamedSheet
from kayo.games.stock import STOCK, Foe, foes_of, gear_ids, gear_of
from kayo.server.live_table import GM
from kayo.table.campaign import Campaign
from kayo.table.sheet_files import as_file
from kayo.table.verbs.characters import MOST_COPIES
from kayo.table.verbs.stock import ADD, foe_sheet
from kayo.text import words
from kayo.text.quoting import as_word
from kayo.text.spelling import exact
from kayo.web.caller import TheGM
from kayo.web.forms import Form, answer, answer_with, name_in, text_of, value_in
from kayo.web.pages import page, printable_page

ROUTES = APIRouter()


def _foe(campaign: Campaign, name: str) -> Foe:
    found = next((it for it in foes_of(campaign.game.id) if it.id == name), None)
    if found is None:
        raise HTTPException(404)
    return found


@ROUTES.get("/stock")
async def stock(caller: TheGM) -> Response:
    campaign = caller.campaign
    game, foes = campaign.game, foes_of(campaign.game.id)
    numbers = {
        it.id: game.views.summary(foe_sheet(campaign, it), campaign.state.switches) for it in foes
    }
    squads = [who.squad for who in campaign.characters.values() if who.squad]
    return page(
        "stock.html",
        caller,
        foes=foes,
        numbers=numbers,
        gear=gear_of(game.id),
        most_copies=MOST_COPIES,
        squads=[name for name in dict.fromkeys(squads) if not exact(name, campaign.cast)],
    )


@ROUTES.get("/stock/sheet")
async def sheet(caller: TheGM, foe: str) -> Response:
    campaign = caller.campaign
    found = _foe(campaign, foe)
    named_sheet = NamedSheet(found.title, campaign.game.id, foe_sheet(campaign, found), npc=True)
    return printable_page(as_file([named_sheet], "html", campaign.state.switches))


@ROUTES.post("/stock/add")
async def add(caller: TheGM) -> Response:
    form = await caller.request.form()
    line = _adding_line(caller.campaign, form)
    return answer_with(await caller.once(form, line, partial(caller.live_table.do, GM, line)))


def _adding_line(campaign: Campaign, form: Form) -> str:
    """One whose name is taken is numbered, so that a second click adds a second foe."""
    foe, typed = _foe(campaign, text_of(form, "foe")), text_of(form, "name")
    copies = value_in(form, "copies", words.whole(1, MOST_COPIES)) if text_of(form, "copies") else 1
    name = name_in(form, "name") if typed else foe.title
    taken = [each for who in campaign.cast.values() for each in (who.name, who.squad)]
    parts = [
        f"x{copies}" if copies > 1 or exact(name, taken) else "",
        f"name={as_word(name)}" if typed else "",
        "hidden" if "hidden" in form else "",
    ]
    return " ".join([STOCK, ADD, foe.id, *filter(None, parts)])


@ROUTES.post("/stock/give")
async def give(caller: TheGM) -> Response:
    form, campaign = await caller.request.form(), caller.campaign
    who, gear = text_of(form, "who"), text_of(form, "gear")
    if gear not in gear_ids(campaign.game.id):
        raise HTTPException(404)
    if not who or not any(who in (it.name, it.squad) for it in campaign.characters.values()):
        raise UnreadableError("Choose who gets it, from those who are here now.")
    line = f"give {as_word(who)} {STOCK} {gear}"
    reply = await caller.once(form, line, partial(caller.live_table.do, GM, line))
    if not reply.ok:
        return answer_with(reply)
    return answer(f"{who} now has the {gear.replace('-', ' ')}.")
