"""What the fighters of one encounter have worked out about each other, each thing once."""

from dataclasses import replace
from typing import Final

from kayo.games.faserip.data.catalogue import ABSORB, FIELD, RESIST
from kayo.games.faserip.lab.repertoire import can_be_weighed
from kayo.games.faserip.lab.tactics.aftermath import Aftermath
from kayo.games.faserip.lab.tactics.pairs import ACTOR, TARGET, Pair, Profile, Profiles
from kayo.games.faserip.lab.tactics.plans import Answer, Plan
from kayo.games.faserip.lab.tactics.results import Results
from kayo.games.faserip.rules.character.condition import rank
from kayo.games.faserip.rules.character.effects import has_full_hold
from kayo.games.faserip.rules.character.sheet import SPELL, Sheet
from kayo.games.faserip.rules.combat.columns import ATTACKS, CHARGING, MELEE, RANGED, WRESTLING
from kayo.games.faserip.rules.combat.legality import SEVERAL_ATTACKS
from kayo.games.faserip.rules.combat.swing import USE, declared_swing
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.powers.using import helps
from kayo.games.faserip.rules.powers.working import lasts
from kayo.games.faserip.rules.ranks import IMPOSSIBLE, needed, rank_of
from kayo.games.faserip.rules.state import Action, Character, Clock, Standing
from kayo.games.faserip.rules.verbs.declaration import Situation
from kayo.games.faserip.rules.verbs.registry import VERBS
from kayo.games.verbs import Group
from kayo.lab.dice import SampleDice
from kayo.lab.encounter import Encounter
from kayo.lab.worth import weakness

ORDER: Final = "attack your friends"
_MOST_PROFILES: Final = 1 << 20  # only so that two of their numbers make one key
_MOST_SHIFTS: Final = 64
_WORTH_THE_TROUBLE: Final = 0.03  # of each round


class Matchup:
    """All that one fighter can do to another, at one range and with one shift for their places."""

    def __init__(self, pair: Pair, plans: list[Plan]) -> None:
        self.pair = pair
        self.plans = plans
        self.full_health = pair.profiles[1].health
        self.is_followed_up = False  # whatever its plans leave behind has been played out
        # By damage alone, as a part of the other's Health.
        self.steady_harm = max([0.0, *[it.worth(self.full_health) - it.own_loss for it in plans]])
        self._ranked: dict[int, list[Prospect]] = {}

    def ranked(self, left: int) -> "list[Prospect]":
        """Against a foe with that much Health, the best first."""
        found = self._ranked.get(left)
        if found is None:
            every = [Prospect(it, it.worth(left)) for it in self.plans]
            found = sorted([it for it in every if it.worth > 0.0], key=lambda it: -it.worth)
            self._ranked[left] = found
        return found


class Prospect:
    def __init__(self, plan: Plan, worth: float) -> None:
        self.plan = plan
        self.worth = worth


class Boon:
    """A power that he could switch on or cast on himself, and the part of a round it gains."""

    def __init__(self, action: Action, gain: float) -> None:
        self.action = action
        self.gain = gain


class Forecasts:
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        self._encounter = encounter
        self.profiles = Profiles(encounter.fighters, encounter.own_rules)
        self._matchups: dict[int, Matchup] = {}
        self._candidates: dict[int, list[Action]] = {}
        self._boons: dict[int, list[Boon]] = {}

    def size(self) -> int:
        return len(self._matchups)

    def _pair(self, actor: Profile, target: Profile) -> Pair:
        return Pair(self._encounter.switches, self._encounter.own_rules, actor, target)

    def matchup(self, actor: Profile, target: Profile, areas: int = 0, shift: int = 0) -> Matchup:
        """With whatever its plans leave behind. `shift` is for attacks that are made at range."""
        found = self._at_first_sight(actor, target, areas, shift)
        if not found.is_followed_up:
            found.is_followed_up = True
            for plan in found.plans:
                self._follow_up(plan)
        return found

    def _at_first_sight(self, actor: Profile, target: Profile, areas: int, shift: int) -> Matchup:
        key = (
            (actor.number * _MOST_PROFILES + target.number) * 1024 + areas
        ) * _MOST_SHIFTS + shift
        found = self._matchups.get(key)
        if found is None:
            pair = self._pair(actor, target)
            actions = [_at_that_range(pair, it, areas, shift) for it in self._candidates_of(actor)]
            allowed = [it for it in actions if it is not None and pair.allows(it)]
            if not areas and has_full_hold(ACTOR, pair.target):
                allowed.append(Action("squeeze", ACTOR, [TARGET]))
            found = self._matchups[key] = Matchup(pair, [Plan(pair, it) for it in allowed])
        return found

    def _candidates_of(self, actor: Profile) -> list[Action]:
        """Every attack and help that his verbs offer, whether or not he can make it just now."""
        found = self._candidates.get(actor.kind)
        if found is None:
            first = self.profiles.at_the_start(actor.kind)
            pair = self._pair(first, first)
            situation = Situation(pair.state, pair.actor, ACTOR, [TARGET], [TARGET])
            every = {repr(it.action): it.action for it in VERBS.choices(situation)}
            found = [
                _with_an_order(pair.actor, it)
                for it in every.values()
                if _is_worth_trying(pair.actor, it)
            ]
            self._candidates[actor.kind] = found
        return found

    def _follow_up(self, plan: Plan) -> None:
        actor, before = plan.pair.profiles

        def weakness_of(who: Character) -> float:
            return self.weakness(self.profiles.of(before.kind, who), before, actor)

        for leaves, standings in plan.results.standings.items():
            plan.aftermaths[leaves] = Aftermath(self._pair(actor, before), standings, weakness_of)

    def steady_harm(self, actor: Profile, target: Profile) -> float:
        return self._at_first_sight(actor, target, 0, 0).steady_harm

    def weakness(self, now: Profile, before: Profile, foe: Profile) -> float:
        """The part of each round that a change costs him against that foe. A gain is below 0."""
        return weakness(
            self.steady_harm(now, foe),
            self.steady_harm(before, foe),
            self.steady_harm(foe, now),
            self.steady_harm(foe, before),
        )

    def answers_to(self, plan: Plan) -> list[Answer]:
        """The target's defences, the best first. Each is tried on one attack of several."""
        if plan.answers is None:
            pair, single = plan.pair, replace(plan.action, attacks=1)
            full = pair.profiles[1].health
            usual = plan.worth(full, Results(pair, single))
            choices = VERBS.legal_choices(Situation(pair.state, pair.target, TARGET, [ACTOR]))
            defences = [
                it.action for it in choices if it.verb.group == Group.DEFEND and usual > 0.0
            ]
            found = [
                Answer(it, plan.worth(full, Results(pair, single, it)) / usual) for it in defences
            ]
            plan.answers = sorted(found, key=lambda it: it.lets_through)
        return plan.answers

    def boons(self, before: Profile, foe: Profile) -> list[Boon]:
        """Those that are worth having against that foe, the best first."""
        key = before.number * _MOST_PROFILES + foe.number
        found = self._boons.get(key)
        if found is None:
            pair, found = self._pair(before, foe), []
            for action in _ways_to_raise(pair):
                pair.afresh()
                if pair.tries(action, SampleDice(1)):
                    found.append(Boon(action, self._gain(pair, before, foe)))
            found = sorted(
                [it for it in found if it.gain > _WORTH_THE_TROUBLE], key=lambda it: -it.gain
            )
            self._boons[key] = found
        return found

    def _gain(self, pair: Pair, before: Profile, foe: Profile) -> float:
        after = self.profiles.of(before.kind, pair.actor)
        if self.steady_harm(before, foe) and not self.steady_harm(after, foe):
            return 0.0
        return -self.weakness(after, before, foe)


def _ways_to_raise(pair: Pair) -> list[Action]:
    switches = VERBS.standard["power"].switches
    off = (
        []
        if switches is None
        else [name for name, is_on in switches(pair.actor).items() if not is_on]
    )
    powers = pair.actor.sheet.powers
    spells = [it.name for it in powers.values() if it.kind == SPELL and it.sustained and lasts(it)]
    switched = [
        Action("power", ACTOR, power=name, amount=1) for name in off if powers[name].kind != SPELL
    ]
    return switched + [Action("cast", ACTOR, power=name) for name in spells]


def _is_worth_trying(who: Character, action: Action) -> bool:
    if (
        action.targets != [TARGET]
        or action.areas != 1
        or (action.verb not in ATTACKS and action.verb != USE)
    ):
        return False
    swing = declared_swing(who, action)
    power = swing.power
    if power is None:
        # Nothing is at hand to throw, and a grab is for some one thing.
        if swing.column.thrown or swing.column.id == "grab":
            return False
    elif not can_be_weighed(power) or power.mechanism in (ABSORB, FIELD, RESIST):
        return False
    if action.attacks == 1:
        return True
    return needed(rank(who, "fighting"), rank_of(SEVERAL_ATTACKS[action.attacks])) != IMPOSSIBLE


def _with_an_order(who: Character, action: Action) -> Action:
    power = declared_swing(who, action).power
    controls = power is not None and power.row.outcome in ("control", "possess")
    return replace(action, text=ORDER) if controls else action


def _at_that_range(pair: Pair, action: Action, areas: int, shift: int) -> Action | None:
    """None if it is of no use there, or on that side."""
    swing = declared_swing(pair.actor, action)
    reach, is_a_help = swing.column.reach, swing.power is not None and helps(swing.power)
    if is_a_help and not pair.are_friends:
        return None
    if reach == CHARGING:
        return replace(action, areas=areas) if areas else None
    if is_a_help or reach in (MELEE, WRESTLING):
        return None if areas or shift else action
    return replace(
        action, areas=max(1, areas), shifts={"roll": shift} if shift and reach == RANGED else {}
    )
