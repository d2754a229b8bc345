"""Importing and pricing the largest Hero Designer file in a folder, in a fresh process."""

import statistics
import subprocess
import sys
from pathlib import Path

USUAL = Path(__file__).parents[2] / "shared" / "real" / "hdc"
MEASURE = """
import sys, time
from kayo import load_sheets
began = time.perf_counter()
load_sheets(sys.argv[1])
print(time.perf_counter() - began)
"""


def main() -> None:
    files = list(Path(sys.argv[1] if sys.argv[1:] else USUAL).glob("*.hdc"))
    if not files:
        print("Hero Designer: no files to time. Name a folder of them: bench/designer.py FOLDER")
        return
    largest = max(files, key=lambda path: path.stat().st_size)
    command = [sys.executable, "-c", MEASURE, str(largest)]
    times = [float(subprocess.check_output(command)) for _ in range(11)]
    print(
        f"importing a Hero Designer file of {largest.stat().st_size // 1000} kB: "
        f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
