"""How long `kayo run` takes to start and answer a ten-line script."""

import statistics
import subprocess
import sys
import time

SCRIPT = """\
game hero superheroic
pc Anvil str=50 dex=18 con=28 pd=20 ed=16 spd=4
npc Agent x6 dex=14 spd=3
give Agent attack blaster 8d6 energy ranged
fight
Anvil: strike Agent1
why
Agent2-6: blaster Anvil
next turn
status
"""
RUNS = 21


def seconds() -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "kayo", "run", "-", "--seed", "1"]
    subprocess.run(command, input=SCRIPT, text=True, capture_output=True, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    seconds()  # the first run writes the bytecode caches
    times = [seconds() for _ in range(RUNS)]
    print(f"kayo run, ten lines: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
