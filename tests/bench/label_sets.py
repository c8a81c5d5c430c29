#!/usr/bin/env python3
"""Compare strat-fold --multi with iterative-stratification's MultilabelStratifiedKFold.

Usage: label_sets.py BIN_DIR

The figure is the mean, over labels and ten folds, of |label's share in the fold / its share overall - 1|,
on generated sets. Exits 1 unless ours is within 10% of the lower bound, or else at most the table's target
times theirs. Needs NumPy. Without iterative-stratification, a table that the bound does not settle is
skipped, and the status is 77.
"""

import argparse
import importlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

FOLDS = 10
NEAR_BOUND = 1.1
SKIPPED = 77

Sets: TypeAlias = npt.NDArray[np.bool_]  # a row for each row, and a column for each label
Folds: TypeAlias = npt.NDArray[np.int64]


class Shape(NamedTuple):
    """A table to generate, and the most that our figure may be as a share of theirs."""

    name: str
    rows: int
    labels: int
    labels_per_row: float
    target: float


SHAPES = [
    Shape("few labels", 5_400, 28, 1.2, 1.0),
    Shape("sparse", 7_400, 160, 2.4, 1.0),
    Shape("dense", 16_000, 1_000, 19, 0.65),
]


def random_sets(shape: Shape, rng: np.random.Generator) -> Sets:
    """Popularity follows Zipf's law, and each row draws on one of 30 topics, so labels come in company."""
    topics = rng.gamma(0.3, size=(30, shape.labels)) / (np.arange(shape.labels) + 5)
    sets = np.zeros((shape.rows, shape.labels), dtype=np.bool_)
    for row in sets:
        race = topics[rng.integers(len(topics))] / rng.exponential(size=shape.labels)
        row[np.argsort(-race)[: 1 + rng.poisson(shape.labels_per_row - 1)]] = True
    return sets[:, sets.any(axis=0)]


def our_folds(sets: Sets, bin_dir: Path) -> Folds:
    lines = "".join(";".join(f"l{label}" for label in np.flatnonzero(row)) + "\n" for row in sets)
    command = [str(bin_dir.resolve() / "strat-fold"), "-q", "-d", "none", "--multi", ";", "-k", str(FOLDS)]
    output = subprocess.check_output(command, input=lines, text=True)
    folds = np.array([int(line.split("\t")[1]) - 1 for line in output.splitlines()], dtype=np.int64)
    if len(folds) != len(sets) or np.ptp(np.bincount(folds, minlength=FOLDS)) > 1:
        sys.exit("label_sets.py: strat-fold lost rows, or its folds differ by more than one")
    return folds


def their_folds(sets: Sets, seed: int) -> Folds | None:
    """None if the package is not installed."""
    try:
        peer = importlib.import_module("iterstrat.ml_stratifiers")
    except ModuleNotFoundError:
        return None
    folds = np.zeros(len(sets), dtype=np.int64)
    splits = peer.MultilabelStratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(sets, sets)
    for fold, (_, held_out) in enumerate(splits):
        folds[held_out] = fold
    return folds


def figure(sets: Sets, folds: Folds) -> float:
    shares = np.array([sets[folds == fold].mean(axis=0) for fold in range(FOLDS)])
    return float(np.abs(shares / sets.mean(axis=0) - 1).mean())


def lower_bound(sets: Sets) -> float:
    """The figure for equal folds if each label could be dealt out alone."""
    totals = sets.sum(axis=0)
    spare = totals % FOLDS
    return float((2 * spare * (FOLDS - spare) / (FOLDS * totals)).mean())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bin_dir", metavar="BIN_DIR", type=Path, help="the directory that holds strat-fold")
    parser.add_argument("--seed", type=int, default=0, help="the tables' seed (default 0)")
    args = parser.parse_args()

    rng = np.random.default_rng(args.seed)
    verdicts = set()
    print("table\tours\ttheirs\tbound\tverdict")
    for shape in SHAPES:
        sets = random_sets(shape, rng)
        ours, bound = figure(sets, our_folds(sets, args.bin_dir)), lower_bound(sets)
        folds = their_folds(sets, args.seed)
        theirs = None if folds is None else figure(sets, folds)
        if ours <= NEAR_BOUND * bound:
            verdict = "met"
        elif theirs is None:
            verdict = "skipped"
        else:
            verdict = "met" if ours <= shape.target * theirs else "MISSED"
        verdicts.add(verdict)
        shown = "NA" if theirs is None else f"{theirs:.4f}"
        print(f"{shape.name}\t{ours:.4f}\t{shown}\t{bound:.4f}\t{verdict}")
    return 1 if "MISSED" in verdicts else SKIPPED if "skipped" in verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
