"""Whether the tactics can be believed, over seeded random encounters between two like teams.

No improvement to a fighter should make his side lose more, and the tactics should beat those of
release 0.1.0. The second part extends a class, and so has to run interpreted.
"""

import argparse
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import comb
from pathlib import Path

from encounters import improvements, random_encounter
from sources import importing_from

from kayo import Table
from kayo.lab.dice import FightDice
from kayo.lab.statistics import share_interval
from kayo.table.reports.experiments.staging import Stage

BY_CHANCE = 0.025  # one end of a 95% interval
RETRIAL = 5  # times the fights, for an improvement that looks harmful


def stage_of(script, distance):
    table = Table(1)
    for line in script.splitlines():
        assert (reply := table.do(line)).ok, (line, reply.text)
    return Stage(table, distance=distance)


def wins_of(stage, seed, fights):
    simulator, dice = stage.lab.simulator(stage.encounter()), FightDice(seed)
    return [simulator.fight(dice, number) == 0 for number in range(fights)]


def chance_of_losing_so_many(before, after):
    """The sign test, on the pairs of fights that ended differently."""
    pairs = Counter(zip(before, after, strict=True))
    gained, differing = pairs[False, True], pairs[False, True] + pairs[True, False]
    return sum(comb(differing, it) for it in range(gained + 1)) / 2**differing


def try_improvements(fights, seed):
    encounter, found, usual = random_encounter(seed), [], {}
    for sort, (what, team) in improvements(encounter, seed).items():
        stages = [
            stage_of(it, encounter.distance) for it in (encounter.script(), encounter.script(team))
        ]
        # Both are fought on open ground if either needs it.
        ground = stages[0].on_open_ground = stages[1].on_open_ground = any(
            it.on_open_ground for it in stages
        )
        if ground not in usual:
            usual[ground] = wins_of(stages[0], seed, fights)
        after, again = wins_of(stages[1], seed, fights), None
        if chance_of_losing_so_many(usual[ground], after) < BY_CHANCE:
            fresh = [wins_of(it, seed + 10**6, RETRIAL * fights) for it in stages]
            again = (
                chance_of_losing_so_many(*fresh),
                (sum(fresh[1]) - sum(fresh[0])) / len(fresh[0]),
            )
        found.append((seed, sort, what, (sum(after) - sum(usual[ground])) / fights, again))
    return found


def more_is_never_worse(seeds, fights):
    with ProcessPoolExecutor() as pool:
        tried = [it for each in pool.map(partial(try_improvements, fights), seeds) for it in each]
    for sort in dict.fromkeys(it[1] for it in tried):
        changes = [change for _, its_sort, _, change, _ in tried if its_sort == sort]
        print(
            f"{sort}: {100 * sum(changes) / len(changes):+.1f} percentage points on average, "
            f"in {len(changes)} encounters"
        )
    worse = [it for it in tried if it[4]]
    print(
        f"significantly worse in {fights} pairs of fights: {len(worse)} of {len(tried)}; "
        f"chance alone allows up to {BY_CHANCE * len(tried):.0f}"
    )
    for seed, _, what, change, (chance, again) in worse:
        verdict = "worse" if chance < BY_CHANCE / len(worse) else "not worse"
        print(
            f"  encounter {seed}, {what}: {100 * change:+.0f}, then {100 * again:+.1f} "
            f"in {RETRIAL * fights:,} fresh pairs, which is {verdict}"
        )


def against_the_release(fights, seed):
    from released_tactics import faserip, hero

    encounter = random_encounter(seed)
    staged = stage_of(encounter.script(), encounter.distance).encounter()
    simulator = (faserip if encounter.game == "faserip" else hero).AgainstTheRelease(staged)
    dice, ends = FightDice(seed), Counter()
    for number in range(fights):
        ours = number % 2
        simulator.is_old = [side != ours for side in simulator.side_of]
        winner = simulator.fight(dice, number)
        ends["drawn" if winner < 0 else "won" if winner == ours else "lost"] += 1
    return f"{encounter.game}, {'open ground' if staged.map else 'hand to hand'}", ends


def beats_the_release(seeds, fights):
    totals = defaultdict(Counter)
    with ProcessPoolExecutor() as pool:
        for sort, ends in pool.map(partial(against_the_release, fights), seeds):
            totals[sort] += ends
            totals["all"] += ends
    for sort, ends in sorted(totals.items()):
        low, high = share_interval(ends["won"], ends.total())
        print(
            f"against the release, {sort}: {ends['won'] / ends.total():.1%} won "
            f"({low:.1%} to {high:.1%}) "
            f"and {ends['drawn'] / ends.total():.1%} drawn, of {ends.total():,}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounters", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first encounter")
    parser.add_argument("--fights", type=int, default=100, help="for each improvement")
    parser.add_argument("--only", choices=("improvements", "release"))
    parser.add_argument(
        "--compiled", type=Path, metavar="FOLDER", help="a copy to try improvements on"
    )
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.encounters)
    if arguments.only != "release" and arguments.compiled:
        numbers = [
            f"--{key}={getattr(arguments, key)}" for key in ("encounters", "first", "fights")
        ]
        command = [sys.executable, __file__, "--only=improvements", *numbers]
        subprocess.run(command, env=importing_from(arguments.compiled), check=True)
    elif arguments.only != "release":
        more_is_never_worse(seeds, arguments.fights)
    if arguments.only != "improvements":
        beats_the_release(seeds, 20)


if __name__ == "__main__":
    main()
