"""The tables of all that a Hero character has bought, each thing once and with its price."""

from collections.abc import Sequence
from dataclasses import replace

from kayo.core.state import Character as AnyCharacter
from kayo.core.trace import SILENT
from kayo.games.hero.rules.character.characteristics import CHARACTER
from kayo.games.hero.rules.character.condition import is_on
from kayo.games.hero.rules.character.endurance import blow_end, charges_left
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.character.skills import Skill
from kayo.games.hero.rules.combat.maneuvers import STRIKE
from kayo.games.hero.rules.combat.swing import Swing, damage_dice
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points.appraisal import Appraisal, appraise
from kayo.games.hero.rules.points.coverage import GM, Coverage, coverage
from kayo.games.hero.rules.points.purchases import LIST, SECTIONS, Item, Purchase
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.powers.power import Power, Sustained
from kayo.games.hero.rules.state import Action, Character, new_standing
from kayo.games.hero.rules.turns.simple_actions import roll_for
from kayo.games.hero.views.descriptions import (
    mixed,
    number_described,
    power_described,
    purchase_described,
)
from kayo.games.views import now_and_usual
from kayo.text.sections import Section
from kayo.text.spelling import fold, slug

Row = tuple[object, ...]
POINTS = "Points in all"
_POWER_SECTIONS = ("attacks", "armor", "multipowers", "powers")


def at_rest(sheet: Sheet) -> Character:
    return AnyCharacter("", "", False, "", sheet, new_standing(sheet))


def strike_with(who: Character, attack: Attack, switches: Switches) -> tuple[str, int]:
    """The dice and the END of a Strike, with STR added."""
    swing = Swing(who, Action("strike"), STRIKE, attack)
    return damage_dice(swing, switches, SILENT).label(), blow_end(swing, 1, switches, SILENT)


def _title(section: str) -> str:
    title = section.replace("-", " ").capitalize()
    return title if section == "equipment" else f"{title}s"


def _left_to_the_gm(played: Coverage) -> str:
    left = ", ".join(played.left)
    if played.play == GM:
        return f"The GM runs it ({left})" if left else "The GM runs it"
    return left and f"Left to the GM: {left}"


def _sentences(*parts: str) -> str:
    return ". ".join(filter(None, parts))


class ItemTables:
    """`who` is the character in play, if there is one. A vehicle or a base never is."""

    def __init__(self, sheet: Sheet, switches: Switches, who: Character | None) -> None:
        self._sheet, self._switches, self._who = sheet, switches, who
        self._fighter = (who or at_rest(sheet)) if sheet.kind == CHARACTER else None
        self._found, self._played = appraise(sheet, switches), coverage(sheet)
        paid = sheet.paid_items()
        self._items = {it.name: paid.get(it.name, [*it.pays_for]) for it in self._found.purchases}
        self._stated = {it.purchase.name: it for it in sheet.powers if it.purchase}

    def sections(self) -> list[Section]:
        rows: dict[str, list[Row]] = {section: [] for section in SECTIONS}
        for purchase in filter(
            self._needs_a_row, _slots_under_their_holders(self._found.purchases)
        ):
            if purchase.section == "skill":
                rows["skill"].append(self._skill_row(purchase))
            else:
                rows[purchase.section].append(self._row(purchase))
        skills = Section("Skills", ("Roll", "Cost", ""), rows.pop("skill"), " rr", lists_ids=True)
        rows = {"power": rows.pop("power"), "equipment": rows.pop("equipment"), **rows}
        headings = ("Active", "Cost", "END", "")
        titles = {it: _title(it) for it in rows} | {"characteristic": "Characteristics bought"}
        priced = [Section(titles[it], headings, rows[it], " rrr") for it in rows]
        unpriced = Section("Also", ("",), self._unpriced())
        return [*priced, skills, unpriced, _totals(self._found)]

    def purchases(self) -> list[tuple[Purchase, list[Item], Row]]:
        """Each with the lines of a sheet's file that it pays for, and with its row of a power."""
        return [(it, self._items[it.name], self._row(it)) for it in self._found.purchases]

    def _cost(self, purchase: Purchase) -> str:
        is_a_part = purchase.name in self._found.parts
        return "" if is_a_part else mixed(self._found.prices[purchase.name].points)

    def _remarks(self, purchase: Purchase) -> str:
        played = self._played[purchase.name]
        return _sentences(" ".join(purchase.notes.split()), _left_to_the_gm(played))

    def _skill_of(self, purchase: Purchase) -> str:
        skills = [key for section, key in self._items[purchase.name] if section == "skills"]
        return next((name for name in skills if name in self._sheet.skills), "")

    def _needs_a_row(self, purchase: Purchase) -> bool:
        """A maneuver has one among the maneuvers, and an empty list says nothing."""
        if self._remarks(purchase):
            return True
        if purchase.kind == LIST and not self._found.prices[purchase.name].points:
            held = [it for it in self._found.purchases if it.within == purchase.name]
            return any(map(self._needs_a_row, held))
        maneuvers = [key for section, key in self._items[purchase.name] if section == "maneuvers"]
        return slug(purchase.name) not in map(slug, maneuvers)

    def _skill_row(self, purchase: Purchase) -> Row:
        """A skill goes by the name that `check` takes."""
        name, roll, heading = purchase.name, "", self._headings(purchase)
        if skill := self._skill_of(purchase):
            name, roll = skill, self._roll(self._sheet.skills[skill])
            heading = "" if fold(name) == fold(purchase.name) else purchase.name
            described = ", ".join(filter(None, [heading, _options_of(purchase)]))
        else:
            described = purchase_described(purchase, heading)
        return name, roll, self._cost(purchase), _sentences(described, self._remarks(purchase))

    def _roll(self, skill: Skill) -> str:
        if not skill.roll:
            return f"grade {skill.grade}"
        now = skill.roll if self._who is None else roll_for(self._who, skill.name)
        return now_and_usual(f"{now}-", f"{skill.roll}-")

    def _row(self, purchase: Purchase) -> Row:
        price, powers = self._found.prices[purchase.name], self._powers(purchase)
        parts = [self._described(it, purchase) for it in powers]
        parts = parts or [purchase_described(purchase, self._headings(purchase))]
        parts += [self._switch(self._sheet.sustained[name]) for name in self._switched(purchase)]
        attack = self._sheet.attacks.get(powers[0].name) if powers else None
        end = price.end
        if attack is not None and self._fighter is not None:
            end = strike_with(self._fighter, attack, self._switches)[1]
        name = f"- {purchase.name}" if purchase.within else purchase.name
        described = _sentences(*parts, self._remarks(purchase))
        return name, mixed(price.active), self._cost(purchase), end or "", described

    def _powers(self, purchase: Purchase) -> list[Power]:
        if purchase.name in self._stated:
            return [self._stated[purchase.name]]
        listed, items = self._sheet.listed, self._items[purchase.name]
        return [listed[it][key] for it, key in items if it in _POWER_SECTIONS and key in listed[it]]

    def _switched(self, purchase: Purchase) -> list[str]:
        names = [it.name for it in self._powers(purchase)]
        names += [key for section, key in self._items[purchase.name] if section == "sustained"]
        return [name for name in dict.fromkeys(names) if name in self._sheet.sustained]

    def _headings(self, purchase: Purchase) -> str:
        return ", ".join(filter(None, map(self._heading, self._items[purchase.name])))

    def _heading(self, item: Item) -> str:
        (section, name), sheet = item, self._sheet
        if section == "powers" and name in sheet.numbers:
            return number_described(sheet, name, sheet.numbers[name])
        if section == "limited-levels" and name in sheet.limited_levels:
            levels = sheet.limited_levels[name]
            scope = ", ".join(levels.scope) or "any attack"
            return " ".join(filter(None, [f"+{levels.count}", levels.only.upper(), "with", scope]))
        return f"played as {name}" if section == "maneuvers" else ""

    def _described(self, power: Power, purchase: Purchase) -> str:
        described = power_described(self._sheet, power, purchase)
        if power.section and fold(power.name) != fold(purchase.name):
            described = f"{power.name}: {described}"
        attack, who = self._sheet.attacks.get(power.name), self._fighter
        if attack is None or who is None or power.attack is None:
            return described
        dice, left = strike_with(who, attack, self._switches)[0], charges_left(who, attack)
        differs = not attack.has_no_dice() and dice != power.dice().label()
        return _sentences(
            described,
            f"It strikes for {dice}" if differs else "",
            f"{left}/{attack.charges} charges left" if left < attack.charges else "",
        )

    def _switch(self, switch: Sustained) -> str:
        if self._who is None:
            state = "It starts on" if switch.starts_on else "It starts off"
        else:
            state = "It is on" if is_on(self._who, switch.name) else "It is off"
        if switch.built_in:
            return state
        terms = [
            f"{switch.end} END a Phase" if switch.end else "",
            f"{switch.end_to_start} END to start" if switch.end_to_start else "",
            *[number_described(self._sheet, *each) for each in switch.gives.items()],
            "persistent" if switch.persistent else "",
        ]
        return ": ".join(filter(None, [state, ", ".join(filter(None, terms))]))

    def _unpriced(self) -> list[Row]:
        """Whatever no purchase has shown."""
        sheet, purchases = self._sheet, self._found.purchases
        shown = {power.name for it in purchases for power in self._powers(it)}
        switched = {name for it in purchases for name in self._switched(it)}
        rolled = {self._skill_of(it) for it in purchases if it.section == "skill"}
        paid = {item for items in self._items.values() for item in items}
        powers = [it for it in sheet.powers if it.section and it.name not in shown]
        switches = [it for name, it in sheet.sustained.items() if name not in switched]
        return [
            *[(it.name, self._described(it, Purchase(it.name))) for it in powers],
            *[(it.name, self._switch(it)) for it in switches],
            *[(name, self._roll(it)) for name, it in sheet.skills.items() if name not in rolled],
            *[(tag, "") for tag in sheet.tags if ("tags", tag) not in paid],
        ]


def _slots_under_their_holders(purchases: Sequence[Purchase]) -> list[Purchase]:
    places = {it.name: at for at, it in enumerate(purchases)}

    def path(purchase: Purchase) -> list[int]:
        found = [places[purchase.name]]
        holder = places.get(purchase.within)
        while holder is not None and holder not in found:
            found.insert(0, holder)
            holder = places.get(purchases[holder].within)
        return found

    return sorted(purchases, key=path)


def _options_of(skill: Purchase) -> str:
    """Its levels and its label are already in its roll and its name."""
    return purchase_described(replace(skill, levels=0, label=""))


def _totals(found: Appraisal) -> Section:
    spent = [(_title(name), mixed(it)) for name, it in found.sections.items() if it]
    apart = [row for row in spent if row[0] in ("Equipment", "Disadvantages")]
    totals: list[Row] = [row for row in spent if row not in apart]
    totals.append(("Total", mixed(found.total)))
    if found.allowed:
        totals.append(("Budget", mixed(found.allowed)))
    totals += [(f"({name})", points) for name, points in apart]
    return Section(POINTS, ("",), totals, " r")
