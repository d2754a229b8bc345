"""A Hero fight as its tactics see it: each fighter's profile, and what he is to the others."""

from dataclasses import replace
from typing import Final

from kayo.core.effects import Effects
from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.forecasts import Forecasts
from kayo.games.hero.lab.tactics.matchups import Matchup
from kayo.games.hero.lab.tactics.pairs import APART
from kayo.games.hero.lab.tactics.plans import ANY_BODY, TOUCH, Plan
from kayo.games.hero.lab.tactics.profiles import FLYING, PRONE, STUNNED, Profile
from kayo.games.hero.lab.tactics.readying import Readiness, readiness_of
from kayo.games.hero.lab.tactics.sight import Sight
from kayo.games.hero.rules import referee
from kayo.games.hero.rules.character.condition import (
    death_at,
    is_dead,
    is_down,
    is_entangled,
    is_in_helpless_form,
)
from kayo.games.hero.rules.character.lasting import CONTROLLED, PLACED_WALL, PLACED_ZONE
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.combat_value import dcv
from kayo.games.hero.rules.combat.kept import Kept
from kayo.games.hero.rules.combat.preparation import stands_plainly
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.positions.measuring import distance_between
from kayo.games.hero.rules.powers.mental.breakout import NOT_TRIED, hold_of
from kayo.games.hero.rules.state import Action, Character, Clock, Standing, new_standing
from kayo.games.hero.rules.verbs.weapons import helps
from kayo.lab.encounter import Encounter
from kayo.lab.simulator import NOBODY, Simulator

_TURNING_POINTS: Final = {
    "out", "dies", "wakes", "transform-fells", "post-segment-12",
    "stays-held", "stays-held-unseen", "breaks-out", "breaks-out-unseen",
}  # fmt: skip
# With more matchups than this they are all forgotten, so that memory stays flat.
_MOST_MATCHUPS: Final = 4000


def _has_lasting_powers(who: Character) -> bool:
    """Any that has to be watched, that he has left on the map, or that he could leave there."""
    is_on_the_map = any(it.kind in (PLACED_WALL, PLACED_ZONE) for it in who.standing.effects)
    lingers = any(it.area and it.name in who.sheet.sustained for it in who.sheet.attacks.values())
    return bool(who.sheet.watched) or is_on_the_map or lingers


class _LastSeen:
    """A fighter's profile, and what it was made from."""

    def __init__(
        self, profile: Profile, effects: Effects, levels: dict[str, int], conditions: int
    ) -> None:
        self.profile = profile
        self.effects = effects
        self.levels = levels
        self.conditions = conditions
        # While he is unencumbered: by how he stands, and then by his maneuver.
        self.dcvs: list[dict[str, int]] = [{} for _ in range(8)]


class Fight(Simulator[Switches, Sheet, Standing, Clock, Action]):
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        names = [fighter.name for fighter in encounter.fighters]
        super().__init__(encounter, new_standing, Action("fight", targets=names), _TURNING_POINTS)
        self._began = encounter.now + int(encounter.clock is None)
        self.state.powered = [it for it in self.state.cast.values() if _has_lasting_powers(it)]
        self.edition = self.cast[0].sheet.rules()
        self.sight = Sight(self.state, self.edition.hex)
        self.can_help = [any(helps(it) for it in who.sheet.attacks.values()) for who in self.cast]
        self.holders: list[int] = []  # those who are holding an action
        self.trussed: list[int] = []  # those who have no way out of an Entangle
        self.held_at = 0
        # A condition is part of a profile only where some rule makes an attack depend on it.
        self._conditions_heeded = STUNNED if encounter.switches.hit_locations else 0
        if encounter.own_rules.depending:
            self._conditions_heeded = STUNNED | PRONE | FLYING
        self.forecasts = Forecasts(encounter)
        self._last_seen: list[_LastSeen | None] = [None for _ in self.cast]
        self.readiness: list[Readiness] = []
        self._get_ready()

    def _get_ready(self) -> None:
        forecasts, switches = self.forecasts, self.state.switches
        ready: dict[int, Readiness] = {}
        for kind in dict.fromkeys(self.kind_of):
            foes = [forecasts.profiles.at_the_start(it) for it in self.kinds_against(kind)]
            ready[kind] = readiness_of(forecasts, switches, kind, foes, self.caution[kind])
        self.readiness = [ready[kind] for kind in self.kind_of]
        for fighter in self.contenders:
            profile, kinds, total = (
                self.readiness[fighter].profile,
                self.kinds_against(fighter),
                0.0,
            )
            for kind in kinds:
                matchup = forecasts.matchup(profile, ready[kind].profile)
                threat = matchup.threat(matchup.usual_dcv, TOUCH, 0, False)
                total += 0.0 if threat is None else threat.worth(matchup.full_stun)
            self.threats[fighter] = profile.speed * total / len(kinds)

    def begin(self) -> None:
        self.trussed = []
        self.holders, self.held_at = [at for at, it in enumerate(self.cast) if it.standing.held], -1
        if self.forecasts.size() > _MOST_MATCHUPS:
            self.forecasts = Forecasts(self.encounter)
            self._last_seen = [None for _ in self.cast]
            self._get_ready()

    def is_legal(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def perform(self, action: Action) -> None:
        referee.perform(self.state, action, self.dice, self.watch)

    def is_down(self, fighter: int) -> bool:
        who = self.cast[fighter]
        if not who.standing.effects:
            return is_down(who)
        is_trussed = fighter in self.trussed and is_entangled(who)
        return is_down(who) or is_trussed or is_in_helpless_form(who)

    def is_killed(self, fighter: int) -> bool:
        return is_dead(self.cast[fighter])

    def master_of(self, fighter: int) -> int:
        for effect in self.cast[fighter].standing.effects:
            if effect.kind == CONTROLLED and hold_of(effect).tried != NOT_TRIED:
                master = self.index_of.get(effect.source, NOBODY)
                if master != NOBODY and self.side_of[master] != self.side_of[fighter]:
                    return master
        return NOBODY

    def vigour(self, fighter: int) -> int:
        standing = self.cast[fighter].standing
        return standing.stun + 101 * standing.body + 10_007 * standing.end

    def length(self) -> int:
        return self.state.now - self._began + 1

    def distance(self, first: int, second: int) -> int:
        places = self.state.places
        if not places:
            return 0
        return distance_between(
            places[self.cast[first].name], places[self.cast[second].name], self.edition
        )

    def profile(self, fighter: int) -> Profile:
        standing, seen, conditions = self.cast[fighter].standing, self._last_seen[fighter], 0
        if self._conditions_heeded:
            conditions = (
                STUNNED * standing.stunned + PRONE * standing.prone + FLYING * standing.flying
            )
            conditions &= self._conditions_heeded
        if (
            seen is None
            or seen.effects is not standing.effects
            or seen.conditions != conditions
            or seen.levels != standing.levels
        ):
            effects, levels = standing.effects, standing.levels
            profile = self.forecasts.profiles.of(self.kind_of[fighter], effects, levels, conditions)
            seen = self._last_seen[fighter] = _LastSeen(profile, effects, levels, conditions)
        return seen.profile

    def dcv_of(self, fighter: int, attacker: int) -> int:
        who, name = self.cast[fighter], self.cast[attacker].name
        it, seen = who.standing, self._last_seen[fighter]
        if (
            seen is None
            or not stands_plainly(it)
            or self._conditions_heeded > STUNNED
            or seen.levels != it.levels
        ):
            return dcv(who, self.state.switches, SILENT, name)
        by_stance = seen.dcvs[(not it.foe or it.foe == name) * 4 + it.stunned * 2 + it.prone]
        found = by_stance.get(it.maneuver)
        if found is None:
            found = by_stance[it.maneuver] = dcv(who, self.state.switches, SILENT, name)
        return found

    def matchup(self, actor: int, target: int, relation: int = APART) -> Matchup:
        return self.forecasts.matchup(self.profile(actor), self.profile(target), relation)

    def body_to_spare(self, actor: int, target: int) -> int:
        """How much BODY would leave him dying, or dead if he is dying, if the actor minds that."""
        if not self.conduct[actor].no_kill:
            return ANY_BODY
        who = self.cast[target]
        if not death_at(who):
            return ANY_BODY  # a machine is broken, and not killed
        body = who.standing.body
        return body if body > 0 else max(1, body - death_at(who))

    def action_for(self, plan: Plan, actor: int, target: int) -> Action:
        key = actor * len(self.cast) + target
        action = plan.made.get(key)
        if action is None:
            targets = [self.cast[target].name] * len(plan.action.targets)
            # The map measures a run-up.
            action = replace(
                plan.action, actor=self.cast[actor].name, targets=targets, velocity=0, amount=0
            )
            action.kept = None if self.state.places else Kept()
            plan.made[key] = action
        return action
