"""A character's attacks, and the maneuvers that the table allows him, with his own numbers.

The referee's own sums give each number, with no combat level assigned.
"""

from collections.abc import Iterator
from copy import copy

from kayo.core.trace import SILENT
from kayo.games.hero.rules.character.endurance import blow_end
from kayo.games.hero.rules.combat import combat_value
from kayo.games.hero.rules.combat.attack_refusals import weapon_refusal
from kayo.games.hero.rules.combat.maneuvers import (
    BASIC,
    FULL_PHASE,
    HALF_PHASE,
    MANEUVERS,
    NO_TIME,
    STRIKE,
    Maneuver,
)
from kayo.games.hero.rules.combat.ruled_maneuvers import added_maneuvers, as_ruled
from kayo.games.hero.rules.combat.swing import Swing, damage_dice, declared_swing
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, NND, NORMAL, Attack
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.turns.phases import lack_of
from kayo.games.hero.rules.verbs.defences import LATE_DEFENCES
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.games.hero.rules.verbs.weapons import suits, weapons_for
from kayo.games.hero.views.sheet_tables import effect_of
from kayo.text.sections import Section

Row = tuple[object, ...]
_TIMES = {NO_TIME: "0", HALF_PHASE: "½", FULL_PHASE: "1"}
_STEPPED = ("sweep", "rapid-fire")
_MOST_WEAPONS = 2  # beside one maneuver


def attack_chart(state: State, who: Character) -> Section:
    rows: list[Row] = []
    for name in ["", *who.sheet.attacks]:
        swing = _swing(who, STRIKE, name)
        end = blow_end(swing, 1, state.switches, SILENT)
        rows.append(
            (
                name or "Bare hands",
                _ocv(state, swing),
                end,
                _dice(state, swing),
                _traits(swing.attack),
            )
        )
    return Section("Attacks", ("OCV", "END", "Damage", ""), rows, " rr")


def _traits(attack: Attack) -> str:
    traits = {
        "energy": attack.energy,
        "mental": attack.mental,
        "ranged": attack.ranged,
        "area": attack.area,
        "armor piercing": attack.armor_piercing,
        "penetrating": attack.penetrating,
        f"autofire {attack.autofire}": attack.autofire,
        f"+{attack.stun_bonus} STUN multiplier": attack.stun_bonus,
    }
    return ", ".join(trait for trait, has in traits.items() if has)


def maneuver_chart(state: State, who: Character) -> Section:
    rows = [row for it in _allowed(state, who) if (row := _row(state, who, it))]
    return Section("Maneuvers", ("Phase", "OCV", "DCV", "Damage", "Effect"), rows, " rrr")


def _allowed(state: State, who: Character) -> Iterator[Maneuver]:
    """His own come first."""
    own_rules, known = who.own_rules, {verb.id for verb in VERBS.known_to(who)}
    shared = [it for it in MANEUVERS.values() if it.id not in BASIC]
    every = {it.id: it for it in [*shared, *added_maneuvers(own_rules)]}
    others = [it for name, it in every.items() if name in known and name not in who.sheet.maneuvers]
    for usual in [*who.sheet.maneuvers.values(), *others]:
        maneuver = as_ruled(own_rules, usual)
        if lack_of(state, who, maneuver) is None:
            yield maneuver


def _row(state: State, who: Character, usual: Maneuver) -> Row | None:
    """None if it needs a kind of weapon that he lacks."""
    means = [_swing(who, usual, name) for name in ["", *weapons_for(who, usual)]]
    means = [it for it in means if _is_worth_showing(usual, it)] if usual.attack else means[:1]
    if not means:
        return None
    maneuver, posed = means[0].maneuver, copy(who)
    posed.standing = copy(who.standing)
    posed.standing.maneuver = maneuver.id
    ocv: object = ""
    if maneuver.attack:
        ocv = _ocv(state, _bare(means[0]) if means[0].attack.name else means[0])
    elif maneuver.block or maneuver.id in LATE_DEFENCES:
        ocv = combat_value.blocking_ocv(posed, who, state.switches, SILENT)
    notes = [
        effect_of(who, maneuver).replace("`", ""),
        "OCV of the first of two" if maneuver.id in _STEPPED else "",
        "abort" if maneuver.abort else "",
    ]
    return (
        maneuver.title(),
        _TIMES[maneuver.time],
        ocv,
        combat_value.dcv(posed, state.switches, SILENT),
        _damage(state, means) if maneuver.strikes else "",
        "; ".join(filter(None, notes)),
    )


def _bare(swing: Swing) -> Swing:
    """The same maneuver, without what its weapon adds to OCV."""
    return Swing(swing.attacker, swing.action, swing.maneuver, BARE_HANDS)


def _damage(state: State, means: list[Swing]) -> str:
    """With bare hands, and with the first weapons whose damage the maneuver changes."""
    who, maneuver = means[0].attacker, means[0].maneuver
    speed = f" + v/{maneuver.velocity * who.sheet.rules().hex}" if maneuver.velocity else ""
    bare = [_dice(state, it) + speed for it in means if not it.attack.name]
    changed = [
        f"{it.attack.name} {_dice(state, it)}{speed}"
        for it in means
        if it.attack.name and _dice(state, it) != _dice(state, _swing(who, STRIKE, it.attack.name))
    ]
    if len(bare) < len(means) and not changed:
        return ", or ".join([*bare, f"the attack's own{speed}"])
    return "; ".join(bare + changed[:_MOST_WEAPONS])


def _is_worth_showing(maneuver: Maneuver, swing: Swing) -> bool:
    """Whether the maneuver can be made with that attack, and it is a blow at one target."""
    attack = swing.attack
    if attack.name and (attack.area or not attack.does_body()):
        return False
    if maneuver.id == "sweep" and not (attack.hand_to_hand() or attack.automatic):
        return False
    if maneuver.clubs or maneuver.covers or maneuver.suppresses or maneuver.id == "rapid-fire":
        return suits(maneuver, swing.attacker.sheet.attacks.get(attack.name, attack))
    return weapon_refusal(swing) is None


def _swing(who: Character, maneuver: Maneuver, weapon: str) -> Swing:
    targets = ["one", "another"] if maneuver.id in _STEPPED else ["one"]
    action = Action(maneuver.id, who.name, targets, weapon=weapon, standard=maneuver is STRIKE)
    return declared_swing(who, action)


def _ocv(state: State, swing: Swing) -> int:
    who, switches = swing.attacker, state.switches
    value = combat_value.maneuver_ocv(swing, who, switches, SILENT)
    value += combat_value.ocv_modifiers(swing, who, 0, switches, SILENT)
    return combat_value.final_ocv(swing, who, value, switches, SILENT)


def _dice(state: State, swing: Swing) -> str:
    attack = swing.attack
    kind = {NORMAL: "", NND: "NND"}.get(attack.kind, attack.kind)
    if attack.name and attack.has_no_dice():
        return kind
    return f"{damage_dice(swing, state.switches, SILENT).label()} {kind}".strip()
