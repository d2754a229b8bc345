"""The question that a waiting command asks, with a form for each answer, and who is wanted."""

from dataclasses import dataclass, field

from kayo.server.action_menu import ActionMenu, ReactionForm, Switch
from kayo.table.campaign import Campaign
from kayo.table.execution.pending import PENDING, Pending
from kayo.table.views.status import clock_json
from kayo.table.views.visibility import Viewer


@dataclass(frozen=True)
class WaitingPrompt:
    """The question that a waiting command asks, as far as this viewer may answer it."""

    text: str
    answers: dict[str, list[ReactionForm]]
    may_withdraw: bool
    roller: str = ""  # if it is dice that are wanted, and his are this viewer's to give
    purpose: str = ""
    is_a_decision: bool = False  # about one roll, and no reaction to an attack
    settings: dict[str, list[Switch]] = field(default_factory=dict)  # by character


def _asked_of(pending: Pending, campaign: Campaign, viewer: Viewer) -> list[str]:
    own = campaign.played_by(viewer.player)
    return [name for name in pending.asked() if not viewer.player or name in own]


def call_to_play(campaign: Campaign, viewer: Viewer) -> str:
    """What a player is told while the table waits for him, and otherwise nothing."""
    if campaign.waiting is not None:
        pending = PENDING.read(campaign.waiting)
        if not _asked_of(pending, campaign, viewer):
            return ""
        return "Your dice are wanted." if pending.question["roller"] else "Your answer is wanted."
    clock, own = clock_json(campaign, viewer), campaign.played_by(viewer.player)
    if clock is None:
        return ""
    name = next((name for name in clock["to_act"] if name in own), "")
    return name and campaign.game.controls().your_turn(clock, name)


def waiting_prompt(campaign: Campaign, viewer: Viewer) -> WaitingPrompt | None:
    if campaign.waiting is None:
        return None
    pending = PENDING.read(campaign.waiting)
    mine = _asked_of(pending, campaign, viewer)
    may_withdraw = pending.can_be_withdrawn_by(viewer.player)
    text = pending.heading(viewer, campaign.game)
    if pending.question["roller"]:
        return WaitingPrompt(
            text, {}, may_withdraw, mine[0] if mine else "", pending.question["purpose"]
        )
    answers: dict[str, list[ReactionForm]] = {}
    settings: dict[str, list[Switch]] = {}
    offers = pending.ranked_offers(viewer, campaign)
    for name in [name for name in offers if name in mine]:
        menu = ActionMenu(campaign, viewer, name)
        answers[name] = [menu.reaction_form(choice) for choice in offers[name].choices]
        settings[name] = [] if pending.about() else menu.settings()
    return WaitingPrompt(
        text, answers, may_withdraw, is_a_decision=bool(pending.about()), settings=settings
    )
