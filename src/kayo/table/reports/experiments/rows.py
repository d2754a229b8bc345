"""The characters of a simulation as a report lists them, with each squad as one row."""

from dataclasses import dataclass

from kayo.lab.statistics import FATES
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.views.conduct import squad_title

_TIME_ENOUGH = 4  # deeds in a fight
_SELDOM = 0.1  # of his deeds


@dataclass(frozen=True)
class Row:
    title: str
    side: str
    members: list[str]
    fates: dict[str, float]  # the share of fights in which each befalls one of them
    did: dict[str, float]  # the share of their deeds, the commonest first
    unused: list[str]
    seldom_attacks: bool  # although he has the time


def rows_of(simulation: Simulation) -> list[Row]:
    groups: dict[tuple[str, bool, str], list[str]] = {}
    for name, it in simulation.characters.items():
        groups.setdefault((it["squad"] or name, bool(it["squad"]), it["side"]), []).append(name)
    return [_row(simulation, squad, side, names) for (squad, _, side), names in groups.items()]


def _row(simulation: Simulation, squad: str, side: str, members: list[str]) -> Row:
    found = [simulation.characters[name] for name in members]
    deeds = sum(it["deeds"] for it in found)
    did: dict[str, float] = {}
    for it in found:
        for deed, share in it["did"].items():
            did[deed] = did.get(deed, 0.0) + share * it["deeds"] / deeds
    return Row(
        squad_title(squad, members),
        side,
        members,
        {fate: sum(it[fate] for it in found) / len(found) for fate in FATES},
        dict(sorted(did.items(), key=lambda it: -it[1])),
        list(dict.fromkeys(power for name in members for power in simulation.unused[name])),
        deeds >= _TIME_ENOUGH * len(found) and sum(it["attacks"] for it in found) < _SELDOM * deeds,
    )
