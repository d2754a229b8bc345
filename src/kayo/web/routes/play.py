"""The table itself: the GM's screen and a player's view, with the moves that they offer."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse, JSONResponse

from kayo.core.geometry.cells import cell_name, cell_named
from kayo.core.geometry.terrain import KINDS
from kayo.games.registry import GAMES
from kayo.games.verbs import Group
from kayo.server.action_menu import ActionMenu, types_dice
from kayo.server.maps.clicks import Clicks, MapClicks
from kayo.server.maps.view import map_view
from kayo.server.prompts import waiting_prompt
from kayo.server.selection import Selection
from kayo.table.language.completion import completions
from kayo.table.language.line import LONGEST_LINE
from kayo.table.reports import odds
from kayo.text.quoting import as_word
from kayo.text.words import unquote
from kayo.web.caller import Anyone, Caller, TheGM
from kayo.web.forms import text_of, words_of
from kayo.web.pages import fragment, page
from kayo.web.request_checks import MAP_UPLOAD

ROUTES = APIRouter()
Targets = Annotated[list[str], Query(default_factory=list)]


def _actor(caller: Caller, who: str) -> str:
    """Whoever is asked for, or else whoever is up, among those whom the caller may act for."""
    snapshot = caller.snapshot
    own = snapshot.figures if caller.is_gm else caller.campaign.played_by(caller.player)
    return next((name for name in (who, *snapshot.to_act) if name in own), caller.player)


def _cell(caller: Caller, typed: str) -> str:
    """Nothing unless it is on the map, since an address can outlast the map that it was for."""
    try:
        cell = cell_named(typed)
    except ValueError:
        return ""
    battle_map = caller.campaign.state.map
    return cell_name(cell) if battle_map and battle_map.has(cell) else ""


def _selection(
    caller: Caller,
    who: str,
    verb: str,
    at: list[str],
    groups: tuple[Group, ...],
    cell: str = "",
    foe: str = "",
) -> Selection | None:
    """`foe` was clicked on the map, which chooses the first attack on him unless `verb` is one."""
    snapshot = caller.snapshot
    actor = _actor(caller, who)
    if actor not in snapshot.figures:
        return None
    menu, seat = ActionMenu(caller.campaign, caller.viewer, actor), caller.campaign.seats[actor]
    standing = {name for name, it in snapshot.figures.items() if not (it.down or it.absent)}
    conditions = {name: it.conditions for name, it in snapshot.figures.items()}
    attacks = menu.attacks_on(foe)
    if attacks:
        verb, at = verb or attacks[0], [foe]
    move = menu.form(verb, has_a_cell=bool(cell))
    cell = cell if move and move.cell_key else ""
    offers = {} if move else menu.buttons(standing, groups)
    switches = menu.switches() if Group.ACT in offers else []
    candidates = menu.targets(move.at, standing) if move and move.at else []
    candidates += menu.objects() if move and move.reaches_objects else []
    targets = [name for name in at if name in candidates]
    targets = targets if move and move.takes_several else targets[:1]
    if move and move.area:  # nobody is in an area twice
        candidates = [name for name in candidates if name not in targets]
    may_type = types_dice(caller.campaign, caller.viewer, actor)
    squad = seat.squad if caller.is_gm else ""
    named = actor if caller.is_gm or caller.campaign.played_by(caller.player)[1:] else ""
    out_of_turn = caller.campaign.game.controls().out_of_turn
    return Selection(
        actor,
        squad,
        offers,
        switches,
        move,
        targets,
        candidates,
        may_type,
        named,
        out_of_turn,
        cell,
        attacks,
        [] if move else menu.suggestions(conditions),
        menu.summaries() if caller.is_gm and not move else {},
    )


@ROUTES.get("/")
async def table(
    caller: Anyone,
    at: Targets,
    who: str = "",
    do: str = "",
    more: str = "",
    cell: str = "",
    foe: str = "",
) -> Response:
    if not caller.campaign.setup.game:
        return page("welcome.html", caller, games=GAMES.values())
    waiting = waiting_prompt(caller.campaign, caller.viewer)
    groups = (Group.MORE, Group.DOWNTIME) if more else (Group.ATTACK, Group.DEFEND, Group.ACT)
    # A place that was chosen for a move is no answer to a question that has come since.
    cell = "" if waiting and do else _cell(caller, cell)
    seen = caller.campaign, caller.viewer, caller.snapshot
    selection = None if waiting else _selection(caller, who, do, at, groups, cell, foe)
    view = map_view(*seen)
    return page(
        "gm.html" if caller.is_gm else "player.html",
        caller,
        selection=selection,
        question=waiting,
        view=view,
        clicks=MapClicks(*seen, view).of(selection, waiting, cell) if view else Clicks(),
        terrains=KINDS,
        upload=MAP_UPLOAD,
    )


@ROUTES.get("/downtime")
async def downtime(caller: TheGM, who: str = "", do: str = "") -> Response:
    controls = caller.campaign.game.controls()
    first = next((name for name, it in caller.snapshot.figures.items() if it.pc), "")
    selection = _selection(caller, who or first, do, [], (Group.DOWNTIME,))
    waiting = waiting_prompt(caller.campaign, caller.viewer)
    return page(
        "downtime.html",
        caller,
        controls=controls,
        selection=selection,
        group=Group.DOWNTIME,
        question=waiting,
    )


@ROUTES.get("/odds")
async def odds_of_a_move(caller: Anyone) -> Response:
    """Of a move with the options that are filled in so far, and any objection to it."""
    caller.limit_rate("looks")
    form = caller.request.query_params
    actor, verb = _actor(caller, text_of(form, "actor")), unquote(text_of(form, "line"))
    menu = (
        ActionMenu(caller.campaign, caller.viewer, actor)
        if actor in caller.snapshot.figures
        else None
    )
    if menu is None or (move := menu.form(verb)) is None:
        return HTMLResponse("")
    words, reply = words_of(form), None
    bare = any(text_of(form, name) for name in ("word", "object", f"key:{move.cell_key}"))
    for it in move.fields:
        if it.needed and not (it.usual or bare or text_of(form, f"key:{it.key}")):
            wanted = f'Fill in "{it.title}" to see the odds.' if move.has_odds else ""
            return fragment("odds.html", objection="", figures=[], instead=wanted)
    objection, whose = menu.objection(verb, words), ""
    if move.has_odds:
        # Those in an area each have odds of their own.
        if move.area and len(targets := form.getlist("at")) > 1:
            whose, words = targets[-1], words_of(form, at=targets[-1:])
        line = f"odds {as_word(actor)}: {as_word(verb)} {words}"
        reply = await caller.live_table.do(caller.player, line)
    shown = reply.result if reply else {}
    return fragment(
        "odds.html",
        objection=objection,
        whose=whose,
        instead=reply.text if reply and not reply.ok and not objection else "",
        measure=shown.get("measure"),
        figures=odds.figures(shown),
        bars=odds.bars(shown),
        left_out=shown.get("left_out", []),
    )


@ROUTES.get("/completions")
async def complete(caller: TheGM, line: str = "") -> Response:
    begun, found = completions(caller.campaign, line[:LONGEST_LINE])
    return JSONResponse({"begun": begun, "found": found})
