"""All that can be known of a blow before any die is rolled. Nothing here changes the state."""

from typing import Final

from kayo.core.trace import SILENT, Secretly, Trace
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.circumstances import NATURAL
from kayo.games.hero.rules.combat.combat_value import (
    final_ocv,
    maneuver_ocv,
    ocv_modifiers,
    range_modifier,
)
from kayo.games.hero.rules.combat.kept import Preparation
from kayo.games.hero.rules.combat.swing import Swing, damage_dice
from kayo.games.hero.rules.combat.to_hit import dcv_against
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.protection.negation import classes_negated
from kayo.games.hero.rules.state import Blow, Character, Standing

HALF_COVER: Final = -2


def new_blow(prepared: Preparation) -> Blow:
    """The record of that blow, for the dice to fill in."""
    blow = Blow(prepared.attacker, prepared.target, prepared.ocv, prepared.dcv, prepared.dc)
    blow.only_on_three, blow.is_blind = prepared.only_on_three, prepared.is_blind
    return blow


class _Citations(Trace):
    def __init__(self) -> None:
        super().__init__()
        self.switches: list[str] = []

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        if switch:
            self.switches.append(switch)
        return value

    def step(self, label: str, value: int, switch: str = "") -> int:
        return self.term(label, value, switch)

    def cite(self, switch: str, owner: str) -> None:
        self.term("", 0, switch)


def stands_plainly(it: Standing) -> bool:
    """Whether only his levels, his maneuver, a Stunning or a fall can bear on a blow."""
    if it.effects or it.grabbed_by or it.grabbing or it.bound_to or it.dropped:
        return False
    return it.stun > 0 and it.body > 0 and not (it.aiming or it.braced or it.dcv_lent)


def recalled(swing: Swing, target: Character, switches: Switches, trace: Trace) -> Preparation:
    """As `prepare`, but worked out only once for an action that is `kept`, and with no working."""
    kept, own, his = swing.action.kept, swing.attacker.standing, target.standing
    if (
        kept is None
        or switches.own_rules.depending
        or not (stands_plainly(own) and stands_plainly(his))
    ):
        return prepare(swing, target, switches, trace)
    if (own.levels or his.levels or kept.own_levels or kept.targets_levels) and (
        own.levels != kept.own_levels or his.levels != kept.targets_levels
    ):
        kept.preparations, kept.own_levels, kept.targets_levels = {}, own.levels, his.levels
    faces_him = not his.foe or his.foe == swing.attacker.name
    key = (swing.pushed * 256 + swing.place) * 8 + faces_him * 4 + his.stunned * 2 + his.prone
    alike = kept.preparations.get(his.maneuver)
    if alike is None:
        alike = kept.preparations[his.maneuver] = {}
    prepared = alike.get(key)
    if prepared is None:
        citations = _Citations()
        prepared = alike[key] = prepare(swing, target, switches, citations)
        prepared.cited = citations.switches
    swing.begin_blow(target)
    for switch in prepared.cited:
        trace.cite(switch, "")
    return prepared


def prepare(swing: Swing, target: Character, switches: Switches, trace: Trace) -> Preparation:
    is_blind = swing.is_blind_to(target.name)
    if is_blind:
        trace = Secretly(trace)

    # An area has no one target, and the attacker stands in for a hex.
    swing.begin_blow(None if swing.attack.area or swing.is_at_a_place() else target)
    pool = damage_dice(swing, switches, trace)
    dc = swing.attack.damage_class(pool)
    own = maneuver_ocv(swing, target, switches, trace)
    shot = swing.shot_at(target.name)
    at_range = range_modifier(swing, swing.range_to(target.name), switches, trace, shot)
    if shot is not None and shot.cover:
        at_range += trace.term(f"behind {shot.cover}", HALF_COVER)
    own += ocv_modifiers(swing, target, dc, switches, trace)
    ocv = final_ocv(swing, target, own + at_range, switches, trace)
    against = dcv_against(swing, target, switches, trace)
    if len(swing.action.targets) == 1 or not swing.attack.area:
        dc = max(0, dc - classes_negated(target, swing.attack))
    prepared = Preparation(swing.attacker.name, target.name, pool, dc, ocv, against)
    prepared.only_on_three, prepared.is_blind = swing.maneuver.blazes, is_blind
    return prepared


def dice_after_the_roll(
    swing: Swing, blow: Blow, pool: Pool, switches: Switches, trace: Trace
) -> Pool:
    """The dice that were prepared, unless a table's rule makes them depend on the roll to hit."""
    depending = switches.own_rules.depending.get(NATURAL)
    if not depending or sums.DC.id not in depending or damage_dice(swing, switches, SILENT) == pool:
        return pool
    changed = damage_dice(swing, switches, trace)
    blow.dc += swing.attack.damage_class(changed) - swing.attack.damage_class(pool)
    return changed
