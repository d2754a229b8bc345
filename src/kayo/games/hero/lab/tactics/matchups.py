"""All that one fighter can do to another, and the few of those choices that are worth weighing."""

from typing import Final

from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.pairs import ACTOR, TARGET, Pair
from kayo.games.hero.lab.tactics.plans import (
    ANY_BODY,
    AREA,
    RANGED,
    RUN_UP,
    TOUCH,
    Answer,
    Plan,
    Prospect,
)
from kayo.games.hero.rules.combat.combat_value import dcv
from kayo.games.hero.rules.maneuvers.variations.ranges import range_penalty
from kayo.games.hero.rules.state import Action

# A fighter's DCV is seldom further than these from his usual one.
_DCV_SWINGS: Final = (-8, -4, 0, 4)
_MAINSTAYS: Final = 2
_NEAREST_BAND: Final = 4  # hexes


def _outdoes(better: Prospect, other: Prospect) -> bool:
    """Whether `better`, which is worth more against a fresh foe, leaves no reason for the other."""
    first, second = better.plan, other.plan
    if first.style != second.style or first.is_spread != second.is_spread or first.is_delayed:
        return False
    is_limited = bool(first.charges) or first.is_gated or first.hits[0].later_phases > 0.0
    if is_limited and first.action.weapon != second.action.weapon:
        return False
    if first.style == RUN_UP and first.action.amount != second.action.amount:
        return False
    # Against a foe who is nearly out, the surest blow is the best.
    is_as_sure = better.chance >= other.chance - 0.05 or other.harm < 0.5 * better.harm
    return (
        is_as_sure
        and first.time <= second.time
        and first.end <= second.end
        and first.own_dcv >= second.own_dcv
        and first.range >= second.range
        and better.own_harm <= other.own_harm + 0.5
    )


class Matchup:
    def __init__(self, pair: Pair, plans: list[Plan]) -> None:
        self.pair = pair
        self.plans = plans
        self.areas = [it for it in plans if it.style == AREA and not it.is_delayed]
        run_ups = [it for it in plans if it.style == RUN_UP]
        for plan in run_ups:
            longer = [
                it.action.amount
                for it in run_ups
                if it.action.amount > plan.action.amount and it.action.verb == plan.action.verb
            ]
            plan.longest_run_up = min(longer) if longer else plan.longest_run_up
        self.is_followed_up = False  # whatever its hits leave behind has been played out
        self.best_own_dcv = max([0, *[it.own_dcv for it in plans]])
        self.full_stun = pair.profiles[1].stun
        pair.afresh(0)
        self.usual_dcv = dcv(pair.target, pair.state.switches, SILENT, pair.actor.name)
        most = [it.hits[0].most_body * it.shots * len(it.hits) for it in plans]
        self.most_body = max(most) if most else 0
        self.pace = max([0.0, *[steady_worth(it) for it in plans]])  # of his damage, in a Phase
        self._hex = pair.profiles[0].hex
        self._shortlists: dict[int, list[Prospect]] = {}
        self._threats: dict[int, Prospect | None] = {}
        self._mainstays: list[Action] | None = None
        self.way_out: Answer | None = None  # the actor's, once it has been tried

    def _band(self, distance: int) -> int:
        """Distances with one range penalty are weighed as one."""
        return range_penalty(-(-distance // self._hex)) // 2 if distance > _NEAREST_BAND else 0

    def _prospect(
        self, plan: Plan, his_dcv: int, band: int, is_covered: bool, body: int
    ) -> Prospect:
        penalty = plan.penalty(self._hex * _NEAREST_BAND << band, is_covered)
        return Prospect(plan, plan.dcv_against(his_dcv) + penalty, body, True)

    def shortlist(
        self, his_dcv: int, distance: int, is_covered: bool, body_to_spare: int
    ) -> list[Prospect]:
        """The best of his attacks on one target, and any that is cheaper, safer or surer."""
        band = self._band(distance)
        body = body_to_spare if body_to_spare <= self.most_body + 2 else ANY_BODY
        key = ((his_dcv * 32 + band) * 2 + int(is_covered)) * 2 * ANY_BODY + body
        found = self._shortlists.get(key)
        if found is None:
            single = [it for it in self.plans if it.style != AREA]
            prospects = [self._prospect(it, his_dcv, band, is_covered, body) for it in single]
            found = self._shortlists[key] = _frontier(prospects, self.full_stun)
        return found

    def threat(
        self, his_dcv: int, closest_style: int, distance: int, is_covered: bool
    ) -> Prospect | None:
        """His best attack that he can keep up, if he can use that style and those that go further.

        TOUCH allows any, RUN_UP any but a TOUCH, and RANGED neither of those.
        """
        band = self._band(distance)
        key = ((his_dcv * 32 + band) * 2 + int(is_covered)) * 4 + closest_style
        if key in self._threats:
            return self._threats[key]
        best, most = None, 0.0
        for plan in self.plans:
            is_too_far = (plan.style == TOUCH and closest_style != TOUCH) or (
                plan.style == RUN_UP and closest_style == RANGED
            )
            if is_too_far or not _is_steady(plan):
                continue
            prospect = self._prospect(plan, his_dcv, band, is_covered, ANY_BODY)
            worth = prospect.willingness * prospect.worth(self.full_stun)
            if worth > most:
                best, most = prospect, worth
        self._threats[key] = best
        return best

    def mainstays(self) -> list[Action]:
        """The few attacks by which his strength is judged, as either of the two changes."""
        if self._mainstays is None:
            ranked = sorted([(-steady_worth(it), at) for at, it in enumerate(self.plans)])
            best: dict[str, Action] = {}
            for _, at in ranked:
                best.setdefault(self.plans[at].action.weapon, self.plans[at].action)
            self._mainstays = [*list(best.values())[:_MAINSTAYS], Action("strike", ACTOR, [TARGET])]
        return self._mainstays

    def worth_keeping(self) -> list[Plan]:
        """Those to weigh again when either fighter has changed: the best, and each plain attack."""
        kept = [it for it in self.plans if it.action.verb == "strike" and _is_steady(it)]
        kept = [it for it in kept if not it.action.aim and not it.action.drift]
        kept += [it for it in self.plans if it.swing.maneuver.grab]
        for change in _DCV_SWINGS:
            prospects = [
                Prospect(it, it.dcv_against(max(0, self.usual_dcv + change)), ANY_BODY, False)
                for it in self.plans
            ]
            kept += [it.plan for it in _frontier(prospects, self.full_stun)]
        return [it for it in self.plans if it in kept]


def steady_worth(plan: Plan) -> float:
    """By damage alone, and only if he can do it Phase after Phase."""
    if not _is_steady(plan) or plan.style == RUN_UP:
        return 0.0
    prospect = Prospect(plan, plan.dcv_met, ANY_BODY, False)
    return prospect.willingness * prospect.worth(plan.pair.profiles[1].stun)


def _is_steady(plan: Plan) -> bool:
    return not (plan.action.push or plan.is_delayed or plan.is_spread)


def _frontier(prospects: list[Prospect], full_stun: int) -> list[Prospect]:
    ranked = sorted(
        [(-it.willingness * it.worth(full_stun), at) for at, it in enumerate(prospects)]
    )
    found: list[Prospect] = []
    for loss, at in ranked:
        prospect = prospects[at]
        if loss < 0.0 and not any(_outdoes(better, prospect) for better in found):
            found.append(prospect)
    return found
