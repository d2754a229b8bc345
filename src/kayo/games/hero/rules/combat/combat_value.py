"""OCV and DCV. Modifiers are added first, and any halving comes last and once."""

from typing import Final

from kayo.core.rounding import round_cost, round_value
from kayo.core.trace import Trace
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.characteristics import COMBAT_VALUES
from kayo.games.hero.rules.character.combat_levels import dcv_levels, ocv_levels
from kayo.games.hero.rules.character.condition import (
    AWED,
    COWED,
    awe_of,
    current_cv,
    incapacity,
    is_down,
    is_entangled,
    power,
    stance,
)
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.locations import LOCATIONS, drift_penalty
from kayo.games.hero.rules.combat.maneuvers import Maneuver
from kayo.games.hero.rules.combat.swing import Swing, steps_under_minimum
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.variations.placed_shots import PLACED_SHOTS
from kayo.games.hero.rules.maneuvers.variations.ranges import after_advantages, range_penalty
from kayo.games.hero.rules.maneuvers.variations.spreading import spread_ocv
from kayo.games.hero.rules.moving.speeds import is_at_noncombat_speed
from kayo.games.hero.rules.positions.aiming.measures import Shot
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, UNAERODYNAMIC, UNBALANCED, Attack
from kayo.games.hero.rules.powers.mental.levels import scan_penalty
from kayo.games.hero.rules.powers.modifiers import applied
from kayo.games.hero.rules.senses.perceiving import (
    ROUGHLY,
    TARGETED,
    UNPERCEIVED,
    awareness,
    cause_of_not_perceiving,
)
from kayo.games.hero.rules.state import Character
from kayo.games.hero.rules.talents.alertness import fends_off_several
from kayo.games.hero.rules.talents.combat_talents import fights_with_two_weapons
from kayo.games.hero.rules.talents.levels import AIM, RANGE, SWEEP, THROWING, penalty_levels
from kayo.games.hero.rules.talents.shields import shield_against
from kayo.games.hero.rules.upkeep.gates.concentration import NO_DCV, exposure

ALTERNATE_CV: Final = applied("acv")
INACCURATE: Final = applied("inaccurate")
WEAPON_OCV: Final = applied("ocv")
_PER_SHRINKING: Final = 2
_THIRDS: Final = {key: f"{source.upper()}/3" for key, source in COMBAT_VALUES.items()}


def halved(value: int) -> int:
    """Halving is a penalty, so it never lifts a value that is below 0."""
    return min(value, round_value(value, 2))


def size_penalty(who: Character) -> int:
    return 2 * (power(who, "growth") // 3)


def vehicle_dcv(base: int, sheet: Sheet) -> int:
    """Its size costs it 2 for every 3 steps."""
    return base - 2 * sheet.values["size"] // 3 + _PER_SHRINKING * sheet.power("shrinking")


def _base(who: Character, key: str, trace: Trace) -> int:
    label = "the sheet" if key in who.sheet.values else _THIRDS[key]
    return trace.term(label, current_cv(who, key))


def _is_mental(attack: Attack, side: str) -> bool:
    """Whether the `ocv` or the `dcv` of that attack is the mental one."""
    return attack.mental != (attack.word(ALTERNATE_CV) in (side, "both"))


def dcv_for(swing: Swing, target: Character, switches: Switches, trace: Trace) -> int:
    """Whichever of his own defensive values that attack is rolled against."""
    if _is_mental(swing.attack, "dcv"):
        return mental_dcv(target, swing, switches, trace)
    return dcv(target, switches, trace, swing.attacker.name, swing)


def dcv(
    who: Character, switches: Switches, trace: Trace, attacker: str = "", swing: Swing | None = None
) -> int:
    """His DCV against that attacker, or against anyone whom he has not singled out."""
    standing = who.standing
    helpless = _helplessness(who)
    if helpless:
        return trace.total("DCV", trace.term(helpless, 0), who.name)
    value = _base(who, "dcv", trace) + trace.term("levels", dcv_levels(who))
    maneuver = stance(who)
    value += _maneuver_dcv(who, maneuver, attacker, switches, trace)
    value += size_dcv(who, trace) + _shield_bonus(who, swing, trace)
    value = sums.changed(sums.DCV, value, who, swing, switches, trace)
    close = swing is None or swing.attack.hand_to_hand()
    shot = None if swing is None else swing.shot_at(who.name)
    lost = None if shot is None else shot.lost_to_target
    aware = awareness(who, None if swing is None else swing.attacker, close, lost)
    if aware == ROUGHLY and close:
        value += trace.term("a foe who is only located", -1)
    surprised = swing is not None and (swing.action.surprise or swing.action.ambush)
    hindrance = "surprised" if surprised else _hindrance(who, maneuver, aware)
    if standing.dcv_lent and attacker and attacker == standing.foe:
        value += trace.term("lent", -standing.dcv_lent, "heroic-interpose")
    elif standing.dcv_lent and not hindrance:
        exposed = max(halved(value), value - standing.dcv_lent)
        value = trace.step("interposing", exposed, "heroic-interpose")
    if hindrance:
        value = trace.step(f"halved ({hindrance})", halved(value))
    elif swing is not None and swing.coordinated and swing.action.coordinate > 1:
        attackers = 1 if fends_off_several(who, swing.attacker) else swing.action.coordinate
        value = trace.step("several attackers", max(halved(value), value - attackers + 1))
    return trace.total("DCV", value, who.name)


def _shield_bonus(who: Character, swing: Swing | None, trace: Trace) -> int:
    shield = shield_against(who, swing) if who.sheet.of_kind else None
    return 0 if shield is None else trace.term(shield.name, shield.levels())


def size_dcv(who: Character, trace: Trace) -> int:
    if not who.sheet.powers:
        return 0
    growth = trace.term("Growth", -size_penalty(who))
    return growth + trace.term("Shrinking", _PER_SHRINKING * power(who, "shrinking"))


def mental_dcv(who: Character, swing: Swing, switches: Switches, trace: Trace) -> int:
    if is_down(who):
        return trace.total("mental CV", trace.term("knocked out", 0), who.name)
    value = sums.changed(sums.DCV, _base(who, "dmcv", trace), who, swing, switches, trace)
    return trace.total("mental CV", value, who.name)


def _helplessness(who: Character) -> str:
    if is_down(who):
        return "knocked out"
    if is_entangled(who):
        return "entangled"
    if who.standing.effects and exposure(who) == NO_DCV:
        return "concentrating"
    return "cowed" if awe_of(who) >= COWED else ""


def _hindrance(who: Character, maneuver: Maneuver, aware: int) -> str:
    """The first cause of half DCV that he has."""
    standing = who.standing
    if standing.stunned:
        return "Stunned"
    if standing.prone:
        return "prone"
    if standing.grabbed_by or standing.grabbing:
        return "in a grab"
    if aware == UNPERCEIVED:
        return cause_of_not_perceiving(who)
    if is_at_noncombat_speed(who):
        return "noncombat speed"
    if awe_of(who) >= AWED:
        return "awed"
    if standing.effects and exposure(who):
        return "concentrating"
    if standing.braced:
        return "brace"
    return standing.maneuver if maneuver.half_dcv else ""


def _maneuver_dcv(
    who: Character, maneuver: Maneuver, attacker: str, switches: Switches, trace: Trace
) -> int:
    elsewhere = who.standing.foe not in ("", attacker)
    if switches.focused_martial_dcv and maneuver.martial and maneuver.dcv > 0 and elsewhere:
        label = f"half of {maneuver.id}'s +{maneuver.dcv}"
        return trace.term(label, halved(maneuver.dcv), "focused-martial-dcv")
    return trace.term(maneuver.id, maneuver.dcv, maneuver.cited("dcv"))


def maneuver_ocv(swing: Swing, target: Character, switches: Switches, trace: Trace) -> int:
    """His own OCV, with his levels and the maneuver's modifiers."""
    who, action, maneuver = swing.attacker, swing.action, swing.maneuver
    mental = _is_mental(swing.attack, "ocv")
    value = _base(who, "omcv", trace) if mental else _own_ocv(who, target, trace)
    value += trace.term("levels", ocv_levels(who, maneuver, swing.attack))
    value += trace.term(maneuver.id, maneuver.ocv, maneuver.cited("ocv") or maneuver.switch)
    if maneuver.id == "move-through":
        value += trace.term("velocity", -(action.velocity // (5 * who.sheet.rules().hex)))
    if maneuver.strafes:
        value += trace.term("velocity", -(action.velocity // (3 * who.sheet.rules().hex)))
    if action.spread or maneuver.sprays:
        value += spread_ocv(swing, trace)
    if maneuver.id in ("sweep", "rapid-fire"):
        penalty = _sweep_penalty(swing, switches, trace)
        if penalty and fights_with_two_weapons(who, maneuver, swing.attack):
            penalty += trace.term("Two-Weapon Fighting", 2)
        value += penalty + _levels_against(swing, SWEEP, -penalty, trace)
    return value


def ocv_modifiers(
    swing: Swing, target: Character, dc: int, switches: Switches, trace: Trace
) -> int:
    """What aiming, a heavy weapon, a pulled punch and the GM add to his OCV."""
    standing, action = swing.attacker.standing, swing.action
    value = 0
    if _is_shot(swing) and standing.aiming and standing.aiming_at in ("", target.name):
        value += trace.term("take-aim", 1)
    value += trace.term("under the STR minimum", -steps_under_minimum(swing, switches))
    value += trace.term(swing.attack.name or "weapon", swing.attack.number(WEAPON_OCV))
    value += _aim_penalty(swing, target, switches, trace)
    if swing.hurls():
        shapes = [shape for shape in (UNBALANCED, UNAERODYNAMIC) if action.amounts.get(shape)]
        value += sum([trace.term(shape, -2) for shape in shapes])
        value += _levels_against(swing, THROWING, 2 * len(shapes), trace)
    if action.focus and not swing.maneuver.disarm:
        value += trace.term("at a Focus", -2)
    if action.amounts:
        value += trace.term("the minds searched", -scan_penalty(action))
    if action.pull:
        per, switch = (5, "pulled-punch") if switches.pulled_punch else (3, "")
        value += trace.term("pulled", -max(1, dc // per), switch)
    return value + trace.term("the GM's modifier", action.modifier)


def final_ocv(swing: Swing, target: Character, value: int, switches: Switches, trace: Trace) -> int:
    """The sum of an attack's OCV terms, after effects and blindness."""
    who = swing.attacker
    value = sums.changed(sums.OCV, value, who, swing, switches, trace)
    if not swing.attack.mental:
        # An area is aimed at a hex, which he sees even if he cannot see who is in it.
        aimed_at = None if swing.attack.area or swing.is_at_a_place() else target
        shot = swing.shot_at(target.name)
        lost = None if shot is None else shot.lost_to_attacker
        value = _as_he_perceives(who, aimed_at, swing.attack.ranged, value, trace, lost)
    if swing.attack.has(INACCURATE):
        useless = swing.attack.word(INACCURATE) == "zero"
        value = trace.step("inaccurate", min(value, 0) if useless else halved(value))
    return trace.total("OCV", value, who.name)


def blocking_ocv(
    who: Character,
    attacker: Character,
    switches: Switches,
    trace: Trace,
    swing: Swing | None = None,
) -> int:
    maneuver = stance(who)
    value = _own_ocv(who, attacker, trace)
    value += trace.term("levels", ocv_levels(who, maneuver, BARE_HANDS))
    bonus = maneuver.ocv
    if maneuver.id == "interposing-block":
        bonus = int(switches.interposing_block_ocv)
    value += trace.term(maneuver.id, bonus, maneuver.cited("ocv") or maneuver.switch)
    value += _shield_bonus(who, swing, trace)
    value += trace.term("earlier blocks", -2 * who.standing.blocks)
    # The attack is somebody else's, so no condition on an attack can hold for the blocker's OCV.
    value = sums.changed(sums.OCV, value, who, None, switches, trace)
    value = _as_he_perceives(who, attacker, False, value, trace)
    return trace.total("blocking OCV", value, who.name)


def _as_he_perceives(
    who: Character,
    foe: Character | None,
    ranged: bool,
    value: int,
    trace: Trace,
    lost: list[str] | None = None,
) -> int:
    """His OCV, once halved or lost for not seeing that foe or for moving too fast to aim."""
    if is_at_noncombat_speed(who):
        return trace.step("noncombat speed", min(value, 0))
    aware = awareness(who, foe, not ranged, lost)
    if aware == TARGETED:
        return value
    if aware == ROUGHLY:
        return trace.step("a foe who is only located", halved(value))
    return trace.step(cause_of_not_perceiving(who), min(value, 0) if ranged else halved(value))


def _own_ocv(who: Character, foe: Character, trace: Trace) -> int:
    value = _base(who, "ocv", trace)
    if foe.name in who.standing.grabbed_by:
        value += trace.term("grabbed", -3)
    return value


def _sweep_penalty(swing: Swing, switches: Switches, trace: Trace) -> int:
    if switches.stepped_sweep and swing.maneuver.id == "sweep":
        return trace.term(f"blow {swing.place}", -2 * swing.place, "stepped-sweep")
    blows = len(swing.action.targets)
    return trace.term(f"{blows} blows", -2 * (blows - 1))


def _levels_against(swing: Swing, sort: tuple[str, ...], penalty: int, trace: Trace) -> int:
    if penalty <= 0:
        return 0
    levels = penalty_levels(swing.attacker, sort, swing.maneuver, swing.attack)
    return trace.term("penalty levels", min(penalty, levels))


def _is_shot(swing: Swing) -> bool:
    """Whether range and aiming matter to it, as they do not to a mental attack."""
    return swing.attack.ranged and not swing.attack.mental


def range_modifier(
    swing: Swing, distance: int, switches: Switches, trace: Trace, shot: Shot | None = None
) -> int:
    """The only part of an attack that depends on how far away its target is."""
    if not _is_shot(swing):
        return 0
    who = swing.attacker
    penalty = range_penalty(who.sheet.rules().hexes(distance))
    trace.term("range" if shot is None else shot.title, -penalty)
    if penalty:
        penalty -= trace.term("its advantage", penalty - after_advantages(penalty, swing.attack))
        penalty -= trace.term(swing.maneuver.id, min(penalty, swing.maneuver.range_bonus))
        penalty -= _levels_against(swing, RANGE, penalty, trace)
    penalty = sums.changed(sums.RANGE_PENALTY, penalty, who, swing, switches, trace)
    if who.standing.braced:
        penalty -= trace.term("brace", min(2, penalty))
    return -penalty


def _aim_penalty(swing: Swing, target: Character, switches: Switches, trace: Trace) -> int:
    action = swing.action
    if action.drift:
        usual = drift_penalty(LOCATIONS[action.drift])
        trace.term(f"toward the {action.drift}", usual, "drifting-aim")
    elif action.aim in PLACED_SHOTS:
        usual = trace.term(PLACED_SHOTS[action.aim].title, PLACED_SHOTS[action.aim].ocv)
    elif action.aim:
        usual = trace.term(f"at the {action.aim}", LOCATIONS[action.aim].to_aim)
    else:
        return 0
    penalty = -sums.changed(sums.AIM_PENALTY, -usual, swing.attacker, swing, switches, trace)
    if action.drift:
        return penalty + _levels_against(swing, AIM, -penalty, trace)
    loss = size_penalty(target)
    if switches.big_targets_loss == "any":
        loss += max(0, -stance(target).dcv)
    if switches.big_targets and loss:
        penalty += trace.term("a big target", min(loss, -penalty), "big-targets", target.name)
    easy = "ambushed" if action.ambush else incapacity(target)
    if easy:
        # A term and not a step, because it halves only this part of the OCV.
        eased = -round_cost(-penalty, 2) - penalty
        penalty += trace.term(f"half of that ({easy})", eased)
    return penalty + _levels_against(swing, AIM, -penalty, trace)
