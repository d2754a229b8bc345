"""Phrases that every chapter of the reference uses."""

import re
from dataclasses import replace

from kayo.core.switches import Switch
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import SWITCHES, Switches
from kayo.text.spans import Text, authored, link


def house_rule(switches: Switches, name: str, otherwise: str = "") -> Text:
    """A house rule's own explanation while it has any effect, or else the base game's."""
    switch = in_own_units(SWITCHES[name], switches)
    required = [switch, SWITCHES[switch.needs]] if switch.needs else [switch]
    if all(getattr(switches, each.attribute) for each in required):
        chosen = [f" {each.key}={getattr(switches, each.attribute)}" for each in switch.options]
        return Text("House rule ", link(name), *chosen, ": ", authored(switch.explanation))
    return authored(otherwise)


def length(switches: Switches, hexes: int) -> str:
    """That many hexes, in the edition's inches or metres."""
    edition = EDITIONS[switches.edition]
    return edition.spoken(hexes * edition.hex)


def in_own_units(switch: Switch, switches: Switches) -> Switch:
    """The house rules are written in 5th edition's inches."""
    explanation = re.sub(r'(\d+)"', lambda it: length(switches, int(it[1])), switch.explanation)
    return replace(switch, explanation=explanation)


def halves(count: int) -> str:
    """A number of halves: 3 is `1 1/2`."""
    whole, half = divmod(count, 2)
    return f"{whole or ''} 1/2".strip() if half else str(whole)


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else "0"
