"""Seeded dice that roll the same on every Python, compiled or not."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

_MASK: Final = (1 << 64) - 1
_SIGN: Final = 1 << 63


class Generator:
    """SplitMix64 (Steele, Lea and Flood, 2014).

    Compiled, its words are signed and wrap around. Interpreted, they grow instead. The low 64 bits
    are the same either way, and each right shift is masked so that no others are ever used.
    """

    def __init__(self, seed: int) -> None:
        self._state: i64 = ((seed + _SIGN) & _MASK) - _SIGN

    def restart(self, key: i64, number: i64) -> None:
        """Move to one of a key's many streams."""
        self._state = _mixed(key ^ _mixed(number))

    def _word(self) -> i64:
        self._state += -0x61C8864680B583EB
        return _mixed(self._state)

    def next(self) -> int:
        return int(self._word()) & _MASK

    def die(self, sides: i64) -> i64:
        # The remainder's bias is below one part in 10**16.
        return (self._word() & 0x3FFFFFFFFFFFFFFF) % sides + 1


class RollByRoll(Generator):
    """Each roll begins a word of its own, so that one with more dice shifts no later roll."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._first: i64 = 0
        self._digits: i64 = 0
        self._unread: i64 = 0  # how many values `_digits` can still have

    def begin_roll(self) -> None:
        self._first = self._digits = self._word() & 0x3FFFFFFFFFFFFFFF
        self._unread = 0x3FFFFFFFFFFFFFFF

    def die(self, sides: i64) -> i64:
        # The remainder's bias is below one part in ten million.
        if self._unread < 0x40000000:
            self._first = self._digits = _mixed(self._first + 1) & 0x3FFFFFFFFFFFFFFF
            self._unread = 0x3FFFFFFFFFFFFFFF
        face = self._digits % sides + 1
        self._digits //= sides
        self._unread //= sides
        return face


def _mixed(bits: i64) -> i64:
    bits = (bits ^ ((bits >> 30) & 0x3FFFFFFFF)) * -0x40A7B892E31B1A47
    bits = (bits ^ ((bits >> 27) & 0x1FFFFFFFFF)) * -0x6B2FB644ECCEEE15
    return bits ^ ((bits >> 31) & 0x1FFFFFFFF)


def stream(seed: int, name: str) -> Generator:
    """A generator of its own for each name, so that one roller's dice never shift another's."""
    for byte in name.encode():
        seed = Generator(seed ^ byte).next()
    return Generator(seed)
