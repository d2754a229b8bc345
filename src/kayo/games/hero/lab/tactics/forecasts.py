"""What the fighters of one encounter have worked out about each other, each thing once."""

from dataclasses import replace
from typing import Final

from kayo.core.own_rules import OwnRules
from kayo.games.hero.lab.tactics.aftermath import follow_up
from kayo.games.hero.lab.tactics.candidates import attacks_to_weigh, gentler, is_plain
from kayo.games.hero.lab.tactics.hits import Hit
from kayo.games.hero.lab.tactics.matchups import Matchup, steady_worth
from kayo.games.hero.lab.tactics.pairs import APART, FRIENDS, Pair
from kayo.games.hero.lab.tactics.plans import Plan
from kayo.games.hero.lab.tactics.profiles import Profile, Profiles
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.state import Action, Character, Clock, Standing
from kayo.lab.encounter import BYSTANDER, Encounter
from kayo.lab.worth import weakness

_MOST_PROFILES: Final = 1 << 20  # only so that two of their numbers make one key
_BODY_WORTH_SPARING: Final = 2


class Forecasts:
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        self._encounter = encounter
        self._switches = encounter.switches
        self._own_rules: OwnRules = encounter.own_rules
        self.profiles = Profiles(encounter.fighters, encounter.switches)
        self._matchups: dict[int, Matchup] = {}
        self._steady: dict[int, float] = {}
        self._hits: dict[object, Hit] = {}
        self._candidates: dict[int, list[Action]] = {}
        self._kept: dict[Matchup, list[Action]] = {}

    def size(self) -> int:
        return len(self._matchups)

    def matchup(self, actor: Profile, target: Profile, relation: int = APART) -> Matchup:
        """With whatever its hits leave behind."""
        found = self._matchups.get((actor.number * _MOST_PROFILES + target.number) * 4 + relation)
        if found is None or not found.is_followed_up:
            found = self._at_first_sight(actor, target, relation)
            found.is_followed_up = True
            for plan in found.plans:
                for hit in plan.hits:
                    self._follow_up(hit)
        return found

    def _at_first_sight(self, actor: Profile, target: Profile, relation: int) -> Matchup:
        key = (actor.number * _MOST_PROFILES + target.number) * 4 + relation
        found = self._matchups.get(key)
        if found is None:
            pair = Pair(self._switches, actor, target, relation)
            plans = self._plans(pair, self._actions_for(pair))
            if actor.fighter.conduct.no_kill and relation != FRIENDS:
                rough = [it for it in plans if it.hits[0].most_body >= _BODY_WORTH_SPARING]
                plans += self._plans(
                    pair, [it for plan in rough for it in gentler(pair, plan.action)]
                )
            found = self._matchups[key] = Matchup(pair, plans)
        return found

    def _plans(self, pair: Pair, actions: list[Action]) -> list[Plan]:
        pair.afresh(0)
        allowed = [it for it in actions if pair.allows(it)]
        return [self.plan_for(pair, it) for it in allowed]

    def plan_for(self, pair: Pair, action: Action) -> Plan:
        return Plan(pair, action, self._hit)

    def _actions_for(self, pair: Pair) -> list[Action]:
        """All of them are tried on the two as they start, and after that only the likeliest."""
        actor, target = pair.profiles
        first, second = (
            self.profiles.at_the_start(actor.kind),
            self.profiles.at_the_start(target.kind),
        )
        key = 4 * actor.kind + pair.relation
        every = self._candidates.get(key)
        if every is None:
            alone = Pair(self._switches, first, first, pair.relation)
            every = self._candidates[key] = attacks_to_weigh(alone, self._encounter.map is not None)
        if actor is first and target is second:
            return every
        usual = self._at_first_sight(first, second, pair.relation)
        kept = self._kept.get(usual)
        if kept is None:
            good = [id(it.action) for it in usual.worth_keeping()]
            tried = [id(it.action) for it in usual.plans]
            # What he could not do at first, he may be able to now.
            kept = [it for it in every if id(it) in good or (id(it) not in tried and is_plain(it))]
            self._kept[usual] = kept
        return kept

    def _hit(self, pair: Pair, swing: Swing, pool: Pool) -> Hit:
        """Many attacks differ only in their chance to hit, and so share this."""
        action, maneuver, (actor, target) = swing.action, swing.maneuver, pair.profiles
        is_unusual = (
            maneuver.full_move or maneuver.damage is not None or bool(self._own_rules.depending)
        )
        if not is_unusual and "weaken" not in actor.standing.levels:
            actor = self.profiles.at_the_start(actor.kind)
        does_more = (
            not maneuver.strikes
            or maneuver.grab
            or maneuver.disarm
            or maneuver.bind
            or maneuver.throw
        )
        is_a_strike = not (is_unusual or does_more or maneuver.clubs or swing.wrestles())
        sort = (
            actor.number, pair.relation, action.weapon, pool.label(),
            maneuver.martial if is_a_strike else maneuver.id,
            action.aim, action.drift, action.pull, action.squeeze, action.dice, tuple(action.away),
        )  # fmt: skip
        usual: Hit | None = None
        for each in dict.fromkeys([self.profiles.at_the_start(target.kind), target]):
            hit = self._hits.get((each.number, sort))
            if hit is None:
                hit = Hit(
                    Pair(self._switches, actor, each, pair.relation), action, pool, swing.pushed
                )
                if usual is not None and hit.does_the_same_as(usual):
                    hit = usual
                else:
                    hit.measure()
                self._hits[each.number, sort] = hit
            usual = hit
        assert usual is not None
        return usual

    def hit_in_an_area(self, plan: Plan, target: Profile, hexes: int) -> Hit:
        """On somebody who is that far from its centre."""
        away = hexes * target.hex if plan.swing.attack.has(EXPLOSION) else 0
        hit = plan.hits_in_its_area.get(target.number * 1024 + away)
        if hit is None:
            pair = Pair(self._switches, plan.pair.profiles[0], target, APART)
            action = replace(plan.action, away=[away] if away else [])
            hit = self._hit(pair, declared_swing(pair.actor, action), plan.hits[0].pool)
            self._follow_up(hit)
            plan.hits_in_its_area[target.number * 1024 + away] = hit
        return hit

    def _follow_up(self, hit: Hit) -> None:
        if hit.is_followed_up:
            return
        actor, before = hit.pair.profiles
        foe = self.first_foe_of(actor.kind) if hit.pair.relation == FRIENDS else actor

        def weakness_of(who: Character) -> float:
            now = self.profiles.of(before.kind, who.standing.effects, before.standing.levels, 0)
            usual = self.profiles.of(
                before.kind, before.standing.effects, before.standing.levels, 0
            )
            return self.weakness(now, usual, foe)

        follow_up(hit, weakness_of)

    def first_foe_of(self, kind: int) -> Profile:
        fighters = self._encounter.fighters
        foes = [
            at
            for at, it in enumerate(fighters)
            if it.side != fighters[kind].side and it.conduct.style != BYSTANDER
        ]
        return self.profiles.at_the_start(foes[0])

    def steady_harm(self, actor: Profile, target: Profile) -> float:
        """What he does in a Turn by damage alone, as a part of the other's STUN."""
        key = actor.number * _MOST_PROFILES + target.number
        harm = self._steady.get(key)
        if harm is None:
            first, second = (
                self.profiles.at_the_start(actor.kind),
                self.profiles.at_the_start(target.kind),
            )
            usual = self._at_first_sight(first, second, APART)
            pair = Pair(self._switches, actor, target, APART)
            harms = [steady_worth(it) for it in self._plans(pair, usual.mainstays())]
            harm = self._steady[key] = actor.speed * max([0.0, *harms])
        return harm

    def weakness(self, now: Profile, before: Profile, foe: Profile) -> float:
        """The part of each Phase that a change costs him against that foe. A gain is below 0."""
        if now is before:
            return 0.0
        return weakness(
            self.steady_harm(now, foe),
            self.steady_harm(before, foe),
            self.steady_harm(foe, now),
            self.steady_harm(foe, before),
        )
