"""The question that a waiting command asks, with a form for each answer."""

from dataclasses import dataclass, field

from kayo.server.action_menu import ActionMenu, ReactionForm, Switch
from kayo.table.campaign import Campaign
from kayo.table.execution.pending import PENDING
from kayo.table.views.visibility import Viewer


@dataclass(frozen=True)
class WaitingPrompt:
    """The question that a waiting command asks, as far as this viewer may answer it."""

    text: str
    answers: dict[str, list[ReactionForm]]
    roller: str = ""  # if it is dice that are wanted, and his are this viewer's to give
    purpose: str = ""
    is_a_decision: bool = False  # about one roll, and no reaction to an attack
    settings: dict[str, list[Switch]] = field(default_factory=dict)  # by character


def waiting_prompt(campaign: Campaign, viewer: Viewer) -> WaitingPrompt | None:
    if campaign.waiting is None:
        return None
    pending = PENDING.read(campaign.waiting)
    own = campaign.played_by(viewer.player)
    mine = [name for name in pending.asked() if not viewer.player or name in own]
    text = pending.heading(viewer, campaign.game)
    if pending.question["roller"]:
        return WaitingPrompt(text, {}, mine[0] if mine else "", pending.question["purpose"])
    answers: dict[str, list[ReactionForm]] = {}
    settings: dict[str, list[Switch]] = {}
    offers = pending.ranked_offers(viewer, campaign)
    for name in [name for name in offers if name in mine]:
        menu = ActionMenu(campaign, viewer, name)
        answers[name] = [menu.reaction_form(choice) for choice in offers[name].choices]
        settings[name] = [] if pending.about() else menu.settings()
    return WaitingPrompt(text, answers, is_a_decision=bool(pending.about()), settings=settings)
