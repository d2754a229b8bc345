"""One attack of one fighter on another: its combat values and costs, and what each hit does."""

from collections.abc import Callable
from typing import Final

from kayo.core.trace import SILENT
from kayo.games.hero.data.catalogue import MODIFIERS
from kayo.games.hero.lab.tactics.hits import USUAL_MARGINS, Hit
from kayo.games.hero.lab.tactics.pairs import ANOTHER, SAMPLES, TARGET, Pair
from kayo.games.hero.rules.character.endurance import (
    attack_cost,
    push_needs_roll,
    push_result,
    push_target,
)
from kayo.games.hero.rules.combat.attack import ends_after
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.combat_value import dcv, range_modifier
from kayo.games.hero.rules.combat.kept import Preparation
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE
from kayo.games.hero.rules.combat.preparation import HALF_COVER, prepare
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.combat.to_hit import autofire_hits, needs_no_roll
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.maneuvers.variations.ranges import can_be_sent, longest_range
from kayo.games.hero.rules.positions.aiming.area_sizes import shape_and_size
from kayo.games.hero.rules.positions.aiming.reaching import longest_reach
from kayo.games.hero.rules.rolls import (
    THREE_DICE_WAYS,
    margin,
    needed_to_hit,
    succeeds,
    ways_to_succeed,
)
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.turns.phases import begin_maneuver
from kayo.games.hero.rules.upkeep.extra_time import phases_without_attacking, takes_a_full_phase
from kayo.games.hero.rules.upkeep.gates.concentration import concentrate
from kayo.lab.worth import AGAINST_HIS_CODE, share

# How it gets to its target.
TOUCH: Final = 0
RANGED: Final = 1
RUN_UP: Final = 2
AREA: Final = 3

ANY_DISTANCE: Final = 10**6
ANY_BODY: Final = 10**6  # what a target can spare, to one who does not mind killing

_RISKING_A_FREAK_ROLL: Final = 0.6
_NO_REAL_RISK: Final = 0.01

_CHANCES: Final = [ways_to_succeed(target) / 216 for target in range(19)]
_ROLL_CHANCES: Final = [THREE_DICE_WAYS.get(roll, 0) / 216 for roll in range(19)]


def chance(target: int) -> float:
    """Of making a 3d6 roll."""
    return _CHANCES[max(0, min(18, target))]


def _exact_hits(target: int) -> float:
    """How often a hit is made exactly, and so cannot be pulled, beside how often a sample is."""
    roll = max(3, min(17, target))
    return USUAL_MARGINS * _ROLL_CHANCES[roll] / _CHANCES[roll]


def _hits_of_a_burst(shots: int, needs: int) -> float:
    total = 0.0
    for roll in range(3, 19):
        if succeeds(roll, needs):
            total += _ROLL_CHANCES[roll] * autofire_hits(shots, margin(roll, needs))
    return total


def _points_pushed(pair: Pair, action: Action) -> int:
    """The mean, if it takes a roll."""
    switches = pair.state.switches
    if not action.push or not push_needs_roll(action, switches):
        return action.push
    ego, total = push_target(pair.actor, switches, SILENT), 0.0
    for roll in range(3, 19):
        total += _ROLL_CHANCES[roll] * push_result(action.push, roll, ego, switches)[0]
    return int(total)


def _style_of(swing: Swing) -> int:
    if swing.attack.area:
        return AREA
    if swing.maneuver.full_move:
        return RUN_UP
    return RANGED if can_be_sent(swing.attack) or swing.attack.mental else TOUCH


class Answer:
    """A defence against one plan, and the part of that plan's usual harm that gets past it."""

    def __init__(self, action: Action, lets_through: float) -> None:
        self.action = action
        self.lets_through = lets_through
        self.is_hopeless = False  # as a way out of an Entangle, which it does not even wear down


class Plan:
    def __init__(
        self, pair: Pair, action: Action, find_hit: Callable[[Pair, Swing, Pool], Hit]
    ) -> None:
        pair.afresh(0)
        who, target, switches = pair.actor, pair.target, pair.state.switches
        swing = declared_swing(who, action)
        attack, maneuver, sheet = swing.attack, swing.maneuver, who.sheet
        swing.pushed = _points_pushed(pair, action)
        self.pair = pair
        self.swing = swing
        self.action = action
        self.deed = attack.name if attack.name else maneuver.id
        self.style = _style_of(swing)
        self.is_sure = needs_no_roll(swing, target) or swing.helps()
        self.is_mental = attack.mental
        self.is_spread = ANOTHER in action.targets  # each blow goes to a different foe
        self.is_delayed = maneuver.id == "haymaker"
        self.is_unusual = self.is_delayed or action.push > 0
        self.goes_on = not ends_after(swing, False, switches)  # after a miss
        self.shots = shots_fired(swing)
        self.time = FULL_PHASE if takes_a_full_phase(who, attack.name) else maneuver.time
        self.slowness = phases_without_attacking(who, attack.name)
        self.charges = len(action.targets) if attack.charges else 0
        # Something other than its charges may keep him from using it.
        gates = [key for key in attack.modifiers if MODIFIERS[key].gate]
        self.is_gated = attack.name in sheet.slots or any(it != "charges" for it in gates)
        self.reach = longest_reach(who, attack)
        furthest = longest_range(who, attack) if attack.name and can_be_sent(attack) else None
        self.range = ANY_DISTANCE if furthest is None else furthest
        self.longest_run_up = ANY_DISTANCE  # in hexes; with more, another plan has his velocity
        self.shape, self.size = shape_and_size(swing) if attack.area else ("", 0)

        prepared = [self._prepared(place) for place in range(1, len(action.targets) + 1)]
        self.usual_dcv = dcv(target, switches, SILENT, who.name)
        self.dcv_met = prepared[0].dcv  # by this attack, while his is the usual one
        self.end = attack_cost(swing, len(prepared), self.shots, swing.pushed, switches, SILENT)
        self.ocvs = [it.ocv for it in prepared]
        self.own_dcv = self._dcv_afterwards()
        self.hits = [find_hit(pair, swing, it.pool) for it in prepared]
        self._prospects: dict[int, Prospect] = {}
        self._penalties: dict[int, int] = {}
        self.hits_in_its_area: dict[int, Hit] = {}  # by the target's profile and distance
        self.answers: list[Answer] | None = None  # the target's, once they have been tried
        self.made: dict[int, Action] = {}  # as it is taken, by its actor and target

    def _prepared(self, place: int) -> Preparation:
        self.swing.place = place
        return prepare(self.swing, self.pair.target, self.pair.state.switches, SILENT)

    def _dcv_afterwards(self) -> int:
        play, who, maneuver = self.pair.afresh(0), self.pair.actor, self.swing.maneuver
        begin_maneuver(play, who, maneuver, TARGET)
        who.standing.prone = who.standing.prone or maneuver.fall
        if maneuver.grab:
            who.standing.grabbing = TARGET
        if self.action.weapon in who.sheet.limited:
            concentrate(play, who, who.sheet.limited[self.action.weapon])
        exposed = dcv(who, play.switches, SILENT, TARGET)
        self.pair.afresh(0)
        return exposed

    def penalty(self, distance: int, is_covered: bool) -> int:
        """What range and cover take off his OCV."""
        if self.is_mental or self.style in (TOUCH, RUN_UP):
            return 0
        found = self._penalties.get(distance)
        if found is None:
            self.pair.afresh(0)
            found = -range_modifier(self.swing, distance, self.pair.state.switches, SILENT)
            self._penalties[distance] = found
        return found - HALF_COVER if is_covered else found

    def prospect(self, against: int) -> "Prospect":
        """For one who does not mind killing."""
        found = self._prospects.get(against)
        if found is None:
            found = self._prospects[against] = Prospect(self, against, ANY_BODY, True)
        return found

    def dcv_against(self, his_dcv: int) -> int:
        """What it is rolled against, when that is the target's DCV."""
        if self.is_mental or self.style == AREA:
            return self.dcv_met
        return his_dcv + self.dcv_met - self.usual_dcv


class Prospect:
    """What a plan comes to against one DCV: the chance that it lands, and what it then does."""

    def __init__(self, plan: Plan, against: int, body_to_spare: int, is_whole: bool) -> None:
        """Unless it `is_whole`, it leaves out whatever the hits leave behind."""
        self.plan = plan
        self._left, self._worth = -ANY_BODY, 0.0  # as it was last asked for
        self.chance = 0.0
        self.harm = self.phases = self.own_harm = 0.0
        reached, missed, hits = 1.0, 1.0, 0.0
        for ocv, hit in zip(plan.ocvs, plan.hits, strict=True):
            needs = needed_to_hit(ocv, against)
            lands = 1.0 if plan.is_sure else chance(needs)
            times = reached * (lands if plan.shots == 1 else _hits_of_a_burst(plan.shots, needs))
            self.harm += times * (hit.harm + (hit.later_harm if is_whole and not hits else 0.0))
            self.own_harm += times * hit.own_harm
            # A second hit cannot Stun or hold him twice over.
            phases = hit.phases + (hit.later_phases if is_whole else 0.0)
            self.phases += (times if plan.is_spread else reached * lands * missed) * phases
            missed, hits = missed * (1.0 - lands), hits + times
            if plan.goes_on or not self.chance:
                self.chance = 1.0 - missed
            reached *= 1.0 if plan.goes_on else lands
        self.targets = 1.0 + (
            hits / self.chance - 1.0 if plan.is_spread and plan.shots == 1 else 0.0
        )
        self.harm /= self.chance * self.targets
        self.phases /= self.chance * self.targets
        self.willingness = 1.0 / plan.slowness
        if body_to_spare != ANY_BODY:
            most = plan.shots * (1 if plan.is_spread else len(plan.hits))
            is_unwounded = body_to_spare >= plan.pair.target.sheet.values["body"]
            risk = plan.hits[0].chance_to_kill(body_to_spare, most)
            if plan.action.pull:
                risk *= _exact_hits(needed_to_hit(plan.ocvs[0], against))
            self.willingness *= willingness(risk, is_unwounded)

    def worth(self, left: int) -> float:
        """As a part of knocking out a foe who has that much STUN."""
        if left != self._left:
            self._left = left
            self._worth = self.chance * self.targets * share(self.harm, left, self.phases)
        return self._worth


def willingness(chance_to_kill: float, is_unwounded: bool) -> float:
    """A blow that only a freak roll makes lethal may be risked on one who has all his BODY."""
    if chance_to_kill < _NO_REAL_RISK:
        return 1.0
    if is_unwounded and chance_to_kill < 1.0 / SAMPLES:
        return _RISKING_A_FREAK_ROLL
    return AGAINST_HIS_CODE * (1.01 - chance_to_kill)
