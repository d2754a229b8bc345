"""The `damage` mechanism: a hit that wounds, its knockback, and the collisions that follow."""

from kayo.core.dice import Total
from kayo.core.rounding import round_cost
from kayo.games.hero.rules.character.condition import is_out
from kayo.games.hero.rules.character.injury import wound
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing
from kayo.games.hero.rules.damage.collisions import collide, roll_impact, wear_armor
from kayo.games.hero.rules.damage.effect_dice import negated_afterwards
from kayo.games.hero.rules.damage.knockback import (
    can_knock_back,
    hexes_that_hurt,
    impact_dice,
    knockback_dice,
    knockback_hexes,
)
from kayo.games.hero.rules.damage.malfunctions import malfunction
from kayo.games.hero.rules.damage.steps import Landing, take_steps
from kayo.games.hero.rules.dice_pools import STUN_AND_BODY, PoolThrow, pool_of_halves
from kayo.games.hero.rules.powers.adjusting.absorption import absorb
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.protection.wall_building import batter_wall
from kayo.games.hero.rules.protection.walls import body_to_break
from kayo.games.hero.rules.state import Blow, Character, Play
from kayo.games.hero.rules.travel.knocking import Hurtling, after_bracing
from kayo.games.hero.rules.travel.trajectories import knockback_line
from kayo.games.hero.rules.turns.interruptions import break_contact, has_moved


def deal_damage(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    target, attack = play.state.cast[blow.target], swing.attack
    was_out = is_out(target)
    landing = Landing(attack, target, rolled, swing, blow)
    taken = take_steps(play, landing)
    for wall, body in landing.walls:
        batter_wall(play, swing, wall, body)
    if landing.stopped:
        if attack.area and _was_held_by_a_wall(landing):
            play.trace.tell("wall-bars", target.name)
        return
    wear_armor(play, landing)
    blow.stun, blow.body = taken.stun, taken.body
    wound(play, target, taken.stun, taken.body, swing)
    absorb(play, target, attack, landing.at_armor.body if attack.does_body() else 0)
    if taken.body and target.sheet.of_kind:
        malfunction(play, target)
    if attack.knocks_back() and not swing.wrestles():
        throw_back(play, swing, blow, landing.body_rolled, was_out)


def throw_back(play: Play, swing: Swing, blow: Blow, body: int, was_out: bool) -> None:
    """Roll the knockback of that much BODY. A burst's is applied once all its hits have landed."""
    if play.switches.knockback and not play.state.cast[blow.target].is_object:
        _roll_knockback(play, swing, blow, body)
        if not blow.in_burst:
            _knock_back(play, swing, blow, was_out)


def _roll_knockback(play: Play, swing: Swing, blow: Blow, body: int) -> None:
    target = play.state.cast[blow.target]
    if not can_knock_back(body, blow.body, play.switches):
        play.trace.cite("heroic-knockback", target.name)
        return
    roll = play.dice.total("kb", swing.attacker.name, Total(knockback_dice(swing, target)))
    hexes = hexes_thrown(play, swing, target, body, roll)
    if hexes is not None:
        blow.knockback = hexes * target.sheet.rules().hex


def hexes_thrown(play: Play, swing: Swing, target: Character, body: int, roll: int) -> int | None:
    """None is no knockback, and 0 is knocked down on the spot."""
    hexes = knockback_hexes(swing, target, body, roll, play.switches, play.trace)
    if hexes and swing.maneuver.id == "flying-tackle" and swing.action.run is not None:
        hexes = 0  # on a map, he falls where he stood
    return after_bracing(play, target, hexes) if hexes else hexes


def knock_back_furthest(play: Play, swing: Swing, burst: list[Blow], was_out: bool) -> None:
    """Each hit of a burst has rolled its knockback, and only the furthest applies."""
    distances = [-1 if blow.knockback is None else blow.knockback for blow in burst]
    furthest = burst[distances.index(max(distances))]
    for blow in burst:
        if blow is not furthest:
            blow.knockback = None
    _knock_back(play, swing, furthest, was_out)


def _knock_back(play: Play, swing: Swing, blow: Blow, was_out: bool) -> None:
    distance = blow.knockback
    if distance is None:
        return
    target, name, trace = play.state.cast[blow.target], swing.attacker.name, play.trace
    edition = target.sheet.rules()
    hexes = edition.hexes(distance)
    if not hexes:
        knock_down(play, target)
        return
    target.standing.prone = True
    trace.tell("hits-wall" if swing.action.wall else "flies", target.name, edition.spoken(distance))
    break_contact(play, target)
    has_moved(play, target)
    doubled, line = (
        "knocked out" if was_out else "",
        knockback_line(play.state, swing, target, hexes),
    )
    if line is not None:
        Hurtling(play, name, target, line, hexes, doubled).go(swing.action.wall)
        return
    dice = impact_dice(hexes_that_hurt(hexes, target, play.switches), swing.action.wall)
    if dice:
        collide(play, target, roll_impact(play, name, target, dice), doubled)


def knock_down(play: Play, who: Character) -> None:
    if not who.standing.prone:
        who.standing.prone = True
        play.trace.tell("falls", who.name)


def recoil(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    """The attacker's share of a Move By or a Move Through, unless the table rolls it apart."""
    who = swing.attacker
    share = 3 if swing.maneuver.id == "move-by" else 1 if blow.knockback is None else 2
    normal = swing.attack.does_body() and not swing.attack.killing
    pool = pool_of_halves(round_cost(rolled.pool.halves() if normal else 2 * blow.dc, share))
    if play.dice.has("self") or not normal:
        reading = play.dice.roll("self", who.name, PoolThrow(pool, STUN_AND_BODY))
    else:
        reading = round_cost(rolled.reading[0], share), round_cost(rolled.reading[1], share)
    play.trace.tell("recoil", who.name, ("all", "half", "a third")[share - 1])
    collide(play, who, EffectRoll(pool, reading), own_doing=True)


def suffer(play: Play, who: Character, attack: Attack, rolled: EffectRoll) -> None:
    """Damage of that attack's kind that nobody aims, with no location and no knockback."""
    landing = Landing(attack, who, negated_afterwards(rolled, who, attack, play.trace))
    taken = take_steps(play, landing)
    wear_armor(play, landing)
    wound(play, who, taken.stun, taken.body, None)


def _was_held_by_a_wall(landing: Landing) -> bool:
    """An Explosion that breaks a wall at its centre may not pass it further out."""
    return any(body < body_to_break(wall, landing.hit.attack) for wall, body in landing.walls)
