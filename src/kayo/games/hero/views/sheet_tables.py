"""A Hero sheet, and `+CHA`, as tables."""

from kayo.core.durations import spoken
from kayo.core.trace import SILENT
from kayo.games.hero.files.maneuvers import maneuver_words
from kayo.games.hero.rules.character.characteristics import (
    CHARACTER,
    MOVEMENT,
    PRIMARY,
    abbreviation,
    bases,
    combat_value,
    lift,
)
from kayo.games.hero.rules.character.condition import current, is_on, max_stun
from kayo.games.hero.rules.character.endurance import charges_left
from kayo.games.hero.rules.character.sheet import Sheet, characteristic_costs
from kayo.games.hero.rules.combat.maneuvers import Maneuver
from kayo.games.hero.rules.combat.ruled_maneuvers import added_maneuvers, as_ruled
from kayo.games.hero.rules.combat.swing import Swing, damage_dice
from kayo.games.hero.rules.dice_pools import points_pool
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points.appraisal import appraise
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, Attack
from kayo.games.hero.rules.rolls import characteristic_roll
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.talents.combat_talents import with_extra_classes
from kayo.games.hero.rules.turns.time_chart import PHASES
from kayo.games.hero.views.descriptions import mixed
from kayo.games.hero.views.item_tables import ItemTables, at_rest, strike_with
from kayo.games.hero.views.weights import weight
from kayo.games.views import now_and_usual
from kayo.text.sections import Section

MANEUVERS, ABOUT = "Maneuvers", "About"
_IN_COLUMNS = ("ocv=", "dcv=", "cost=")


def summary(sheet: Sheet, switches: Switches) -> str:
    keys = ("str", "dex", "con", "pd", "ed", "spd", "stun")
    values = ", ".join(f"{key.upper()} {sheet.values[key]}" for key in keys)
    return f"{values} ({mixed(appraise(sheet, switches).total)} points)"


def tallies(sheet: Sheet, switches: Switches) -> dict[str, int]:
    return {
        key.upper(): sheet.values[key] for key in ("stun", "body", "end") if key in sheet.values
    }


def remark(sheet: Sheet, key: str, value: int) -> str:
    if key == "spd":
        return f"Phases {' '.join(map(str, PHASES[value])) or 'none'}"
    if key == "str":
        return f"{points_pool(value).label()}; lifts {weight(lift(value))}"
    if key in ("dex", "ego") and sheet.rules().figured:
        return f"{'OCV and DCV' if key == 'dex' else 'mental CV'} {combat_value(value)}"
    return ""


def _roll(key: str, value: int) -> str:
    return f"{characteristic_roll(value)}-" if key in PRIMARY else ""


def _shown(sheet: Sheet, key: str, value: int) -> str:
    distance = key in MOVEMENT
    return sheet.rules().spoken(value) if distance else str(value)


def _value_now(who: Character, key: str) -> int:
    """For STUN, BODY and END it is what he has left."""
    standing = who.standing
    left = {"stun": standing.stun, "body": standing.body, "end": standing.end}
    return left[key] if key in left else current(who, key)


def _lowered_maximum(who: Character, key: str, switches: Switches) -> str:
    if key not in ("stun", "body", "end"):
        return ""
    most = max_stun(who, switches) if key == "stun" else current(who, key)
    return "" if most == who.sheet.values[key] else f"at most {most} for now"


def _characteristics(sheet: Sheet, switches: Switches, who: Character | None) -> Section:
    own, cost = sheet.own_values(), characteristic_costs(sheet, switches)
    base = bases(own, sheet.template())
    rows: list[tuple[object, ...]] = []
    for key in sheet.template():
        value = sheet.values[key]
        now = value if who is None else _value_now(who, key)
        remarks = [
            remark(sheet, key, now),
            "" if who is None else _lowered_maximum(who, key, switches),
            f"{value - own[key]:+} from powers" if value != own[key] else "",
        ]
        rows.append(
            (
                abbreviation(key),
                now_and_usual(_shown(sheet, key, now), _shown(sheet, key, value)),
                _shown(sheet, key, base[key]),
                cost[key],
                _roll(key, value if who is None else current(who, key)),
                "; ".join(filter(None, remarks)),
            )
        )
    rows.append(("Total", "", "", sum(cost.values()), "", ""))
    return Section("Characteristics", ("Value", "Base", "Cost", "Roll", ""), rows, " rrrr")


def card(sheet: Sheet, switches: Switches) -> list[Section]:
    return _card(sheet, switches, None)


def card_now(who: Character, state: State) -> list[Section]:
    experience = Section("Experience", ("",), [("unspent", who.standing.xp), *_studies(who, state)])
    return [*_card(who.sheet, state.switches, who), experience]


def _card(sheet: Sheet, switches: Switches, who: Character | None) -> list[Section]:
    """`who` is the character in play, if there is one. A vehicle or a base never is."""
    about: list[tuple[object, ...]] = [
        (key, " ".join(it.split())) for key, it in sheet.about.items()
    ]
    sections = [
        _characteristics(sheet, switches, who),
        *([_maneuvers(who or at_rest(sheet), switches)] if sheet.kind == CHARACTER else []),
        *ItemTables(sheet, switches, who).sections(),
        Section(ABOUT, ("",), about, is_verbatim=True),
    ]
    return [section for section in sections if section.rows]


def _maneuvers(who: Character, switches: Switches) -> Section:
    dice, end = strike_with(who, BARE_HANDS, switches)
    own = switches.own_rules
    rows: list[tuple[object, ...]] = [("strike", "+0", "+0", dice, "", f"STR, for {end} END")]
    rows += [_maneuver_row(who, as_ruled(own, it), switches) for it in who.sheet.maneuvers.values()]
    rows += [_maneuver_row(who, it, switches) for it in added_maneuvers(own) if not it.barred]
    return Section(MANEUVERS, ("OCV", "DCV", "Dice", "Cost", ""), rows, " rrrr")


def usual_dice(who: Character, maneuver: Maneuver, attack: Attack, switches: Switches) -> str:
    """With no push and no velocity."""
    swing = Swing(who, Action(maneuver.id), with_extra_classes(who, maneuver, attack), attack)
    return damage_dice(swing, switches, SILENT).label() if maneuver.strikes else ""


def _maneuver_row(who: Character, maneuver: Maneuver, switches: Switches) -> tuple[object, ...]:
    dice = usual_dice(who, maneuver, maneuver.damage or BARE_HANDS, switches)
    effect = effect_of(who, maneuver)
    return maneuver.id, f"{maneuver.ocv:+}", f"{maneuver.dcv:+}", dice, maneuver.cost, effect


def effect_of(who: Character, maneuver: Maneuver) -> str:
    words = [it for it in maneuver_words(maneuver).split() if not it.startswith(_IN_COLUMNS)]
    return who.sheet.rules().in_own_units(maneuver.effect) or " ".join(words)


def characteristics_now(who: Character, state: State) -> Section:
    sheet = who.sheet
    rows: list[tuple[object, ...]] = []
    for key in sheet.template():
        now = _value_now(who, key)
        shown = _shown(sheet, key, now), _shown(sheet, key, sheet.values[key])
        note = _lowered_maximum(who, key, state.switches) or remark(sheet, key, now)
        rows.append((abbreviation(key), *shown, _roll(key, current(who, key)), note))
    charged = [attack for attack in sheet.attacks.values() if attack.charges]
    rows += [(each.name, charges_left(who, each), each.charges, "", "charges") for each in charged]
    rows += [(name, "on" if is_on(who, name) else "off", "", "", "") for name in sheet.sustained]
    rows.append(("Experience", who.standing.xp, "", "", ""))
    rows += [(skill, "", "", "", note) for skill, note in _studies(who, state)]
    return Section(who.name, ("Now", "Sheet", "Roll", ""), rows, " rrr")


def _studies(who: Character, state: State) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for skill, ready in who.standing.studies.items():
        due = f"in {spoken(ready - state.now)}" if ready > state.now else "now"
        rows.append((skill, f"can be bought {due}"))
    for skill, ready in who.standing.retry_at.items():
        if ready > state.now:
            rows.append((skill, f"can be trained again in {spoken(ready - state.now)}"))
    return rows
