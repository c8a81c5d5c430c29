#!/usr/bin/env python3
"""Measure how often 95% intervals cover the truth: one model's figure, and the difference of two equal models.

Each trial is a group of one table, so that a scenario is two runs. The two models are drawn alike, so their
true difference is 0. A model's true figure is taken from 400,000 rows drawn in the same way.
"""

import argparse
import math
import random
import subprocess
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple

# A row's fold or cluster, its actual, and two predictions.
Row = tuple[int, float, float, float]
Draw = Callable[[random.Random, int], Iterable[Row]]
Line = dict[str, str]

TRUTH_ROWS = 400_000


class Scenario(NamedTuple):
    name: str
    draw: Draw
    rows: int
    flags: str
    design: str = ""  # the flags that bear only on the interval


def independent_values(rng: random.Random, rows: int) -> Iterator[Row]:
    for _ in range(rows):
        actual, shared = rng.gauss(10, 3), rng.gauss(0, 1)
        yield 0, actual, actual + shared + rng.gauss(0, 1), actual + shared + rng.gauss(0, 1)


def sorted_by_error(rng: random.Random, rows: int) -> list[Row]:
    return sorted(independent_values(rng, rows), key=lambda row: abs(row[2] - row[1]))


def clustered_values(rng: random.Random, rows: int) -> Iterator[Row]:
    """Clusters have 1 to 9 rows, and 5 on average. Each model has its own luck with each."""
    for cluster in range(rows // 5):
        level, luck = rng.gauss(10, 2), (rng.gauss(0, 1), rng.gauss(0, 1))
        for _ in range(rng.randint(1, 9)):
            actual = rng.gauss(level, 2)
            yield cluster, actual, actual + rng.gauss(luck[0], 0.5), actual + rng.gauss(luck[1], 0.5)


def cross_validated(rng: random.Random, rows: int, folds: int = 5) -> Iterator[Row]:
    """Each model is a line through the origin, fitted on the other folds to one of two equally good features."""
    features = [(rng.gauss(0, 1), rng.gauss(0, 1)) for _ in range(rows)]
    targets = [sum(pair) + rng.gauss(0, 1) for pair in features]
    for fold in range(folds):
        training = [i for i in range(rows) if i % folds != fold]
        slopes = [
            sum(features[i][k] * targets[i] for i in training) / sum(features[i][k] ** 2 for i in training)
            for k in (0, 1)
        ]
        for i in range(fold, rows, folds):
            yield fold, targets[i], slopes[0] * features[i][0], slopes[1] * features[i][1]


def labels(rng: random.Random, rows: int) -> Iterator[Row]:
    def draw() -> int:
        return rng.choices([0, 1, 2], [5, 3, 2])[0]

    for _ in range(rows):
        actual, ease = draw(), rng.random()
        base, model = (actual if rng.random() < ease else draw() for _ in range(2))
        yield 0, actual, base, model


def nearly_right(rng: random.Random, rows: int) -> Iterator[Row]:
    for _ in range(rows):
        yield 0, 1, rng.random() < 0.97, rng.random() < 0.97


def scores(rng: random.Random, actuals: Iterable[bool], distance: float, cluster_rows: int = 1) -> Iterator[Row]:
    """The classes' scores lie `distance` apart, with a spread of 1 that the rows of a cluster partly share."""
    shared = 0.0
    for row, actual in enumerate(actuals):
        shared = shared if row % cluster_rows else rng.gauss(0, 0.8)
        base, model = (1 / (1 + math.exp(1.5 - distance * actual - rng.gauss(shared, 0.6))) for _ in range(2))
        yield row // cluster_rows, actual, base, model


def probabilities(rng: random.Random, rows: int) -> Iterator[Row]:
    return scores(rng, (rng.random() < 0.3 for _ in range(rows)), 1.2)


def clustered_probabilities(rng: random.Random, rows: int) -> Iterator[Row]:
    actuals = (sick for sick in (rng.random() < 0.3 for _ in range(rows // 5)) for _ in range(5))
    return scores(rng, actuals, 1.2, 5)


def few_positives(rng: random.Random, rows: int) -> Iterator[Row]:
    """One row in 20 is positive, and the auc is 0.95."""
    return scores(rng, (row % 20 == 0 for row in range(rows)), 2.326)


VALUES = "-m mae,rmse,r2,wape,pearson,spearman"
SCORES = "-m log-loss,auc,average-precision --positive 1"
SCENARIOS = [
    *(
        scenario
        for rows in (30, 1000)
        for scenario in (
            Scenario("values", independent_values, rows, VALUES),
            Scenario("values in clusters of about 5", clustered_values, rows, VALUES, "--cluster part"),
            Scenario("3 classes", labels, rows, "-m accuracy,f1,kappa,mcc --average macro"),
            Scenario("scores, 30% positive", probabilities, rows, SCORES),
            Scenario("scores in clusters of 5", clustered_probabilities, rows, SCORES, "--cluster part"),
            Scenario("accuracy 0.97", nearly_right, rows, "-m accuracy"),
        )
    ),
    Scenario("values sorted by their error", sorted_by_error, 1000, "-m mae,rmse,r2"),
    Scenario("values in clusters that are not named", clustered_values, 1000, "-m mae,rmse"),
    Scenario("auc 0.95, 15 positives", few_positives, 300, "-m auc,average-precision --positive 1"),
    Scenario("5 folds", cross_validated, 100, "-m mae,r2", "-f part"),
]


def table_of(scenario: Scenario, trials: int, rows: int, rng: random.Random) -> str:
    return "trial,part,actual,base,model\n" + "".join(
        f"{trial},{part},{actual:.6g},{base:.6g},{model:.6g}\n"
        for trial in range(trials)
        for part, actual, base, model in scenario.draw(rng, rows)
    )


def report(tool: Path, flags: str, table: str) -> list[Line]:
    command = [str(tool), *f"-q -g trial -a actual --digits 12 {flags}".split()]
    output = subprocess.run(command, input=table, stdout=subprocess.PIPE, text=True, check=True).stdout
    header, *lines = (line.split("\t") for line in output.splitlines())
    return [dict(zip(header, line)) for line in lines]


def coverage(intervals: list[tuple[str, str]], truth: float) -> str:
    """Of those that are defined."""
    defined = [float(low) <= truth <= float(high) for low, high in intervals if low != "NA"]
    undefined = len(intervals) - len(defined)
    return f"{sum(defined) / len(defined):.1%}" + (f" ({undefined} NA)" if undefined else "")


def measure(tools: Path, scenario: Scenario, trials: int, rng: random.Random) -> Iterator[str]:
    table = table_of(scenario, trials, scenario.rows, rng)
    flags = f"{scenario.flags} {scenario.design}"
    pairs = report(tools / "fold-compare", f"-p base,model {flags}", table)
    singles, truth = [], {}
    if not scenario.design.startswith("-f"):  # one model has no interval over folds
        singles = report(tools / "fold-score", f"-p base --interval {flags}", table)
        (truth,) = report(tools / "fold-score", f"-p base {scenario.flags}", table_of(scenario, 1, TRUTH_ROWS, rng))
    for test, metric in dict.fromkeys((pair["test"], pair["metric"]) for pair in pairs):
        ends = [(line[f"{metric}-low"], line[f"{metric}-high"]) for line in singles]
        of_one = coverage(ends, float(truth[metric])) if ends else ""
        of_two = coverage([(pair["low"], pair["high"]) for pair in pairs if pair["metric"] == metric], 0)
        yield f"| {scenario.name} | {scenario.rows} | {metric} | {of_one} | {of_two} | {test} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trials", type=int, default=1000, help="for each scenario (default 1000)")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    print("| data | rows | metric | one model | two models | their test |\n|---|--:|---|--:|--:|---|")
    for scenario in SCENARIOS:
        print(*measure(arguments.bin, scenario, arguments.trials, rng), sep="\n", flush=True)


if __name__ == "__main__":
    main()
