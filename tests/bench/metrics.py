#!/usr/bin/env python3
"""Compare fold-score with scikit-learn and scipy, to 1e-9, on seeded random tables.

Exits 1 on any difference.
"""

import argparse
import math
import random
import shlex
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

try:
    import numpy as np
    from metrics_cases import CASE_MAKERS, MODELS
    from metrics_reference import NA, Question, Row, classes_of, figure, label_pair, masks, members
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import precision_recall_curve, roc_curve
except ImportError:
    sys.exit("metrics.py: scikit-learn 1.9 or later is needed (conda-forge: scikit-learn)")

TOLERANCE = 1e-9
MAX_SHOWN = 10

Key = tuple[str, ...]
Report = dict[Key, list[float]]  # for each row's columns of text, those of numbers


class Run(NamedTuple):
    flags: list[str]
    columns: list[str]  # of numbers
    expected: Report
    tool: str = "fold-score"


def split_by(rows: list[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    """A key stays, even if none of its rows has a known actual."""
    parts: dict[Key, list[Row]] = defaultdict(list)
    for row in rows:
        parts[key(row)] += [row] if row.actual != "NA" else []
    return parts


def figures(question: Question, rows: list[Row], model: int) -> Report:
    """For one set of rows, with a key only if there is a row per class."""
    classes = classes_of(question, rows, model)

    def line(asked: Question) -> list[float]:
        return [figure(asked, metric, rows, model, classes) for metric in asked.metrics]

    if question.average != "none":
        return {(): [len(rows), *line(question)]}
    sizes = Counter(label for row in rows for label in members(label_pair(question, row, model)[0]))
    return {(label,): [sizes[label], *line(replace(question, positive=label))] for label in classes}


def score_run(question: Question, groups: dict[Key, list[Row]], models: int, folding: str) -> Run:
    report: Report = {}
    for group, rows in groups.items():
        folds = split_by(rows, lambda row: (row.fold,))
        for model in range(models):
            name = (MODELS[model],) if models > 1 else ()
            if folding in ("", "--per-fold"):
                for fold, part in (folds if folding else {(): rows}).items():
                    for label, line in figures(question, part, model).items():
                        report[group + fold + name + label] = line
                continue
            line = [len(rows)]
            for column in list(zip(*(figures(question, part, model)[()] for part in folds.values() or [rows])))[1:]:
                line += [np.mean(column)] + [np.std(column, ddof=1)] * (folding == "--spread")
            report[group + name] = line
    suffixes = ["", "-sd"] if folding == "--spread" else [""]
    columns = ["n", *(metric + suffix for metric in question.metrics for suffix in suffixes)]
    return Run(question.flags() + (["-f", "fold", folding] if folding else []), columns, report)


def calibration_run(question: Question, groups: dict[Key, list[Row]], bins: int) -> Run:
    """Its rows have no text to tell them apart, so the edges serve as that."""
    report: Report = {}
    for group, rows in groups.items():
        if not rows:
            continue
        scores = np.array([max(map(float, row.preds[0].split(","))) for row in rows])
        hits = [row.actual == (question.positive or label_pair(question, row, 0)[1]) for row in rows]
        observed, predicted = calibration_curve(hits, scores, pos_label=True, n_bins=bins)
        places, sizes = np.unique(np.maximum(np.ceil(scores * bins), 1), return_counts=True)
        for place, *line in zip(places, sizes, predicted, observed, strict=True):
            report[(*group, f"{(place - 1) / bins:.12f}", f"{place / bins:.12f}")] = line
    flags = ["--calibration", str(bins)] + (["--positive", question.positive] if question.positive else [])
    return Run(flags, ["n", "predicted", "observed"], report)


def curve_run(question: Question, groups: dict[Key, list[Row]]) -> Run:
    report: Report = {}
    for group, rows in groups.items():
        if not rows:
            continue
        texts = {float(row.preds[0]): f"{Decimal(row.preds[0]).normalize() + 0:f}" for row in rows}
        hits, scores = [row.actual == question.positive for row in rows], [float(row.preds[0]) for row in rows]
        alarms, recalls, cuts = (each[1:] for each in roc_curve(hits, scores, pos_label=True, drop_intermediate=False))
        precisions = precision_recall_curve(hits, scores, pos_label=True)[0][-2::-1]
        for cut, alarm, recall, precision in zip(cuts, alarms, recalls, precisions, strict=True):
            report[(*group, texts[cut])] = [len(rows), recall, 1 - alarm, precision]
    metrics = ["recall", "specificity", "precision"]
    return Run(replace(question, metrics=tuple(metrics), threshold="all").flags(), ["n", *metrics], report)


def keeping(question: Question, wanted: Callable[[str], object]) -> Question:
    metrics = tuple(filter(wanted, question.metrics))
    return replace(question, metrics=metrics, quantile=question.quantile if "pinball" in metrics else "")


def with_weights(question: Question) -> Question:
    return replace(keeping(question, lambda metric: metric not in ("max-error", "spearman")), weighted=True)


def runs(rng: random.Random, rows: list[Row], question: Question) -> Iterator[tuple[Run, int]]:
    """Each with its number of models."""
    grouped = rng.random() < 0.6
    groups = split_by(rows, lambda row: (row.group,) if grouped else ())
    by_group = ["-g", "group"] if grouped else []
    if "brier" in question.metrics and not (question.kind == "probs" and question.positive):
        run = calibration_run(question, groups, rng.choice([1, 2, 8, 64]))  # edges that floats hold exactly
        yield run._replace(flags=run.flags + by_group), 1
    if question.kind == "score" and question.metrics == ("auc",):
        run = curve_run(question, groups)
        yield run._replace(flags=run.flags + by_group), 1
    # Folds need not have the same classes, so scikit-learn has no mean of per-class figures.
    has_means = question.average != "none" and "positives" not in question.metrics
    foldings = ["--per-fold"] + ["--unweighted", "--spread"] * has_means
    for asked in (question, with_weights(question)):
        for folding in ("", rng.choice(foldings)) if asked.metrics else ():
            models = rng.choice([1, 1, 2])
            run = score_run(asked, groups, models, folding)
            yield run._replace(flags=run.flags + by_group), models


def write_input(folder: Path, rows: list[Row], question: Question, models: int) -> list[str]:
    """Returns the arguments that name it. Models that have several columns need a file each."""

    def write(name: str, header: list[str], lines: list[list[str]]) -> None:
        (folder / name).write_text("".join(",".join(line) + "\n" for line in [header, *lines]))

    leading, names = ["group", "fold", "cluster", "weight"], list(MODELS[:models])
    if not question.has_column_per_label() and question.kind != "bounds":
        write("table", [*leading, "actual", *names], [[*row[:5], *row.preds[:models]] for row in rows])
        return ["-a", "actual", "-p", ",".join(names), "table"]

    def actuals(row: Row) -> list[str]:
        if question.kind != "hot":
            return [row.actual]
        unknown = set(question.labels) if row.actual == "NA" else masks(row.actual)
        return ["NA" if label in unknown else str(int(label in members(row.actual))) for label in question.labels]

    truths = list(question.labels) if question.kind == "hot" else ["actual"]
    flag, columns = {
        "probs": ("--probs", list(question.labels)),
        "hot": ("-p", [f"p_{label}" for label in question.labels]),
        "bounds": ("--bounds", ["low", "high"]),
    }[question.kind]
    write("table", leading + truths + columns, [[*row[:4], *actuals(row), row.preds[0]] for row in rows])
    arguments = ["-a", ",".join(truths), flag, ",".join(columns), "table"]
    for model, name in enumerate(names if models > 1 else []):
        write(name, columns, [[row.preds[model]] for row in rows])
        arguments += ["--pred-file", name]
    return arguments


def differences(run: Run, output: str) -> Iterator[str]:
    header, *lines = [line.split("\t") for line in output.splitlines()] or [[]]
    if [name for name in header if name in run.columns] != run.columns:
        yield f"the header is {header}"
        return
    keys = [tuple(text for name, text in zip(header, line) if name not in run.columns) for line in lines]
    if sorted(keys) != sorted(run.expected):
        yield f"the rows are {keys}, expected {sorted(run.expected)}"
        return
    for key, line in zip(keys, lines):
        for name, value in zip(run.columns, run.expected[key]):
            text = line[header.index(name)]
            found = NA if text == "NA" else float(text)
            both_undefined = math.isnan(found) and math.isnan(value)
            if not both_undefined and not math.isclose(found, value, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
                yield f"{' '.join([*key, name])} is {text}, expected {value}"


def check(tools: Path, run: Run, rows: list[Row], question: Question, models: int, show: bool) -> bool:
    """Keeps the input of a run that differs, so that the printed command can be run again."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Random tables repeat labels in a set, have a class -1, and may share no label: all of it is meant.
        command = [str(tools / run.tool), "--digits", "12", "--allow", "kind,column,mark", *run.flags]
        command += write_input(folder, rows, question, models)
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        refusal = [f"exit {result.returncode}: {result.stderr.strip()}"]
        faults = refusal if result.returncode else list(differences(run, result.stdout))
        if faults and show:
            kept = folder.rename(tempfile.mkdtemp(prefix="metrics-"))
            print(f"cd {kept}; {shlex.join(command)}", *faults[:MAX_SHOWN], sep="\n    ", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=6, help="for each kind of prediction (default 6)")
    arguments = parser.parse_args()
    if not (arguments.bin / "fold-score").exists():
        parser.error(f"{arguments.bin} has no fold-score")
    warnings.simplefilter("ignore")  # scikit-learn remarks on the very cases that are sought here

    rng = random.Random(arguments.seed)
    compared: list[float] = []
    failed = 0
    for turn in range(arguments.tables):
        for make_case in CASE_MAKERS:
            rows, questions = make_case(rng, turn)
            for question in questions:
                for run, models in runs(rng, rows, question):
                    compared += [value for line in run.expected.values() for value in line[1:]]
                    show = failed < MAX_SHOWN
                    failed += not check(arguments.bin.resolve(), run, rows, question, models, show)
    undefined = sum(map(math.isnan, compared))
    print(f"{len(compared)} figures compared with scikit-learn ({undefined} of them NA); {failed} runs differ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
