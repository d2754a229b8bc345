"""What a fighter stands to lose before his next Phase, by his DCV and by where he stands."""

from typing import Final

from kayo.core.geometry.battle_map import Place
from kayo.games.hero.lab.tactics.fight import Fight
from kayo.games.hero.lab.tactics.matchups import Matchup
from kayo.games.hero.lab.tactics.plans import RANGED, RUN_UP, TOUCH, Prospect
from kayo.games.hero.lab.tactics.profiles import Profile
from kayo.games.hero.lab.tactics.sight import BLOCKED, COVERED
from kayo.games.hero.rules.positions.measuring import distance_between

_ROUND_A_CORNER: Final = 0.4  # the chance that a foe with no line of sight finds one
_AT_CLOSE_QUARTERS: Final = 0.6  # the chance that a foe goes for whoever is next to him


class Menace:
    """The nearest of one kind of foe, who stands for them all."""

    def __init__(
        self, fighter: int, profile: Profile, matchup: Matchup, attacks: float, others: float
    ) -> None:
        self.fighter = fighter
        self.profile = profile
        self.matchup = matchup
        self.attacks = attacks  # that he makes before the next Phase of the one in danger
        self.others = others  # that the rest of his kind make


class Danger:
    def __init__(self, fight: Fight, me: int, targets: list[int]) -> None:
        self._fight = fight
        self._me = me
        who = fight.cast[me]
        self._left = who.standing.stun
        self._weight = fight.caution[me] * fight.worths[me]
        self._attention = 1.0 / max(1, len(fight.teams[fight.side_of[me]]))
        self._here: dict[int, float] = {}
        self.menaces: list[Menace] = []
        if self._weight and fight.is_in[me]:
            self._list_menaces(targets)

    def _list_menaces(self, targets: list[int]) -> None:
        fight, kinds = self._fight, list[int]()
        own = fight.profile(self._me)
        for foe in targets:
            kind = fight.kind_of[foe]
            if kind not in kinds:
                kinds.append(kind)
                profile = fight.profile(foe)
                pace = profile.speed / max(1, own.speed)
                attacks = max(0.0, pace - 1.0) if fight.cast[foe].standing.stunned else pace
                matchup = fight.forecasts.matchup(profile, own)
                others = pace * (fight.still_in[kind] - 1)
                self.menaces.append(Menace(foe, profile, matchup, attacks, others))

    def here(self, dcv: int) -> float:
        found = self._here.get(dcv)
        if found is None:
            place = self._fight.state.places.get(self._fight.cast[self._me].name)
            found = self._here[dcv] = self.at(place, dcv)
        return found

    def at(self, place: Place | None, dcv: int) -> float:
        """None is where he is when there is no map."""
        total = 0.0
        for menace in self.menaces:
            total += self.from_one(menace, place, dcv)
        return self._weight * total / (1.0 + 0.5 * total)

    def from_one(self, menace: Menace, place: Place | None, dcv: int) -> float:
        """As a part of knocking him out."""
        fight, attention = self._fight, self._attention
        if place is None:
            threat, finds_him, own_attention = (
                menace.matchup.threat(dcv, TOUCH, 0, False),
                1.0,
                attention,
            )
        else:
            foe, profile = fight.state.places[fight.cast[menace.fighter].name], menace.profile
            far, line = distance_between(foe, place, fight.edition), fight.sight.between(foe, place)
            threat = _threat_from(menace, dcv, far, place.height - foe.height, line == COVERED)
            finds_him = _ROUND_A_CORNER if line == BLOCKED else 1.0
            is_close = far <= profile.reach and threat is not None and threat.plan.style == TOUCH
            own_attention = max(attention, _AT_CLOSE_QUARTERS) if is_close else attention
        if threat is None:
            return 0.0
        attacks = menace.attacks * own_attention + menace.others * attention
        return finds_him * attacks * threat.worth(self._left)


def _threat_from(
    menace: Menace, dcv: int, far: int, rise: int, is_covered: bool
) -> Prospect | None:
    profile = menace.profile
    is_level = profile.flies or abs(rise) <= profile.reach
    style = RANGED
    if is_level and far <= profile.reach + profile.half_move:
        style = TOUCH
    elif is_level and far <= profile.run:
        style = RUN_UP
    return menace.matchup.threat(dcv, style, far, is_covered)
