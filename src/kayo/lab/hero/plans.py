"""What each attack of one fighter is likely to do to another, worked out once from the rules."""

from typing import Final

from kayo.lab.bout import FightDice
from kayo.lab.hero.dice import ways_of
from kayo.lab.paths import scratch
from kayo.rules.hero import referee, wounding
from kayo.rules.hero.attack import effect_throw, ends_after, shots_fired
from kayo.rules.hero.attacks import AID, DRAIN, EGO, ENTANGLE, FLASH, damage_class
from kayo.rules.hero.combat_value import dcv, ocv
from kayo.rules.hero.condition import current
from kayo.rules.hero.damage import damage_taken, defence_of, stun_threshold
from kayo.rules.hero.endurance import MOST_PUSHED, blow_end, push_needs_roll, push_result
from kayo.rules.hero.maneuvers import MANEUVERS, REACTIONS, STRIKE
from kayo.rules.hero.phases import begin_maneuver
from kayo.rules.hero.rolls import THREE_DICE, characteristic_roll, needed_to_hit, succeeds
from kayo.rules.hero.state import Action, Blow, Character, Outcome, Play, State, new_standing
from kayo.rules.hero.swing import Swing, damage_dice, declared_swing
from kayo.rules.trace import SILENT

_SAMPLES: Final = 60
_SEVERAL: Final = ("sweep", "rapid-fire", "prepared-arrows")
_WAYS: Final = {total: ways for (total, _), ways in ways_of("", THREE_DICE).items()}
_CHANCES: Final = [
    sum([ways for roll, ways in _WAYS.items() if succeeds(roll, target)]) / 216
    for target in range(19)
]
ROLL_CHANCES: Final = [_WAYS.get(roll, 0) / 216 for roll in range(19)]


def chance(target: int) -> float:
    """Of making a 3d6 roll."""
    return _CHANCES[max(0, min(18, target))]


class Hit:
    """One blow of a plan: its OCV, and what it does on average if it lands."""

    def __init__(self, ocv: int, harm: float) -> None:
        self.ocv = ocv
        self.harm = harm  # STUN, with BODY and a lost Phase counted as some


class Plan:
    def __init__(
        self, swing: Swing, hits: list[Hit], end: int, own_dcv: int, goes_on: bool
    ) -> None:
        self.swing = swing
        self.hits = hits
        self.end = end
        self.own_dcv = own_dcv
        self.goes_on = goes_on  # after a miss
        self.shots = shots_fired(swing)
        self.time = swing.maneuver.time
        self.area = swing.attack.area
        self.mental = swing.attack.kind == EGO
        self.blockable = swing.attack.hand_to_hand() and not self.area
        self.charged = swing.attack.charges > 0

    def harm(self, against: int) -> float:
        """Against that DCV, misses counted."""
        total, reached = 0.0, 1.0
        for hit in self.hits:
            needs = needed_to_hit(hit.ocv, against)
            landing = chance(needs)
            for shot in range(1, self.shots):
                landing += chance(needs - 2 * shot) if needs - 2 * shot >= 3 else 0.0
            total += reached * landing * hit.harm
            reached *= 1.0 if self.goes_on else chance(needs)
        return total


def _candidates(who: Character, foe: str) -> list[Action]:
    """With no map nobody has room for a run, and nobody stays put for a Haymaker."""
    actions: list[Action] = []
    weapons = [""] + [it.name for it in who.sheet.attacks.values() if it.kind not in (AID, DRAIN)]
    for maneuver in (MANEUVERS | who.sheet.maneuvers).values():
        unsuited = (
            maneuver.grab or maneuver.full_move or maneuver.id in ("haymaker", "squeeze", "throw")
        )
        if not maneuver.strikes or unsuited or maneuver.id in REACTIONS:
            continue
        for weapon in weapons:
            for blows in [2, 3] if maneuver.id in _SEVERAL else [1]:
                actions.append(Action(maneuver.id, who.name, [foe] * blows, weapon=weapon))
            if maneuver is STRIKE or maneuver.martial:
                actions.append(
                    Action(maneuver.id, who.name, [foe], weapon=weapon, push=MOST_PUSHED)
                )
                for place in ("head", "vitals"):
                    actions.append(Action(maneuver.id, who.name, [foe], weapon=weapon, aim=place))
                    actions.append(Action(maneuver.id, who.name, [foe], weapon=weapon, drift=place))
    return actions


class Planner:
    """Works on fresh copies of two fighters, so that a plan holds whatever state they are in."""

    def __init__(self, state: State, name: str, foe: str, levels: dict[str, int]) -> None:
        self._state: State = scratch(state, [name, foe])
        self._who, self._foe = self._state.cast[name], self._state.cast[foe]
        self._levels = levels
        self._hits: dict[str, Hit] = {}
        self._refresh()

    def _refresh(self) -> None:
        self._who.standing = new_standing(self._who.sheet)
        self._who.standing.levels = self._levels
        self._foe.standing = new_standing(self._foe.sheet)

    def plans(self) -> list[Plan]:
        actions = _candidates(self._who, self._foe.name)
        plans = [self._plan(it) for it in actions if referee.refusal(self._state, it) is None]
        return [plan for plan in plans if plan.hits[0].harm > 0]

    def _plan(self, action: Action) -> Plan:
        who, switches = self._who, self._state.switches
        swing = declared_swing(who, action)
        swing.pushed = end = action.push
        if action.push and push_needs_roll(action, switches):
            ego = characteristic_roll(current(who, "ego"))
            points = [push_result(action.push, roll, ego, switches)[0] for roll in range(19)]
            swing.pushed = end = int(sum([points[roll] * ROLL_CHANCES[roll] for roll in range(19)]))
        hits: list[Hit] = []
        for place in range(1, len(action.targets) + 1):
            swing.place = place
            hits.append(self._hit(swing))
            end += blow_end(swing, shots_fired(swing), switches, SILENT)
        play = Play(self._state, switches, FightDice(0), SILENT, Outcome(""))
        begin_maneuver(play, who, swing.maneuver, self._foe.name)
        who.standing.prone = swing.maneuver.fall
        exposed = dcv(who, switches, SILENT, self._foe.name)
        self._refresh()
        return Plan(swing, hits, end, exposed, not ends_after(swing, False, switches))

    def _hit(self, swing: Swing) -> Hit:
        switches, action = self._state.switches, swing.action
        pool = damage_dice(swing, switches, SILENT)
        own = ocv(swing, self._foe, damage_class(swing.attack.kind, pool), switches, SILENT)
        key = f"{swing.attack!r} {pool.label()} {action.aim} {action.drift}"
        if key not in self._hits:
            self._hits[key] = self._sampled(swing)
        alike = self._hits[key]
        # Getting up again costs a foe little, but he is easier to hit until he does.
        return Hit(own, alike.harm * (1.1 if swing.maneuver.throw else 1.0))

    def _sampled(self, swing: Swing) -> Hit:
        """Every attack is tried with the same few dice, which is enough to rank them."""
        foe, switches, attack = self._foe, self._state.switches, swing.attack
        dice, pool = FightDice(0), damage_dice(swing, switches, SILENT)
        play = Play(self._state, switches, dice, SILENT, Outcome(""))
        full, threshold = current(foe, "stun"), stun_threshold(foe, False, switches, SILENT)
        harm = stuns = 0.0
        for sample in range(_SAMPLES):
            dice.begin(sample)
            rolled = wounding.EffectRoll(pool, dice.roll("dmg", "", effect_throw(attack, pool)))
            stun, body = self._taken(play, swing, rolled, sample % 6)
            disabling = attack.kind == ENTANGLE and rolled.reading[0] > current(foe, "str") // 10
            blinding = attack.kind == FLASH and rolled.reading[0] > 3 + foe.sheet.power(
                "flash-defense"
            )
            stuns += 1.0 if stun > threshold else 0.6 if disabling or blinding else 0.0
            harm += min(stun, 2 * full) + body * (1.0 if switches.body_saps_stun else 0.5)
        return Hit(0, (harm + stuns * full / 4) / _SAMPLES)

    def _taken(
        self, play: Play, swing: Swing, rolled: wounding.EffectRoll, margin: int
    ) -> tuple[int, int]:
        foe, attack = self._foe, swing.attack
        if attack.kind in (FLASH, ENTANGLE):
            return 0, 0
        if not attack.does_body():
            return wounding.stun_only(play, swing, foe, rolled), 0
        blow = Blow(self._who.name, foe.name, 0, 0, 0, None, margin, True)
        spot = wounding.spot_hit(play, swing, blow, foe)
        location = wounding.location_of(spot, play.switches)
        damage = wounding.damage_rolled(play, swing, blow, rolled, location)
        armor = wounding.armor_in_the_way(play, foe, attack, spot, self._who)
        defence = defence_of(foe, attack, armor, SILENT)
        return damage_taken(foe, attack, damage, defence, location, SILENT)
