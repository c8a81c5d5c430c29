#!/usr/bin/env python3
"""Compare every fold-score metric with scikit-learn, to 1e-9, on seeded random tables.

Exits 1 on any difference. scikit-learn puts 0, 1 or a huge number in place of some undefined figures;
we print NA, which is NaN here.
"""

import argparse
import math
import random
import shlex
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

try:
    from sklearn import metrics as sk
except ImportError:
    sys.exit("metrics.py: scikit-learn is needed (conda-forge: scikit-learn; Debian: python3-sklearn)")

TOLERANCE = 1e-9
NA = math.nan
MAX_SHOWN = 10


class Row(NamedTuple):
    group: str
    fold: str
    pred: str
    actual: str


Metric = Callable[[list[Any], list[Any]], Any]  # a figure from the actuals and the predictions
Report = dict[tuple[str, ...], list[float]]  # for each row's key columns: n, then the metrics


@dataclass(frozen=True)
class Question:
    """One run of fold-score, and scikit-learn's way to each column that it prints."""

    metrics: dict[str, Metric]
    flags: tuple[str, ...] = ()
    numeric: bool = False
    per_class: bool = False


def wape(actual: list[float], pred: list[float]) -> float:
    scale = sk.mean_absolute_error(actual, [0] * len(actual))
    return float(sk.mean_absolute_error(actual, pred) / scale) if scale else NA


REGRESSION: dict[str, Metric] = {
    "mae": sk.mean_absolute_error,
    "mse": sk.mean_squared_error,
    "rmse": lambda a, p: math.sqrt(sk.mean_squared_error(a, p)),
    "r2": lambda a, p: sk.r2_score(a, p) if len(set(a)) > 1 else NA,
    "bias": lambda a, p: (math.fsum(p) - math.fsum(a)) / len(a),  # scikit-learn has neither this nor wape
    "max-error": sk.max_error,
    "mape": lambda a, p: sk.mean_absolute_percentage_error(a, p) if all(a) else NA,
    "wape": wape,
}

AGREEMENT: dict[str, Metric] = {
    "accuracy": sk.accuracy_score,
    "balanced-accuracy": sk.balanced_accuracy_score,
    "kappa": lambda a, p: sk.cohen_kappa_score(a, p) if len(set(a + p)) > 1 else NA,
    "mcc": lambda a, p: sk.matthews_corrcoef(a, p) if len(set(a)) > 1 and len(set(p)) > 1 else NA,
}


def averaged(average: str) -> dict[str, Metric]:
    return {
        "precision": lambda a, p: sk.precision_score(a, p, average=average, zero_division=0),
        "recall": lambda a, p: sk.recall_score(a, p, average=average, zero_division=0),
        "f1": lambda a, p: sk.f1_score(a, p, average=average, zero_division=0),
    }


def against_the_rest(label: str) -> dict[str, Metric]:
    only = {"labels": [label], "average": None, "zero_division": 0}
    return {
        "precision": lambda a, p: sk.precision_score(a, p, **only)[0] if label in p else NA,
        "recall": lambda a, p: sk.recall_score(a, p, **only)[0] if label in a else NA,
        "f1": lambda a, p: sk.f1_score(a, p, **only)[0] if label in a + p else NA,
    }


def auc(actual: list[str], scores: list[str]) -> float:
    positive = [label == "yes" for label in actual]
    return float(sk.roc_auc_score(positive, list(map(float, scores)))) if len(set(positive)) > 1 else NA


def random_rows(rng: random.Random, draw: Callable[[], tuple[str, str]]) -> list[Row]:
    """Folds of one or two rows make the undefined cases common. The first group keeps all its actuals."""
    rows = []
    for group in ["north", "south", "east"][: rng.randint(1, 3)]:
        for fold in rng.sample(["1", "2", "3", "10"], rng.randint(1, 3)):
            rows += [Row(group, fold, *draw()) for _ in range(rng.choice([1, 2, 5, 40, 40, 200]))]
        if group != "north":
            rows += [Row(group, fold, draw()[0], "NA") for fold in ("1", "4")]
    rng.shuffle(rows)
    return rows


def regression_case(rng: random.Random, turn: int) -> tuple[list[Row], list[Question]]:
    actuals: list[Callable[[], str]] = [
        lambda: f"{rng.uniform(1, 500):.2f}",
        lambda: repr(rng.gauss(0, 30)),
        lambda: str(rng.randint(-3, 3)),
        lambda: f"{rng.lognormvariate(0, 3):.{rng.randint(0, 6)}e}",
        lambda: rng.choice(["7.1", "7.10"]),
        lambda: rng.choice(["0", "0.0"]),
    ]

    def draw() -> tuple[str, str]:
        actual = actuals[turn % len(actuals)]()
        return f"{float(actual) + rng.gauss(0.5, 4):.{rng.choice([0, 2, 12])}f}", actual

    rows = random_rows(rng, draw) + [Row("west", "1", "1.5", "NA")]
    # A metric asked for alone may take another path through the tool than with the others.
    alone = [Question({name: metric}, numeric=True) for name, metric in REGRESSION.items()]
    return rows, [Question(REGRESSION, numeric=True), *alone]


def classification_case(rng: random.Random, turn: int) -> tuple[list[Row], list[Question]]:
    shared = ["cat", "dog", "emu", "fox", "gnu"][: 1 + turn % 5]
    actuals = shared + ["never-predicted"] * (turn % 2)
    preds = shared + ["never-actual"] * (turn // 2 % 2)
    weights = [rng.uniform(0.1, 1) for _ in actuals]

    def draw() -> tuple[str, str]:
        actual = rng.choices(actuals, weights)[0]
        return actual if actual in preds and rng.random() < 0.5 else rng.choice(preds), actual

    rows = random_rows(rng, draw)
    present = {label for row in rows if row.actual != "NA" for label in (row.pred, row.actual)}
    positives = sorted(present & {shared[-1], "never-predicted", "never-actual"})
    return rows, [
        Question(AGREEMENT),
        *(Question(averaged(average), ("--average", average)) for average in ("macro", "weighted")),
        *(Question(against_the_rest(label), ("--positive", label)) for label in positives),
        Question(against_the_rest(""), ("--average", "none"), per_class=True),
    ]


def ranking_case(rng: random.Random, turn: int) -> tuple[list[Row], list[Question]]:
    places = [0, 1, 9][turn % 3]  # few places make many ties

    def draw() -> tuple[str, str]:
        actual = rng.choice(["yes", "no", "maybe"][: 2 + turn % 2])
        score = round(rng.gauss(actual == "yes", 1), places)
        return f"{score:.{places + rng.randint(0, 2)}f}", actual  # 0.5 ties with 0.50, and -0 with 0

    rows = random_rows(rng, draw) + [Row("north", "1", "0", "yes")]
    return rows, [Question({"auc": auc}, ("--positive", "yes"))]


def figures(question: Question, rows: list[Row]) -> Report:
    """scikit-learn's answer for one set of rows, with a key only if there is a row per class."""
    read: Callable[[str], Any] = float if question.numeric else str
    actual, pred = [read(row.actual) for row in rows], [read(row.pred) for row in rows]
    if question.per_class:
        report: Report = {}
        for label in set(actual + pred):
            metrics = against_the_rest(label).values()
            report[(label,)] = [actual.count(label), *(each(actual, pred) for each in metrics)]
        return report
    return {(): [len(rows), *(each(actual, pred) if rows else NA for each in question.metrics.values())]}


def expected_report(question: Question, rows: list[Row], grouped: bool, folding: str) -> Report:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[(row.group,) if grouped else ()].append(row)
    report: Report = {}
    for group, members in groups.items():
        known = [row for row in members if row.actual != "NA"]
        folds = {fold: [row for row in known if row.fold == fold] for fold in {row.fold for row in known}}
        if folding == "--unweighted" and known:
            _, *columns = zip(*(figures(question, part)[()] for part in folds.values()))
            report[group] = [len(known), *(math.fsum(column) / len(folds) for column in columns)]
            continue
        parts = {(*group, fold): folds[fold] for fold in folds} if folding == "--per-fold" else {group: known}
        for key, part in parts.items():
            report.update({key + label: values for label, values in figures(question, part).items()})
    return report


def differences(question: Question, output: str, expected: Report) -> Iterator[str]:
    header, *lines = [line.split("\t") for line in output.splitlines()] or [[]]
    names = ["n", *question.metrics]
    if header[-len(names) :] != names:
        yield f"the header is {header}"
        return
    keys = [tuple(line[: -len(names)]) for line in lines]
    if sorted(keys) != sorted(expected):
        yield f"the rows are {keys}, expected {sorted(expected)}"
        return
    for key, line in zip(keys, lines):
        for name, text, value in zip(names, line[-len(names) :], expected[key]):
            if text == "NA" or math.isnan(value):
                same = text == "NA" and math.isnan(value)
            else:
                same = math.isclose(float(text), value, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
            if not same:
                yield f"{' '.join([*key, name])} is {text}, expected {value}"


def runs(seed: int, tables: int) -> Iterator[tuple[list[Row], Question, bool, str]]:
    rng = random.Random(seed)
    for turn in range(tables):
        for make_case in (regression_case, classification_case, ranking_case):
            rows, questions = make_case(rng, turn)
            for question in questions:
                for folding in ("", "--per-fold", "--unweighted"):
                    # Folds need not have the same classes, so scikit-learn has no mean of per-class figures.
                    if not (question.per_class and folding == "--unweighted"):
                        yield rows, question, rng.random() < 0.7, folding


def show_failure(command: list[str], table: str, faults: list[str]) -> None:
    """Keeps the table, so that the printed command can be run again."""
    with tempfile.NamedTemporaryFile("w", prefix="metrics-", suffix=".csv", delete=False) as file:
        file.write(table)
    print(shlex.join([*command, file.name]), *faults[:MAX_SHOWN], sep="\n    ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=20, help="for each family of metrics (default 20)")
    arguments = parser.parse_args()
    tool = arguments.bin.resolve() / "fold-score"
    if not tool.exists():
        parser.error(f"{tool} is missing")
    warnings.simplefilter("ignore")  # scikit-learn remarks on the very cases that are sought here

    compared = undefined = failed = 0
    for rows, question, grouped, folding in runs(arguments.seed, arguments.tables):
        command = [str(tool), "-p", "pred", "-a", "actual", "--digits", "14"]
        command += ["-m", ",".join(question.metrics), *question.flags, *(["-g", "group"] if grouped else [])]
        command += ["-f", "fold", folding] if folding else []
        table = "".join(",".join(row) + "\n" for row in [Row._fields, *rows])
        result = subprocess.run(command, input=table, capture_output=True, text=True, check=False)
        expected = expected_report(question, rows, grouped, folding)
        values = [value for line in expected.values() for value in line[1:]]
        compared += len(values)
        undefined += sum(map(math.isnan, values))
        if result.returncode != 0:
            faults = [f"exit {result.returncode}: {result.stderr.strip()}"]
        else:
            faults = list(differences(question, result.stdout, expected))
        if faults:
            failed += 1
            if failed <= MAX_SHOWN:
                show_failure(command, table, faults)
    print(f"{compared} figures compared with scikit-learn ({undefined} of them NA); {failed} runs differ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
