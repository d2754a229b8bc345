"""Exact odds and simulated fights, with FASERIP's powers at work."""

from playing import play

from kayo import simulate


def test_a_power_absorbed_before_the_fights_is_there_as_each_begins(table):
    """It runs out in the first fight, and he is still in that form when the second starts."""
    play(
        table,
        """
        game faserip
        pc A gd un fe gd gd gd gd
        npc B gd gd gd gd gd gd gd
        give A power power-absorption rank=un
        give B power steel-form rank=un
        A: power-absorption B roll=100 rounds=2
        A: power steel-form on
        """,
    )
    assert simulate(table, 20, seed=1).wins["villains"] > 0.5


def test_the_odds_of_a_gas_are_counted_for_ten_victims(table):
    """Good Endurance saves against Good on 76 or more, so all ten do once in 4 to the tenth."""
    play(table, "game faserip\npc A gd gd gd gd gd gd gd\nnpc M x10 gd gd gd gd gd gd gd")
    play(table, "give A power knockout-gas rank=gd")
    victims = ",".join(f"M{number}" for number in range(1, 11))
    odds = play(table, f"odds A: knockout-gas {victims}").result
    assert f"{4**10 - 1}/{4**10}" in odds.values()
