"""Reading the maneuvers that a table's own rules change, add or take away."""

import json
from collections.abc import Iterable
from dataclasses import fields as fields_of
from dataclasses import replace
from typing import Any

from kayo.core.json_data import Json
from kayo.core.own_rules import RuleChange
from kayo.errors import UnreadableError
from kayo.games.hero.files.maneuvers import ELEMENT_READERS, Element, from_elements
from kayo.games.hero.rules.combat.maneuvers import (
    BASIC,
    FULL_PHASE,
    HALF_PHASE,
    MANEUVERS,
    STRIKE,
    Maneuver,
)
from kayo.games.hero.rules.combat.ruled_maneuvers import MANEUVER_ROW, WITHOUT
from kayo.games.hero.rules.dice_pools import Pool
from kayo.text.spelling import advice, exact, listed, misspelling_of, nearest, quoted, slug
from kayo.text.words import Reader, Words, flag, one_of, whole

_LONGEST_NAME = 30
# A maneuver that took no time could be made for ever, and the clock would never move.
_TIMES = {"half": HALF_PHASE, "full": FULL_PHASE}
READERS: dict[str, Reader[Any]] = ELEMENT_READERS | {
    "dice": whole(-50, 50),
    "half-dcv": flag,
    "phase": one_of(_TIMES),
}
_FIELDS = {"str": "strength", "range": "range_bonus", "half-dcv": "half_dcv", "phase": "time"}
_PHRASES = {
    "dice": "+{}d6", "str": "+{} STR in the contest", "range": "+{} against range",
    "killing": "{} killing", "nnd": "{} NND", "flash": "{} Flash", "defense": "stopped by {}",
    "velocity": "v/5 dice", "full-move": "during a full move", "throw": "the target falls",
    "fall": "the attacker falls", "grab": "it grabs", "disarm": "it disarms", "bind": "it binds",
    "shove": "it shoves", "block": "it blocks", "dodge": "against every attack",
    "escape": "it escapes a grab", "abort": "one can abort to it", "ranged": "at range",
    "delaying": "it delays its target", "half-dcv": "at half DCV", "phase": "a {} Phase",
    "cost": "it costs {}",
}  # fmt: skip
_DENIALS = {
    "throw": "the target stays up", "fall": "the attacker stays up", "half-dcv": "at full DCV",
    "abort": "nobody can abort to it", "delaying": "it delays nobody",
}  # fmt: skip
# Recovering and struggling are no choices of style, and a Hurry or a Hipshot is only a modifier.
REMOVABLE = [name for name in MANEUVERS if name not in BASIC and name != STRIKE.id]
CHANGEABLE = [name for name, it in MANEUVERS.items() if name not in BASIC and not it.haste]


def _changeable_in(maneuver: Maneuver) -> list[str]:
    """The elements that would make a difference to it, and not make it another maneuver."""
    rolls = maneuver.attack or maneuver.block or maneuver.id == "roll-with"
    contests = maneuver.grab or maneuver.disarm or maneuver.bind or maneuver.escape
    is_aimed = maneuver.attack and not maneuver.optional
    possible = {
        "ocv": rolls,
        "dcv": True,
        "half-dcv": True,
        "phase": maneuver.time > 0,
        "dice": maneuver.strikes,
        "str": contests,
        "range": maneuver.strikes and not maneuver.is_bare_handed(),
        "throw": is_aimed,
        "fall": is_aimed,
        "delaying": is_aimed,
        "abort": maneuver.abort and not maneuver.switch,
        "cost": maneuver.martial,
    }
    return [key for key, is_possible in possible.items() if is_possible]


def _spelt(value: Element | str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Pool):
        return value.label()
    return ",".join(value) if isinstance(value, tuple) else str(value)


def read_maneuver_change(typed: str, words: Words, verbs: list[str]) -> RuleChange:
    name = exact(typed, MANEUVERS) or slug(typed)
    found = words.take_all(READERS, "A maneuver")
    if name in MANEUVERS:
        _check_change(MANEUVERS[name], list(found))
    else:
        _check_addition(name, list(found), verbs)
    fields = tuple((key, _spelt(value)) for key, value in found.items())
    # A chart has a column for the price.
    effect = effect_of(pair for pair in fields if pair[0] != "cost")
    if name in MANEUVERS:
        ruling: Json = {"fields": _as_fields(found), "effect": effect}
    else:
        ruling = {"adds": True, "fields": _addition(name, found, effect)}
    return RuleChange(MANEUVER_ROW, name, fields=fields, ruling=json.dumps(ruling, sort_keys=True))


def _check_change(maneuver: Maneuver, keys: list[str]) -> None:
    if maneuver.id not in CHANGEABLE:
        raise UnreadableError(f"No rule can change {maneuver.id}; `rules own rules` says what can.")
    possible = _changeable_in(maneuver)
    if not keys or not set(keys) <= set(possible):
        raise UnreadableError(
            f"Of {maneuver.id}, a rule can change {listed(possible)}, as in dcv=2. For "
            "anything else, add a maneuver of another name and take this one away."
        )


def _check_addition(name: str, keys: list[str], verbs: list[str]) -> None:
    if not name[:1].isalpha() or len(name) > _LONGEST_NAME:
        raise UnreadableError(
            f"A maneuver's name begins with a letter, and has at most {_LONGEST_NAME} characters."
        )
    if taken := exact(name, verbs):
        raise UnreadableError(f"`{taken}` is a verb already; give the maneuver another name.")
    if "cost" in keys:
        raise UnreadableError("A rule's new maneuver is free to all; `give` makes a martial one.")
    if meant := misspelling_of(name, MANEUVERS):
        raise UnreadableError(f"Did you mean {meant}? A new maneuver needs a name less like that.")
    if not keys:
        near = nearest(name, CHANGEABLE)
        hint = f"Did you mean {listed(near)}? " if near else ""
        raise UnreadableError(
            f"{hint}A new maneuver needs its elements, as in ocv=-1 dice=2 throw."
        )


def read_removal(typed: str, words: Words, verbs: list[str]) -> RuleChange:
    words.finish("`without`", [])
    name = exact(typed, MANEUVERS)
    if name is None:
        raise UnreadableError(f"There is no maneuver {quoted(typed)}. {advice(typed, REMOVABLE)}")
    if name not in REMOVABLE:
        raise UnreadableError(f"A fight cannot go on without {name}, so no rule can take it away.")
    return RuleChange(WITHOUT, name)


def _as_fields(values: Json) -> Json:
    """Elements, by the names of the fields of `Maneuver` that they set."""
    fields = {_FIELDS.get(key, key): value for key, value in values.items()}
    if "phase" in values:
        fields["time"] = _TIMES[values["phase"]]
    return fields


def _addition(name: str, values: Json, effect: str) -> Json:
    """Each field in which a new maneuver differs from a blank one."""
    timing = {key: it for key, it in values.items() if key in ("half-dcv", "phase")}
    built = from_elements(name, {key: it for key, it in values.items() if key not in timing})
    if built.ranged and built.is_bare_handed():
        raise UnreadableError(
            "A `ranged` maneuver is made with a weapon, and has no dice of its own."
        )
    built, blank = replace(built, effect=effect or "STR", **_as_fields(timing)), Maneuver(name)
    names = [it.name for it in fields_of(Maneuver)]
    found = {
        key: getattr(built, key) for key in names if getattr(built, key) != getattr(blank, key)
    }
    if damage := built.damage:
        pool = damage.pool
        found["damage"] = {"kind": damage.kind, "stopped_by": damage.stopped_by}
        found["damage"] |= {"dice": pool.dice, "half": pool.half, "pips": pool.pips}
    return found


def effect_of(typed: Iterable[tuple[str, str]]) -> str:
    """What elements do besides OCV and DCV, in the few words of a chart."""
    parts = [
        _DENIALS.get(key, "") if value == "no" else _PHRASES[key].format(value).replace("+-", "-")
        for key, value in typed
        if key in _PHRASES
    ]
    return "; ".join(filter(None, parts))
