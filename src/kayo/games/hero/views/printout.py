"""A Hero sheet for the table: the numbers that a player looks up, and those that he marks off."""

from kayo.core.state import Character as AnyCharacter
from kayo.core.state import State as AnyState
from kayo.core.trace import SILENT
from kayo.games.hero.rules.character.characteristics import CHARACTER, MOVEMENT
from kayo.games.hero.rules.character.condition import current_cv, is_on
from kayo.games.hero.rules.character.sheet import MOVEMENT_POWERS, Sheet
from kayo.games.hero.rules.combat.combat_value import dcv
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.moving.speeds import full_move, noncombat_move
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, Attack
from kayo.games.hero.rules.powers.working import armor_now
from kayo.games.hero.rules.protection.armor import total_and_resistant
from kayo.games.hero.rules.state import Character, State, new_standing
from kayo.games.hero.rules.turns.time_chart import PHASES
from kayo.games.hero.rules.upkeep.gates.charges import CHARGES, CLIPS, all_charges
from kayo.games.hero.rules.upkeep.reserves import reserves_of
from kayo.games.hero.views import sheet_tables
from kayo.games.hero.views.item_tables import POINTS
from kayo.games.hero.views.maneuver_chart import attack_chart, maneuver_chart
from kayo.games.printouts import Printout, Tally
from kayo.text.sections import Section

Row = tuple[object, ...]
_WIDE = ("Powers", "Equipment")
_MOST_IN_A_COLUMN = 45  # letters in the average remark of a list that takes half the width


def printout(sheet: Sheet, switches: Switches) -> Printout:
    numbers, *others = sheet_tables.card(sheet, switches)
    tallies = [Tally(*each) for each in sheet_tables.tallies(sheet, switches).items()]
    tallies += _supplies(sheet)
    if sheet.kind != CHARACTER:
        return Printout(numbers, [], tallies, others)
    state: State = AnyState(switches)
    who = AnyCharacter("", "", True, "", sheet, new_standing(sheet), own_rules=switches.own_rules)
    state.cast[who.name] = who
    lists = [it for it in others if it.title != sheet_tables.MANEUVERS]
    points = [it for it in lists if it.title == POINTS]
    about = [it for it in lists if it.title == sheet_tables.ABOUT]
    lists = [it if it.title in _WIDE else _narrowed(it) for it in lists if it not in points + about]
    return Printout(
        numbers,
        [_combat(who, switches), _movement(who), *points],
        tallies,
        [attack_chart(state, who), *filter(_is_wide, lists)],
        [it for it in lists if not _is_wide(it)],
        [maneuver_chart(state, who), *about],
    )


def _is_wide(section: Section) -> bool:
    letters = sum(len(str(row[-1])) for row in section.rows)
    return section.title in _WIDE or letters > _MOST_IN_A_COLUMN * len(section.rows)


def _narrowed(section: Section) -> Section:
    """Without the columns that are empty, or that only repeat the next."""
    columns = list(zip(*section.rows, strict=True))
    kept = [
        place
        for place, cells in enumerate(columns)
        if place == 0 or (any(cells) and (cells,) != tuple(columns[place + 1 : place + 2]))
    ]
    return Section(
        section.title,
        tuple(section.headings[place - 1] for place in kept[1:]),
        [tuple(row[place] for place in kept) for row in section.rows],
        "".join(section.right.ljust(len(columns))[place] for place in kept),
    )


def _supplies(sheet: Sheet) -> list[Tally]:
    """Slots that share their Multipower's charges get one row of boxes between them."""
    charged = [name for name in sheet.limited if all_charges(sheet, name)]
    holders = {sheet.holder(name, CHARGES): name for name in charged}
    tallies = [Tally(it.name, it.levels()) for it in reserves_of(sheet)]
    for holder, name in holders.items():
        tallies.append(Tally(f"{holder}: charges", all_charges(sheet, name), counts_down=True))
        if (clips := sheet.limited[name].number(CLIPS)) > 1:
            tallies.append(Tally(f"{holder}: spare clips", clips - 1, counts_down=True))
    return tallies


def _combat(who: Character, switches: Switches) -> Section:
    sheet = who.sheet
    limited = sum(it.count for it in sheet.limited_levels.values())
    levels = [f"{sheet.levels} with any attack"] * bool(sheet.levels)
    levels += [f"{limited} limited"] * bool(limited)
    rows: list[Row] = [
        ("OCV", current_cv(who, "ocv"), f"mental {current_cv(who, 'omcv')}"),
        ("DCV", dcv(who, switches, SILENT), f"mental {current_cv(who, 'dmcv')}"),
        ("Levels", sheet.levels + limited, ", ".join(levels)),
        _defence(who, "PD", BARE_HANDS),
        _defence(who, "ED", Attack("", BARE_HANDS.pool, energy=True)),
        ("Phases", sheet.values["spd"], " ".join(map(str, PHASES[sheet.values["spd"]]))),
    ]
    return Section("Combat", ("", ""), rows, " r")


def _defence(who: Character, title: str, attack: Attack) -> Row:
    """The total has the armor that meets every such blow. Any other is named beside it."""
    sure, notes = [], []
    for armor in armor_now(who):
        amount = armor.ed if attack.energy else armor.pd
        limits = [
            "in places" if armor.covers else "",
            f"on {armor.activation}-" if armor.activation else "",
            "against some attacks" if armor.has("only") else "",
            "" if is_on(who, armor.name) else "when on",
        ]
        if not any(limits):
            sure.append(armor)
        elif amount:
            notes.append(" ".join(filter(None, [f"{armor.name} +{amount}", *limits])))
    total, resistant = total_and_resistant(who, attack, sure, SILENT)
    return title, total, "; ".join([f"{resistant} resistant", *notes])


def _movement(who: Character) -> Section:
    spoken = who.sheet.rules().spoken
    rows: list[Row] = [
        (way.title(), spoken(full_move(who, way)), spoken(noncombat_move(who, way)))
        for way in (*MOVEMENT, *MOVEMENT_POWERS)
        if full_move(who, way)
    ]
    return Section("Movement", ("Combat", "Noncombat"), rows, " rr")
