"""What a simulation found."""

from dataclasses import dataclass, field

from kayo.core.json_data import Json


@dataclass(frozen=True)
class Simulation:
    """The fields of `kayo sim --json`."""

    fights: int
    seed: int
    seconds: float
    wins: dict[str, float]
    interval: dict[str, list[float]]
    mean_length: float
    lengths: list[float]
    characters: dict[str, Json]
    unit: str
    assumed: list[str]
    interrupted: bool = False
    compare: dict[str, Json] = field(default_factory=dict)
    vary: dict[str, Json] = field(default_factory=dict)
    unused: dict[str, list[str]] = field(default_factory=dict)
    balance: Json = field(default_factory=dict)
    fair: Json = field(default_factory=dict)
    summary: str = ""


def first_side(simulation: Simulation) -> str:
    return next(iter(simulation.wins))
