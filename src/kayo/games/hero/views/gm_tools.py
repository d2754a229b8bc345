"""The words and forms of the GM's tools in Hero, and how their events are told."""

import re

from kayo.core.json_data import Json
from kayo.errors import UnreadableError
from kayo.games.gm_effects import effect_verb
from kayo.games.gm_tools import GmTools, GmVerb, Input, Objects, Usage
from kayo.games.hero.data.materials import MATERIALS
from kayo.games.hero.files import objects
from kayo.games.hero.files.dice import looks_like_dice
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.rules.character.sheet import Sheet, new_sheet
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.powers.attacks import SHAPES
from kayo.games.hero.rules.state import Action, Character, Standing
from kayo.games.hero.rules.sums import SUMS
from kayo.games.hero.rules.tools.objects import defence_of_object, is_broken, weight_of
from kayo.games.hero.rules.verbs.downtime import TIME_UNITS
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.games.hero.views.weights import weight
from kayo.games.restricted import restricted_to
from kayo.games.views import Wording, now_and_usual
from kayo.text.spelling import listed
from kayo.text.words import LONGEST_NAME, Words, read_value, spell, unquote, whole

_HIGHEST_FALL = 1_000_000
_DISTANCE = re.compile(r"(\d{1,12}) ?(m|metres?|meters?|in|inch|inches|hex|hexes)?")

_AS_FOR_AN_ATTACK = {
    param.key: param
    for param in VERBS.standard["strike"].params
    if param.key in ("aim", "wall", "away", "ambush")
}

WORDING: Wording = {
    "gm-damage": "\nThe GM deals {0}",
    "short-fall": "\n{who} falls {0} (for {1}d6)",
    "long-fall": "\n{who} falls {0} (for {1}d6, at {3} a Segment after {2:Segment})",
    "lands-prone": "{who} lands prone",
    "object-damaged": ("{who} takes {0} BODY (BODY {1}/{2})", "{who} is damaged"),
}

_DAMAGE = Usage(
    "It takes an attack's words, as `give` does, and one roll serves everyone who is named. "
    "`aim=`, `away=`, `wall` and `ambush` mean what they do on an attack.",
    "damage Anvil 10d6 energy",
    (
        Input("", "Dice and kind", "10d6 energy", needed=True),
        Input("dmg", "Real dice", "35 10"),
    ),
    (*HERO_SHEETS.items["attack"].words, *(it.spelling() for it in _AS_FOR_AN_ATTACK.values())),
    roll="dmg",
    note="Defences, Stunning and knockback apply as they do to an attack.",
)
_STOREYS = (
    "The distance is in inches, or in metres in 6th edition. A storey is 2 inches, or 4 metres."
)
_FALL = Usage(
    _STOREYS,
    "fall Anvil 6",
    (Input("", "Distance", "6", needed=True), Input("dmg", "Real dice", "21 6")),
    (),
    roll="dmg",
    note=_STOREYS,
)
_OBJECT = Usage(
    "Give def= (or pd= and ed=) and body=, or a material: "
    f"{listed(MATERIALS)}. For `hurl`, kg= is its weight, `unbalanced` and "
    "`unaerodynamic` are -2 OCV each, and one that is `large` attacks a hex.",
    objects.EXAMPLE,
    (
        Input("material", "Material", choices=tuple(MATERIALS)),
        Input("def", "DEF"),
        Input("body", "BODY"),
        Input("kg", "Weight, in kg"),
        *(Input(shape, shape.capitalize(), is_flag=True) for shape in SHAPES),
    ),
    objects.WORDS,
)


def _read_damage(words: Words, edition: str) -> Action:
    action = Action("damage")
    for key, value in words.take({key: it.read for key, it in _AS_FOR_AN_ATTACK.items()}).items():
        _AS_FOR_AN_ATTACK[key].put(action, value)
    rolled = any(looks_like_dice(word) and not word.isdigit() for word in words.loose)
    if not rolled and "dice" not in words.options:
        raise UnreadableError(
            f"That needs dice, as in `{_DAMAGE.example}`; `hurt` takes off exact amounts."
        )
    name = unquote(" ".join([*words.loose, spell(words.options)])).strip()[:LONGEST_NAME]
    # It comes from a distance, so that nobody touches the GM's stand-in.
    if "ranged" not in words.loose:
        words.options["ranged"] = "yes"
    sheet = HERO_SHEETS.items["attack"].give(new_sheet({}, edition), name, words)
    if not sheet.attacks:
        raise UnreadableError(f"That is no attack; `damage` takes one, as in `{_DAMAGE.example}`.")
    if sheet.limited or sheet.sustained or any(it.autofire for it in sheet.attacks.values()):
        raise UnreadableError(
            "`damage` is one hit that nobody makes. For shots, upkeep, charges or a roll to work, "
            "`give` the attack to an NPC."
        )
    action.weapon, action.gm_sheet = next(iter(sheet.attacks)), sheet
    return action


def _read_fall(words: Words, edition: str) -> Action:
    """The unit may be left out. The other edition's is converted."""
    if not words.loose:
        raise UnreadableError(f"That needs a distance, as in `{_FALL.example}`.")
    typed, words.loose = unquote(" ".join(words.loose)).lower(), []
    words.finish("A fall", [])
    number, unit = found.groups("") if (found := _DISTANCE.fullmatch(typed)) else (typed, "")
    distance, per_hex = (
        read_value("The distance", number, whole(1, _HIGHEST_FALL)),
        EDITIONS[edition].hex,
    )
    if unit:
        distance = distance * per_hex // 2 if unit.startswith("m") else distance * per_hex
    return Action("fall", distance=distance)


def _object_json(thing: Character) -> Json:
    body, full = thing.standing.body, thing.sheet.values["body"]
    pd, ed = defence_of_object(thing, "pd"), defence_of_object(thing, "ed")
    numbers = {"def": pd, "pd": pd, "ed": ed, "body": body, "max_body": full}
    return restricted_to(thing.name, **numbers) | {
        "kg": weight_of(thing),
        "shape": [tag for tag in SHAPES if tag in thing.sheet.tags],
        "damaged": body < full,
        "broken": is_broken(thing),
    }


def _describe_object(shown: Json) -> str:
    parts = []
    if "body" in shown:
        even = shown["pd"] == shown["ed"]
        parts.append(f"DEF {shown['def']}" if even else f"PD {shown['pd']}, ED {shown['ed']}")
        parts.append(f"BODY {now_and_usual(shown['body'], shown['max_body'])}")
    elif shown["damaged"] and not shown["broken"]:
        parts.append("damaged")
    if shown["kg"]:
        parts.append(weight(shown["kg"]))
    return ", ".join([*parts, *shown["shape"]])


TOOLS = GmTools[Sheet, Standing](
    verbs={
        "damage": GmVerb(_DAMAGE, _read_damage),
        "effect": effect_verb(Action, SUMS, TIME_UNITS, "effect Anvil slimed dcv=-2 for=1turn"),
        "fall": GmVerb(_FALL, _read_fall),
    },
    objects=Objects(_OBJECT, objects.read_object, _object_json, _describe_object),
)
