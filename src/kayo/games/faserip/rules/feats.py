"""A roll on the universal table: its column, the Karma spent on it, and its colour."""

from typing import Final

from kayo.core.dice import Total
from kayo.core.sums import NamedSum
from kayo.core.trace import SILENT, Secretly, Trace
from kayo.games.faserip.rules.character.condition import PARTIAL, grip_on
from kayo.games.faserip.rules.circumstances import BlowFacts
from kayo.games.faserip.rules.karma.ledger import karma_for_rolls, pay_for_a_roll
from kayo.games.faserip.rules.karma.prompts import ask_after, ask_before, title_of
from kayo.games.faserip.rules.ranks import (
    AUTOMATIC,
    GREEN,
    IMPOSSIBLE,
    RANKS,
    color_of,
    lowest_roll,
    needed,
    shifted,
)
from kayo.games.faserip.rules.state import Character, Feat, Play
from kayo.games.faserip.rules.sums import FEAT_SHIFT, KARMA_MINIMUM, apply_sum

D10: Final = Total(1, 10)
LEAST_KARMA: Final = 10


class ColorRoll(Total):
    """d100. From each of `starts` to the next, every roll has the same result and the same cost."""

    def __init__(self, starts: list[int]) -> None:
        super().__init__(1, 100)
        self.starts = starts


_ROLLS: Final = [ColorRoll([1, *rank.from_roll]) for rank in RANKS]
_KARMA_ROLL: Final = ColorRoll(list(range(1, 101)))
_THRESHOLDS: Final = ["green {}, yellow {}, red {}".format(*rank.from_roll) for rank in RANKS]
_SHIFTS: Final = [f"shift from {rank.name}" for rank in RANKS]


def column_for(
    who: Character,
    rank: int,
    shift: int,
    trace: Trace,
    facts: BlowFacts | None = None,
    named: NamedSum = FEAT_SHIFT,
) -> int:
    """The rank that he rolls on. `shift` is already traced; his own penalties are added here."""
    standing = who.standing
    if standing.ranks_lost or standing.ranks_overcast:
        shift += trace.term("Endurance ranks lost", -2)
    if standing.effects and grip_on(who) == PARTIAL:
        shift += trace.term("partial hold", -2)
    if standing.defence == "dodge":
        shift += trace.term("dodging", -2)
    if standing.effects or who.own_rules.of_sum:
        shift = apply_sum(named, shift, who, trace, facts=facts)
    trace.total(_SHIFTS[rank], shift, who.name)
    return shifted(rank, shift)


def called_shift(play: Play, purpose: str) -> int:
    return play.trace.term("the GM's shift", play.action.shifts.get(purpose, 0))


def declared(play: Play, purpose: str) -> int:
    return play.action.karma.get(purpose, 0)


def karma_spent(rank: int, roll: int, sought: int, karma: int, least: int) -> tuple[int, int]:
    """What declaring Karma for that colour adds to a roll, and what it costs."""
    short = max(0, lowest_roll(rank, sought) - roll)
    cost = max(least, short)
    return (short, cost) if cost <= karma else (0, min(karma, least))


def roll_color(
    play: Play, who: Character, rank: int, purpose: str, sought: int, is_blind: bool = False
) -> int:
    """`sought` is the colour for which he has declared Karma, or 0."""
    return color_of(rank, roll_number(play, who, rank, purpose, sought, _ROLLS[rank], 0, is_blind))


def roll_for_columns(play: Play, who: Character, ranks: list[int], sought: int) -> int:
    """One d100, to be read on several columns. Karma is counted on the first of them."""
    starts = sorted({start for rank in ranks for start in _ROLLS[rank].starts})
    return roll_number(play, who, ranks[0], "roll", sought, ColorRoll(starts))


def least_karma(who: Character, trace: Trace) -> int:
    return apply_sum(KARMA_MINIMUM, LEAST_KARMA, who, trace, label="the usual minimum")


def roll_number(
    play: Play,
    who: Character,
    rank: int,
    purpose: str,
    sought: int,
    throw: ColorRoll,
    needs: int = 0,
    is_blind: bool = False,
) -> int:
    """The d100, with any Karma added. `needs` is the one colour that matters, if only one does.

    The column of a blind roll is the GM's secret.
    """
    trace, afterwards = Secretly(play.trace) if is_blind else play.trace, play.switches.karma_after
    may_ask = not sought and play.dice.asks(who.name) and who.name not in play.denied_karma
    if sought and who.name in play.denied_karma:
        trace.tell("no-karma", who.name)
        sought = 0
    if may_ask and not afterwards:
        sought = ask_before(play, who, rank, purpose, needs, least_karma(who, SILENT))
    roll = play.dice.total(purpose, who.name, _KARMA_ROLL if sought else throw)
    if may_ask and afterwards:
        sought = ask_after(play, who, rank, purpose, needs, least_karma(who, SILENT), roll)
    added, cost = 0, 0
    if sought:
        least = least_karma(who, trace)
        added, cost = karma_spent(rank, roll, sought, karma_for_rolls(who), least)
    if not sought and not trace.is_read:
        return roll
    trace.term(_THRESHOLDS[rank], roll)
    trace.total("roll", roll + trace.term("Karma", added), who.name)
    color = color_of(rank, roll + added)
    if sought and afterwards:
        trace.cite("karma-after", who.name)
    if sought and afterwards and not added:
        trace.tell("keeps-karma", who.name)
    elif sought:
        trace.tell("spends-karma" if color >= sought else "wastes-karma", who.name, cost)
        pay_for_a_roll(play, who, cost, title_of(purpose))
    if is_blind:
        trace.tell("rolls-blind", who.name, str(roll + added))
    else:
        trace.tell("rolls-up" if added else "rolls", who.name, roll, rank, str(color), roll + added)
    return roll + added


def feat(
    play: Play, who: Character, rank: int, intensity: int | None, purpose: str, sought: int
) -> Feat:
    """A FEAT on a column that has already been shifted."""
    if intensity is None and play.action.verb == "feat":
        # The GM who calls for it may read more into a better colour.
        return _result(play, who, rank, GREEN, roll_color(play, who, rank, purpose, sought))
    return feat_needing(play, who, rank, needed(rank, intensity), purpose, sought)


def own_feat(play: Play, who: Character, rank: int, intensity: int | None = None) -> Feat:
    """The command's own roll, which takes its typed shift and Karma, and is its result."""
    on = column_for(who, rank, called_shift(play, "roll"), play.trace)
    tried = play.outcome.feat = feat(play, who, on, intensity, "roll", declared(play, "roll"))
    return tried


def feat_needing(
    play: Play, who: Character, rank: int, needs: int, purpose: str, sought: int
) -> Feat:
    if needs in (AUTOMATIC, IMPOSSIBLE):
        play.trace.tell("automatic" if needs == AUTOMATIC else "impossible", who.name, rank)
        return Feat(rank, needs, None, needs == AUTOMATIC)
    throw = _ROLLS[rank]
    if purpose == "save" and len(play.action.targets) > 1:
        # Exact odds follow every victim's save, so they count two results for each and not four.
        throw = ColorRoll([1, lowest_roll(rank, needs)])
    roll = roll_number(play, who, rank, purpose, sought, throw, needs)
    return _result(play, who, rank, needs, color_of(rank, roll))


def _result(play: Play, who: Character, rank: int, needs: int, color: int) -> Feat:
    play.trace.tell("succeeds" if color >= needs else "fails", who.name, needs)
    return Feat(rank, needs, color, color >= needs)
