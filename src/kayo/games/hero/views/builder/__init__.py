"""Making a Hero character: his characteristics, and the parts that the catalogues offer."""

from dataclasses import replace

from kayo.games.base import Builder, Trait
from kayo.games.hero.rules.character.characteristics import abbreviation, bases
from kayo.games.hero.rules.character.sheet import Sheet, characteristic_costs
from kayo.games.hero.rules.editions import FIFTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.views.builder import catalogue, fields, items
from kayo.games.hero.views.sheet_tables import remark


def _traits(sheet: Sheet, switches: Switches) -> list[Trait]:
    base, costs = bases(sheet.own_values(), sheet.template()), characteristic_costs(sheet, switches)
    characteristics = [
        Trait(
            key,
            abbreviation(key),
            str(sheet.values[key]),
            "; ".join(filter(None, [f"base {base[key]}", remark(sheet, key, sheet.values[key])])),
            cost,
        )
        for key, cost in costs.items()
    ]
    levels = items.cost_of_levels(sheet, switches)
    return [*characteristics, Trait("levels", "Levels", str(sheet.levels), "in all combat", levels)]


def _raised(sheet: Sheet, key: str, steps: int) -> str:
    return str(sheet.values.get(key, sheet.levels) + steps)


def _budget(switches: Switches) -> int:
    heroic, superheroic = (150, 350) if switches.edition == FIFTH else (175, 400)
    return heroic if switches.heroic else superheroic


BUILDER = Builder(
    blank="",
    traits=_traits,
    raised=_raised,
    parts=catalogue.parts,
    fields=fields.fields,
    items=items.items,
    budget=_budget,
    # Tenths of SPD that a higher DEX has made needless are refunded.
    settled=lambda sheet: replace(sheet, spare_spd=0),
    references=("in", "with", "linked", "reserve", "to"),
    remarks=items.remarks,
)
