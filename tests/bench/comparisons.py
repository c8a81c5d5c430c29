#!/usr/bin/env python3
"""Check every test of fold-compare, and every interval of fold-score, to 1e-9, on seeded random tables.

Exits 1 on any difference.
"""

import argparse
import functools
import math
import random
import subprocess
import sys
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Iterator

import numpy as np
from intervals_reference import Design, comparison, estimate, has_interval, test_for
from metrics import MAX_SHOWN, Key, Report, Run, check, keeping, split_by, with_weights
from metrics_cases import CASE_MAKERS, MODELS, Case, random_rows
from metrics_reference import Question, Row, classes_of, label_pair, members
from scipy.stats import rankdata
from sklearn.calibration import calibration_curve
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

Groups = dict[Key, list[Row]]


def grade_case(rng: random.Random, turn: int) -> Case:
    """Grades of 0 and 1, of which nearly all may be right, and a few of 2."""
    wrong = [0.3, 0.02][turn % 2]
    rows = random_rows(rng, lambda: "1", lambda _: rng.choices("012", [wrong, 1, 0.005])[0])
    return rows, [Question("value", ("mean",)), Question("value", ("mean", "mae", "rmse"))] * 3


def comparison_run(question: Question, groups: Groups, models: int, design: Design) -> Run:
    report: Report = {}
    for group, rows in groups.items():
        for metric in question.metrics:
            for model in range(1, models):
                test, line = comparison(question, metric, rows, model, design)
                report[(*group, metric, MODELS[model], test)] = line
    return Run(question.flags() + design.flags(), "n base value diff low high p".split(), report, "fold-compare")


def interval_run(question: Question, groups: Groups, design: Design) -> Run:
    report: Report = {}
    for group, rows in groups.items():
        classes = classes_of(question, rows, 0)

        def line(asked: Question) -> list[float]:
            return [end for metric in asked.metrics for end in estimate(asked, metric, rows, 0, classes, design)]

        if question.average != "none":
            report[group] = [len(rows), *line(question)]
            continue
        sizes = Counter(label for row in rows for label in members(label_pair(question, row, 0)[0]))
        report |= {(*group, label): [sizes[label], *line(replace(question, positive=label))] for label in classes}
    columns = ["n", *(metric + end for metric in question.metrics for end in ("", "-low", "-high"))]
    return Run([*question.flags(), *design.flags(), "--interval"], columns, report)


def quantile_bins_run(question: Question, groups: Groups, bins: int) -> Run:
    """Equal scores share the bin of their mean rank. Where none are equal and the bins come out whole, that is
    scikit-learn's strategy "quantile", which is then asked instead."""
    report: Report = {}
    for group, rows in groups.items():
        scores = np.array([max(map(float, row.preds[0].split(","))) for row in rows])
        hits = np.array([row.actual == (question.positive or label_pair(question, row, 0)[1]) for row in rows])
        places = bins * (2 * rankdata(scores) - 1) // (2 * len(rows))
        chosen = [places == place for place in np.unique(places)]
        observed, predicted = [hits[own].mean() for own in chosen], [scores[own].mean() for own in chosen]
        if rows and len(rows) % bins == 0 and len(set(scores)) == len(rows):
            observed, predicted = calibration_curve(hits, scores, pos_label=True, n_bins=bins, strategy="quantile")
        for own, *line in zip(chosen, predicted, observed, strict=True):
            ends = proportion_confint(hits[own].sum(), own.sum(), method="wilson")
            report[(*group, f"{scores[own].min():.12f}", f"{scores[own].max():.12f}")] = [own.sum(), *line, *ends]
    flags = ["--calibration", f"{100 / bins:g}%", "--interval"]
    flags += ["--positive", question.positive] if question.positive else []
    return Run(flags, ["n", "predicted", "observed", "observed-low", "observed-high"], report)


def distinct_scores_case(rng: random.Random, _turn: int) -> Case:
    """As many rows as any of the bins divide, all with a known actual, and no two with one score."""
    scores = (f"0.{units:06}" for units in rng.sample(range(1, 10**6), 40))
    rows = [Row("u", "1", "c", "1", rng.choice("ab"), (score, "0.5", "0.25")) for score in scores]
    return rows, [Question("score", ("brier",), positive="a")]


def runs(rng: random.Random, rows: list[Row], question: Question) -> Iterator[tuple[Run, int]]:
    """Each with its number of models."""
    grouped = rng.random() < 0.6
    groups = split_by(rows, lambda row: (row.group,) if grouped else ())
    by_group = ["-g", "group"] if grouped else []
    if "brier" in question.metrics and not (question.kind == "probs" and question.positive):
        run = quantile_bins_run(question, groups, rng.choice([2, 4, 5, 8, 10]))
        yield run._replace(flags=run.flags + by_group), 1
    level = rng.choice([95, 95, 50, 99.9])
    for design in (Design("", 0, level), Design("cluster", 0, level), Design("fold", rng.choice([0, 2, 5]), level)):
        asked = with_weights(question) if rng.random() < 0.3 else question
        compared = keeping(asked, functools.partial(test_for, asked, design=design))
        if compared.metrics and compared.average != "none":
            models = rng.choice([2, 2, 3])
            run = comparison_run(compared, groups, models, design)
            yield run._replace(flags=run.flags + by_group), models
        alone = keeping(asked, functools.partial(has_interval, asked, design=design))
        if alone.metrics and design.by != "fold":
            run = interval_run(alone, groups, design)
            yield run._replace(flags=run.flags + by_group), 1


def check_holm(tools: Path, rng: random.Random) -> bool:
    """The p-holm of a leaderboard. Its last model has no pearson, and so no p, which counts as 1."""
    noises = [rng.uniform(1, 2) for _ in range(rng.randint(2, 30))]
    lines = ["y," + ",".join(f"m{model}" for model in range(len(noises) + 1))]
    for _ in range(80):
        actual = rng.gauss(0, 2)
        lines.append(",".join(f"{value:.3f}" for value in (actual, *(rng.gauss(actual, sd) for sd in noises), 0)))
    metric = rng.choice(["mae", "pearson"])
    command = [str(tools / "fold-compare"), "-qN", "--digits", "12", "-a", "y", "-p", "2-", "-m", metric, "--rank"]
    output = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout
    others = [line.split("\t") for line in output.splitlines()[1:]]
    expected = multipletests([1.0 if row[8] == "NA" else float(row[8]) for row in others], method="holm")[1]
    if np.allclose([float(row[10]) for row in others], expected, rtol=0, atol=1e-9):
        return True
    print(f"{output}p-holm should be {expected}")
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=3, help="for each kind of prediction (default 3)")
    parser.add_argument("--rows", type=int, default=120, help="the most in a table (default 120)")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # scikit-learn remarks on the very cases that are sought here

    rng = random.Random(arguments.seed)
    compared: Counter[str] = Counter()
    failed = 0
    for turn in range(arguments.tables):
        failed += sum(not check_holm(arguments.bin.resolve(), rng) for _ in range(5))
        for make_case in (*CASE_MAKERS, grade_case, distinct_scores_case):
            rows, questions = make_case(rng, turn)
            rows = [row._replace(number=number) for number, row in enumerate(rows[-arguments.rows :], 1)]
            if turn % 3 == 2:  # about as many clusters as there are blocks
                rows = [row._replace(cluster=f"b{rng.randint(1, 1000)}") for row in rows]
            for question in questions:
                for run, models in runs(rng, rows, question):
                    for key, line in run.expected.items():
                        ends = [(key[-1], line[-1])] if models > 1 else [("of one model", end) for end in line[3::3]]
                        compared.update("NA" if math.isnan(end) else name for name, end in ends)
                    failed += not check(arguments.bin.resolve(), run, rows, question, models, failed < MAX_SHOWN)
    counts = ", ".join(f"{count} {test}" for test, count in sorted(compared.items()))
    print(f"intervals compared: {counts}; {failed} runs differ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
