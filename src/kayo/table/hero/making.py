"""Making a Hero character, a characteristic at a time."""

from kayo.rules.hero.characteristics import abbreviation, bases
from kayo.rules.hero.editions import FIFTH
from kayo.rules.hero.sheet import Sheet, characteristic_costs
from kayo.rules.hero.switches import Switches
from kayo.table.game import Making, Trait
from kayo.table.hero.card import remark


def _traits(sheet: Sheet, switches: Switches) -> list[Trait]:
    base, costs = bases(sheet.own_values(), sheet.template()), characteristic_costs(sheet, switches)
    return [
        Trait(
            key,
            abbreviation(key),
            str(sheet.values[key]),
            "; ".join(filter(None, [f"base {base[key]}", remark(sheet, key, sheet.values[key])])),
            cost,
        )
        for key, cost in costs.items()
    ]


def _budget(switches: Switches) -> int:
    heroic, superheroic = (150, 350) if switches.edition == FIFTH else (175, 400)
    return heroic if switches.heroic else superheroic


MAKING = Making("", _traits, lambda sheet, key, steps: str(sheet.values[key] + steps), _budget)
