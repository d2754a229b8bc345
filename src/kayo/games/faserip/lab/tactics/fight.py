"""A FASERIP fight as its tactics see it: each fighter's profile, and what he is to the others."""

from typing import Final

from kayo.core.effects import Effects
from kayo.games.faserip.data.catalogue import HEAL
from kayo.games.faserip.lab.tactics.forecasts import Forecasts, Matchup
from kayo.games.faserip.lab.tactics.pairs import Profile
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.condition import is_dead, is_out
from kayo.games.faserip.rules.character.effects import CONTROL, TRANSFORMATION, has_effect
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.positions.measuring import distance_between
from kayo.games.faserip.rules.state import Action, Clock, Standing, new_standing
from kayo.lab.encounter import Encounter
from kayo.lab.simulator import NOBODY, Simulator

_TURNING_POINTS: Final = {
    "out", "weakens", "dies", "passes-out", "is-transformed",
    "wakes", "is-free-of", "wounds-vanish",
}  # fmt: skip
# With more matchups than this they are all forgotten, so that memory stays flat.
_MOST_MATCHUPS: Final = 4000


class _LastSeen:
    """A fighter's profile, and the effects that it was made from."""

    def __init__(self, profile: Profile, effects: Effects) -> None:
        self.profile = profile
        self.effects = effects


class Fight(Simulator[Switches, Sheet, Standing, Clock, Action]):
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        names = [fighter.name for fighter in encounter.fighters]
        super().__init__(encounter, new_standing, Action("fight", targets=names), _TURNING_POINTS)
        self._first_round: int = 1 if encounter.clock is None else encounter.clock.round
        self.state.powered = [it for it in self.state.cast.values() if it.sheet.powers]
        self.forecasts = Forecasts(encounter)
        self._last_seen: list[_LastSeen | None] = [None for _ in self.cast]
        self.has_resisted = [False] * len(self.cast)  # the hold that is on his mind
        sheets = [
            [it.used_as(use) for it in who.sheet.powers.values() for use in ["", *it.row.uses]]
            for who in self.cast
        ]
        self.has_areas = [any(it.is_area for it in uses) for uses in sheets]
        self.can_heal = [any(it.mechanism == HEAL for it in uses) for uses in sheets]
        profiles = self.forecasts.profiles
        for fighter in self.contenders:
            kinds, total = self.kinds_against(fighter), 0.0
            for kind in kinds:
                matchup = self.forecasts.matchup(
                    profiles.at_the_start(self.kind_of[fighter]), profiles.at_the_start(kind)
                )
                total += max([0.0, *[it.worth for it in matchup.ranked(matchup.full_health)]])
            self.threats[fighter] = total / len(kinds)

    def begin(self) -> None:
        self.has_resisted = [False] * len(self.cast)
        if self.forecasts.size() > _MOST_MATCHUPS:
            self.forecasts = Forecasts(self.encounter)
            self._last_seen = [None for _ in self.cast]

    def is_legal(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def perform(self, action: Action) -> None:
        referee.perform(self.state, action, self.dice, self.watch)

    def is_down(self, fighter: int) -> bool:
        who = self.cast[fighter]
        return is_out(who) or (bool(who.standing.effects) and has_effect(who, TRANSFORMATION))

    def is_killed(self, fighter: int) -> bool:
        """The dying are saved if their own side wins, or if a winner is one who will not kill."""
        who = self.cast[fighter]
        if not who.standing.dying:
            return is_dead(who)
        side = self.side_of[fighter]
        return not any(
            self.is_in[it] and (self.side_of[it] == side or self.conduct[it].no_kill)
            for it in self.contenders
        )

    def controller_of(self, fighter: int) -> int:
        for effect in self.cast[fighter].standing.effects:
            master = self.index_of.get(effect.source, NOBODY) if effect.kind == CONTROL else NOBODY
            if master != NOBODY and self.side_of[master] != self.side_of[fighter]:
                return master
        return NOBODY

    def master_of(self, fighter: int) -> int:
        return self.controller_of(fighter) if self.has_resisted[fighter] else NOBODY

    def vigour(self, fighter: int) -> int:
        standing = self.cast[fighter].standing
        return standing.health + 10_007 * standing.stunned_for

    def length(self) -> int:
        clock = self.state.clock
        assert clock is not None
        return 12 * (clock.round - self._first_round + 1)

    def distance(self, first: int, second: int) -> int:
        places = self.state.places
        if not places:
            return 0
        return distance_between(places[self.cast[first].name], places[self.cast[second].name])

    def profile(self, fighter: int) -> Profile:
        who, seen = self.cast[fighter], self._last_seen[fighter]
        standing = who.standing
        is_weakened = standing.ranks_lost + standing.ranks_overcast > 0
        if (
            seen is None
            or seen.effects is not standing.effects
            or seen.profile.is_weakened != is_weakened
        ):
            profile = self.forecasts.profiles.of(self.kind_of[fighter], who)
            seen = self._last_seen[fighter] = _LastSeen(profile, standing.effects)
        return seen.profile

    def matchup(self, actor: int, target: int, areas: int = 0, shift: int = 0) -> Matchup:
        return self.forecasts.matchup(self.profile(actor), self.profile(target), areas, shift)
