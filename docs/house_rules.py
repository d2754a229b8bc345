"""Writes house-rules.md from the switches."""

import textwrap
from pathlib import Path

from kayo.games.registry import GAMES
from kayo.text.spelling import listed

HEAD = """\
# House rules

This page lists the house rules that come with kayo. You can switch each one on or off at any time,
and the change applies from then on. A rule that is off leaves the base game as it is.

```kayo
> game hero heroic
> rule hard-block off
> rule stepped-sweep miss=continues
```

The second line switches a rule off by its id, which is in its heading below. The third sets one of
a rule's options, whose default is the first value listed. `rule` alone shows what is on.

Each rule names the presets that turn it on. A preset is the set of rules that you start with when
you choose a game. A ruling is kayo's own reading of a point that the rule's author left open. You
can also [write rules of your own](own-rules.md), and [measure what a rule does](lab.md) to a fight.

<!-- `make docs` writes this page. Edit docs/house_rules.py or the rules, and not this file. -->"""


def entry(switch):
    presets = listed([f"`{it}`" for it in switch.presets], "and") if switch.presets else "no preset"
    points = [
        f"On in {presets}." + f" It needs `{switch.needs}`." * bool(switch.needs),
        switch.off and f"When off: {switch.off}",
        switch.ruling and f"Ruling: {switch.ruling}",
        *(f"`{it.key}={'|'.join(it.choices)}`: {it.explanation}" for it in switch.options),
    ]
    items = [f"- {point}" for point in points if point]
    return [
        f"### {switch.title}: `{switch.id}`",
        textwrap.fill(switch.explanation, 100),
        "\n".join(items),
    ]


def page():
    groups = {}
    for game in GAMES.values():
        for switch in game.house_rules.switches.values():
            groups.setdefault(f"## {game.title}: {switch.group.lower()}", []).extend(entry(switch))
    blocks = [block for heading, entries in groups.items() for block in (heading, *entries)]
    return "\n\n".join([HEAD, *blocks]) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("house-rules.md").write_text(page(), encoding="utf-8")
