"""`odds A vs B` for every pair of foes among the samples and with ten attacks, and huge blows."""

import statistics
import time
from itertools import permutations

from kayo import Table
from kayo.games.hero.lab import dice
from kayo.lab import enumeration

SAMPLES = {
    "hero superheroic": ("superheroic", "agent"),
    "hero heroic": ("heroic", "cutpurse"),
    "faserip": ("faserip", "gunman"),
}
TEN_ATTACKS = (
    "12d6 ranged", "4d6 killing ranged", "8d6 ranged autofire=3", "8d6 ranged area",
    "3d6 killing ap", "6d6 ranged nnd=air", "6d6 ego", "6d6 entangle ranged", "6d6 flash ranged",
    "6d6 drain=dex",
)  # fmt: skip
HUGE_BLOWS = [
    ("-knockback", "60d6", ""),
    ("+knockback", "60d6", ""),
    ("+knockback +hit-locations", "60d6", ""),
    ("+knockback", "20d6 killing", ""),
    ("+knockback +hit-locations", "20d6 killing", ""),
    ("+knockback", "60d6", "wall"),
]


def table_after(lines: list[str]) -> Table:
    table = Table(1)
    for line in lines:
        assert table.do(line).ok, line
    return table


def seconds_for(table: Table, who: str, foe: str) -> float:
    began = time.perf_counter()
    assert table.do(f'odds "{who}" vs "{foe}"').ok
    return time.perf_counter() - began


def forget_dice() -> None:
    """So that each blow is timed as the first of its size."""
    for cached in (*vars(dice).values(), enumeration.sums):
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def main() -> None:
    for game, samples in SAMPLES.items():
        table = table_after([f"game {game}", *(f"load sample:{name}" for name in samples)])
        cast = table.do("").state["characters"]
        times = {
            f"{who} vs {foe}": seconds_for(table, who, foe)
            for who, foe in permutations(cast, 2)
            if cast[who]["side"] != cast[foe]["side"]
        }
        slowest = max(times, key=times.__getitem__)
        print(
            f"odds in {game}, {len(times)} pairs: median {statistics.median(times.values()):.2f} s,"
            f" worst {times[slowest]:.2f} s ({slowest})"
        )
    fighters = ["pc A str=30 dex=23 end=90", "npc B dex=20 con=25 pd=20 ed=20 stun=50"]
    attacks = [f"give A attack a{number} {words}" for number, words in enumerate(TEN_ATTACKS)]
    table = table_after(["game hero superheroic", *fighters, *attacks])
    print(f"odds with ten attacks: {seconds_for(table, 'A', 'B'):.2f} s")
    for switches, pool, words in HUGE_BLOWS:
        attack = f"give A attack huge {pool} ranged end=0"
        table = table_after([f"game hero superheroic {switches}", *fighters, attack])
        forget_dice()
        began = time.perf_counter()
        reply = table.do(f"odds A: huge B {words}")
        seconds = time.perf_counter() - began
        assert reply.ok, reply.text
        assert "left_out" not in reply.result
        print(f"odds of {pool} {switches} {words}".rstrip() + f": {seconds:.2f} s")


if __name__ == "__main__":
    main()
