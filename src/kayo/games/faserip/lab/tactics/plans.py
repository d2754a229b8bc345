"""One attack of one fighter on another, at one range, and what Karma could add to it."""

from typing import Final

from kayo.games.faserip.lab.tactics.aftermath import Aftermath
from kayo.games.faserip.lab.tactics.pairs import Pair
from kayo.games.faserip.lab.tactics.results import NO_COLOR, Result, Results
from kayo.games.faserip.rules.character.sheet import SPELL
from kayo.games.faserip.rules.combat.columns import BLUNT, CHARGING, MELEE, WRESTLING
from kayo.games.faserip.rules.combat.swing import declared_swing
from kayo.games.faserip.rules.feats import karma_spent
from kayo.games.faserip.rules.ranks import COLORS, GREEN, RED, color_of
from kayo.games.faserip.rules.state import Action
from kayo.lab.worth import LOST_ACTION

# Wearing a foe down is worth a little less than felling him, since he fights on meanwhile.
_SHORT_OF_FELLING: Final = 0.9
_LONGEST_ROLL: Final = 100


class Answer:
    """A defence against one plan, and the part of that plan's harm that gets past it."""

    def __init__(self, action: Action, lets_through: float) -> None:
        self.action = action
        self.lets_through = lets_through


class Plan:
    def __init__(self, pair: Pair, action: Action) -> None:
        self.pair = pair
        self.action = action
        swing = declared_swing(pair.actor, action) if action.verb != "squeeze" else None
        column, power = (BLUNT, None) if swing is None else (swing.column, swing.power)
        self.deed = action.power or action.verb
        self.is_close = column.reach in (MELEE, WRESTLING) or (
            pair.are_friends and swing is not None
        )
        self.is_a_charge = column.reach == CHARGING
        self.is_deadly = column.deadly
        self.is_area = swing is not None and swing.is_area_by_nature()
        self.casts = power is not None and power.kind == SPELL
        self.results = Results(pair, action)
        self.may_kill = any(it.kills for it in self.results.chances)
        self.most_damage = max([it.damage for it in self.results.chances])
        self.own_damage = self.own_loss = 0.0  # the second as a part of felling himself
        for result, chance in self.results.chances.items():
            self.own_damage += chance * result.own_damage
            self.own_loss += chance * (
                1.0 if result.fells_himself else LOST_ACTION * result.own_rounds_lost
            )
        self.aftermaths: dict[str, Aftermath] = {}  # empty until they have been played out
        self.answers: list[Answer] | None = None  # the target's, once they have been tried
        self.made: dict[int, Action] = {}  # as it is taken, by its actor, target and Karma
        self._by_color: dict[int, list[float]] = {}

    def _part(self, result: Result, left: int) -> float:
        if result.fells or result.damage >= left:
            return 1.0
        damage, rounds = float(result.damage), float(result.rounds_lost)
        aftermath = self.aftermaths.get(result.leaves)
        if aftermath is not None:
            damage, rounds = damage + aftermath.damage, rounds + aftermath.rounds_lost
        return min(1.0, _SHORT_OF_FELLING * damage / left + LOST_ACTION * rounds)

    def worth(self, left: int, results: Results | None = None) -> float:
        """As a part of felling a foe who has that much Health."""
        total = 0.0
        for result, chance in (results or self.results).chances.items():
            total += chance * self._part(result, left)
        return total

    def worth_of_each_color(self, left: int) -> list[float]:
        """It is empty unless one roll to hit decides it."""
        found = self._by_color.get(left)
        if found is None:
            worths, chances = [0.0] * len(COLORS), [0.0] * len(COLORS)
            for result, chance in self.results.chances.items():
                if result.color != NO_COLOR:
                    worths[result.color] += chance * self._part(result, left)
                    chances[result.color] += chance
            found = [it / chances[at] for at, it in enumerate(worths)] if all(chances) else []
            self._by_color[left] = found
        return found


class Declaration:
    """What declaring Karma for one colour does to a roll."""

    def __init__(self, rank: int, sought: int, karma: int, least: int) -> None:
        self.sought = sought
        self.cost = 0.0
        self.changes = [0.0] * len(COLORS)  # in the chance of each colour
        for roll in range(1, _LONGEST_ROLL + 1):
            added, cost = karma_spent(rank, roll, sought, karma, least)
            self.cost += cost / _LONGEST_ROLL
            self.changes[color_of(rank, roll)] -= 1.0 / _LONGEST_ROLL
            self.changes[color_of(rank, roll + added)] += 1.0 / _LONGEST_ROLL


_DECLARATIONS: Final[dict[int, list[Declaration]]] = {}


def color_to_seek(plan: Plan, left: int, foes_worth: float, karma: int, least: int) -> int:
    """The one for which Karma is best declared, or 0. The less he has, the more he wants for it."""
    worths = plan.worth_of_each_color(left)
    if not worths:
        return 0
    to_hand = min(karma, max(least, _LONGEST_ROLL))
    key = (plan.results.rank * 100_001 + least) * 100_001 + to_hand
    declarations = _DECLARATIONS.get(key)
    if declarations is None:
        declarations = [
            Declaration(plan.results.rank, it, to_hand, least) for it in range(GREEN, RED + 1)
        ]
        _DECLARATIONS[key] = declarations
    price, best, most = 0.25 / (karma + 50), 0, 0.0
    for declaration in declarations:
        gain = 0.0
        for color in range(len(worths)):
            gain += declaration.changes[color] * worths[color]
        gain = foes_worth * gain - price * declaration.cost
        if gain > most:
            best, most = declaration.sought, gain
    return best
