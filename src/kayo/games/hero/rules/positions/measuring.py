"""Distance and sight between those who are on the map."""

from math import hypot

from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.hexes import HEXES
from kayo.games.hero.rules.editions import Edition
from kayo.games.hero.rules.state import State


def distance_between(first: Place, second: Place, edition: Edition) -> int:
    """In inches, or in metres in 6th edition. Height counts by Pythagoras."""
    across = HEXES.distance(first.cell, second.cell) * edition.hex
    rise = first.height - second.height
    return int(hypot(across, rise) + 0.5) if rise else across


def distance(state: State, first: str, second: str) -> int:
    edition = state.cast[first].sheet.rules()
    return distance_between(state.places[first], state.places[second], edition)
