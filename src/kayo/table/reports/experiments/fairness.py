"""Whether a fight is fair, and which levers might make it so."""

from dataclasses import replace

from kayo.core.json_data import Json
from kayo.lab.encounter import BYSTANDER
from kayo.lab.statistics import share_interval
from kayo.lab.workers import Encounter, Trial
from kayo.table.reports.experiments.levers import COUNT, Lever, lever_on
from kayo.table.reports.experiments.staging import Stage, taking_part

EVEN, FAVOURED, OUTMATCHED, STALEMATE = "even", "favoured", "outmatched", "stalemate"
FAIR_WITHIN = 0.1  # of an even share
_MOST_LEVERS = 3


def even_share(encounter: Encounter) -> float:
    return 1 / len({it.side for it in encounter.fighters if it.conduct.style != BYSTANDER})


def judgement(trial: Trial, z: float) -> Json:
    """Of the first side's share of the fights that somebody wins."""
    won, draws, even = (
        trial.counts["wins"][0],
        trial.counts["wins"][-1],
        even_share(trial.encounter),
    )
    if 2 * draws > trial.fights:
        return {"verdict": STALEMATE, "sure": share_interval(draws, trial.fights, z)[0] > 0.5}
    lead = won / (trial.fights - draws) - even
    low, high = share_interval(won, trial.fights - draws, z)
    if abs(lead) <= FAIR_WITHIN:
        return {"verdict": EVEN, "sure": max(high - even, even - low) <= 2 * FAIR_WITHIN}
    return {"verdict": FAVOURED if lead > 0 else OUTMATCHED, "sure": not low <= even <= high}


def levers_to_try(stage: Stage) -> list[Lever]:
    """The likeliest first. They are the GM's own characters, unless there are none."""
    campaign, form = stage.as_it_stands, stage.game.sheets
    names = [it for it in taking_part(campaign) if campaign.seats[it].tactics != BYSTANDER]
    foes = [it for it in names if campaign.cast[it].side != stage.first_side()]
    players = {campaign.cast[it].side for it in names if campaign.cast[it].pc}
    theirs = [it for it in names if campaign.cast[it].side not in players]
    # If players are on every side or on none, the first side's foes stand for the GM's.
    chosen = theirs if players and theirs else foes
    groups: dict[tuple[str, str], list[str]] = {}
    for name in chosen:
        who = campaign.cast[name]
        groups.setdefault((who.squad or name, who.side), []).append(name)
    squads = [it for it in groups.items() if campaign.cast[it[1][0]].squad]
    levers = [
        _of_a_modest_count(stage, subject, members)
        for (subject, _), members in sorted(squads, key=lambda it: -len(it[1]))[:1]
    ]
    attacks = [
        (amount.force * len(members), subject, members, power)
        for (subject, _), members in groups.items()
        for power, amount in form.amounts(campaign.cast[members[0]].sheet).items()
        if amount.force and all(power in form.amounts(campaign.cast[it].sheet) for it in members)
    ]
    if attacks:
        _, subject, members, power = max(attacks, key=lambda it: it[0])
        levers.append(lever_on(stage, subject, members, power))
    (subject, _), members = max(groups.items(), key=lambda it: len(it[1]))
    levers += [lever_on(stage, subject, members, key) for key in form.key_numbers]
    return [it for it in levers if it.row][:_MOST_LEVERS]


def _of_a_modest_count(stage: Stage, squad: str, members: list[str]) -> Lever:
    """A horde would be slow to try, and no GM would care to run it."""
    lever = lever_on(stage, squad, members, COUNT)
    return replace(lever, row=lever.row[: max(3 * len(members), len(members) + 12) + 1])
