"""Carrying out steps, for the first time or again."""

from collections.abc import Iterable
from dataclasses import replace

from kayo.core.answers import Answers, Typed
from kayo.core.generator import stream
from kayo.core.opaque import Outcome
from kayo.core.trace import Working
from kayo.table.campaign import Campaign
from kayo.table.execution import edits, objects, requests, rule_changes
from kayo.table.execution.steps import (
    ACT,
    Performer,
    Step,
    StepContext,
    act,
    read_reaction,
    write_reaction,
)
from kayo.table.maps import doors, making, painting, placing
from kayo.table.views.visibility import Viewer

TALK_STEP, RENAME_STEP = "say", "rename"

# These names, and those of each function's arguments, are part of the campaign format.
_PERFORMERS: dict[str, Performer] = {
    ACT: act,
    "game": rule_changes.choose_game,
    "rule": rule_changes.set_rules,
    "own-rules": rule_changes.change_own_rules,
    "add": edits.add,
    "object": objects.put_objects,
    "revise": edits.revise,
    "give": edits.give,
    "take": edits.take,
    "edit": edits.edit,
    "remove": edits.remove,
    "seat": edits.reseat,
    RENAME_STEP: edits.rename,
    "role": edits.set_role,
    "note": edits.annotate,
    "request": requests.ask,
    "answer": requests.answer,
    TALK_STEP: edits.say,
    "map": making.set_map,
    "terrain": painting.paint,
    "edges": painting.put_on_edges,
    "door": doors.work_door,
    "place": placing.place,
}
NAME_ENDING_STEPS = (RENAME_STEP, "remove")  # after these, a name in the rows is nobody's
STEP_KINDS = frozenset(_PERFORMERS)
_SECRET = "?"


def new_answers(campaign: Campaign, seed: int, secret: bool) -> Answers:
    """Secret rolls have streams of their own, so that making one shifts no later roll."""
    if not secret:
        return Answers(seed, campaign.draws)
    counts = campaign.draws.items()
    own = {roller[1:]: count for roller, count in counts if roller.startswith(_SECRET)}
    return Answers(stream(seed, _SECRET).next(), own)


def count_draws(campaign: Campaign, answers: Answers, secret: bool) -> None:
    """Whoever has rolled moves on to fresh streams."""
    for roller in {roll.roller for roll in answers.made}:
        key = _SECRET + roller if secret else roller
        campaign.draws[key] = campaign.draws.get(key, 0) + 1


def perform(campaign: Campaign, step: Step, answers: Answers, viewer: Viewer) -> Outcome | None:
    """Fills in the step's rolls, reactions and rows, even if it stops short."""
    trace = Working()
    step.rows = trace.rows
    made, open_reactions = len(answers.made), [each for each in answers.given if not each.taken]
    try:
        context = StepContext(campaign, answers, trace, step.overruled, viewer)
        return _PERFORMERS[step.kind](context, **step.terms)
    finally:
        # Even a step that stops short must leave a seat for everyone, to be rolled back.
        campaign.reseat_cast()
        step.rolls = answers.made[made:]
        step.reactions = [
            write_reaction(campaign.game, each) for each in open_reactions if each.taken
        ]


def recall(campaign: Campaign, answers: Answers, steps: Iterable[Step]) -> None:
    """Give these answers the dice and reactions that those steps had."""
    for step in steps:
        answers.recorded += step.rolls
        answers.spare += [Typed(each["purpose"], each["shown"]) for each in step.spare]
        answers.given += [read_reaction(campaign.game, each) for each in step.reactions]


def afresh(step: Step) -> Step:
    return replace(step, rolls=[], reactions=[], rows=[])
