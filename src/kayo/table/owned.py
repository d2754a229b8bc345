"""How a view marks a JSON field that not everybody may see."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Owned:
    """One of its owner's numbers; or, if `public`, something that only his being hidden hides."""

    owner: str
    value: object
    public: bool = False


def seen(name: str) -> Owned:
    return Owned(name, name, public=True)


def owned_by(owner: str, **fields: object) -> dict[str, Owned]:
    return {key: Owned(owner, value) for key, value in fields.items()}


def health_word(*pools: tuple[int, int]) -> str:
    """All that players learn of an enemy's health: the worst of what is left of each pool."""
    if all(left >= full for left, full in pools):
        return "unhurt"
    if any(left <= 0 for left, _ in pools):
        return "spent"
    if any(4 * left <= full for left, full in pools):
        return "reeling"
    return "battered" if any(2 * left <= full for left, full in pools) else "bruised"
