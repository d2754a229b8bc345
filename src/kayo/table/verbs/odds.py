"""`odds`: the exact chances of a command, or of every choice against a foe."""

import re
from collections.abc import Callable

from kayo.core.actions import BaseAction
from kayo.errors import ForbiddenError, IllegalError, NeedsTimeError, UnreadableError
from kayo.table.execution.context import LineContext
from kayo.text.words import straighten

_VERSUS = re.compile(r"(?:([^=:]+?)\s+)?(?:vs\.?|versus)\s+([^=#]+?)\s*(?:#.*)?", re.IGNORECASE)
_ALL = re.compile(r"^all | all$", re.IGNORECASE)


def odds(context: LineContext, read_action: Callable[[LineContext, str], BaseAction]) -> None:
    """`read_action` reads a command, which only the interpreter above this module can do."""
    if context.open_campaign.busy and (context.place or context.replaces is not None):
        raise UnreadableError("`odds` has to be on a line by itself here.")
    if context.open_campaign.busy:
        raise NeedsTimeError
    from kayo.table.reports import odds  # most runs never ask for odds

    campaign, viewer, words = context.campaign, context.viewer, straighten(context.command.words)
    lab = campaign.game.lab()
    if not words:
        raise UnreadableError("That needs a command, or two names: `odds WHO vs FOE`.")
    # On a long run of spaces, the pattern would take minutes.
    if versus := _VERSUS.fullmatch(" ".join(words.split())):
        typed = [versus[1] or context.player or "?", versus[2]]
        # A character may be called All Star.
        names = [it if context.roster.spells(it) else _ALL.sub("", it) for it in typed]
        who, foe = map(context.roster.one, names)
        context.only_his_own([who])
        _npc_among(context, [foe], ranking=True)
        if who == foe:
            raise IllegalError("That needs two different characters.")
        ranking = lab.ranking(campaign.state, who, foe)
        every = [*ranking.attacks.values(), *ranking.defences.values()]
        _npc_among(context, [name for each in every for name in each.concerns], ranking=True)
        context.result = odds.ranking_json(ranking)
        context.show(odds.ranking_document(context.result, who, foe, whole=names != typed))
        return
    action = read_action(context, words)
    _npc_among(context, action.targets)
    if viewer.player and campaign.game.map_rules.unseen(campaign.state) & set(action.targets):
        raise ForbiddenError("Those odds would give away where an unseen foe is.")
    try:
        found = lab.odds(campaign.state, action)
    except IllegalError as error:
        raise IllegalError(viewer.reason(str(error))) from None
    context.result = odds.odds_json(found, _npc_among(context, found.concerns))
    if not context.result:
        raise IllegalError(f"`{action.verb}` rolls nothing; `odds WHO vs FOE` compares defences.")
    if not viewer.json(context.result):
        raise ForbiddenError("Those odds would give away an NPC's numbers.")
    context.show(odds.odds_document(viewer.json(context.result)))
    if viewer.json(context.result) == {"hit": "1"} and "takes_effect" in context.result:
        context.show("Whether it then takes effect is the GM's to know.")


def _npc_among(context: LineContext, names: list[str], ranking: bool = False) -> str:
    """One whose numbers the viewer may not know. Even the order of a ranking would show them."""
    viewer = context.viewer
    npc = next((name for name in names if not viewer.knows(name)), "")
    veto = context.campaign.game.lab().veto(context.campaign.state.switches)
    if npc and (veto or ranking):
        raise ForbiddenError(veto or "Only the GM can rank choices against an NPC.")
    return npc
