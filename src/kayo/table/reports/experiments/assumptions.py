"""What a simulation takes for granted, in sentences."""

from kayo.lab.encounter import KINDS_WEIGHED
from kayo.table.reports.experiments.staging import Stage, taking_part
from kayo.table.views.conduct import conduct_of, grouped, habits
from kayo.table.views.status import state_json
from kayo.table.views.visibility import Viewer
from kayo.text.spelling import listed


def assumptions(stage: Stage) -> list[str]:
    cast = state_json(stage.as_it_stands, Viewer())["characters"]
    down = [name for name, it in cast.items() if {"out", "dead"} & set(it["conditions"])]
    notes = [
        *_ground(stage),
        *_conduct(stage),
        f"Fighters know each other's numbers, and choose among up to {KINDS_WEIGHED} kinds of foe.",
        "The command that was waiting is withdrawn." if stage.was_waiting else "",
        f"These begin the fight down: {', '.join(down)}." if down else "",
        *stage.lab.assumed,
        f"After {stage.limit} {stage.lab.unit} it is a draw.",
    ]
    return list(filter(None, notes))


def _ground(stage: Stage) -> list[str]:
    campaign, far = stage.as_it_stands, stage.spoken(stage.apart * stage.cell_length)
    apart = f"{far} apart" if stage.distance else "hand to hand"
    if stage.on_open_ground:
        return [f"The fight is on open ground, with no cover, and the sides start {apart}."]
    if campaign.state.map is None:
        return ["There is no map: everybody fights hand to hand, and can reach everybody else."]
    names, places = taking_part(campaign), campaign.state.places
    on_the_map = {campaign.cast[name].side for name in names if name in places}
    unplaced = [name for name in names if name not in places]
    joining = [name for name in unplaced if campaign.cast[name].side in on_the_map]
    sides = dict.fromkeys(campaign.cast[name].side for name in unplaced if name not in joining)
    notes = ["The fight is on the campaign's map."]
    if joining:
        notes.append(
            f"These are not placed, and start by their own side: {listed(joining, 'and')}."
        )
    if sides:
        notes.append(
            f"The {listed(sides, 'and')} are not placed, so the sides start {apart}, "
            "or as nearly so as the map allows."
        )
    elif stage.distance:
        notes.append("Every side has its place on the map, so the distance is not used.")
    return notes


def _conduct(stage: Stage) -> list[str]:
    campaign = stage.as_it_stands
    alike: dict[str, list[str]] = {}
    for title, members in grouped(campaign, taking_part(campaign)).items():
        alike.setdefault(habits(conduct_of(campaign, members[0])), []).append(title)
    return [f"Tactics of {', '.join(titles)}: {how}." for how, titles in alike.items()]
