"""Prints the tables of docs/findings.md: each house rule, on the casts that bring it into play."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from sources import ROOT, importing_from

from kayo.games.registry import GAMES

CASTS = {
    "supers": "everyman-maneuvers con-knockout con-recovery heroic-knockback knockback",
    "swords": "everyman-maneuvers weapon-sweep body-saps-stun heroic-push heroic-knockback "
    "hit-locations bleeding str-end",
    "dojo": "hard-block delaying stepped-sweep focused-martial-dcv",
    "bodyguard": "heroic-interpose",
    "corridor": "zone-of-control",
    "ambush": "surprise-con",
    "charge": "heavy-move-through",
    "riot": "pulled-punch",
    "strain": "super-push heroic-push",
    "underwater": "held-breath",
    "patched-up": "worsening-wounds",
    "giant": "big-targets drifting-aim",
    "knights": "armor-activation str-minimum-damage hard-block",
    "archers": "interposing-block",
    "mage": "mystic-health gun-strength slam-needs-strength field-totals karma-after",
    "judo": "judo",
}


def measured(cast, fights, copy):
    script = Path(__file__).parent / "findings" / f"{cast}.txt"
    command = [
        sys.executable,
        "-m",
        "kayo",
        "sim",
        script,
        "--json",
        "--seed=1",
        f"--fights={fights}",
    ]
    command.append("--compare=" + ",".join(CASTS[cast].split()))
    return json.loads(subprocess.check_output(command, env=importing_from(copy)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("casts", nargs="*", default=list(CASTS), help="all of them unless told")
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--compiled", type=Path, default=ROOT, metavar="FOLDER")
    arguments = parser.parse_args()
    rows = {}
    for cast in arguments.casts:
        found = measured(cast, arguments.fights, arguments.compiled)
        for rule, it in found["compare"].items():
            change, (low, high) = 100 * it["difference"], (100 * end for end in it["interval"])
            rows[rule, cast] = (
                f"| `{rule}` | {cast} | {it['off']:.0%} | {it['on']:.0%} "
                f"| {change:+.1f} ({low:+.1f} to {high:+.1f}) "
                f"| {it['length_on'] / it['length_off'] - 1:+.0%} | {it['in_play']:.0%} |"
            )
    for game in GAMES.values():
        print(f"\n{game.title}\n")
        for rule in game.house_rules.switches:
            print(
                *[row + "\n" for (its_rule, _), row in rows.items() if its_rule == rule],
                sep="",
                end="",
            )


if __name__ == "__main__":
    main()
