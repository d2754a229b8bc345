"""A Hero sheet, and `+CHA`, as tables."""

from kayo.formats.hero.items import armor_words, attack_words, maneuver_words
from kayo.rules.durations import spoken
from kayo.rules.hero.attacks import BARE_HANDS, Attack
from kayo.rules.hero.characteristics import (
    CHARACTERISTICS,
    MOVEMENT,
    PRIMARY,
    abbreviation,
    bases,
    combat_value,
    costs,
    lift,
)
from kayo.rules.hero.condition import current, max_stun
from kayo.rules.hero.endurance import blow_end, charges_left
from kayo.rules.hero.maneuvers import STRIKE, Maneuver
from kayo.rules.hero.pools import points_pool
from kayo.rules.hero.rolls import characteristic_roll
from kayo.rules.hero.sheet import POWERS, Sheet, characteristics_cost
from kayo.rules.hero.state import Action, Character, State, new_standing
from kayo.rules.hero.swing import Swing, damage_dice
from kayo.rules.hero.switches import Switches
from kayo.rules.hero.time_chart import PHASES
from kayo.rules.state import Character as AnyCharacter
from kayo.rules.trace import SILENT
from kayo.table.cards import Section
from kayo.table.hero.weights import weight


def summary(sheet: Sheet, switches: Switches) -> str:
    keys = ("str", "dex", "con", "pd", "ed", "spd", "stun")
    values = ", ".join(f"{key.upper()} {sheet.values[key]}" for key in keys)
    return f"{values} ({characteristics_cost(sheet, switches)} points)"


def tallies(sheet: Sheet, switches: Switches) -> dict[str, int]:
    return {key.upper(): sheet.values[key] for key in ("stun", "body", "end")}


def _remark(key: str, value: int) -> str:
    remarks = {
        "str": f"{points_pool(value).label()}; lifts {weight(lift(value))}",
        "dex": f"OCV and DCV {combat_value(value)}",
        "ego": f"mental CV {combat_value(value)}",
    }
    if key == "spd":
        return f"Phases {' '.join(map(str, PHASES[value])) or 'none'}"
    return remarks.get(key, "")


def _roll(key: str, value: int) -> str:
    return f"{characteristic_roll(value)}-" if key in PRIMARY else ""


def _shown(key: str, value: int) -> str:
    return f'{value}"' if key in MOVEMENT else str(value)


def card(sheet: Sheet, switches: Switches) -> list[Section]:
    values, base = sheet.values, bases(sheet.values)
    cost = costs(values, sheet.spare_spd, switches.maxima)
    rows: list[tuple[object, ...]] = [
        (
            abbreviation(key),
            _shown(key, values[key]),
            _shown(key, base[key]),
            cost[key],
            _roll(key, values[key]),
            _remark(key, values[key]),
        )
        for key in CHARACTERISTICS
    ]
    rows.append(("Total", "", "", characteristics_cost(sheet, switches), "", ""))
    who = AnyCharacter("", "", False, "", sheet, new_standing(sheet))
    extras: list[tuple[object, ...]] = [("combat levels", sheet.levels)] * bool(sheet.levels)
    extras += [(name, f"{amount} {POWERS[name]}") for name, amount in sheet.powers.items()]
    sections = [
        Section("Characteristics", ("Value", "Base", "Cost", "Roll", ""), rows, " rrrr"),
        Section(
            "Attacks",
            ("Dice", "END", ""),
            [_attack_row(who, each, switches) for each in (BARE_HANDS, *sheet.attacks.values())],
            " rr",
        ),
        Section(
            "Maneuvers",
            ("OCV", "DCV", "Dice", "Cost", ""),
            [_maneuver_row(who, each, switches) for each in sheet.maneuvers.values()],
            " rrrr",
        ),
        Section("Armor", ("",), [(name, armor_words(each)) for name, each in sheet.armor.items()]),
        Section(
            "Skills",
            ("Roll",),
            [
                (name, f"{skill.roll}-" if skill.roll else f"grade {skill.grade}")
                for name, skill in sheet.skills.items()
            ],
        ),
        Section("Abilities", ("",), extras + [(tag, "") for tag in sheet.tags]),
    ]
    return [section for section in sections if section.rows]


def _attack_row(who: Character, attack: Attack, switches: Switches) -> tuple[object, ...]:
    """Its dice and END are those of a Strike, with STR added."""
    swing = Swing(who, Action("strike"), STRIKE, attack)
    dice, end = damage_dice(swing, switches, SILENT), blow_end(swing, 1, switches, SILENT)
    return (
        attack.name or "strike",
        dice.label(),
        end,
        attack_words(attack) if attack.name else "STR",
    )


def _maneuver_row(who: Character, maneuver: Maneuver, switches: Switches) -> tuple[object, ...]:
    swing = Swing(who, Action(maneuver.id), maneuver, maneuver.damage or BARE_HANDS)
    dice = damage_dice(swing, switches, SILENT).label() if maneuver.strikes else ""
    effect = maneuver.effect or maneuver_words(maneuver)
    return maneuver.id, f"{maneuver.ocv:+}", f"{maneuver.dcv:+}", dice, maneuver.cost, effect


def characteristics_now(who: Character, state: State) -> Section:
    standing = who.standing
    left = {"stun": standing.stun, "body": standing.body, "end": standing.end}
    rows: list[tuple[object, ...]] = []
    for key in CHARACTERISTICS:
        value = max_stun(who, state.switches) if key == "stun" else current(who, key)
        now, usual = _shown(key, left.get(key, value)), _shown(key, who.sheet.values[key])
        lowered = f"at most {value} for now" if key in left and str(value) != usual else ""
        rows.append(
            (abbreviation(key), now, usual, _roll(key, value), lowered or _remark(key, value))
        )
    charged = [attack for attack in who.sheet.attacks.values() if attack.charges]
    rows += [(each.name, charges_left(who, each), each.charges, "", "charges") for each in charged]
    rows.append(("Experience", standing.xp, "", "", ""))
    for skill, ready in standing.studies.items():
        due = f"in {spoken(ready - state.now)}" if ready > state.now else "now"
        rows.append((skill, "", "", "", f"can be bought {due}"))
    return Section(who.name, ("Now", "Sheet", "Roll", ""), rows, " rrr")
