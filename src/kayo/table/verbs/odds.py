"""`odds`: the exact chances of a command, or of every choice against a foe."""

import re
from collections.abc import Callable

from kayo.errors import ForbiddenError, IllegalError, UnreadableError
from kayo.formats.words import straighten
from kayo.rules.trace import GM
from kayo.table.call import Call
from kayo.table.game import Action

_VERSUS = re.compile(r"(?:([^=:]+?)\s+)?(?:vs\.?|versus)\s+([^=#]+?)\s*(?:#.*)?", re.IGNORECASE)


def odds(call: Call, read_deed: Callable[[Call, str], Action]) -> None:
    """`read_deed` reads a command, which only the interpreter above this module can do."""
    from kayo.table import chances  # most runs never ask for odds

    campaign, viewer, words = call.campaign, call.viewer, straighten(call.command.words)
    lab = campaign.game.lab
    if not words:
        raise UnreadableError("That needs a command, or two names: `odds WHO vs FOE`.")
    if versus := _VERSUS.fullmatch(words):
        who, foe = call.roster.one(versus[1] or call.player or "?"), call.roster.one(versus[2])
        call.only_his_own([who])
        if not viewer.knows(foe):
            raise ForbiddenError(
                lab.veto(campaign.state) or "Only the GM can rank attacks on an NPC."
            )
        if who == foe:
            raise IllegalError("That needs two different characters.")
        call.result = chances.ranking_json(lab.ranking(campaign.state, who, foe), foe)
        call.show(chances.ranking_text(viewer.json(call.result), who, foe))
        return
    action = read_deed(call, words)
    npcs = [name for name in action.targets if not viewer.knows(name)]
    if npcs and (veto := lab.veto(campaign.state)):
        raise ForbiddenError(veto)
    try:
        found = lab.odds(campaign.state, action)
    except IllegalError as error:
        raise IllegalError(viewer.reason(str(error))) from None
    # With no target, as in an escape, the other party is not known to be a player's.
    owner = npcs[0] if npcs else "" if action.targets else GM
    call.result = chances.odds_json(found, owner)
    if not call.result:
        raise IllegalError(f"`{action.verb}` rolls nothing; `odds WHO vs FOE` compares defences.")
    if not viewer.json(call.result):
        raise ForbiddenError("Those odds would give away an NPC's numbers.")
    call.show(chances.odds_text(viewer.json(call.result)))
