"""Characteristics and movement: their bases, their prices, and the limits on lowering them."""

from dataclasses import dataclass, replace
from typing import Final

from kayo.core.rounding import ceil_div, clamp, round_value
from kayo.games.hero.rules.editions import FIFTH, SIXTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.turns.time_chart import FASTEST

HIGHEST: Final = 1000

CHARACTER: Final = "character"
VEHICLE: Final = "vehicle"
BASE: Final = "base"


@dataclass(frozen=True)
class Characteristic:
    title: str
    base: str  # a number, or the formula of a figured one
    tenths: int  # the price of +1, in tenths of a point
    maximum: int | None = None


CHARACTERISTICS: Final = {
    "str": Characteristic("Strength", "10", 10, 20),
    "dex": Characteristic("Dexterity", "10", 30, 20),
    "con": Characteristic("Constitution", "10", 20, 20),
    "body": Characteristic("Body", "10", 20, 20),
    "int": Characteristic("Intelligence", "10", 10, 20),
    "ego": Characteristic("Ego", "10", 20, 20),
    "pre": Characteristic("Presence", "10", 10, 20),
    "com": Characteristic("Comeliness", "10", 5, 20),
    "pd": Characteristic("Physical Defense", "STR/5", 10, 8),
    "ed": Characteristic("Energy Defense", "CON/5", 10, 8),
    "spd": Characteristic("Speed", "1 + DEX/10", 100, 4),
    "rec": Characteristic("Recovery", "STR/5 + CON/5", 20, 10),
    "end": Characteristic("Endurance", "CON x 2", 5, 50),
    "stun": Characteristic("Stun", "BODY + STR/2 + CON/2", 10, 50),
    "running": Characteristic("Running", "6", 20, 10),
    "swimming": Characteristic("Swimming", "2", 10, 5),
    "leaping": Characteristic("Leaping", "STR/5", 10),
}
_SIXTH: Final = {
    "str": Characteristic("Strength", "10", 10, 20),
    "dex": Characteristic("Dexterity", "10", 20, 20),
    "con": Characteristic("Constitution", "10", 10, 20),
    "int": Characteristic("Intelligence", "10", 10, 20),
    "ego": Characteristic("Ego", "10", 10, 20),
    "pre": Characteristic("Presence", "10", 10, 20),
    "ocv": Characteristic("Offensive Combat Value", "3", 50, 8),
    "dcv": Characteristic("Defensive Combat Value", "3", 50, 8),
    "omcv": Characteristic("Offensive Mental Combat Value", "3", 30, 8),
    "dmcv": Characteristic("Defensive Mental Combat Value", "3", 30, 8),
    "spd": Characteristic("Speed", "2", 100, 4),
    "pd": Characteristic("Physical Defense", "2", 10, 8),
    "ed": Characteristic("Energy Defense", "2", 10, 8),
    "rec": Characteristic("Recovery", "4", 10, 10),
    "end": Characteristic("Endurance", "20", 2, 50),
    "body": Characteristic("Body", "10", 10, 20),
    "stun": Characteristic("Stun", "20", 5, 50),
    "running": Characteristic("Running", "12", 10, 20),
    "swimming": Characteristic("Swimming", "4", 5, 10),
    "leaping": Characteristic("Leaping", "4", 5, 10),
}
PRIMARY: Final = ["str", "dex", "con", "body", "int", "ego", "pre", "com"]
FIGURED: Final = ["pd", "ed", "spd", "rec", "end", "stun"]
MOVEMENT: Final = ["running", "swimming", "leaping"]
# In 5th edition each is a third of that characteristic.
COMBAT_VALUES: Final = {"ocv": "dex", "dcv": "dex", "omcv": "ego", "dmcv": "ego"}

Template = dict[str, Characteristic]


def _vehicle(person: Template, kept: list[str], defences: Template) -> Template:
    sized = {
        "size": Characteristic("Size", "0", 50),
        "str": Characteristic("Strength", "10 + SIZE x 5", 10),
        "body": Characteristic("Body", "10 + SIZE", 10),
    }
    moving = {key: replace(person[key], maximum=None) for key in kept + MOVEMENT}
    return sized | defences | moving | {"leaping": replace(moving["leaping"], base="0")}


_BUILDING: Final = {
    "basesize": Characteristic("Size", "0", 20),
    "body": Characteristic("Body", "2", 10),
}
_DEF: Final = {"def": Characteristic("Defense", "2", 30)}
_PLATED: Final = {key: replace(_SIXTH[key], tenths=15, maximum=None) for key in ("pd", "ed")}

TEMPLATES: Final = {
    FIFTH: {
        CHARACTER: CHARACTERISTICS,
        VEHICLE: _vehicle(CHARACTERISTICS, ["dex", "spd"], _DEF),
        BASE: _BUILDING | _DEF,
    },
    SIXTH: {
        CHARACTER: _SIXTH,
        VEHICLE: _vehicle(_SIXTH, ["dex", "ocv", "dcv", "spd"], _PLATED),
        BASE: _BUILDING | _PLATED,
    },
}
# Those that some character has, in either edition.
PERSONAL: Final = CHARACTERISTICS | {k: v for k, v in _SIXTH.items() if k not in CHARACTERISTICS}


def abbreviation(key: str) -> str:
    return key.title() if key in MOVEMENT else key.upper()


def lowest(key: str) -> int:
    """With no BODY or no STUN a character would begin dead or knocked out."""
    return 1 if key in ("body", "stun") else -HIGHEST if key == "com" else 0


def highest(key: str) -> int:
    return FASTEST if key == "spd" else HIGHEST


def bases(values: dict[str, int], template: Template = CHARACTERISTICS) -> dict[str, int]:
    """What each characteristic is before any points are spent on it, given the primaries."""
    strength, con, size = values.get("str", 10), values.get("con", 10), values.get("size", 0)
    formulas = {
        "STR/5": round_value(strength, 5),
        "CON/5": round_value(con, 5),
        "1 + DEX/10": min(FASTEST, _speed_tenths(values) // 10),
        "STR/5 + CON/5": round_value(strength, 5) + round_value(con, 5),
        "CON x 2": 2 * con,
        "BODY + STR/2 + CON/2": (
            values.get("body", 10) + round_value(strength, 2) + round_value(con, 2)
        ),
        "10 + SIZE x 5": 10 + 5 * size,
        "10 + SIZE": 10 + size,
    }
    return {
        key: formulas[each.base] if is_figured(each) else int(each.base)
        for key, each in template.items()
    }


def is_figured(characteristic: Characteristic) -> bool:
    return not characteristic.base.isdigit()


def _speed_tenths(values: dict[str, int]) -> int:
    return 10 + values.get("dex", 10)


def _speed_bought(values: dict[str, int], spare: int) -> int:
    """Points in SPD. They are priced from the unrounded base, whose fraction cannot be sold."""
    over = values["spd"] - bases(values)["spd"]
    if over < 0 or (over == 0 and not spare):
        return 10 * over
    return max(0, 10 * values["spd"] + spare - _speed_tenths(values))


def costs(
    values: dict[str, int], spare_spd: int, maxima: bool, template: Template = CHARACTERISTICS
) -> dict[str, int]:
    """The Character Points in each characteristic; a refund is negative."""
    base = bases(values, template)
    prices: dict[str, int] = {}
    for key, characteristic in template.items():
        limit = characteristic.maximum if maxima else None
        if key == "spd" and is_figured(characteristic):
            bought = _speed_bought(values, spare_spd)
            over = 0 if limit is None else _speed_tenths(values) + bought - 10 * limit
            prices[key] = bought + max(0, min(bought, over))
        else:
            # Negative COM costs as much as positive COM.
            value = abs(values[key]) if key == "com" else values[key]
            doubled = 0 if limit is None else max(0, value - max(limit, base[key]))
            prices[key] = ceil_div((value - base[key] + doubled) * characteristic.tenths, 10)
    return prices


def refigured(
    values: dict[str, int],
    spare_spd: int,
    changes: dict[str, int],
    template: Template = CHARACTERISTICS,
) -> tuple[dict[str, int], int]:
    """The values and spare SPD points after a change. What was bought stays bought."""
    after = values | changes
    old, new = bases(values, template), bases(after, template)
    for key, characteristic in template.items():
        if key not in changes and is_figured(characteristic):
            after[key] = max(lowest(key), new[key] + values[key] - old[key])
    if "spd" not in template or not is_figured(template["spd"]):
        return after, 0
    bought = _speed_bought(values, spare_spd)
    spare = 0
    if "spd" not in changes and bought > 0:
        after["spd"], spare = divmod(_speed_tenths(after) + bought, 10)
        if _speed_bought(after, 0) == bought:
            spare = 0
    after["spd"] = clamp(after["spd"], 0, FASTEST)
    return after, spare


def sellback_floor(switches: Switches) -> int:
    return 5 if switches.sellback_floor else 1


def breaches(values: dict[str, int], switches: Switches) -> list[str]:
    """How a character's values break the rules on lowering."""
    template = TEMPLATES[switches.edition][CHARACTER]
    base = bases(values, template)
    lowered = [key for key in template if key not in MOVEMENT and values[key] < base[key]]
    figured = [key for key in lowered if is_figured(template[key])]
    found: list[str] = []
    for key in lowered:
        # Some 6th edition bases are under 5, and a floor of 5 would forbid lowering them at all.
        floor = sellback_floor(switches) if key in figured or base[key] > 5 else 1
        cause = " (sellback-floor)" if floor > 1 else ""
        if values[key] < floor:
            found.append(
                f"{key.upper()} {values[key]} is below its base of {base[key]}, "
                f"and nothing may be lowered below {floor}{cause}."
            )
    if len(figured) > 1:
        names = ", ".join([f"{key.upper()} (base {base[key]})" for key in figured])
        found.append(
            f"Only one figured characteristic may be below its base, and these all are: {names}."
        )
    return found


def combat_value(dex_or_ego: int) -> int:
    return round_value(dex_or_ego, 3)


def lift(strength: int) -> int:
    """Kilograms. The chart doubles every 5 STR, and rounds its figures at 45 and at 60."""
    steps, over = divmod(strength, 5)
    if steps >= 12:
        full = 100_000 << (steps - 12)
    elif steps >= 9:
        full = 12_500 << (steps - 9)
    else:
        full = 25 << steps
    return full * 3 // 2 if over >= 3 else full
