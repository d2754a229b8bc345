"""How far an attack reaches, and what distance takes off it."""

from dataclasses import replace
from typing import Final

from kayo.core.rounding import round_cost
from kayo.games.hero.rules.character.condition import current, power
from kayo.games.hero.rules.points.appraisal import active_points
from kayo.games.hero.rules.points.power_prices import as_bought, end_cost, price_alone
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.powers.modifiers import Modified, applied, applied_kind
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.state import Character

STRETCHING: Final = applied_kind("stretching")
NO_RANGE_MODIFIER: Final = applied("no-range-modifier")
HALF_RANGE_MODIFIER: Final = applied("half-range-modifier")
LINE_OF_SIGHT: Final = applied("line-of-sight")
INCREASED_RANGE: Final = applied("increased-max-range")
LIMITED_RANGE: Final = applied("limited-range")
THROWN: Final = applied("range-based-on-str")
POLEARM: Final = applied("polearm")
REDUCED_BY_RANGE: Final = applied("reduced-by-range")


def range_penalty(inches: int) -> int:
    penalty, reach = 0, 4
    while inches > reach:
        penalty, reach = penalty + 2, reach * 2
    return penalty


def after_advantages(penalty: int, attack: Attack) -> int:
    if attack.has(NO_RANGE_MODIFIER) or attack.has(LINE_OF_SIGHT):
        return 0
    return round_cost(penalty, 2) if attack.has(HALF_RANGE_MODIFIER) else penalty


def classes_lost(who: Character, attack: Attack, distance: int) -> int:
    if not distance or not attack.has(REDUCED_BY_RANGE):
        return 0
    return range_penalty(who.sheet.rules().hexes(distance))


def has_unstated_range(power: Modified) -> bool:
    """A Limited Range with no distance, which is left to the GM."""
    return power.number(LIMITED_RANGE) == 1


def longest_range(who: Character, attack: Attack) -> int | None:
    """Of a ranged attack on his sheet. None is as far as he can see."""
    edition = who.sheet.rules()
    if attack.mental or attack.has(LINE_OF_SIGHT) or attack.has("megascale"):
        return None
    if attack.has(LIMITED_RANGE):
        return None if has_unstated_range(attack) else attack.number(LIMITED_RANGE)
    if attack.has(THROWN):
        return edition.hex * max(1, 4 * current(who, "str") // 5)
    if edition.range_by_base_points:
        memo, key = who.sheet.memo, f"base points of {attack.name}"
        if key not in memo:
            plain = replace(as_bought(who.sheet.named[attack.name], edition.id), modifiers=())
            memo[key] = int(price_alone(plain, edition.id).active)
        usual = 10 * memo[key]
    else:
        usual = 5 * active_points(who.sheet, attack.name)
    longest = usual
    for _ in range(attack.number(INCREASED_RANGE)):
        longest *= edition.increased_range
    return longest


def can_be_sent(attack: Attack) -> bool:
    """Whether it works at range, if only by being thrown."""
    return attack.ranged or attack.has(THROWN)


def as_thrown(who: Character, attack: Attack, distance: int) -> Attack:
    """A hand weapon that has a range from STR is thrown beyond his reach, and STR still adds."""
    if (
        attack.ranged
        or not attack.has(THROWN)
        or distance <= reach(who) + weapon_reach(who, attack)
    ):
        return attack
    return replace(attack, ranged=True, thrown=True)


def own_reach(who: Character) -> int:
    """The next hex. Every third level of Growth, or each size in 6th edition, doubles a limb."""
    return who.sheet.rules().hex + (1 << min(20, max(0, power(who, "growth")) // 3)) - 1


def reach(who: Character) -> int:
    return own_reach(who) + sum([each.levels() for each in powers_on(who, STRETCHING)])


def weapon_reach(who: Character, attack: Attack) -> int:
    return who.sheet.rules().hex if attack.has(POLEARM) else 0


def stretching_end(who: Character, attack: Attack, distance: int) -> int:
    """He pays for as much Stretching as it takes to get that far."""
    needed, end = distance - own_reach(who) - weapon_reach(who, attack), 0
    for each in powers_on(who, STRETCHING):
        used = min(needed, each.levels())
        if used > 0:
            end += end_cost(replace(each, amount=used), who.sheet.edition)
        needed -= used
    return end
