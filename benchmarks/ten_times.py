"""A table of ten times the usual size, in turns with a checkout of the release.

Each side runs its own `limits.py`, from a cold process.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median

from report import Report

ROUNDS = 5


def measured(checkout: Path) -> dict[str, float]:
    """By unit."""
    command = [sys.executable, "benchmarks/limits.py", "ten times"]
    env = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    printed = subprocess.check_output(command, cwd=checkout, env=env, text=True)
    return {unit: float(value) for unit, value in re.findall(r": (s|MB) +([\d.]+)", printed)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", type=Path)
    checkouts, report = (Path(__file__).parents[1], parser.parse_args().released), Report()
    rounds = [[*map(measured, checkouts)] for _ in range(ROUNDS)]
    for unit in ("s", "MB"):
        ours, theirs = (median(each[unit] for each in side) for side in zip(*rounds, strict=True))
        report.at_most(f"a table of 3,500 × 30: {unit}", ours, 1.05 * theirs)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
