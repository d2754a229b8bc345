"""One simulated fight, played again by the table itself and told in full."""

from kayo.core.answers import Answers
from kayo.lab.workers import Trial, recorded_fight
from kayo.table.campaign import Campaign
from kayo.table.execution.performing import perform
from kayo.table.execution.steps import action_step
from kayo.table.history.entries import Played
from kayo.table.views.status import clock_json
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph
from kayo.text.layout import plain


def replay(campaign: Campaign, trial: Trial, seed: int, number: int) -> str:
    """`number` counts from 1. The campaign is left as the fight ends."""
    _, record, winner = recorded_fight(trial.new_simulator, trial.encounter, seed, number - 1)
    gm = Viewer()
    parts: list[Document | Paragraph] = []
    last_moment = ""
    for action, rolls in record:
        answers = Answers(0, {})
        answers.recorded, answers.recorded_only = rolls, True
        moment = _moment_of_acting(campaign)
        if moment and moment != last_moment:
            parts.append(Paragraph(f"{moment}:"))
        last_moment, step = moment, action_step(campaign.game, action)
        perform(campaign, step, answers, gm)
        parts.append(Played(game=campaign.game.id, steps=[step]).narration(gm).indented(2))
    sides = trial.encounter.sides()
    ending = Paragraph("It is a draw." if winner < 0 else f"The {sides[winner]} win.")
    return plain(Document(*parts, ending))


def _moment_of_acting(campaign: Campaign) -> str:
    """Such as "Round 2". It is empty before a fight, and between one round and the next."""
    clock = clock_json(campaign, Viewer())
    if clock is None:
        return ""
    when, wanted, _ = campaign.game.views.moment(clock)
    return when if wanted else ""
