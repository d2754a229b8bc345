"""Characteristics and movement: their bases, their prices, and the limits on lowering them."""

from dataclasses import dataclass
from typing import Final

from kayo.rules.hero.switches import Switches
from kayo.rules.hero.time_chart import FASTEST
from kayo.rules.rounding import ceil_div, clamp, round_value

HIGHEST: Final = 1000


@dataclass(frozen=True)
class Characteristic:
    title: str
    base: str
    half_points: int  # the price of +1, doubled so that COM and END are whole
    maximum: int | None


CHARACTERISTICS: Final = {
    "str": Characteristic("Strength", "10", 2, 20),
    "dex": Characteristic("Dexterity", "10", 6, 20),
    "con": Characteristic("Constitution", "10", 4, 20),
    "body": Characteristic("Body", "10", 4, 20),
    "int": Characteristic("Intelligence", "10", 2, 20),
    "ego": Characteristic("Ego", "10", 4, 20),
    "pre": Characteristic("Presence", "10", 2, 20),
    "com": Characteristic("Comeliness", "10", 1, 20),
    "pd": Characteristic("Physical Defense", "STR/5", 2, 8),
    "ed": Characteristic("Energy Defense", "CON/5", 2, 8),
    "spd": Characteristic("Speed", "1 + DEX/10", 20, 4),
    "rec": Characteristic("Recovery", "STR/5 + CON/5", 4, 10),
    "end": Characteristic("Endurance", "CON x 2", 1, 50),
    "stun": Characteristic("Stun", "BODY + STR/2 + CON/2", 2, 50),
    "running": Characteristic("Running", '6"', 4, 10),
    "swimming": Characteristic("Swimming", '2"', 2, 5),
    "leaping": Characteristic("Leaping", "STR/5", 2, None),
}
PRIMARY: Final = ["str", "dex", "con", "body", "int", "ego", "pre", "com"]
FIGURED: Final = ["pd", "ed", "spd", "rec", "end", "stun"]
MOVEMENT: Final = ["running", "swimming", "leaping"]


def abbreviation(key: str) -> str:
    return key.title() if key in MOVEMENT else key.upper()


def lowest(key: str) -> int:
    """With no BODY or no STUN a character would begin dead or knocked out."""
    return 1 if key in ("body", "stun") else 0


def highest(key: str) -> int:
    return FASTEST if key == "spd" else HIGHEST


def bases(values: dict[str, int]) -> dict[str, int]:
    """What each characteristic is before any points are spent on it, given the primaries."""
    strength, con = values.get("str", 10), values.get("con", 10)
    return dict.fromkeys(PRIMARY, 10) | {
        "pd": round_value(strength, 5),
        "ed": round_value(con, 5),
        "spd": min(FASTEST, _speed_tenths(values) // 10),
        "rec": round_value(strength, 5) + round_value(con, 5),
        "end": 2 * con,
        "stun": values.get("body", 10) + round_value(strength, 2) + round_value(con, 2),
        "running": 6,
        "swimming": 2,
        "leaping": round_value(strength, 5),
    }


def _speed_tenths(values: dict[str, int]) -> int:
    return 10 + values.get("dex", 10)


def _speed_bought(values: dict[str, int], spare: int) -> int:
    """Points in SPD. They are priced from the unrounded base, whose fraction cannot be sold."""
    over = values["spd"] - bases(values)["spd"]
    if over < 0 or (over == 0 and not spare):
        return 10 * over
    return max(0, 10 * values["spd"] + spare - _speed_tenths(values))


def costs(values: dict[str, int], spare_spd: int, maxima: bool) -> dict[str, int]:
    """The Character Points in each characteristic; a refund is negative."""
    base = bases(values)
    prices: dict[str, int] = {}
    for key, characteristic in CHARACTERISTICS.items():
        limit = characteristic.maximum if maxima else None
        if key == "spd":
            bought = _speed_bought(values, spare_spd)
            over = 0 if limit is None else _speed_tenths(values) + bought - 10 * limit
            prices[key] = bought + max(0, min(bought, over))
        else:
            doubled = 0 if limit is None else max(0, values[key] - max(limit, base[key]))
            steps = values[key] - base[key] + doubled
            prices[key] = ceil_div(steps * characteristic.half_points, 2)
    return prices


def refigured(
    values: dict[str, int], spare_spd: int, changes: dict[str, int]
) -> tuple[dict[str, int], int]:
    """The values and spare SPD points after a change. What was bought stays bought."""
    after = values | changes
    old, new = bases(values), bases(after)
    for key in FIGURED + MOVEMENT:
        if key not in changes:
            after[key] = max(lowest(key), new[key] + values[key] - old[key])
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
    """How these values break the rules on lowering."""
    base = bases(values)
    lowered = [key for key in PRIMARY + FIGURED if values[key] < base[key]]
    floor = sellback_floor(switches)
    cause = " (sellback-floor)" if switches.sellback_floor else ""
    found = [
        f"{key.upper()} {values[key]} is below its base of {base[key]}, "
        f"and nothing may be lowered below {floor}{cause}."
        for key in lowered
        if values[key] < floor
    ]
    figured = [f"{key.upper()} (base {base[key]})" for key in lowered if key in FIGURED]
    if len(figured) > 1:
        found.append(f"Only one figured characteristic may be lowered, not {', '.join(figured)}.")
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
