"""A referee for superhero tabletop games. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from kayo.errors import KayoError
from kayo.table.reply import Reply
from kayo.table.reports.sheets import load_sheets
from kayo.table.table import Table

if TYPE_CHECKING:
    from kayo.table.reports.experiments.findings import Simulation

__all__ = ["KayoError", "Reply", "Table", "load_sheets", "simulate"]


def simulate(
    table: Table, fights: int = 2000, seed: int | None = None, jobs: int = 1, distance: int = 0
) -> "Simulation":
    """Fight the table's encounter many times, from where it stands. The table is not changed."""
    from kayo.table.reports.simulation import Experiments, new_seed  # most runs never simulate

    study = Experiments(table, distance=distance)
    return study.fight(fights, new_seed() if seed is None else seed, jobs)
