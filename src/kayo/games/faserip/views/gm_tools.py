"""The words and forms of the GM's tools in FASERIP, and how their events are told."""

from kayo.core.json_data import Json
from kayo.errors import UnreadableError
from kayo.games.faserip.data.catalogue import MATERIALS
from kayo.games.faserip.files.items import special_effects
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.combat.columns import ATTACKS, WRESTLING
from kayo.games.faserip.rules.rank_names import material_number, name_rank, rank_number
from kayo.games.faserip.rules.ranks import BEYOND, COLORS, RANKS, rank_of, shifted_number
from kayo.games.faserip.rules.state import Action, Character, Standing
from kayo.games.faserip.rules.sums import SUMS
from kayo.games.faserip.rules.tools.objects import is_broken, material_of, object_sheet
from kayo.games.faserip.rules.verbs.common import color, other_roll
from kayo.games.faserip.views.language import LANGUAGE
from kayo.games.gm_effects import effect_verb
from kayo.games.gm_tools import GmTools, GmVerb, Input, Objects, Usage
from kayo.games.restricted import restricted_to
from kayo.games.views import Wording
from kayo.text.spelling import exact, listed
from kayo.text.words import Words, also_a_flag, one_of, read_value, whole

_COLUMNS = tuple(name for name, column in ATTACKS.items() if column.reach != WRESTLING)
_CHECKS = {it.key: it for purpose in ("stun", "slam", "kill", "save") for it in other_roll(purpose)}
# The column shift for a wall of at least so many inches.
_THICKNESS = ((25, 2), (12, 1), (2, 0), (0, -1))

WORDING: Wording = {
    "gm-damage": "\nThe GM deals {0} damage on the {1} column",
    "falls": "\n{who} falls {0:floor} (as a charge of {1:area}, in round {2} of the fall)",
    "ground-breaks": "The ground gives way",
    "object-holds": "{who} holds",
}

_DAMAGE = Usage(
    "It takes a rank or a number, and is blunt unless `column=` says otherwise. With `color=` it "
    "has that result, and so may force a Slam, Stun or Kill check. A resistance needs `sfx=`.",
    "damage Vesper ex column=energy",
    (
        Input("", "Rank or number", "ex", needed=True),
        Input("column", "Column", choices=_COLUMNS),
        Input("sfx", "Special effect"),
        Input("color", "Result", choices=COLORS[1:]),
    ),
    ("column=", "sfx=", "color=", "wall", *(f"{key}=" for key in _CHECKS)),
    note="It is blunt unless you choose a column. A result may force a Slam, Stun or Kill check.",
)
_FALL = Usage(
    "The distance is in floors of 15 feet. `material=` is what the ground is made of, which "
    "limits the damage.",
    "fall Vesper 4",
    (
        Input("", "Floors", "4", needed=True),
        Input("material", "Onto", choices=tuple(MATERIALS)),
    ),
    ("material=",),
    note="A floor is 15 feet. What the ground is made of limits the damage.",
)
_OBJECT = Usage(
    f"Its material is a rank, or {listed(MATERIALS)}. `inches=` is a wall's thickness: under 2 is "
    "a rank less, 12 to 24 a rank more, and thicker two more.",
    "object Wall material=brick",
    (
        Input("material", "Material or rank", "brick", needed=True),
        Input("inches", "Inches thick"),
    ),
    ("material=", "inches="),
)


@also_a_flag
def _wall(value: object) -> int:
    return BEYOND if value is True else material_number(value)


def _take_checks(words: Words, action: Action) -> None:
    """Karma and shifts for the checks that may follow."""
    for key, value in words.take({key: it.read for key, it in _CHECKS.items()}).items():
        _CHECKS[key].put(action, value)


def _read_damage(words: Words, edition: str) -> Action:
    action = Action("damage", subject=words.take_one("column", one_of(_COLUMNS)) or "blunt")
    action.color, action.wall = words.take_one("color", color), words.take_one("wall", _wall) or 0
    action.text = ",".join(words.take_one("sfx", special_effects) or ())
    _take_checks(words, action)
    if column := next((it for it in words.loose[1:] if exact(it, _COLUMNS)), ""):
        raise UnreadableError(f"The column needs its key: `column={column}`.")
    if not words.loose:
        raise UnreadableError(f"That needs a rank or a number, as in `{_DAMAGE.example}`.")
    action.amount, words.loose = read_value("The damage", " ".join(words.loose), rank_number), []
    words.finish("`damage`", ["column", "sfx", "color", "wall", *_CHECKS])
    return action


def _read_fall(words: Words, edition: str) -> Action:
    ground = words.take_one("material", material_number)
    action = Action("fall", wall=BEYOND if ground is None else ground)
    _take_checks(words, action)
    words.loose = [word for word in words.loose if not exact(word, ["floor", "floors"])]
    typed = words.take_word(f"That needs a number of floors, as in `{_FALL.example}`.")
    action.amount = read_value("The floors", typed, whole(1, 1_000_000))
    words.finish("A fall", ["material"])
    return action


def _read_object(words: Words, edition: str) -> Sheet:
    material = words.take_one("material", material_number)
    inches = words.take_one("inches", whole(0, 100_000))
    words.finish("An object", ["material", "inches"])
    if material is None:
        raise UnreadableError(f"An object needs its material, as in `{_OBJECT.example}`.")
    shift = 0 if inches is None else next(it for least, it in _THICKNESS if inches >= least)
    return object_sheet(shifted_number(material, shift))


def _object_json(thing: Character) -> Json:
    number = material_of(thing)
    secrets = restricted_to(thing.name, material=RANKS[rank_of(number)].name, number=number)
    return secrets | {"broken": is_broken(thing)}


def _describe_object(shown: Json) -> str:
    return f"{name_rank(shown['number'])} material" if "number" in shown else ""


_EFFECT = "effect Vesper dazzled shift=-2 for=3rounds"

TOOLS = GmTools[Sheet, Standing](
    verbs={
        "damage": GmVerb(_DAMAGE, _read_damage),
        "effect": effect_verb(Action, SUMS, LANGUAGE.time_units, _EFFECT),
        "fall": GmVerb(_FALL, _read_fall),
    },
    objects=Objects(_OBJECT, _read_object, _object_json, _describe_object),
)
