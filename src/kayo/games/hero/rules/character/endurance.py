"""END: what things cost, burning STUN, pushing, and the price of exertion on a wound."""

from typing import Final

from kayo.core.dice import Total
from kayo.core.refusals import Refusal
from kayo.core.rounding import ceil_div
from kayo.core.trace import Trace
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.condition import body_lost, current, is_dead
from kayo.games.hero.rules.character.injury import lose, settle
from kayo.games.hero.rules.combat.maneuvers import Maneuver
from kayo.games.hero.rules.combat.swing import Swing, own_strength
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.maneuvers.variations.ranges import stretching_end
from kayo.games.hero.rules.moving.speeds import end_of_a_run
from kayo.games.hero.rules.points.accounting import end_for
from kayo.games.hero.rules.points.appraisal import attack_end
from kayo.games.hero.rules.points.power_prices import end_cost
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.rolls import THREE_DICE, characteristic_roll, margin, succeeds
from kayo.games.hero.rules.state import Action, Character, Play
from kayo.games.hero.rules.talents.naked_advantages import naked_among
from kayo.games.hero.rules.upkeep.gates import charges

MOST_PUSHED: Final = 10


def str_end(strength: int, switches: Switches) -> int:
    return end_for(strength, int(switches.str_end_per)) if switches.str_end else 0


def stance_end(maneuver: Maneuver) -> int:
    """What a maneuver costs when it uses no STR."""
    return 0 if maneuver.martial else 1


def blow_end(swing: Swing, shots: int, switches: Switches, trace: Trace) -> int:
    """Terms of the END that one blow costs, or one burst of autofire."""
    attack = swing.attack
    end = 0
    if swing.uses_str():
        end += trace.term("STR", str_end(own_strength(swing, switches), switches))
    elif not attack.name:
        end += trace.term(swing.maneuver.id, stance_end(swing.maneuver))
    if attack.name:
        end += trace.term(attack.name, attack_end(swing.attacker.sheet, attack) * shots)
    return end


def attack_cost(
    swing: Swing, blows: int, shots: int, push_end: int, switches: Switches, trace: Trace
) -> int:
    """The END of a whole attack, of which that many blows are made."""
    who = swing.attacker
    end = trace.term("pushed", push_end)
    for place in range(1, blows + 1):
        swing.place = place
        end += blow_end(swing, shots, switches, trace)
    if who.sheet.powers:
        for partner in partners_of(swing):
            end += trace.term(partner.attack.name, blows * attack_end(who.sheet, partner.attack))
        for naked in naked_among(who.sheet, swing.action.using):
            end += trace.term(naked.name, blows * end_cost(naked, who.sheet.edition))
    if swing.action.distance and swing.attack.hand_to_hand():
        end += trace.term("Stretching", stretching_end(who, swing.attack, swing.action.distance))
    if swing.maneuver.full_move:
        end += trace.term("movement", end_of_a_run(who, distance_run(swing.action)))
    return trace.total("END", sums.changed(sums.END, end, who, swing, switches, trace), who.name)


def distance_run(action: Action) -> int:
    """Without a map to measure it, a maneuver's move is as long as its velocity."""
    return action.velocity if action.run is None else action.run


def charges_left(who: Character, attack: Attack) -> int:
    return charges.charges_left(who, attack.name)


def pay_for_action(play: Play, who: Character, end: int) -> None:
    """Pay for an action that is not an attack."""
    pay(play, who, sums.changed_alone(sums.END, end, who, None, play.switches, play.trace))


def pay(play: Play, who: Character, end: int) -> None:
    """Take off this much END. He burns STUN for whatever he is short of."""
    if end <= 0:
        return
    standing = who.standing
    shortfall = end - standing.end
    standing.end = 0 if shortfall > 0 else -shortfall
    standing.paid_end = True
    if who.name == play.outcome.actor:
        play.outcome.end += end
    if play.trace.is_read:
        play.trace.tell("pays", who.name, end, standing.end, current(who, "end"))
    if shortfall > 0:
        burn = play.dice.total("burn", who.name, Total(ceil_div(shortfall, 2)))
        play.trace.term(f"rolled for {shortfall} END short", burn)
        lose(play, who, play.trace.total("STUN burned", burn, who.name), 0, "burns")


def can_be_pushed(swing: Swing) -> bool:
    """Only what costs END can be. With a weapon that STR adds to, it is the STR that is pushed."""
    if swing.uses_str():
        return True
    if swing.attack.name:
        return attack_end(swing.attacker.sheet, swing.attack) > 0
    return stance_end(swing.maneuver) > 0


def push_refusal(swing: Swing) -> Refusal | None:
    if swing.action.push and not can_be_pushed(swing):
        return Refusal(f"{swing.title()} costs no END, and so cannot be pushed.")
    return None


def push_needs_roll(action: Action, switches: Switches) -> bool:
    return action.check or _pushes_by_margin(switches)


def _pushes_by_margin(switches: Switches) -> bool:
    return switches.heroic_push or (switches.heroic and not switches.super_push)


def push_result(sought: int, roll: int, target: int, switches: Switches) -> tuple[int, int]:
    """The points that an EGO roll to push gains, and the END that they cost."""
    if not succeeds(roll, target):
        if switches.heroic_push:
            return 0, int(switches.heroic_push_failure_end)
        return 0, sought if switches.super_push else 0
    points = sought
    if _pushes_by_margin(switches):
        per_point = 2 if switches.heroic_push else 1
        points = min(sought, 5 + margin(roll, target) // per_point)
    return points, points


def push_target(who: Character, switches: Switches, trace: Trace) -> int:
    usual = characteristic_roll(current(who, "ego"))
    return sums.changed_alone(sums.ROLL, usual, who, None, switches, trace)


def push(play: Play, who: Character, action: Action) -> tuple[int, int]:
    """The points that he gains by pushing this action, and their END."""
    if not action.push:
        return 0, 0
    switches, trace = play.switches, play.trace
    points = end = action.push
    if push_needs_roll(action, switches):
        target = push_target(who, switches, trace)
        roll = play.dice.total("ego", who.name, THREE_DICE)
        points, end = push_result(action.push, roll, target, switches)
        trace.tell("pushes-by-roll" if points else "push-fails", who.name, roll, target, points)
    else:
        trace.tell("pushes", who.name, points)
    if switches.heroic_push or switches.super_push:
        trace.cite("heroic-push" if switches.heroic_push else "super-push", who.name)
    play.outcome.pushed = points
    return points, end


def exert(play: Play, who: Character) -> None:
    """An attack, a push, STR or a full move reopens a wound, once in a Phase."""
    standing, switches, state = who.standing, play.switches, play.state
    if not switches.worsening_wounds or body_lost(who) <= 0 or is_dead(who):
        return
    if not standing.treated and switches.worsening_wounds_when == "treated":
        return
    if state.clock is not None and standing.exerted_at == state.now:
        return
    standing.exerted_at = state.now
    play.trace.cite("worsening-wounds", who.name)
    if standing.stabilised:
        standing.stabilised = False
        play.trace.tell("reopens", who.name)
        settle(play, who)
    roll = play.dice.total("wound", who.name, THREE_DICE)
    if roll < body_lost(who):
        play.trace.tell("wound-tears", who.name, roll, body_lost(who))
        lose(play, who, 3, 1, "loses")
    else:
        play.trace.tell("wound-holds", who.name, roll, body_lost(who))
