"""What is on a Hero sheet, each thing with its price and the part that edits it."""

from dataclasses import replace

from kayo.games.hero.files.maneuvers import maneuver_words
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.character.skills import Skill
from kayo.games.hero.rules.editions import FIFTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points.appraisal import appraise
from kayo.games.hero.rules.points.purchases import COMPOUND, LIST, Purchase
from kayo.games.hero.rules.verbs.common import summary_of
from kayo.games.hero.views.builder import catalogue
from kayo.games.hero.views.descriptions import mixed
from kayo.games.hero.views.item_tables import ItemTables, Row
from kayo.games.parts import Item, titled
from kayo.text.quoting import as_word
from kayo.text.spelling import listed
from kayo.text.words import Words

_PARTS_BY_KIND = {
    "tag": "note:tag",
    "about": "note:text",
    "limited-levels": "levels:limited",
    "slot": "old:slot",
    "sustained": "old:sustained",
}
# The modifiers whose worth the catalogue cannot know.
_JUDGED = ("limitations", "advantages", "when", "only", "linked", "equipment", "end")


def _skill_part(skill: Skill) -> str:
    if skill.roll is None:
        own = f"unrolled:{skill.name}"
        unrolled = own if own in catalogue.parts() else "skill:unrolled"
        return "skill:language" if skill.language else unrolled
    known = [f"skill:{skill.name}", f"skill:{skill.name[:3]}"]
    return next((it for it in known if it in catalogue.parts()), "skill:other")


def _unpriced(sheet: Sheet, kind: str, section: str, name: str, words: str) -> Item:
    item = Item(kind, name, name, catalogue.NOTES, _PARTS_BY_KIND.get(kind, ""), words)
    if kind == "about":
        return replace(item, words=" ".join(words.split()), line=words)
    if kind == "skill":
        skill = sheet.skills[name]
        line = f"{skill.roll}-" if skill.roll else ""
        part = catalogue.parts()[_skill_part(skill)]
        subject = titled(name.removeprefix(part.prefix))
        title = f"{part.prefix[:2].upper()}: {subject}" if part.prefix else subject
        return replace(item, title=title, part=part.id, line=line)
    if kind == "maneuver":
        line = sheet.rules().in_own_units(summary_of(sheet.maneuvers[name]))
        item = replace(item, title=titled(name), line=line)
        return replace(item, part="maneuver:own" if words else f"maneuver:{name}")
    if item.part:
        return item
    power = sheet.listed.get(section, {}).get(name) or sheet.listed["powers"].get(name)
    if power is None:
        return replace(
            item, title=titled(name), group=catalogue.POWERS_GROUP, part=f"number:{name}"
        )
    part = catalogue.parts()[f"power:{power.kind}"]
    within = power.framework.multipower if power.framework else ""
    return replace(item, group=part.group, part=part.id, within=within)


def _priced(item: Item, purchase: Purchase, row: Row) -> Item:
    _, active, cost, end, line = map(str, row)
    has_active_points = purchase.section in ("power", "equipment", "characteristic")
    figures = {
        "Active Points": active if has_active_points else "",
        "Points" if purchase.section == "disadvantage" else "Cost": "free"
        if purchase.section == "equipment"
        else cost,
        "END": end,
    }
    is_in_a_framework = item.within or item.group == catalogue.FRAMEWORKS
    return replace(
        item,
        group=catalogue.FRAMEWORKS if is_in_a_framework else catalogue.GROUPS[purchase.section],
        line=item.line or ("" if line == item.name else line),
        figures=tuple((title, it) for title, it in figures.items() if it),
    )


def items(sheet: Sheet, switches: Switches) -> list[Item]:
    """A purchase that pays for several lines has its price beside the first."""
    found: dict[tuple[str, str], Item] = {}
    for kind, each in HERO_SHEETS.items.items():
        section = "powers" if kind == "disadvantage" else each.plural
        for name, words in each.lines(sheet).items() if kind != "purchase" else ():
            found[section, name] = _unpriced(sheet, kind, section, name, str(words))
    for section, name in [it for it in found if it[0] in ("attacks", "armor", "powers")]:
        # A file has a line of its own for most slots, and a form has them with their powers.
        if slot := found.pop(("slots", name), None):
            power = found[section, name]
            found[section, name] = replace(power, words=f"{power.words} {slot.words}")
    for purchase, paid, row in ItemTables(sheet, switches, None).purchases():
        first = next((it for it in paid if it in found), None)
        if first is not None:
            found[first] = _priced(found[first], purchase, row)
        elif purchase.name in sheet.purchases and not _is_a_bare_heading(purchase, row):
            name, points = purchase.name, as_word(str(row[2] or 0))
            words = f"points={points} section={purchase.section}"
            item = Item("purchase", name, name, "", "purchase:any", words)
            found["purchases", name] = _priced(item, purchase, row)
    order = [catalogue.FRAMEWORKS, *catalogue.GROUPS.values(), catalogue.NOTES]

    def place(item: Item) -> tuple[int, str, bool]:
        is_a_framework = item.group == catalogue.FRAMEWORKS
        framework = (item.within or item.name) if is_a_framework else ""
        return order.index(item.group), framework, bool(item.within)

    return sorted(found.values(), key=place)


def _is_a_bare_heading(purchase: Purchase, row: Row) -> bool:
    return purchase.kind in (LIST, COMPOUND) and row[2] in ("", "0")


def cost_of_levels(sheet: Sheet, switches: Switches) -> int:
    found, paid = appraise(sheet, switches), sheet.paid_items()
    bought = [it for it in found.purchases if ("levels", "") in paid.get(it.name, it.pays_for)]
    return int(sum(found.prices[it.name].points for it in bought))


def remarks(sheet: Sheet, switches: Switches) -> list[str]:
    heroic, superheroic = (75, 150) if sheet.edition == FIFTH else (50, 75)
    usual = heroic if switches.heroic else superheroic
    what = "disadvantages" if sheet.edition == FIFTH else "complications"
    taken = appraise(sheet, switches).sections["disadvantage"]
    found = [
        f"{mixed(taken)} points of {what}, of the usual {usual}. Each has the points typed for it."
    ]
    stated = [it.name for it in sheet.purchases.values() if not it.id and it.section != "skill"]
    stated += [it.name for it in sheet.powers if any(map(it.has, _JUDGED))]
    stated += [
        name
        for name, it in sheet.maneuvers.items()
        if "cost" in Words.of_line(maneuver_words(it)).options
    ]
    if stated:
        found.append(f"For the GM to judge the price of: {listed(dict.fromkeys(stated), 'and')}.")
    return found
