"""What one hit does, found by landing it on a copy of its target with each sample of the dice."""

from dataclasses import replace
from typing import Final, NamedTuple

from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.pairs import ACTOR, FRIENDS, HOLDING, SAMPLES, TARGET, Pair
from kayo.games.hero.rules.character.automatons import takes_no_stun
from kayo.games.hero.rules.character.condition import death_at
from kayo.games.hero.rules.character.lasting import TALLIES
from kayo.games.hero.rules.combat.blows import land_hits
from kayo.games.hero.rules.combat.preparation import prepare
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.combat.to_hit import activates
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.rolls import dcv_hit
from kayo.games.hero.rules.state import Action, Blow, Character, Play

# In Phases. Being Stunned also halves his DCV and drops his powers; getting up takes half of one.
_STUNNING: Final = 1.3
_FALLING: Final = 0.3
_STUN_FOR_AN_END: Final = 0.2
_MOST_HITS_ADDED_UP: Final = 6
USUAL_MARGINS: Final = 6
_RARE_BODY: Final = 2  # more than any sample takes
_USUAL_ROLL: Final = 10
_BODY_MISSING: Final = 6  # from a friend on whom a help is tried


class _Result(NamedTuple):
    """Of one sample."""

    harm: float
    body: int
    phases: float
    own_harm: float
    left: list[str]  # the sorts of effect that it puts on him, or takes off


class Hit:
    """The mean result. A help does harm below 0."""

    def __init__(self, pair: Pair, action: Action, pool: Pool, pushed: int) -> None:
        self.pair = pair
        self.action = replace(action, targets=[TARGET], shots=min(1, action.shots))
        self.pool = pool
        self.pushed = pushed
        self._results: list[_Result] = []
        self.harm = 0.0  # in STUN, with BODY and END counted as some
        self.phases = 0.0  # that he loses to being Stunned or knocked down
        self.own_harm = 0.0
        self.bodies: list[int] = []  # the BODY that each sample takes
        self.most_body = 0
        self.lasting: list[int] = []  # the samples that leave something on him
        # What those leave comes to, once `aftermath` has played it out.
        self.is_followed_up = False
        self.later_harm = 0.0
        self.later_phases = 0.0

    def land(self, sample: int, defence: Action | None = None) -> int:
        """Leaves the pair as it is afterwards. A power that adds up is landed until it takes.

        Returns the hits that were made.
        """
        pair = self.pair
        play, target = pair.afresh(sample), pair.target
        if pair.relation == FRIENDS:
            target.standing.stun = 1
            target.standing.body = max(1, target.standing.body - _BODY_MISSING)
        if defence is not None:
            pair.tries(defence)
        before, hits = target.standing.effects, 0
        while hits < _MOST_HITS_ADDED_UP:
            hits += 1
            self._land_once(play, sample)
            added = [it for it in target.standing.effects if it not in before]
            if not added or pair.relation == FRIENDS or any(it.kind not in TALLIES for it in added):
                break
        return hits

    def _land_once(self, play: Play, sample: int) -> None:
        swing = declared_swing(self.pair.actor, self.action)
        swing.pushed, swing.target, swing.natural = self.pushed, self.pair.target, _USUAL_ROLL
        if activates(play, swing):
            margin = sample % USUAL_MARGINS if _margin_matters(swing) else 1
            ocv = 0 if self.pair.target.standing.maneuver == "" else self._ocv(swing)
            dc = swing.attack.damage_class(self.pool)
            blow = Blow(ACTOR, TARGET, ocv, 0, dc, dcv_hit(ocv, _USUAL_ROLL), margin, True)
            play.outcome.blows.append(blow)
            land_hits(play, swing, blow, self.pool)

    def _ocv(self, swing: Swing) -> int:
        """Only a defence that is rolled after the hit needs it."""
        return prepare(swing, self.pair.target, self.pair.state.switches, SILENT).ocv

    def _result(self, sample: int, defence: Action | None = None) -> _Result:
        pair = self.pair
        start, own_start = pair.profiles[1].standing, pair.profiles[0].standing
        self.land(sample, defence)
        now, own, is_help = pair.target.standing, pair.actor.standing, pair.relation == FRIENDS
        stun = (1 if is_help else start.stun) - now.stun
        body = (max(1, start.body - _BODY_MISSING) if is_help else start.body) - now.body
        harm = as_stun(pair.target, stun, body)
        if defence is None:
            harm += _STUN_FOR_AN_END * (start.end - now.end)
        phases = 0.0
        if now.stunned and not start.stunned:
            phases = _STUNNING
        elif (now.prone and not start.prone) or now.dropped:
            phases = _FALLING
        own_harm = as_stun(pair.actor, own_start.stun - own.stun, own_start.body - own.body)
        left = [f"{it.kind} {it.subject}" for it in now.effects if it not in start.effects]
        left += [f"no {it.kind} {it.subject}" for it in start.effects if it not in now.effects]
        if now.grabbed_by and pair.relation != HOLDING:
            left.append("grabbed")
        return _Result(min(harm, 2.0 * start.stun), body, phases, max(0.0, own_harm), left)

    def measure(self, defence: Action | None = None) -> None:
        self._results = [self._result(sample, defence) for sample in range(SAMPLES)]
        for sample, result in enumerate(self._results):
            self.harm += result.harm / SAMPLES
            self.phases += result.phases / SAMPLES
            self.own_harm += result.own_harm / SAMPLES
            self.bodies.append(result.body)
            self.most_body = max(self.most_body, result.body)
            if result.left:
                self.lasting.append(sample)

    def does_the_same_as(self, usual: "Hit") -> bool:
        """Whether what has changed about its target makes no difference to it.

        Most changes make none, and two samples are enough to show one that does.
        """
        now, before = self.pair.profiles[1], usual.pair.profiles[1]
        borne = [f"{it.kind} {it.subject}" for it in now.standing.effects]
        adds_to_one = any(it in borne for result in usual._results for it in result.left)
        if adds_to_one or (now.stun, now.stunned_by) != (before.stun, before.stunned_by):
            return False
        ranked = sorted([(it.harm + len(it.left), at) for at, it in enumerate(usual._results)])
        samples = [ranked[-1][1], ranked[2 * SAMPLES // 3][1]]
        return all(self._result(it) == usual._results[it] for it in samples)

    def chance_to_kill(self, body: int, hits: int) -> float:
        """Of taking that much BODY with so many hits. The samples miss the rarest rolls, so any
        that comes near counts for a little."""
        most = self.most_body * hits
        if most <= 0 or most + _RARE_BODY < body:
            return 0.0
        return max(0.5, len([it for it in self.bodies if it * hits >= body])) / SAMPLES


def _margin_matters(swing: Swing) -> bool:
    return bool(swing.action.drift or swing.action.pull) and swing.attack.autofire < 2


def as_stun(who: Character, stun: int, body: int) -> float:
    """Either loss can put him down, so the nearer of the two counts in full."""
    values = who.sheet.values
    wound = body * values["stun"] / max(1, values["body"] - death_at(who))
    if takes_no_stun(who) or abs(wound) > abs(stun):
        return wound + 0.3 * stun
    return stun + 0.6 * wound  # BODY does not come back in a fight, as STUN does
