#!/usr/bin/env python3
"""Check every test of fold-compare, to 1e-9, on seeded random tables.

The reference is scipy where it has the test, and else the definition applied to scikit-learn's figures. Exits 1 on
any difference.
"""

import argparse
import functools
import math
import random
import sys
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import numpy as np
from metrics import MAX_SHOWN, Run, check, keeping, split_by
from metrics_cases import CASE_MAKERS, MODELS
from metrics_reference import AGREEMENT_METRICS, CLASS_METRICS, NA, Question, Row, classes_of, figure, label_pair
from scipy import stats

MEAN_LOSSES = ("mae", "mse", "bias", "mape", "smape", "pinball", "log-loss", "brier", "accuracy")
NOISE = 1e-13  # what floats leave of a 0


class Design(NamedTuple):
    """How the rows came about, and how sure to be."""

    by: str = ""  # "fold", "bundle" or nothing
    folds: int = 0
    level: float = 95

    def flags(self) -> list[str]:
        by = ["-f" if self.by == "fold" else "--keep-together", self.by] if self.by else []
        return [*by, "--level", str(self.level)] + (["--folds", str(self.folds)] if self.folds else [])


def test_for(question: Question, metric: str, design: Design) -> str:
    """Empty where there is none."""
    if design.by == "fold":
        return "corrected-t"
    if metric in MEAN_LOSSES:
        return "clustered-t" if design.by else "paired-t"
    if design.by:
        return ""
    if metric in (*AGREEMENT_METRICS, *CLASS_METRICS, "quadratic-kappa"):
        return "jackknife"
    return "delong" if metric == "auc" and question.positive else ""


def interval(diff: float, variance: float, freedom: float, level: float) -> list[float]:
    if math.isnan(diff) or math.isnan(variance):
        return [NA] * 3
    error = math.sqrt(variance)
    if error < NOISE:
        return [0, 0, 1] if abs(diff) < NOISE else [NA] * 3
    law = stats.norm if math.isinf(freedom) else stats.t(freedom)
    margin = law.ppf(0.5 + level / 200) * error
    return [diff - margin, diff + margin, 2 * law.sf(abs(diff) / error)]


def sample_variance(values: Any) -> float:
    return float(np.var(values, ddof=1)) if len(values) > 1 else NA


def left_out(question: Question, metric: str, rows: list[Row], model: int) -> Any:
    """The figure without each row."""
    classes = classes_of(question, rows, model)
    pairs = [label_pair(question, row, model) for row in rows]
    if metric == "balanced-accuracy":  # scikit-learn's own would drop a class with its last row
        question, metric = replace(question, average="macro"), "recall"
        classes = sorted({actual for actual, _ in pairs})

    @functools.cache
    def without(index: int) -> float:
        return figure(question, metric, rows[:index] + rows[index + 1 :], model, classes)

    return np.array([without(pairs.index(pair)) for pair in pairs])


def delong_variance(question: Question, rows: list[Row], model: int) -> float:
    column = question.labels.index(question.positive) if question.kind == "probs" else 0
    positive = np.array([row.actual == question.positive for row in rows])

    def wins(which: int) -> Any:
        scores = np.array([float(row.preds[which].split(",")[column]) for row in rows])
        return np.sign(np.subtract.outer(scores[positive], scores[~positive])) / 2

    gain = wins(model) - wins(0)
    if min(gain.shape) < 2:
        return NA
    return float(sum(sample_variance(gain.mean(axis=1 - side)) / gain.shape[side] for side in (0, 1)))


def comparison(question: Question, metric: str, rows: list[Row], model: int, design: Design) -> list[float]:
    """n, base, value, diff, low, high and p."""

    def both(part: list[Row]) -> list[float]:
        return [figure(question, metric, part, each, classes_of(question, part, each)) for each in (0, model)]

    n = len(rows)
    if n == 0:
        return [0] + [NA] * 6
    test = test_for(question, metric, design)
    base, value = both(rows)
    freedom: float = n - 1
    if test == "corrected-t":
        folds = np.array([both([row for row in rows if row.fold == fold]) for fold in {r.fold for r in rows}])
        (base, value), count = folds.mean(axis=0), len(folds)
        share = 1 / count + 1 / ((design.folds or count) - 1) if count > 1 else NA
        variance, freedom = sample_variance(folds[:, 1] - folds[:, 0]) * share, count - 1
    elif test == "jackknife":
        d = left_out(question, metric, rows, model) - left_out(question, metric, rows, 0)
        variance = sample_variance(d) * (n - 1) ** 2 / n
    elif test == "delong":
        variance, freedom = delong_variance(question, rows, model), math.inf
    else:
        d = np.diff([both([row]) for row in rows]).ravel()
        variance = sample_variance(d) / n
        if test == "paired-t" and variance > NOISE:
            result = stats.ttest_1samp(d, 0)
            return [n, base, value, value - base, *result.confidence_interval(design.level / 100), result.pvalue]
        if test == "clustered-t":
            bundles = np.array([row.bundle for row in rows])
            sums = np.array([(d - d.mean())[bundles == bundle].sum() for bundle in set(bundles)])
            freedom = len(sums) - 1
            variance = len(sums) / freedom * (sums @ sums) / n**2 if freedom else NA
    return [n, base, value, value - base, *interval(value - base, variance, freedom, design.level)]


def runs(rng: random.Random, rows: list[Row], question: Question) -> Iterator[tuple[Run, int]]:
    """Each with its number of models."""
    grouped = rng.random() < 0.6
    groups = split_by(rows, lambda row: (row.group,) if grouped else ())
    level = rng.choice([95, 95, 50, 99.9])
    for design in (Design("", 0, level), Design("bundle", 0, level), Design("fold", rng.choice([0, 2, 5]), level)):
        asked = keeping(question, functools.partial(test_for, question, design=design))
        # What is left must still have a use for --average and --positive.
        if not asked.metrics or asked.average == "none" or (design.by == "bundle" and asked.average):
            continue
        models = rng.choice([2, 2, 3])
        report = {
            (*group, metric, MODELS[model], test_for(asked, metric, design)): comparison(
                asked, metric, part, model, design
            )
            for group, part in groups.items()
            for metric in asked.metrics
            for model in range(1, models)
        }
        flags = asked.flags() + design.flags() + (["-g", "group"] if grouped else [])
        yield Run(flags, "n base value diff low high p".split(), report, "fold-compare"), models


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=3, help="for each kind of prediction (default 3)")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # scikit-learn remarks on the very cases that are sought here

    rng = random.Random(arguments.seed)
    compared: Counter[str] = Counter()
    failed = 0
    for turn in range(arguments.tables):
        for make_case in CASE_MAKERS:
            rows, questions = make_case(rng, turn)
            for question in questions:
                for run, models in runs(rng, rows, question):
                    compared.update("NA" if math.isnan(line[-1]) else key[-1] for key, line in run.expected.items())
                    failed += not check(arguments.bin.resolve(), run, rows, question, models, failed < MAX_SHOWN)
    counts = ", ".join(f"{count} {test}" for test, count in sorted(compared.items()))
    print(f"rows compared: {counts}; {failed} runs differ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
