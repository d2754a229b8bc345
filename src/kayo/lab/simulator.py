"""One simulated fight: who is still in it, whom each fighter could go for, and who has won."""

from collections.abc import Callable
from copy import deepcopy
from typing import Final, Generic

from kayo.core.actions import ActionT
from kayo.core.answers import Roll
from kayo.core.own_rules import OwnRules
from kayo.core.state import Character, ClockT, SheetT, StandingT, State, SwitchesT
from kayo.core.trace import Trace
from kayo.lab.dice import FightDice
from kayo.lab.encounter import (
    BYSTANDER,
    CAREFUL,
    KINDS_WEIGHED,
    RECKLESS,
    SIMPLE,
    Encounter,
    Fighter,
)
from kayo.lab.enumeration import Copier
from kayo.lab.worth import HIS_QUARRY

DRAW: Final = -1
NOBODY: Final = -1
_UNDECIDED: Final = -2
_KINDS_PREPARED_FOR: Final = 3
# The part of a side's worth that is shared equally, so that even a harmless foe is attacked.
_WORTH_OF_BEING_THERE: Final = 0.2


class Watch(Trace):
    """Notices only when somebody may have fallen or got up, and whether a house rule comes up."""

    def __init__(self, events: set[str], changed: Callable[[], None]) -> None:
        super().__init__()
        self._events, self._changed = events, changed
        self.switch = ""
        self.has_seen_the_switch = False

    def tell(self, event: str, who: str, *facts: int | str) -> None:
        if event in self._events:
            self._changed()

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        if switch and switch == self.switch:
            self.has_seen_the_switch = True
        return value

    def step(self, label: str, value: int, switch: str = "") -> int:
        return self.term(label, value, switch)

    def cite(self, switch: str, owner: str) -> None:
        self.term("", 0, switch)


def character_of(
    fighter: Fighter[SheetT, StandingT], own_rules: OwnRules
) -> Character[SheetT, StandingT]:
    it = fighter
    return Character(
        it.name, it.side, it.pc, it.squad, it.sheet, it.standing, it.is_object, own_rules
    )


def _caution(style: str) -> float:
    """What harm to himself weighs, against 1 for the same harm to a foe."""
    return 0.0 if style in (RECKLESS, SIMPLE, BYSTANDER) else 2.0 if style == CAREFUL else 1.0


class Simulator(Generic[SwitchesT, SheetT, StandingT, ClockT, ActionT]):
    """An encounter in play. Each game supplies its tactics, and says who is down.

    A fighter is known by his place in the encounter's list.
    """

    def __init__(
        self,
        encounter: Encounter[SwitchesT, SheetT, StandingT, ClockT],
        new_standing: Callable[[SheetT], StandingT],
        start: ActionT,
        turning_points: set[str],
    ) -> None:
        """`start` is the Action that starts a fight. `turning_points` are the events that are
        told when somebody falls, gets up, or is freed from a hold on his mind."""
        sides, fighters = encounter.sides(), encounter.fighters
        self.encounter = encounter
        self._everything = fighters + encounter.scenery
        self._bodies = [character_of(it, encounter.own_rules) for it in self._everything]
        self._copiers = [Copier(it.standing, new_standing(it.sheet)) for it in self._everything]
        self._start = start
        self.state: State[SwitchesT, SheetT, StandingT, ClockT] = State(encounter.switches)
        self.state.cast = {who.name: who for who in self._bodies}
        self.cast: list[Character[SheetT, StandingT]] = self._bodies[: len(fighters)]
        self.index_of = {fighter.name: at for at, fighter in enumerate(fighters)}
        self.conduct = [fighter.conduct for fighter in fighters]
        self.caution = [_caution(it.style) for it in self.conduct]
        self.quarry = [self.index_of.get(it.target, NOBODY) for it in self.conduct]
        self.side_of = [sides.index(fighter.side) for fighter in fighters]
        # Copies who begin alike are one kind, known by its first, and share what they work out.
        firsts: dict[str, int] = {}
        self.kind_of = [
            firsts.setdefault(f"{id(it.sheet)} {it.side} {it.conduct} {it.standing!r}", at)
            for at, it in enumerate(fighters)
        ]
        self.contenders = [at for at, it in enumerate(self.conduct) if it.style != BYSTANDER]
        self.side_sizes = [
            [self.side_of[it] for it in self.contenders].count(side) for side in range(len(sides))
        ]
        self.threats = [1.0] * len(fighters)  # how fast each wears the other side down

        self.dice = FightDice(0)
        self.watch = Watch(turning_points, self.take_stock)
        # Each action with its rolls. It is kept only for a fight that is to be told.
        self.record: list[tuple[ActionT, list[Roll]]] | None = None
        self.actions_taken = 0
        self.deeds: dict[str, list[int]] = {}  # how often each fighter has done each thing
        self.attacks = [0] * len(fighters)  # how many of those deeds were attacks or help

        # What has come of this fight so far.
        self.fell = [False] * len(fighters)
        self.fled = [False] * len(fighters)
        self.obeyed = [False] * len(fighters)
        self.has_attacked = [False] * len(fighters)
        self.lasted = 0
        self._winner = _UNDECIDED
        self.is_in = [False] * len(fighters)  # he is fighting for his own side
        self.teams: list[list[int]] = [[] for _ in sides]  # those of each side who are
        self.foes: list[list[int]] = [[] for _ in sides]
        self.fallen: list[list[int]] = [[] for _ in sides]  # each side's foes who are down
        self.still_in = [0] * len(fighters)  # how many of each kind are
        self.worths = [0.0] * len(fighters)  # each one's part of his side's strength
        self._leaders: list[list[int]] = [[] for _ in sides]  # the first of each kind of foe

    def is_legal(self, action: ActionT) -> bool:
        raise NotImplementedError

    def perform(self, action: ActionT) -> None:
        raise NotImplementedError

    def begin(self) -> None:
        """The game's own part of starting a fight afresh."""
        raise NotImplementedError

    def move_on(self) -> None:
        """Whoever is up makes a choice, or time passes."""
        raise NotImplementedError

    def is_down(self, fighter: int) -> bool:
        raise NotImplementedError

    def is_killed(self, fighter: int) -> bool:
        raise NotImplementedError

    def master_of(self, fighter: int) -> int:
        """Who has his mind, once he has failed to shake that off. Otherwise it is NOBODY."""
        raise NotImplementedError

    def vigour(self, fighter: int) -> int:
        """Any number that a different course of events is likely to change."""
        raise NotImplementedError

    def length(self) -> int:
        """In twelfths of a Turn or of a round."""
        raise NotImplementedError

    def distance(self, first: int, second: int) -> int:
        """In the game's units. With no map it is 0."""
        raise NotImplementedError

    def do(self, action: ActionT, as_measured: ActionT | None = None) -> None:
        """`as_measured` is the same action, with whatever has been worked out in checking it."""
        self.actions_taken += 1
        if self.record is not None:
            rolls = self.dice.log = []
            self.record.append((action, rolls))
        self.perform(action if as_measured is None else as_measured)

    def tries(self, action: ActionT) -> bool:
        legal = self.is_legal(action)
        if legal:
            self.do(action)
        return legal

    def count(self, fighter: int, deed: str) -> None:
        """Note what he has spent his time on, for the report."""
        times = self.deeds.get(deed)
        if times is None:
            times = self.deeds[deed] = [0] * len(self.cast)
        times[fighter] += 1

    def count_attack(self, fighter: int) -> None:
        self.has_attacked[fighter] = True
        self.attacks[fighter] += 1

    def tries_deed(self, fighter: int, action: ActionT, deed: str) -> bool:
        done = self.tries(action)
        if done:
            self.count(fighter, deed)
        return done

    def flees(self, fighter: int, left: int, full: int, leave: ActionT) -> bool:
        """Takes him out of the fight with that Action, if he has as little left as he will bear."""
        if not self.is_in[fighter] or 100 * left > self.conduct[fighter].flee * full:
            return False
        self.fled[fighter] = True
        self.take_stock()
        return self.tries_deed(fighter, leave, "flee")

    def kinds_against(self, fighter: int) -> list[int]:
        """The first few kinds of his foes, against whom he gets ready."""
        foes = [it for it in self.contenders if self.side_of[it] != self.side_of[fighter]]
        return list(dict.fromkeys([self.kind_of[it] for it in foes]))[:_KINDS_PREPARED_FOR]

    def take_stock(self) -> None:
        """Who is still fighting. The fight is decided now, before the clock can wake anybody."""
        if self._winner != _UNDECIDED:
            return
        has_changed = False
        for fighter in range(len(self.cast)):
            is_in = self.conduct[fighter].style != BYSTANDER and not self.fled[fighter]
            if self.is_down(fighter):
                self.fell[fighter], is_in = True, False
            elif is_in and self.master_of(fighter) != NOBODY:
                self.obeyed[fighter], is_in = True, False
            has_changed = has_changed or is_in != self.is_in[fighter]
            self.is_in[fighter] = is_in
        if has_changed or not any(self.is_in):
            self._form_up()

    def _form_up(self) -> None:
        sides = range(len(self.teams))
        fighting = [at for at in self.contenders if self.is_in[at]]
        self.teams = [[at for at in fighting if self.side_of[at] == side] for side in sides]
        left = [side for side in sides if self.teams[side]]
        if len(left) < 2:
            self._end(left[0] if left else DRAW)
            return
        self.foes = [[at for at in fighting if self.side_of[at] != side] for side in sides]
        down = [at for at in self.contenders if not self.is_in[at] and not self.fled[at]]
        self.fallen = [[at for at in down if self.side_of[at] != side] for side in sides]
        self.still_in = [0] * len(self.cast)
        for at in fighting:
            self.still_in[self.kind_of[at]] += 1
        self._leaders = [self._first_of_each_kind(foes) for foes in self.foes]
        for team in self.teams:
            whole = 0.0
            for at in team:
                whole += self.threats[at]
            for at in team:
                part = self.threats[at] / whole if whole else 1.0 / len(team)
                equal = _WORTH_OF_BEING_THERE / len(team)
                self.worths[at] = equal + (1.0 - _WORTH_OF_BEING_THERE) * part

    def _first_of_each_kind(self, fighters: list[int]) -> list[int]:
        firsts: dict[int, int] = {}
        for at in fighters:
            firsts.setdefault(self.kind_of[at], at)
        return list(firsts.values())[:KINDS_WEIGHED]

    def _end(self, winner: int) -> None:
        limit, length = 12 * self.encounter.limit, self.length()
        self._winner = DRAW if length > limit else winner
        self.lasted = min(length, limit)

    def is_over(self) -> bool:
        return self._winner != _UNDECIDED

    def targets_of(self, fighter: int) -> list[int]:
        """The first and the nearest of each kind of foe. Weighing all would make a brawl quadratic.

        One who obeys another's mind goes for those whom his master would.
        """
        master = NOBODY if self.is_in[fighter] else self.master_of(fighter)
        side = self.side_of[fighter if master == NOBODY else master]
        leaders, foes = self._leaders[side], self.foes[side]
        found = leaders
        if self.state.map is not None and len(foes) > 1:
            found = self._nearest_of_each_kind(fighter, foes)
            found += [it for it in leaders if it not in found]
        quarry = self.quarry[fighter]
        if quarry != NOBODY and quarry in foes:
            return [quarry, *[it for it in found if it != quarry]]
        return found

    def is_foe(self, fighter: int, other: int) -> bool:
        """Whether he is against that one, who may be down already."""
        master = NOBODY if self.is_in[fighter] else self.master_of(fighter)
        side = self.side_of[fighter if master == NOBODY else master]
        return self.side_of[other] != side and other in self.contenders

    def _nearest_of_each_kind(self, fighter: int, foes: list[int]) -> list[int]:
        nearest: dict[int, int] = {}
        least: dict[int, int] = {}
        for foe in foes:
            kind, far = self.kind_of[foe], self.distance(fighter, foe)
            if kind not in least or far < least[kind]:
                nearest[kind], least[kind] = foe, far
        return sorted(nearest.values(), key=lambda it: least[self.kind_of[it]])[:KINDS_WEIGHED]

    def worth_to(self, fighter: int, foe: int) -> float:
        return self.worths[foe] * (HIS_QUARRY if foe == self.quarry[fighter] else 1.0)

    def _set_up(self) -> None:
        """Put everything back as the encounter has it, and start the fight if it is not on."""
        encounter, state, fighters = self.encounter, self.state, len(self.cast)
        for at, who in enumerate(self._bodies):
            who.sheet, who.standing = self._everything[at].sheet, self._copiers[at].copy()
        state.now, state.clock = encounter.now, None
        if encounter.map is not None:
            state.map, state.places = encounter.map, dict(encounter.places)
        self.fell, self.fled = [False] * fighters, [False] * fighters
        self.obeyed, self.has_attacked = [False] * fighters, [False] * fighters
        self.is_in, self.worths = [False] * fighters, [0.0] * fighters
        self.begin()
        if encounter.clock is None:
            self.do(self._start)
        else:
            state.clock = deepcopy(encounter.clock)

    def fight(self, dice: FightDice, number: int, switch: str = "") -> int:
        """Returns the side that wins, or DRAW. `switch` is a house rule to watch for."""
        self.dice, dice.fight = dice, number
        self.watch.switch, self.watch.has_seen_the_switch = switch, False
        self._winner = DRAW  # nothing is decided until everybody is in his place
        self._set_up()
        self._winner = _UNDECIDED
        self.take_stock()
        limit = 12 * self.encounter.limit
        while self._winner == _UNDECIDED:
            self.move_on()
            if self._winner == _UNDECIDED and self.length() > limit:
                self._end(DRAW)
        for fighter in range(len(self.cast)):
            self.fell[fighter] = self.fell[fighter] or self.is_down(fighter)
        return self._winner

    def digest(self) -> int:
        digest = self.length()
        for fighter in range(len(self.cast)):
            digest = (digest * 1009 + self.vigour(fighter)) % 1_000_000_007
        return digest
