"""Seeded dice that roll the same on every Python, compiled or not."""

from typing import Final

_MASK: Final = (1 << 64) - 1
_GOLDEN_GAMMA: Final = 0x9E3779B97F4A7C15


class Generator:
    """SplitMix64 (Steele, Lea and Flood, 2014)."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        self._state = bits = (self._state + _GOLDEN_GAMMA) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def die(self, sides: int) -> int:
        # The remainder's bias is below one part in 10**16.
        return self.next() % sides + 1


def stream(seed: int, name: str) -> Generator:
    """A generator of its own for each name, so that one roller's dice never shift another's."""
    for byte in name.encode():
        seed = Generator(seed ^ byte).next()
    return Generator(seed)
