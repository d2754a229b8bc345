"""The lab's speed, interpreted and compiled. It builds the compiled copy that it needs."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sources import ROOT, compiled, copy_of_checkout, copy_of_commit, importing_from

ARTIST = "str=20 dex=23 con=18 pd=12 ed=10 spd=5 stun=35"
MANEUVERS = ("martial-strike", "offensive-strike", "defensive-strike", "martial-block")

# Prints the seconds that the fights take once the fighters have made their plans, and the memory.
# It uses only the public API, so that it runs on any commit.
MEASURE = """
import json, sys, time
from kayo import Table, simulate
table, fights, jobs = Table(1), int(sys.argv[1]), int(sys.argv[2])
assert all(table.do(line).ok for line in sys.argv[3].splitlines())
simulate(table, int(sys.argv[4]), 2)
began = time.perf_counter()
simulate(table, fights, 1, jobs)
seconds = time.perf_counter() - began
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([seconds, int(peak.split()[1]) / 1024]))
"""

# Prints the seconds until "Is it fair?" has its first answer.
FIRST_ANSWER = """
import sys, time
from kayo import Table
from kayo.table.reports.simulation import Experiments
table = Table(1)
assert all(table.do(line).ok for line in sys.argv[1].splitlines())
began = time.perf_counter()
def answered(so_far):
    print(time.perf_counter() - began)
    raise KeyboardInterrupt
try:
    Experiments(table).fairness(1, 2, answered)
except KeyboardInterrupt:
    pass
"""
TEAMS = ROOT.parent / "shared" / "cases" / "files" / "teams.txt"
YARD = """
map hex 30x24
terrain wall at=H8-H12,W12-W16,N11-Q11 material=brick
terrain cover at=K6,T7,K17,S18
place Bastion at=O3
place Anchor at=O20
"""


def hero(each_side: int) -> str:
    lines = ["game hero superheroic", f"pc A x{each_side} {ARTIST}", f"npc B x{each_side} {ARTIST}"]
    return "; ".join([*lines, *(f"give all maneuver {name}" for name in MANEUVERS)])


def faserip(each_side: int) -> str:
    ranks = "rm ex ex rm ty gd gd"
    return f"game faserip; pc A x{each_side} {ranks}; npc B x{each_side} {ranks}"


GAMES = (("Hero", hero, 200), ("FASERIP", faserip, 1000))


def measure(
    copy: Path, script: str, fights: int, jobs: int = 1, warm_up: int = 3
) -> tuple[float, float]:
    """The best of three, because the machine may be shared."""
    command = [sys.executable, "-c", MEASURE, str(fights), str(jobs), script, str(warm_up)]
    environment = importing_from(copy)
    seconds, megabytes = min(
        json.loads(subprocess.check_output(command, env=environment)) for _ in range(3)
    )
    return seconds, megabytes


def fights(ours: Path) -> None:
    for name, cast, count in GAMES:
        slow = count / measure(ROOT, cast(1), count)[0]
        seconds, megabytes = measure(ours, cast(1), 10 * count)
        fast = 10 * count / seconds
        print(
            f"{name} duels a second: {slow:,.0f} interpreted, "
            f"{fast:,.0f} compiled ({fast / slow:.1f} times)"
        )
        one, more_memory = measure(ours, cast(1), 100 * count)
        two, _ = measure(ours, cast(1), 100 * count, jobs=2)
        print(f"  two workers: {one / two:.2f} times one")
        print(f"  ten times the fights: {megabytes:.1f} MB, then {more_memory:.1f} MB")
        brawl, _ = measure(ours, cast(10), count)
        print(f"  ten times the fighters: {10 * brawl / seconds:.1f} times as long")


def compare(ours: Path, theirs: Path, commit: str, how: str, scale: int) -> None:
    for name, cast, count in GAMES:
        for title, each_side, number in (("duels", 1, count), ("ten a side", 10, count // 10)):
            number *= scale
            here, there = (measure(copy, cast(each_side), number)[0] for copy in (ours, theirs))
            print(
                f"{name} {title}, {how}, a second: {number / here:,.0f} here, "
                f"{number / there:,.0f} at {commit} ({there / here:.2f} times as fast)"
            )


def teams(ours: Path, file: Path) -> None:
    script = file.read_text("utf-8") + YARD
    seconds, megabytes = measure(ours, script, 200, warm_up=200)
    print(f"teams on a map, compiled: {200 / seconds:.1f} fights a second, in {megabytes:.0f} MB")
    command = [sys.executable, "-c", FIRST_ANSWER, script]
    first = float(subprocess.check_output(command, env=importing_from(ROOT)).split()[0])
    print(f"  is it fair, interpreted on two cores: a first answer in {first:.1f} s")


def exact_dice() -> None:
    import icepool

    from kayo.games.hero.lab.dice import stun_and_body
    from kayo.lab.enumeration import sums

    ours = []
    for _ in range(3):
        sums.cache_clear()
        began = time.perf_counter()
        ways = stun_and_body(30)
        ours.append(time.perf_counter() - began)
    die = icepool.Die([icepool.vectorize(*face) for face in enumerate((0, 1, 1, 1, 1, 2), 1)])
    began = time.perf_counter()
    theirs = 30 @ die
    seconds = time.perf_counter() - began
    assert ways == {tuple(reading): count for reading, count in theirs.items()}
    print(
        f"exact 30d6: {1000 * min(ours):.1f} ms; "
        f"icepool {1000 * seconds:.0f} ms ({seconds / min(ours):.0f} times)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="COMMIT", help="also compile and measure this commit")
    parser.add_argument("--compiled", type=Path, metavar="FOLDER", help="a copy already compiled")
    parser.add_argument("--teams", type=Path, default=TEAMS, help="a script, skipped if absent")
    arguments = parser.parse_args()
    exact_dice()
    with tempfile.TemporaryDirectory() as scratch:
        ours = arguments.compiled or compiled(copy_of_checkout(Path(scratch, "ours")))
        fights(ours)
        if arguments.teams.exists():
            teams(ours, arguments.teams)
        if beside := arguments.beside:
            theirs = copy_of_commit(beside, Path(scratch, "theirs"))
            compare(ROOT, theirs, beside, "interpreted", 1)
            compare(ours, compiled(theirs), beside, "compiled", 10)


if __name__ == "__main__":
    main()
