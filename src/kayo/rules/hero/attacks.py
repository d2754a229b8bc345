"""Attacks and armor, as a sheet lists them."""

from dataclasses import dataclass
from typing import Final

from kayo.rules.hero.pools import Pool, killing_dc
from kayo.rules.rounding import round_cost

NORMAL: Final = "normal"
KILLING: Final = "killing"
NND: Final = "nnd"
FLASH: Final = "flash"
ENTANGLE: Final = "entangle"
EGO: Final = "ego"
DRAIN: Final = "drain"
AID: Final = "aid"


@dataclass(frozen=True)
class Attack:
    name: str
    pool: Pool
    kind: str = NORMAL
    energy: bool = False
    ranged: bool = False
    stopped_by: tuple[str, ...] = ()  # an NND's defence tags
    characteristic: str = ""  # what a Drain or an Aid works on
    armor_piercing: bool = False
    penetrating: bool = False
    area: bool = False
    autofire: int = 0
    charges: int = 0
    end: int | None = None  # instead of the END that its Active Points cost
    str_min: int = 0
    bow: bool = False
    automatic: bool = False

    def does_body(self) -> bool:
        """Normal and killing damage alone meet PD and ED, and have a location and knockback."""
        return self.kind in (NORMAL, KILLING)

    def hand_to_hand(self) -> bool:
        return not self.ranged and self.kind != EGO

    def adds_str(self) -> bool:
        return self.does_body() and not self.ranged


BARE_HANDS: Final = Attack("", Pool())


@dataclass(frozen=True)
class Armor:
    """Resistant defence, on top of PD and ED."""

    name: str
    pd: int = 0
    ed: int = 0
    activation: int = 0
    covers: tuple[int, ...] = ()  # location numbers; none means all
    hardened: bool = False


def points_per_die(kind: str) -> int:
    return 5 if kind in (NORMAL, FLASH) else 10


def damage_class(kind: str, pool: Pool) -> int:
    if kind == KILLING:
        return killing_dc(pool)
    return pool.halves() * points_per_die(kind) // 10


def active_points(attack: Attack) -> int:
    pool = attack.pool
    if attack.kind == KILLING:
        base = 5 * killing_dc(pool)
    else:
        per_die = points_per_die(attack.kind)
        base = per_die * pool.dice + (per_die + 1) // 2 * int(pool.half) + 2 * pool.pips
    quarters = 4 + 2 * int(attack.armor_piercing) + 2 * int(attack.penetrating)
    quarters += 4 * int(attack.area)
    if attack.autofire:
        quarters += _autofire_quarters(attack.autofire)
    if attack.kind == NND:
        # Its 10 points a die already hold NND's own +1.
        return round_cost(base * (quarters + 4), 8)
    return round_cost(base * quarters, 4)


def _autofire_quarters(shots: int) -> int:
    """+1/4 up to three shots, +1/2 up to five, and +1/2 more for each doubling."""
    if shots <= 3:
        return 1
    quarters, reach = 2, 5
    while reach < shots:
        quarters, reach = quarters + 2, reach * 2
    return quarters
