"""Whether a blow lands, and on whom."""

from typing import Final

from kayo.core.trace import GM_ONLY, Secretly, Trace
from kayo.games.hero.rules.character.condition import maneuver_of, stance
from kayo.games.hero.rules.combat.combat_value import dcv_for
from kayo.games.hero.rules.combat.defences import block, guardian, is_blocking
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.complications.luck import roll_with_luck
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.deflection import deflector_for
from kayo.games.hero.rules.powers.attacks import ZONE
from kayo.games.hero.rules.rolls import THREE_DICE, dcv_hit, margin, needed_to_hit, succeeds
from kayo.games.hero.rules.state import Blow, Character, Play
from kayo.games.hero.rules.tools.objects import object_dcv
from kayo.games.hero.rules.upkeep.frameworks import points_in_use
from kayo.games.hero.rules.upkeep.gates.rolls import attempt

HEX_DCV: Final = 3


def is_willing(swing: Swing, target: Character) -> bool:
    friendly = swing.helps() and target.side == swing.attacker.side
    return friendly or swing.maneuver.id == "rescue"


def needs_no_roll(swing: Swing, target: Character) -> bool:
    """A foe who is already held can be squeezed, thrown or choked again without a roll."""
    who, maneuver = swing.attacker, swing.maneuver
    if target is who or swing.action.at_wall:
        return True
    if who.standing.grabbing != target.name:
        return False
    choking = maneuver_of(who, who.standing.grip).damage is not None
    return maneuver.id in ("squeeze", "throw") or (choking and maneuver.id == who.standing.grip)


def is_made_on_the_spot(swing: Swing) -> bool:
    """An area that he makes around himself, or a light that he holds, cannot miss."""
    attack = swing.attack
    if attack.mechanism != ZONE or not attack.area:
        return False
    return not attack.ranged or (attack.is_for_its_user() and not swing.action.distance)


def dcv_against(swing: Swing, target: Character, switches: Switches, trace: Trace) -> int:
    if swing.builds_a_wall() and swing.attacker.name in swing.action.targets:
        return trace.total("his own hex's DCV", 0, "")
    shot = swing.shot_at(target.name) if swing.attack.area or swing.is_at_a_place() else None
    if shot is not None and shot.distance <= swing.attacker.sheet.rules().hex:
        return trace.total("an adjacent hex's DCV", 0, "")
    if swing.attack.area or shot is not None:
        return trace.total("a hex's DCV", HEX_DCV, "")
    if target.is_object:
        return object_dcv(swing, target, trace)
    if is_willing(swing, target):
        return trace.total("DCV", trace.term("willing", 0), "")
    return dcv_for(swing, target, switches, trace)


def activates(play: Play, swing: Swing) -> bool:
    """An attack that fails a roll that its power needs still takes its time, END and charge."""
    who, name, dice = swing.attacker, swing.attack.name, swing.action.dice
    power = who.sheet.limited.get(name)
    if power is None:
        return True
    tried = attempt(play, who, power, points_in_use(who.sheet, name, dice) if dice else 0)
    swing.failed_a_roll = swing.failed_a_roll or tried.failed
    return tried.works


def is_snatched_away(play: Play, target: Character) -> bool:
    return target.standing.snatched_at == play.state.now


def is_clear_of_area(play: Play, target: Character) -> bool:
    return target.standing.in_cover or is_snatched_away(play, target)


def roll_to_hit(play: Play, swing: Swing, blow: Blow) -> None:
    """Fill in who was hit, and by how much. An area attack is rolled against its hex."""
    target = play.state.cast[blow.target]
    if swing.action.measures is not None and swing.action.measures.has_landed:
        blow.hit, blow.margin = True, 1
    elif swing.attack.area and is_made_on_the_spot(swing):
        blow.hit, blow.margin = activates(play, swing), 1
    elif swing.attack.area:
        if activates(play, swing):
            judge(blow, attack_roll(play, swing, blow))
    elif needs_no_roll(swing, target):
        blow.hit, blow.margin = activates(play, swing), 1
    else:
        _roll_against(play, swing, blow, target)


def _roll_against(play: Play, swing: Swing, blow: Blow, target: Character) -> None:
    """The base game's Block comes before the attack roll, and the hard-block rule's after it."""
    switches = play.switches
    hostile = not is_willing(swing, target)
    if hostile and is_snatched_away(play, target):
        play.trace.tell("gone", target.name)
        return
    if swing.attacker.sheet.limited and not activates(play, swing):
        return
    shot = None if swing.action.measures is None else swing.shot_at(target.name)
    if shot is not None and shot.hindrance:
        attack_roll(play, swing, blow)
        play.trace.tell("miss", target.name)
        play.trace.tell("in-vain", GM_ONLY, shot.hindrance)
        return
    hero = guardian(play.state, target, swing) if hostile else None
    if hero is not None:
        _cover(play, hero, swing, blow)
    if hostile and not switches.hard_block:
        _try_to_block(play, swing, blow, target)
        if blow.blocked:
            return
    roll = attack_roll(play, swing, blow)
    judge(blow, roll)
    if hero is not None and not blow.hit:
        own = dcv_against(swing, hero, switches, play.trace)
        if not blow.only_on_three and succeeds(roll, needed_to_hit(blow.ocv, own)):
            target, blow.target, blow.dcv = hero, hero.name, own
            judge(blow, roll)
    event = "miss" if not blow.hit else "hit-instead" if target is hero else "hit"
    play.trace.tell(event, target.name)
    if hostile and blow.hit and switches.hard_block:
        _try_to_block(play, swing, blow, target)


def _try_to_block(play: Play, swing: Swing, blow: Blow, target: Character) -> None:
    """Whoever deflects for him tries first."""
    friend = deflector_for(play.state, target, swing) if swing.attack.ranged else None
    if friend is not None and is_blocking(friend, swing):
        block(play, friend, swing, blow)
    if not blow.blocked and is_blocking(target, swing) and not stance(target).wards:
        block(play, target, swing, blow)


def _cover(play: Play, hero: Character, swing: Swing, blow: Blow) -> None:
    """The victim's bonus is spent on this attack, whose maker is now the hero's aggressor."""
    trace, standing = play.trace, hero.standing
    standing.ward, standing.foe = "", swing.attacker.name
    trace.term("DCV", blow.dcv)
    blow.dcv += trace.term("lent", standing.dcv_lent, "heroic-interpose", hero.name)
    trace.total("covered DCV", blow.dcv, blow.target)


def attack_roll(play: Play, swing: Swing, blow: Blow) -> int:
    trace, name = Secretly(play.trace) if blow.is_blind else play.trace, swing.attacker.name
    if swing.action.lucky and swing.place == 1:
        roll = roll_with_luck(play, swing.attacker, "hit", roll_needed(blow), True)
    else:
        roll = play.dice.roll("hit", name, THREE_DICE)[0]
    swing.natural = roll
    if not trace.is_read:
        return roll
    trace.term("base", 11)
    trace.term("OCV", blow.ocv)
    trace.term("roll", -roll)
    reached = trace.total("DCV hit", dcv_hit(blow.ocv, roll), name)
    if blow.is_blind:
        trace.tell("rolls-blind", name, str(roll))
    elif blow.only_on_three or not play.switches.dcv_hit:
        trace.tell("needs", name, str(roll_needed(blow)), str(roll))
    elif roll in (3, 18):
        trace.tell("reaches-natural", name, str(reached), str(roll))
    else:
        trace.tell("reaches", name, str(reached))
    return roll


def roll_needed(blow: Blow) -> int:
    return 3 if blow.only_on_three else needed_to_hit(blow.ocv, blow.dcv)


def judge(blow: Blow, roll: int) -> None:
    needed = roll_needed(blow)
    blow.dcv_hit, blow.hit = dcv_hit(blow.ocv, roll), succeeds(roll, needed)
    blow.margin = margin(roll, needed) if blow.hit else 0


def missed_by(blow: Blow) -> int:
    """Of one that was rolled, and missed. An 18 misses by at least 1."""
    assert blow.dcv_hit is not None
    return max(1, blow.dcv - blow.dcv_hit)


def autofire_hits(shots: int, by: int) -> int:
    return min(shots, 1 + by // 2)
