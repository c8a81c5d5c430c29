#!/usr/bin/env python3
"""Compare strat-fold --keep-together with scikit-learn's StratifiedGroupKFold.

Usage: grouped_folds.py BIN_DIR

The figure is the sum over classes and folds of (count - class total / 5)^2, on random tables of 30 to 400
groups of log-normal size and 2 to 8 unevenly mixed classes. Part of it is owed to large groups and to
rounding, whatever the method, so each figure is taken as its excess over a lower bound. Exits 1 unless our
excess is at most 0.05 of theirs in the median and 0.5 at worst. Needs scikit-learn.
"""

import argparse
import csv
import random
import statistics
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sklearn.model_selection import StratifiedGroupKFold

FOLDS = 5
MEDIAN_TARGET = 0.05
WORST_TARGET = 0.5


class Table(NamedTuple):
    """Each row's group and class."""

    groups: list[int]
    labels: list[int]


class Result(NamedTuple):
    """The two distances, and one that no assignment can beat."""

    ours: int
    theirs: int
    bound: int

    def excess_ratio(self) -> float:
        """0 if we are at the bound, and 1 if we are as far above it as they are."""
        return (self.ours - self.bound) / max(1, self.theirs - self.bound)


def random_table(rng: random.Random, sigma: float) -> Table:
    """Classes differ in size, and each group has its own mix of them."""
    classes = range(rng.randint(2, 8))
    popularity = [rng.uniform(0.2, 2.0) for _ in classes]
    table = Table([], [])
    for group in range(rng.randint(30, 400)):
        size = max(1, round(rng.lognormvariate(2.5, sigma)))
        mix = [rng.gammavariate(shape, 1.0) for shape in popularity]
        table.groups.extend([group] * size)
        table.labels.extend(rng.choices(classes, mix, k=size))
    return table


def our_folds(table: Table, bin_dir: Path) -> list[int]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "table.csv"
        path.write_text("g,y\n" + "".join(f"g{g},c{y}\n" for g, y in zip(table.groups, table.labels)))
        command = [str(bin_dir.resolve() / "strat-fold"), "-q", "-c", "y", "-k", str(FOLDS)]
        output = subprocess.check_output([*command, "--keep-together", "g", str(path)], text=True)
    folds = [int(row["fold"]) - 1 for row in csv.DictReader(output.splitlines())]
    if len(folds) != len(table.groups) or set(folds) != set(range(FOLDS)):
        sys.exit("grouped_folds.py: strat-fold lost rows or did not fill every fold")
    if len(set(zip(table.groups, folds))) != len(set(table.groups)):
        sys.exit("grouped_folds.py: strat-fold divided a group")
    return folds


def their_folds(table: Table) -> list[int]:
    folds = [0] * len(table.labels)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        splits = StratifiedGroupKFold(FOLDS).split(table.labels, table.labels, table.groups)
        for fold, (_, held_out) in enumerate(splits):
            for row in held_out:
                folds[row] = fold
    return folds


def distance(table: Table, folds: list[int]) -> int:
    """The figure times FOLDS squared, which makes it whole."""
    counts = Counter(zip(table.labels, folds))
    totals = Counter(table.labels)
    return sum((FOLDS * counts[y, fold] - totals[y]) ** 2 for y in totals for fold in range(FOLDS))


def lower_bound(table: Table) -> int:
    """The distance if each class were placed alone, and only its largest groups had to stay whole."""
    cells = Counter(zip(table.labels, table.groups))
    bound = 0
    for label, total in Counter(table.labels).items():
        sizes = sorted((rows for (y, _), rows in cells.items() if y == label), reverse=True)
        counts = (sizes + [0] * FOLDS)[:FOLDS]
        for _ in range(total - sum(counts)):
            counts[counts.index(min(counts))] += 1
        bound += sum((FOLDS * count - total) ** 2 for count in counts)
    return bound


def compare(table: Table, bin_dir: Path) -> Result:
    ours = distance(table, our_folds(table, bin_dir))
    result = Result(ours, distance(table, their_folds(table)), lower_bound(table))
    if min(result.ours, result.theirs) < result.bound:
        sys.exit("grouped_folds.py: an assignment beats the lower bound, so the bound is wrong")
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bin_dir", metavar="BIN_DIR", type=Path, help="the directory that holds strat-fold")
    parser.add_argument("--tables", type=int, default=40, help="how many tables (default 40)")
    parser.add_argument("--seed", type=int, default=0, help="the tables' seed (default 0)")
    parser.add_argument("--sigma", type=float, default=1.0, help="the spread of log group size (default 1)")
    args = parser.parse_args()

    rng = random.Random(args.seed)
    results = [compare(random_table(rng, args.sigma), args.bin_dir) for _ in range(args.tables)]
    ratios = [result.excess_ratio() for result in results]
    median = statistics.median(ratios)
    print("our excess over the lower bound, as a share of scikit-learn's:")
    print(f"  median {median:.3f} (target {MEDIAN_TARGET})")
    print(f"  worst {max(ratios):.3f} (target {WORST_TARGET})")
    print(f"at the bound: {ratios.count(0)} of {len(ratios)} tables")
    return 0 if median <= MEDIAN_TARGET and max(ratios) <= WORST_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
