"""How much of each purchase the rules apply, and what they leave to the GM."""

from dataclasses import dataclass
from typing import Final

from kayo.games.hero.data.catalogue import POWERS_BY_XMLID
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.maneuvers.variations.ranges import has_unstated_range
from kayo.games.hero.rules.points.appraisal import all_purchases
from kayo.games.hero.rules.points.purchases import (
    COMPOUND,
    END_RESERVE,
    ENHANCERS,
    LIST,
    NOT_RUN,
    Purchase,
)
from kayo.games.hero.rules.powers.modifiers import is_kind_applied, is_modifier_applied
from kayo.games.hero.rules.powers.power import BONUS, RULING, Power

FULL: Final = "full"
PART: Final = "part"  # something that would change a number in play is left to the GM
GM: Final = "gm"
NONE: Final = "none"  # the rules give it no mechanics

# These stand for modifiers that kayo has no word for, so nothing can apply them.
_UNNAMED: Final = ("advantages", "limitations")


@dataclass(frozen=True)
class Coverage:
    play: str
    left: tuple[str, ...] = ()  # what is left to the GM, or why all of it is


def coverage(sheet: Sheet) -> dict[str, Coverage]:
    """By the name of each purchase, whether a file stated it or it was typed."""
    purchases, paid = all_purchases(sheet), sheet.paid_items()
    found: dict[str, Coverage] = {}
    for name, purchase in purchases.items():
        items = paid.get(name, list(purchase.pays_for))
        powers = [sheet.listed[it][key] for it, key in items if key in sheet.listed.get(it, {})]
        found[name] = _of_purchase(purchase, powers, bool(items or purchase.adds))
    for name, purchase in reversed(purchases.items()):
        if purchase.kind == COMPOUND:
            parts = [found[key] for key, it in purchases.items() if it.within == name]
            found[name] = _of_whole(parts)
    for name, purchase in purchases.items():
        holder = purchases.get(purchase.within)
        if holder is not None and holder.kind == END_RESERVE:
            found[name] = Coverage(found[holder.name].play)
    return found


def _of_purchase(purchase: Purchase, powers: list[Power], is_on_the_sheet: bool) -> Coverage:
    why = purchase.caveat.removeprefix(NOT_RUN).lstrip(": ")
    left = [why] if why else []
    if not why and _has_no_mechanics(purchase, powers, is_on_the_sheet):
        return Coverage(NONE)
    is_played = is_on_the_sheet and all(is_run(it) for it in powers)
    if not is_played or purchase.caveat.startswith(NOT_RUN):
        return Coverage(GM, tuple(left))
    for power in powers:
        left += [it for it in power.modifiers if it in _UNNAMED or not is_modifier_applied(it)]
        if has_unstated_range(power):
            left.append("its Limited Range, which is not stated")
    return Coverage(PART if left else FULL, tuple(dict.fromkeys(left)))


def is_run(power: Power) -> bool:
    return power.kind == BONUS or (power.kind != RULING and is_kind_applied(power.row()))


def _has_no_mechanics(purchase: Purchase, powers: list[Power], is_on_the_sheet: bool) -> bool:
    if powers:
        return all(it.row().mechanism == NONE for it in powers)
    if is_on_the_sheet:
        return False
    row = POWERS_BY_XMLID.get(purchase.kind)
    if row is not None:
        return row.mechanism == NONE
    is_a_heading = purchase.kind == LIST or purchase.kind in ENHANCERS
    is_a_skill = purchase.section == "skill" and not purchase.kind.endswith("_levels")
    is_a_skill |= purchase.kind == "weapon_element"  # any maneuver may be used with a weapon
    is_a_story = purchase.section in ("perk", "disadvantage")
    return is_a_heading or is_a_skill or is_a_story


def _of_whole(parts: list[Coverage]) -> Coverage:
    """A compound power is its parts, each of which says for itself what is left of it."""
    plays = {it.play for it in parts} - {NONE}
    return Coverage(NONE if not plays else plays.pop() if len(plays) == 1 else PART)
