"""How the simulator plays each character, as data and in words. It is for the GM alone."""

from collections.abc import Iterable

from kayo.lab.encounter import BALANCED, BYSTANDER, SIMPLE, Conduct
from kayo.table.campaign import Campaign


def conduct_of(campaign: Campaign, name: str) -> Conduct:
    seat = campaign.seats[name]
    no_kill = seat.no_kill
    if no_kill is None:
        no_kill = seat.pc and not campaign.game.lab().heroes_kill(campaign.state.switches)
    target = campaign.name_of(seat.target) if seat.target else ""
    is_foe = bool(target) and campaign.seats[target].side != seat.side
    return Conduct(
        seat.tactics or BALANCED, no_kill, seat.flee, target if is_foe else "", seat.ambush
    )


def habits(conduct: Conduct) -> str:
    """Such as "careful, tries not to kill, flees at 25%"."""
    if conduct.style == BYSTANDER:
        return BYSTANDER
    phrases = [
        conduct.style,
        "tries not to kill" if conduct.no_kill and conduct.style != SIMPLE else "may kill",
        f"flees at {conduct.flee}%" if conduct.flee else "",
        f"goes for {conduct.target}" if conduct.target else "",
        "opens with an ambush" if conduct.ambush else "",
    ]
    return ", ".join(filter(None, phrases))


def squad_title(squad: str, members: list[str]) -> str:
    """Such as "Agent x6". One alone goes by his own name."""
    return members[0] if len(members) == 1 else f"{squad} x{len(members)}"


def grouped(campaign: Campaign, names: Iterable[str]) -> dict[str, list[str]]:
    """By title. Those of a squad who are on one side, and are played alike, go together."""
    groups: dict[tuple[str, bool, str, Conduct], list[str]] = {}
    for name in names:
        seat = campaign.seats[name]
        key = seat.squad or name, bool(seat.squad), seat.side, conduct_of(campaign, name)
        groups.setdefault(key, []).append(name)
    squads = [squad for squad, *_ in groups]
    return {
        squad_title(squad, members)
        + (f" (from {members[0]})" if members[1:] and squads.count(squad) > 1 else ""): members
        for (squad, *_), members in groups.items()
    }
