"""Copies of two fighters, by themselves and on no map, on whom a choice can be tried."""

from typing import Final

from kayo.core import state as shared
from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.profiles import Profile
from kayo.games.hero.rules import referee
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.state import Action, Outcome, Play, State
from kayo.lab.dice import SampleDice

# The names of the copies. The third is like the second, for a choice that takes two targets.
ACTOR: Final = "Actor"
TARGET: Final = "Target"
ANOTHER: Final = "Another"

# How the actor stands to the target.
APART: Final = 0
HOLDING: Final = 1
HELD: Final = 2
FRIENDS: Final = 3

SAMPLES: Final = 18


class Pair:
    def __init__(self, switches: Switches, actor: Profile, target: Profile, relation: int) -> None:
        self.profiles = actor, target
        self.relation = relation
        side = "ours" if relation == FRIENDS else "theirs"
        self.actor = actor.new_copy(ACTOR, "ours")
        self.target = target.new_copy(TARGET, side)
        self.state: State = shared.State(switches)
        self.state.cast = {
            ACTOR: self.actor,
            TARGET: self.target,
            ANOTHER: target.new_copy(ANOTHER, side),
        }
        self.dice = SampleDice(SAMPLES)
        self.afresh(0)

    def afresh(self, sample: int) -> Play:
        """Undo whatever has been tried, and take the dice of that sample."""
        actor, target, state = self.actor, self.target, self.state
        actor.standing = self.profiles[0].fresh_standing()
        target.standing = self.profiles[1].fresh_standing()
        state.now, state.clock = 0, None
        if self.relation in (HOLDING, HELD):
            holder, held = (actor, target) if self.relation == HOLDING else (target, actor)
            holder.standing.grabbing, holder.standing.grip = held.name, "grab"
            held.standing.grabbed_by = [holder.name]
        self.dice.begin(sample)
        return Play(state, state.switches, self.dice, SILENT, Outcome(ACTOR))

    def allows(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def tries(self, action: Action) -> bool:
        is_allowed = self.allows(action)
        if is_allowed:
            referee.perform(self.state, action, self.dice, SILENT)
        return is_allowed
