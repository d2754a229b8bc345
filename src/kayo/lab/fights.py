"""Many fights, and a count of how they ended.

Only whole numbers are added up, so that no sum depends on who did which fights.
"""

from typing import Final

from kayo.core.actions import ActionT
from kayo.core.state import ClockT, SheetT, StandingT, SwitchesT
from kayo.lab.dice import FightDice
from kayo.lab.simulator import Simulator

DID: Final = "did "  # the count of each deed is under its name, with this before it


def fight_many(
    simulator: Simulator[SwitchesT, SheetT, StandingT, ClockT, ActionT],
    seed: int,
    first: int,
    count: int,
) -> dict[str, list[int]]:
    fighters, dice = len(simulator.cast), FightDice(seed)
    wins = [0] * (len(simulator.encounter.sides()) + 1)
    lengths = [0] * (12 * simulator.encounter.limit + 1)
    out, killed, fled, controlled = [0] * fighters, [0] * fighters, [0] * fighters, [0] * fighters
    simulator.deeds, simulator.attacks = {}, [0] * fighters
    for number in range(first, first + count):
        wins[simulator.fight(dice, number)] += 1
        lengths[simulator.lasted] += 1
        for fighter in range(fighters):
            out[fighter] += int(simulator.fell[fighter])
            killed[fighter] += int(simulator.fell[fighter] and simulator.is_killed(fighter))
            fled[fighter] += int(simulator.fled[fighter])
            controlled[fighter] += int(simulator.obeyed[fighter])
    fates = {"out": out, "killed": killed, "fled": fled, "controlled": controlled}
    deeds = {DID + name: list(times) for name, times in simulator.deeds.items()}
    return {"wins": wins, "lengths": lengths, "attacks": list(simulator.attacks)} | fates | deeds


def fight_pairs(
    one: Simulator[SwitchesT, SheetT, StandingT, ClockT, ActionT],
    other: Simulator[SwitchesT, SheetT, StandingT, ClockT, ActionT],
    switch: str,
    seed: int,
    first: int,
    count: int,
) -> dict[str, list[int]]:
    """`won` counts the pairs in which the first side wins neither, the other, the one, and both."""
    dice, others_dice = FightDice(seed), FightDice(seed)
    won, lengths, in_play = [0] * 4, [0, 0], 0
    for number in range(first, first + count):
        wins = one.fight(dice, number, switch) == 0
        won[2 * int(wins) + int(other.fight(others_dice, number) == 0)] += 1
        lengths[0] += one.lasted
        lengths[1] += other.lasted
        in_play += int(one.watch.has_seen_the_switch or one.digest() != other.digest())
    return {"won": won, "lengths": lengths, "in_play": [in_play]}
