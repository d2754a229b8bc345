"""Whatever is typed, under whatever switches, these things hold."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play, records
from random_play import next_line, opening

from kayo import Table
from kayo.table.games import GAMES

MAXIMA = {"hero": ("stun", "body", "end")}
seeds = st.integers(0, 2**32)


def moment(clock):
    return (clock.get("turn"), clock.get("segment")) if "turn" in clock else (clock["round"],)


@pytest.mark.parametrize("game", GAMES)
@given(seed=seeds)
@settings(max_examples=25)
def test_random_play_keeps_the_invariants(game, seed):
    random, table = Random(seed), Table(seed)
    state = play(table, "\n".join(opening(game, random))).state
    accepted = 0
    for _ in range(120):
        before, line = records(table), next_line(game, random, state)
        reply = table.do(line)
        accepted += reply.ok
        assert reply.text
        assert reply.ok or records(table) == before, line
        earlier, state = state, table.do("").state
        if earlier["clock"] and state["clock"]:
            assert moment(state["clock"]) >= moment(earlier["clock"]), line
        for who in state["characters"].values():
            assert all(who[key] <= who[f"max_{key}"] for key in MAXIMA[game] if key in who), line
    assert accepted > 10


@given(seed=seeds)
@settings(max_examples=15)
def test_the_hero_clock_always_moves_on(seed):
    random, table = Random(seed), Table(seed)
    state = play(table, "\n".join([*opening("hero", random), "fight"])).state
    for _ in range(40):
        state = table.do(next_line("hero", random, state)).state
    for line in ("go", "ask all off", "dice all auto", "fight"):
        state = table.do(line).state
    # Five characters have at most a Phase and a held action each in a Segment.
    for _ in range(5):
        began = moment(state["clock"])
        for _ in range(11):
            state = play(table, "next").state
        assert moment(state["clock"]) > began
