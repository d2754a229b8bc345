"""The steps from a hit's dice to the STUN and BODY taken, and their order.

The referee, the exact odds and the simulator's plans all follow `steps_for`.
"""

from collections.abc import Callable
from typing import Final

from kayo.core.dice import Reading
from kayo.core.effects import Effect
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.automatons import has_hit_locations
from kayo.games.hero.rules.character.condition import is_entangled, is_on, is_out, stance
from kayo.games.hero.rules.combat.defences import block_roll, can_choose_location, can_roll_with
from kayo.games.hero.rules.combat.locations import CHEST, LOCATIONS, drifted, location_at
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing
from kayo.games.hero.rules.damage.arithmetic import (
    Damage,
    Hit,
    damage_taken,
    defence_of,
    killing_stun,
    pulled,
    rolled_with,
    stun_multiplier,
    taken_past_special_defence,
)
from kayo.games.hero.rules.damage.effect_dice import halves_differ_by
from kayo.games.hero.rules.dice_pools import SUM, PoolThrow
from kayo.games.hero.rules.maneuvers.variations.placed_shots import PLACED_SHOTS
from kayo.games.hero.rules.powers.attacks import PD_OR_ED, Armor, Attack
from kayo.games.hero.rules.powers.modifiers import applied
from kayo.games.hero.rules.powers.restraints import blow_on_restraint
from kayo.games.hero.rules.powers.working import armor_now
from kayo.games.hero.rules.protection.ablation import activation_roll, is_worn_away
from kayo.games.hero.rules.protection.armor import (
    activation_target,
    armor_value,
    cancels_penetrating,
    combat_luck,
)
from kayo.games.hero.rules.protection.special_effects import works_against
from kayo.games.hero.rules.protection.walls import barrier_defence, body_to_break, walls_in_the_way
from kayo.games.hero.rules.rolls import ONE_DIE, THREE_DICE, succeeds
from kayo.games.hero.rules.state import Blow, Character, Play

_DECREASED_MULTIPLIER: Final = applied("decreased-stun-multiplier")


class Landing:
    """Damage that has reached a target, and all that its steps have found so far.

    Damage that nobody aimed, such as a collision's, has no swing and no blow. It hits the whole
    body, passes any Entangle, and cannot be rolled with. Its maker sets `hit.doubled`.
    """

    def __init__(
        self,
        attack: Attack,
        target: Character,
        rolled: EffectRoll,
        swing: Swing | None = None,
        blow: Blow | None = None,
    ) -> None:
        if swing is not None:
            swing.victim, swing.location = target, ""
        self.swing = swing
        self.blow = blow
        self.rolled = rolled
        self.hit = Hit(attack, target, swing, damage_as_read(rolled.reading))
        if attack.penetrating and not attack.killing:
            self.hit.damage.count = rolled.body_count()
        self.hit.damage.gap = halves_differ_by(attack, rolled)
        self.walls: list[tuple[Effect, int]] = []  # each that it hit, with the BODY that it did
        self.at_armor = self.hit.damage  # as it was when it came to his defences
        self.body_rolled = 0  # before any defence, which is what knockback goes by
        self.rolled_with = False
        self.stopped = False  # nothing reaches the target, and no later step is taken


def damage_as_read(reading: Reading) -> Damage:
    """Killing dice are read as normal ones are, until `_multiply_stun` converts them."""
    return Damage(reading[0], reading[1], reading[1])


def _always(landing: Landing) -> bool:
    return True


def _may_be_cut_short(landing: Landing) -> bool:
    hit, swing = landing.hit, landing.swing
    if is_entangled(hit.target) or (hit.attack.modifiers and not hit.attack.does_body()):
        return True
    return swing is not None and (swing.action.at_wall or bool(walls_in_the_way(swing, hit.target)))


def _has_rolled_with(landing: Landing) -> bool:
    return landing.rolled_with


class DamageStep:
    """A step either rolls dice or works on `hit.damage`, and never does both.

    The exact odds rely on that, to try each roll once for all amounts of damage. They also
    rely on the aim mattering only to the first step, and on the maneuver mattering to none
    unless a table's own rule asks about it.
    """

    def __init__(
        self,
        take: Callable[[Play, Landing], None],
        rolls: bool,
        matters: Callable[[Landing], bool] = _always,
        in_parts: bool = False,
    ) -> None:
        self.take = take
        self.rolls = rolls
        self.matters = matters  # False if it is sure to leave any amount of damage as it is
        # The BODY that it leaves ignores the STUN, and the STUN that it leaves is the greater of
        # what the STUN alone and the rest alone would leave. The odds then try each part once.
        self.in_parts = in_parts


def _find_location(play: Play, landing: Landing) -> None:
    hit, swing, blow = landing.hit, landing.swing, landing.blow
    if swing is None or blow is None or not hit.attack.has_location():
        return
    if swing.action.at_wall or not has_hit_locations(hit.target):
        return
    hit.spot = _spot_hit(play, swing, blow, hit.target)
    if play.switches.hit_locations:
        location = hit.location = location_at(hit.spot)
        blow.location = swing.location = location.name
        play.trace.tell("location", hit.target.name, location.name)


def _spot_hit(play: Play, swing: Swing, blow: Blow, target: Character) -> int:
    """The location number. Without hit locations it is rolled only for sectional armor."""
    action, name, trace = swing.action, swing.attacker.name, play.trace
    if not play.switches.hit_locations:
        sectional = any(armor.covers for armor in target.sheet.armor.values())
        return play.dice.total("loc", name, THREE_DICE) if sectional else CHEST
    guarding = target.standing.guarding
    ready = guarding and not target.standing.block_failed
    if ready and can_choose_location(target, swing, play.switches):
        if block_roll(play, target, swing, blow):
            trace.tell("offers", target.name, guarding)
            return LOCATIONS[guarding].likeliest()
        trace.tell("block-fails", target.name)
    if action.aim in PLACED_SHOTS:
        number = play.dice.total("loc", name, PoolThrow(PLACED_SHOTS[action.aim].pool(), SUM))
        return trace.total("roll for location", min(number, LOCATIONS["feet"].last), name)
    if action.aim:
        return LOCATIONS[action.aim].likeliest()
    number = trace.term("rolled", play.dice.total("loc", name, THREE_DICE))
    if action.drift:
        moved = drifted(number, LOCATIONS[action.drift], blow.margin) - number
        number += trace.term(
            f"drift, on a margin of {blow.margin}", moved, "drifting-aim", target.name
        )
    return trace.total("roll for location", number, name)


def _roller(landing: Landing) -> Character:
    """Whose dice the damage is: the attacker's, or the target's own if nobody attacked."""
    return landing.hit.target if landing.swing is None else landing.swing.attacker


def _roll_multiplier(play: Play, landing: Landing) -> None:
    """A hit location has a STUN multiplier of its own."""
    if landing.hit.location is None and not landing.rolled.multiplier:
        face = play.dice.total("mult", _roller(landing).name, ONE_DIE)
        landing.rolled.multiplier = stun_multiplier(face, play.switches)


def _multiply_stun(play: Play, landing: Landing) -> None:
    swing, hit, trace = landing.swing, landing.hit, play.trace
    who, location, body = _roller(landing), hit.location, hit.damage.stun
    times = landing.rolled.multiplier if location is None else location.killing_stun
    times = sums.changed_alone(sums.STUN_MULTIPLIER, times, who, swing, play.switches, trace)
    # What the attack has paid for comes last, so that a fixed multiplier does not undo it.
    bought = hit.attack.stun_bonus - hit.attack.number(_DECREASED_MULTIPLIER)
    times = max(min(1, times), times + bought)
    stun = killing_stun(body, times, "" if location is None else location.name, trace)
    stun = trace.total("killing STUN", stun, who.name)
    hit.damage = Damage(stun, body, hit.damage.count, hit.damage.gap)


def _pull_punch(play: Play, landing: Landing) -> None:
    damage, trace = landing.hit.damage, play.trace
    margin = 0 if landing.blow is None else landing.blow.margin
    trace.term("BODY rolled", damage.body)
    damage.body = pulled(damage.body, margin)
    if landing.hit.attack.killing:
        damage.count = min(damage.count, damage.body)
    trace.step("halved" if margin else "in full, on an exact hit", damage.body)
    trace.total("pulled BODY", damage.body, landing.hit.target.name)


def _meet_barriers(play: Play, landing: Landing) -> None:
    """Any walls come first, and then an Entangle, which only a physical or energy blow meets."""
    hit, swing = landing.hit, landing.swing
    damage = hit.damage
    landing.body_rolled = damage.body
    if not hit.attack.does_body():
        damage.body = 0
    if swing is None:
        return
    for wall in walls_in_the_way(swing, hit.target):
        landing.walls.append((wall, damage.body))
        breaks = damage.body >= body_to_break(wall, hit.attack)
        absorbed = barrier_defence(wall, hit.attack) + wall.strength
        _go_through(landing, absorbed if breaks else None)
        if not breaks:
            return
        landing.body_rolled = damage.body
    if swing.action.at_wall:
        _go_through(landing, None)
    elif hit.attack.defence == PD_OR_ED and not hit.attack.mental:
        _go_through(landing, blow_on_restraint(play, hit.target, hit.attack, damage.body))


def _go_through(landing: Landing, absorbed: int | None) -> None:
    damage = landing.hit.damage
    if absorbed is None:
        landing.stopped, landing.hit.damage = True, Damage(0, 0)
    elif absorbed:
        damage.stun = max(0, damage.stun - absorbed)
        damage.body -= absorbed


def _find_defence(play: Play, landing: Landing) -> None:
    """Roll for his armor, and note the PD or ED that the hit meets."""
    hit = landing.hit
    hit.armor = _armor_in_the_way(play, hit)
    hit.defence, hit.resistant_defence = defence_of(hit, play.switches, play.trace)
    attack = hit.attack
    hit.impenetrable = attack.penetrating and cancels_penetrating(hit.target, attack, hit.armor)


def _armor_in_the_way(play: Play, hit: Hit) -> list[Armor]:
    who, trace = hit.target, play.trace
    attacker = None if hit.swing is None else hit.swing.attacker
    pieces = armor_now(who)
    if who.sheet.of_kind and not hit.is_own_doing:
        pieces += combat_luck(who, hit.swing)
    working: list[Armor] = []
    for armor in pieces:
        if not armor_value(armor, hit.attack) or (armor.covers and hit.spot not in armor.covers):
            continue
        if not is_on(who, armor.name) or not works_against(armor, hit.attack):
            continue
        if activation_roll(who, armor):
            if is_worn_away(who, armor):
                continue
            needs = activation_target(armor, who, attacker, play.switches, trace)
            roll = play.dice.total("act", who.name, THREE_DICE)
            trace.total("activation roll", roll, who.name)
            if not succeeds(roll, needs):
                trace.tell("armor-fails", who.name, armor.name)
                continue
        working.append(armor)
    return working


def _meet_defences(play: Play, landing: Landing) -> None:
    hit, swing, blow = landing.hit, landing.swing, landing.blow
    if swing is not None and blow is not None:
        if is_out(hit.target) and not blow.found_awake:
            hit.doubled = "knocked out"
        elif swing.action.ambush and not play.switches.surprise_con:
            hit.doubled = "ambushed"
    landing.at_armor = hit.damage
    if hit.attack.defence == PD_OR_ED:
        hit.damage = damage_taken(hit, play.switches, play.trace)
    else:
        hit.damage = taken_past_special_defence(hit, play.switches, play.trace)


def _try_rolling_with(play: Play, landing: Landing) -> None:
    target, swing, blow = landing.hit.target, landing.swing, landing.blow
    if swing is None or blow is None:
        return
    ready = stance(target).id == "roll-with" and not target.standing.block_failed
    if ready and can_roll_with(target, swing):
        landing.rolled_with = block_roll(play, target, swing, blow)
        play.trace.tell("rolls-with" if landing.rolled_with else "block-fails", target.name)


def _halve_if_rolled_with(play: Play, landing: Landing) -> None:
    if landing.rolled_with:
        damage = landing.hit.damage
        landing.hit.damage = Damage(rolled_with(damage.stun), rolled_with(damage.body))


def _steps(meets_pd_or_ed: bool, killing: bool, pull: bool) -> list[DamageStep]:
    steps = [DamageStep(_find_location, rolls=True)]
    if killing:
        steps.append(DamageStep(_roll_multiplier, rolls=True))
        steps.append(DamageStep(_multiply_stun, rolls=False))
    if pull:
        steps.append(DamageStep(_pull_punch, rolls=False))
    steps.append(DamageStep(_meet_barriers, rolls=False, matters=_may_be_cut_short))
    if not meets_pd_or_ed:
        return [*steps, DamageStep(_meet_defences, rolls=False, in_parts=True)]
    return [
        *steps,
        DamageStep(_find_defence, rolls=True),
        DamageStep(_meet_defences, rolls=False, in_parts=True),
        DamageStep(_try_rolling_with, rolls=True),
        DamageStep(_halve_if_rolled_with, rolls=False, matters=_has_rolled_with),
    ]


# Made once, since every simulated blow asks for them.
_STEPS: Final = {
    (meets_pd_or_ed, killing, pull): _steps(meets_pd_or_ed, killing, pull)
    for meets_pd_or_ed in [False, True]
    for killing in [False, True]
    for pull in [False, True]
}


def steps_for(attack: Attack, swing: Swing | None) -> list[DamageStep]:
    pull = swing is not None and swing.action.pull
    return _STEPS[attack.defence == PD_OR_ED, attack.killing, pull]


def take_steps(play: Play, landing: Landing) -> Damage:
    """Returns what the target is about to lose."""
    for step in steps_for(landing.hit.attack, landing.swing):
        step.take(play, landing)
        if landing.stopped:
            break
    return landing.hit.damage
