"""Takes every loss of STUN and BODY off every state that a target may be in.

The ways of each amount of STUN are the digits of one long number. Multiplying two such numbers
then pairs every amount with every other, far faster than a loop could.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from kayo.lab.enumeration import WorkLimit

NO_KNOCKBACK = -1

# The ways of having each STUN, BODY, STUN taken so far, and hardest landing still to come.
Vitals = dict[tuple[int, int, int, int], int]
# The ways of losing each amount of STUN, by the BODY lost and a number that knockback goes by.
Losses = dict[tuple[int, int], dict[int, int]]
# The same in long numbers, by the BODY lost, the landing that follows, and whether it Stuns.
Packed = dict[tuple[int, int, bool], int]


class Ending(NamedTuple):
    """How a loss leaves him."""

    dazed: bool
    out: bool
    dead: bool
    dying: bool


_OUT = Ending(False, True, False, False)


class Frailty(NamedTuple):
    """What the referee says of one target, and how closely he has to be followed."""

    dead_at: int
    most_stun: Callable[[int], int]  # with that much BODY
    counts_stun: bool
    in_detail: bool  # a table's own rule asks whether he is Stunned, dying or dead
    # His STUN and BODY before the attack, if it is being counted on the guess that he loses so much
    # STUN with any BODY that his BODY need not be followed.
    guessed_from: tuple[int, int] | None

    def check_the_guess(self, least_stuns: Iterable[tuple[int, int]]) -> None:
        """Each pair is a loss of BODY, and the least STUN that is lost with it."""
        if self.guessed_from is None:
            return
        stun, body = self.guessed_from
        for body_lost, stun_lost in least_stuns:
            if body_lost and stun_lost < stun:
                could_die_awake = stun_lost * (body - self.dead_at) < body_lost * stun
                sapped = self.most_stun(body) - self.most_stun(body - body_lost)
                if could_die_awake or sapped > stun_lost:
                    raise BodyMattersError


class BodyMattersError(Exception):
    """The attack has to be counted again, following its targets' BODY."""


def digit_size(every: int) -> int:
    """In bytes, to hold that many ways. It is rounded up, so that packed losses can be reused."""
    return (every.bit_length() // 32 + 1) * 4


def _pack(ways: Mapping[int, int], size: int, lowest: int = 0) -> int:
    first = min(ways)
    digits = [ways.get(at, 0).to_bytes(size, "little") for at in range(first, max(ways) + 1)]
    return int.from_bytes(b"".join(digits), "little") << 8 * size * (first - lowest)


def _unpack(number: int, size: int, lowest: int) -> Iterable[tuple[int, int]]:
    data = number.to_bytes(number.bit_length() // 8 + 1, "little")
    first = (len(data) - len(data.lstrip(b"\0"))) // size
    for at, start in enumerate(range(first * size, len(data), size), lowest + first):
        if ways := int.from_bytes(data[start : start + size], "little"):
            yield at, ways


def packed(
    losses: Losses,
    threshold: int,
    size: int,
    landings: Callable[[int, int], Mapping[int, int]],
    with_body: bool,
) -> Packed:
    """`landings` gives the ways of each landing, for a key of `losses`."""
    rows: Packed = defaultdict(int)
    for (body, mark), ways in losses.items():
        whole, lost = _pack(ways, size), body if with_body else 0
        mild = _below(whole, threshold + 1, size)
        for landing, share in landings(body, mark).items():
            if mild:
                rows[lost, landing, False] += mild * share
            if whole != mild:
                rows[lost, landing, True] += (whole - mild) * share
    return rows


def no_landing(body: int, mark: int) -> Mapping[int, int]:
    return {NO_KNOCKBACK: 1}


def _below(number: int, digits: int, size: int) -> int:
    bits = 8 * size * max(0, digits)
    return number if bits >= number.bit_length() else number & ((1 << bits) - 1)


def _weight(numbers: Iterable[int]) -> int:
    """Multiplying two lots of numbers takes about the product of their weights."""
    return sum(int((it.bit_length() / 30) ** 0.8) + 8 for it in numbers)


class Wounding:
    """One loss. `goes_on` is whether he may lose more afterwards, so that his numbers matter."""

    def __init__(self, frailty: Frailty, size: int, goes_on: bool, limit: WorkLimit) -> None:
        self._frailty, self._size, self._goes_on, self._limit = frailty, size, goes_on, limit

    def ends(self, starts: Vitals, rows: Packed) -> dict[Ending, Vitals]:
        grouped = self._grouped(starts, max(body for body, _, _ in rows))
        lowest = min(min(ways) for ways in grouped.values())
        products: dict[tuple[int, int, int, bool], int] = defaultdict(int)
        met: dict[tuple[int, bool], tuple[Packed, int]] = {}
        for (top, body, landing), ways in grouped.items():
            if (body, not top) not in met:
                alike = self._told_apart(rows, body, not top)
                met[body, not top] = alike, _weight(alike.values())
            (alike, weight), before = met[body, not top], _pack(ways, self._size, lowest)
            self._limit.spend(len(ways) + weight * _weight([before]) // 70)
            for (lost, further, dazed), row in alike.items():
                products[top, body - lost, max(landing, further), dazed] += before * row
        return self._sorted_out(products, lowest)

    def _grouped(
        self, starts: Vitals, most_lost: int
    ) -> dict[tuple[int, int, int], dict[int, int]]:
        """A digit stands for the STUN that he is short of `top`, which is 0 if he is out."""
        frailty, highest = self._frailty, max(stun for stun, _, _, _ in starts)
        is_last = not self._goes_on and not frailty.in_detail
        safe = frailty.dead_at + most_lost + 1
        grouped: dict[tuple[int, int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for (stun, body, taken, landing), ways in starts.items():
            short = taken if frailty.counts_stun or stun <= 0 else highest - stun
            top = stun + short if stun > 0 else 0
            grouped[top, min(body, safe) if is_last else body, landing][short] += ways
        return grouped

    def _told_apart(self, rows: Packed, body: int, is_out: bool) -> Packed:
        """Losses that come to the same for someone with that BODY are put together."""
        if self._frailty.in_detail or (self._goes_on and not is_out):
            return rows
        deadly = body - self._frailty.dead_at
        alike: Packed = defaultdict(int)
        for (lost, landing, dazed), row in rows.items():
            if is_out:
                alike[0, landing, False] += row
            elif lost >= deadly:
                alike[deadly, landing, False] += row
            else:
                alike[0, landing, dazed] += row
        return alike

    def _sorted_out(
        self, products: dict[tuple[int, int, int, bool], int], lowest: int
    ) -> dict[Ending, Vitals]:
        frailty, size = self._frailty, self._size
        ends: dict[Ending, Vitals] = defaultdict(lambda: defaultdict(int))
        settled: dict[tuple[Ending, int, int], int] = defaultdict(int)  # his STUN cannot matter
        self._limit.spend(_weight(products.values()) // 2)
        for (top, body, landing, dazed), product in products.items():
            awake, dead = _below(product, top - lowest, size), body <= frailty.dead_at
            ending = Ending(dazed, False, dead, frailty.in_detail and body <= 0 and not dead)
            if awake != product and frailty.in_detail:
                settled[ending._replace(out=True), body, landing] += product - awake
            elif awake != product:
                settled[_OUT, 0, landing] += product - awake
            if awake and not self._goes_on:
                settled[ending, 0, landing] += awake
            elif awake:
                vitals, most = ends[ending], frailty.most_stun(body)
                for short, ways in _unpack(awake, size, lowest):
                    taken = short if frailty.counts_stun else 0
                    vitals[min(top - short, most), body, taken, landing] += ways
        for (ending, body, landing), number in settled.items():
            if frailty.counts_stun:
                for taken, ways in _unpack(number, size, lowest):
                    ends[ending][0, body, taken, landing] += ways
            else:
                # This is the sum of its digits, as in casting out nines.
                ends[ending][0, body, 0, landing] += number % ((1 << 8 * size) - 1)
        return ends
