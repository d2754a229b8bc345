"""Making an attack, from the FEAT for several of them to a gun's recoil."""

from dataclasses import replace
from typing import Final

from kayo.core.actions import BEFORE_THE_ROLL
from kayo.core.state import are_placed
from kayo.core.trace import GM_ONLY
from kayo.games.faserip.data.catalogue import AFFLICT
from kayo.games.faserip.rules.character.condition import incapacity, is_dead, rank
from kayo.games.faserip.rules.character.effects import EDGE, end_effect, end_effects
from kayo.games.faserip.rules.character.sheet import GUN, JUDO
from kayo.games.faserip.rules.combat import defences, guns
from kayo.games.faserip.rules.combat.columns import CHARGING, MELEE, NO_ROLL, WRESTLING
from kayo.games.faserip.rules.combat.landing import land
from kayo.games.faserip.rules.combat.legality import SEVERAL_ATTACKS, is_free
from kayo.games.faserip.rules.combat.perception import (
    give_himself_away,
    is_blindsided,
    shift_for_not_seeing,
)
from kayo.games.faserip.rules.combat.swing import (
    PreparedBlow,
    Swing,
    declared_swing,
    prepare,
    stored_energy,
)
from kayo.games.faserip.rules.feats import (
    called_shift,
    column_for,
    declared,
    feat,
    roll_color,
    roll_for_columns,
)
from kayo.games.faserip.rules.karma.ledger import lose_karma
from kayo.games.faserip.rules.karma.stunts import remind_of_stunt
from kayo.games.faserip.rules.positions import charging, reaching
from kayo.games.faserip.rules.positions.figures import engage, is_blind_to
from kayo.games.faserip.rules.positions.ranging import tell_typed_areas
from kayo.games.faserip.rules.positions.slams import carry_the_slammed
from kayo.games.faserip.rules.powers import magic
from kayo.games.faserip.rules.powers.afflicting import afflictions
from kayo.games.faserip.rules.ranks import GREEN, RED, WHITE, color_of, rank_of
from kayo.games.faserip.rules.state import Action, Blow, Character, Feat, Play
from kayo.games.faserip.rules.tools import objects
from kayo.games.faserip.rules.turns.interruptions import drop_defence
from kayo.games.faserip.rules.turns.rounds import spend_action

LOWERING_A_KILL: Final = 50  # Karma, for each colour


def attack(play: Play, who: Character, action: Action) -> None:
    swing, state = declared_swing(who, action), play.state
    power = swing.power
    if state.places:
        tell_typed_areas(play, who, action, "run" if swing.column.reach == CHARGING else "range")
    if state.places and swing.is_area_by_nature():
        action = play.action = swing.action = reaching.with_those_caught(state, swing)
        play.outcome.landed = action.at or None
    if swing.column is not NO_ROLL:
        swing.blindsided = [
            name for name in action.targets if is_blindsided(state, who, action, state.cast[name])
        ]
    play.denied_karma += swing.blindsided
    if play.ask_for_reactions is not None:
        aware = [name for name in action.targets if name not in swing.blindsided]
        play.offer_reactions(BEFORE_THE_ROLL, action, aware)
    if not is_free(swing):
        spend_action(play, who)
    if swing.is_area():
        _attack_an_area(play, swing)
    elif swing.column.reach == CHARGING and are_placed(state, who.name, action.targets[0]):
        _charge_across_the_map(play, swing)
    else:
        _attack_one_by_one(play, swing)
    give_himself_away(state, who)
    stored = stored_energy(who, action)
    if stored is not None:
        end_effect(who, stored)
    if power is not None and (action.widen or power.row.stunt):
        remind_of_stunt(play, who, power.name, "widen" if action.widen else power.use)
    if power is not None and power.kind == GUN and power.column in (swing.column.id, ""):
        guns.report(play, who, power)
        guns.recoil(play, who, power)
    elif power is None and swing.column.id == "shoot" and guns.has_rules(play.switches):
        play.trace.tell("no-gun", who.name)


def _charge_across_the_map(play: Play, swing: Swing) -> None:
    trip = charging.charge_up(play, swing)
    if trip is None:
        return
    _attack_one_by_one(play, swing)
    if play.outcome.judo != "thrown" and all(it.effect == "miss" for it in play.outcome.blows):
        charging.overshoot(play, trip)


def _resolve_on_the_map(play: Play, prepared: PreparedBlow, roll: int = 0) -> None:
    """As `resolve`, and then any figures are moved."""
    who, target = prepared.swing.attacker, prepared.target
    if play.state.places and prepared.swing.column.reach in (MELEE, WRESTLING, CHARGING):
        engage(play.state, who, target)
    resolve(play, prepared, roll)
    if play.slammed:
        is_thrown = play.slammed[0][0] is who and play.outcome.judo == "thrown"
        hurt = play.outcome.blows[-1].damage > 0
        carry_the_slammed(play, target if is_thrown else who, hurt and not is_thrown)


def _attack_one_by_one(play: Play, swing: Swing) -> None:
    who, power, fired = swing.attacker, swing.power, False
    event = swing.column.id if swing.column.reach in (WRESTLING, CHARGING) else "attacks"
    if power is not None and power.mechanism == AFFLICT:
        event = "uses-on"
    for name in _targets(play, swing):
        target, casting = play.state.cast[name], magic.needs_casting(who, power)
        exhausted = (
            casting and magic.exhaustion(who, play.switches, swing.action.overcast) is not None
        )
        if fired and (incapacity(who) or exhausted or is_dead(target)):
            break
        if fired and _has_been_slammed_away(play, swing, name):
            play.trace.tell("is-out-of-reach", name)
            continue
        fired = True
        play.sheltered.clear()
        if play.trace.is_read:
            play.trace.tell(event, who.name, name, swing.title())
        unseen = 0 if swing.column is NO_ROLL else shift_for_not_seeing(play, who, target)
        _resolve_on_the_map(play, prepare(play.state, swing, target, play.trace, unseen))
        _pay(play, swing, casting)


def _has_been_slammed_away(play: Play, swing: Swing, name: str) -> bool:
    if not play.state.places or swing.action.overruled or swing.column.reach == CHARGING:
        return False
    one = Swing(swing.attacker, replace(swing.action, targets=[name]), swing.column, swing.power)
    return reaching.refusal(play.state, one) is not None


def _attack_an_area(play: Play, swing: Swing) -> None:
    """One roll is read on each victim's own column, and each makes his own checks."""
    who, trace = swing.attacker, play.trace
    casting = magic.needs_casting(who, swing.power)
    trace.tell("attacks-an-area", who.name, swing.title())
    if swing.action.at:
        trace.tell("lands-in", who.name, swing.action.at)
    targets = [play.state.cast[name] for name in dict.fromkeys(swing.action.targets)]
    blows = [prepare(play.state, swing, target, trace) for target in targets]
    roll = 0
    if blows and swing.column is not NO_ROLL:
        roll = roll_for_columns(play, who, [it.rank for it in blows], declared(play, "roll"))
    for prepared in blows:
        trace.tell("is-in-the-area", prepared.target.name)
        _resolve_on_the_map(play, prepared, roll)
    _pay(play, swing, casting)


def _pay(play: Play, swing: Swing, casting: bool) -> None:
    who, power = swing.attacker, swing.power
    if power is None:
        return
    if power.mechanism == AFFLICT:
        afflictions.pay_for_use(play, who, power)
    if casting:
        if not incapacity(who):
            magic.take_effect(play, who, power, who.name)
        magic.pay(play, who, who.sheet.powers[power.name], swing.action.overcast)


def _targets(play: Play, swing: Swing) -> list[str]:
    """A target for each attack that he gets. The last one named takes any extra attacks."""
    who, action = swing.attacker, swing.action
    if action.attacks == 1:
        return action.targets
    play.trace.tell("tries-several", who.name, str(action.attacks))
    on = column_for(who, rank(who, "fighting"), called_shift(play, "attacks"), play.trace)
    intensity = rank_of(SEVERAL_ATTACKS[action.attacks])
    tried = play.outcome.feat = feat(play, who, on, intensity, "roll", declared(play, "attacks"))
    swing.haste = -1 if tried.success else -3
    if not tried.success:
        return action.targets[:1]
    return action.targets + action.targets[-1:] * (action.attacks - len(action.targets))


def resolve(play: Play, prepared: PreparedBlow, roll: int = 0) -> None:
    """Rolls one blow, unless an area's `roll` serves, and applies all that follows from it."""
    swing, target, trace = prepared.swing, prepared.target, play.trace
    who, column = swing.attacker, swing.column
    blow = Blow(who.name, target.name, prepared.rank)
    play.outcome.blows.append(blow)
    if swing.power is not None and swing.power.mechanism == AFFLICT:
        blow.success = False
    blow.is_blind = bool(play.state.places) and is_blind_to(play.state, who, target)
    hindrance = reaching.hindrance(play.state, swing, target.name) if blow.is_blind else ""
    if hindrance:
        _miss_the_unseen(play, prepared, hindrance)
        return
    if target.is_object and column.reach != CHARGING:
        objects.try_to_break(play, prepared, blow)
        return
    if column is NO_ROLL:
        blow.effect = "hit"
        land(play, prepared, blow)
        if play.outcome.feat is None or blow.success:
            play.outcome.feat = Feat(blow.rank, GREEN, None, blow.success is True)
        return
    if who.standing.effects:
        end_effects(who, EDGE, target.name)
    if prepared.defence and _is_defended(play, prepared):
        return
    color = (
        color_of(blow.rank, roll)
        if roll
        else roll_color(play, who, blow.rank, "roll", declared(play, "roll"), blow.is_blind)
    )
    blow.color = final_color(color, swing.action, prepared.defence_effect == "auto-hit")
    if blow.color != color:
        trace.tell("raised" if blow.color > color else "pulled", target.name, str(blow.color))
    if swing.action.lower is not None:
        blow.color = _lowered_for_karma(play, swing, blow.color)
    blow.effect = column.effects[blow.color]
    if trace.is_read:
        trace.tell(f"effect-{blow.effect}", target.name)
    if play.outcome.feat is None:
        play.outcome.feat = Feat(blow.rank, GREEN, blow.color, blow.effect != "miss")
    if blow.effect != "miss":
        land(play, prepared, blow)


def _miss_the_unseen(play: Play, prepared: PreparedBlow, hindrance: str) -> None:
    """He still rolls, so that it looks like any other miss."""
    swing = prepared.swing
    if swing.column is not NO_ROLL:
        roll_color(play, swing.attacker, prepared.rank, "roll", declared(play, "roll"), True)
    play.trace.tell("effect-miss", prepared.target.name)
    play.trace.tell("in-vain", GM_ONLY, hindrance)
    if play.outcome.feat is None:
        play.outcome.feat = Feat(prepared.rank, GREEN, WHITE, False)


def _is_defended(play: Play, prepared: PreparedBlow) -> bool:
    """Whether a defence stops the blow before it is rolled."""
    target, defence, effect = prepared.target, prepared.defence, prepared.defence_effect
    if defence == "catch":
        drop_defence(target)
    if defence == JUDO:
        return defences.throws(play, target, prepared.swing.attacker)
    if defence in ("evade", "catch") and effect not in ("auto-hit", "miss"):
        play.trace.tell("evades" if defence == "evade" else f"catches-{effect}", target.name)
        return True
    return False


def final_color(rolled: int, action: Action, auto_hit: bool) -> int:
    color = max(rolled, GREEN) if auto_hit else rolled
    return min(color, RED if action.color is None else action.color)


def _lowered_for_karma(play: Play, swing: Swing, color: int) -> int:
    who, wanted = swing.attacker, swing.action.lower
    if wanted is None or wanted >= color or swing.column.effects[color] != "kill":
        return color
    cost = LOWERING_A_KILL * (color - wanted)
    if who.standing.karma < cost:
        play.trace.tell("cannot-lower", who.name, cost)
        return color
    lose_karma(play, who, cost, "lowering a Kill")
    play.trace.tell("lowered", who.name, str(wanted))
    return wanted
