"""The order of Phases within a Segment: by DEX, with ties rolled off once in a fight."""

from kayo.games.hero.rules.character.condition import current, is_dead, power
from kayo.games.hero.rules.rolls import ONE_DIE
from kayo.games.hero.rules.state import Character, Clock, Play
from kayo.games.hero.rules.turns.phases import reorder
from kayo.games.hero.rules.turns.time_chart import acts_in


def line_up(play: Play, clock: Clock) -> None:
    """Queue everyone who has a Phase in the Segment that is beginning."""
    state = play.state
    ready: list[Character] = []
    for name, speed in clock.speeds.items():
        if speed > 0 if clock.turn == 0 else acts_in(speed, clock.segment):
            ready.append(state.cast[name])
    clock.queue = _in_order(play, clock, ready) if ready else []
    if clock.precedences:
        for precedence in clock.precedences:
            if precedence.at == state.now:
                reorder(clock.queue, precedence)
        clock.precedences = [each for each in clock.precedences if each.at > state.now]


def _in_order(play: Play, clock: Clock, ready: list[Character]) -> list[str]:
    """The order is kept from one Segment to the next, while nothing can have changed it."""
    is_settled = True
    for who in ready:
        is_settled = is_settled and not who.standing.effects and who.standing.body > 0
    # At a table the GM can edit a sheet at any moment, and so only a simulator keeps it.
    if not is_settled or not play.state.is_simulated():
        return _by_dex(play, clock, ready)
    if ready != clock.last_ready:
        clock.last_ready, clock.last_order = ready, _by_dex(play, clock, ready)
    return list(clock.last_order)


def quickness(who: Character) -> int:
    return current(who, "dex") + power(who, "lightning-reflexes")


def _by_dex(play: Play, clock: Clock, ready: list[Character]) -> list[str]:
    equals: dict[int, list[Character]] = {}
    for who in ready:
        if not is_dead(who):
            equals.setdefault(quickness(who), []).append(who)
    values = list(equals)
    values.sort()
    queue: list[str] = []
    for dex in reversed(values):
        tied = equals[dex]
        queue += _untied(play, clock, tied) if len(tied) > 1 else [tied[0].name]
    return queue


def _untied(play: Play, clock: Clock, equals: list[Character]) -> list[str]:
    """Copies of one NPC roll as one, under the name of the first."""
    teams: dict[str, list[str]] = {}
    for who in equals:
        teams.setdefault(f"{who.squad}*" if who.squad else who.name, []).append(who.name)
    ranked = _roll_off(play, clock, teams, list(teams), 0)
    return [name for team in ranked for name in teams[team]]


def _roll_off(
    play: Play, clock: Clock, teams: dict[str, list[str]], tied: list[str], attempt: int
) -> list[str]:
    if len(tied) == 1:
        return tied
    by_roll: dict[int, list[str]] = {}
    for team in tied:
        rolls = clock.ties.setdefault(team, [])
        if len(rolls) == attempt:
            rolls.append(play.dice.total("tie", teams[team][0], ONE_DIE))
        by_roll.setdefault(rolls[attempt], []).append(team)
    ranked: list[str] = []
    for roll in sorted(by_roll, reverse=True):
        ranked += _roll_off(play, clock, teams, by_roll[roll], attempt + 1)
    return ranked
