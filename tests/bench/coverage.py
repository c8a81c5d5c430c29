#!/usr/bin/env python3
"""Measure how often 95% intervals cover the truth, and how wide they are, for one model and for a difference.

Each trial is a group of one table, so that a scenario is a few runs. The true figures are those of many rows
drawn in the same way. An interval that is NA counts as a miss. Exits 1 if any share is under its floor.
"""

import argparse
import math
import random
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple

# A row's fold or cluster, its actual, and two predictions.
Row = tuple[int, float, float, float]
Draw = Callable[[random.Random, int], Iterable[Row]]
Line = dict[str, str]

TRUTH_ROWS_PER_TRIAL = 400
MOST_QUICK_ROWS = 300


class Scenario(NamedTuple):
    name: str
    draw: Draw
    rows: int
    flags: str
    design: str = ""  # the flags that bear only on the interval
    floor: float = 0.9  # for each share; 0 where the rules are known to fail
    margin: float = 0  # the model is worse by this much, and a gate that allows no more should stop it


class Result(NamedTuple):
    share: float  # of the trials
    text: str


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


def skewed_errors(rng: random.Random, rows: int) -> Iterator[Row]:
    """The errors are lognormal and partly shared, and the model's are a fifth smaller."""
    for _ in range(rows):
        shared = rng.gauss(0, 0.8)
        yield 0, 0, math.exp(rng.gauss(shared, 0.6)), 0.8 * math.exp(rng.gauss(shared, 0.6))


def unequal_clusters(rng: random.Random, rows: int) -> Iterator[Row]:
    """Clusters have 1 to 50 rows, and 10 on average. Each has a spread of its own for each model."""
    for cluster in range(rows // 10):
        spreads = rng.lognormvariate(0, 0.4), rng.lognormvariate(-0.1, 0.4)
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 5, 10, 22, 50])):
            yield cluster, 0, rng.gauss(0, spreads[0]), rng.gauss(0, spreads[1])


def repeated_questions(rng: random.Random, rows: int) -> Iterator[Row]:
    """Three answers to each question, of which 95% are right for the base and 93% for the model."""
    for question in range(rows // 3):
        chance = rng.betavariate(1.9, 0.1)
        for _ in range(3):
            yield question, 1, rng.random() < chance, rng.random() < chance * 0.98


def worse_copy(rng: random.Random, rows: int) -> Iterator[Row]:
    """The model gives the base's answers, but for 2 rows in 100 that it alone gets wrong."""
    for _ in range(rows):
        actual, luck = rng.randint(0, 1), rng.random()
        yield 0, actual, actual ^ (luck < 0.1), actual ^ (luck < 0.12)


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
RANKS = "-m auc,average-precision --positive 1"
CLUSTERS = "--cluster part"
SCENARIOS = [
    *(
        scenario
        for rows in (30, 1000)
        for scenario in (
            Scenario("values", independent_values, rows, VALUES),
            Scenario("values in clusters of about 5", clustered_values, rows, VALUES, CLUSTERS, 0.87),
            Scenario("lognormal errors", skewed_errors, rows, "-m mae", floor=0.87),
            Scenario("lognormal errors, squared", skewed_errors, rows, "-m mse,rmse", floor=0),
            Scenario("3 classes", labels, rows, "-m accuracy,f1,kappa,mcc --average macro"),
            Scenario("scores, 30% positive", probabilities, rows, SCORES),
            Scenario("accuracy 0.97", nearly_right, rows, "-m accuracy"),
        )
    ),
    Scenario("scores in clusters of 5", clustered_probabilities, 30, SCORES, CLUSTERS, 0),
    Scenario("scores in clusters of 5", clustered_probabilities, 1000, SCORES, CLUSTERS),
    Scenario("12 unequal clusters", unequal_clusters, 120, "-m mae", CLUSTERS, 0.87),
    Scenario("grades of 0.95, 3 answers to a question", repeated_questions, 75, "-m mean", CLUSTERS),
    Scenario("auc 0.95, 10 positives", few_positives, 200, RANKS),
    Scenario("a copy that is 2 points worse", worse_copy, 50, "-m accuracy,f1 --average micro", margin=0.02),
    Scenario("a copy that is 2 points worse", worse_copy, 1000, "-m accuracy,f1 --average micro", margin=0.02),
    Scenario("values sorted by their error", sorted_by_error, 1000, "-m mae,rmse,r2"),
    Scenario("values in clusters that are not named", clustered_values, 1000, "-m mae,rmse", floor=0),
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


def coverage(intervals: list[tuple[str, str]], truth: float) -> Result:
    defined = [(float(low), float(high)) for low, high in intervals if low != "NA"]
    share = sum(low <= truth <= high for low, high in defined) / len(intervals)
    width = statistics.mean(high - low for low, high in defined) if defined else math.nan
    undefined = len(intervals) - len(defined)
    return Result(share, f"{share:.1%}" + (f" ({undefined} NA)" if undefined else "") + f" | {width:.3g}")


def stopped(intervals: list[tuple[str, str]], margin: float) -> Result:
    """By --require 'low>-MARGIN', which NA fails too."""
    share = sum(low == "NA" or float(low) <= -margin for low, _ in intervals) / len(intervals)
    return Result(share, f"{share:.1%}")


def measure(tools: Path, scenario: Scenario, trials: int, rng: random.Random) -> Iterator[Result]:
    """A row of the table for each metric, with its least share."""
    table = table_of(scenario, trials, scenario.rows, rng)
    flags = f"{scenario.flags} {scenario.design}"
    pairs = report(tools / "fold-compare", f"-p base,model {flags}", table)
    over_folds = scenario.design.startswith("-f")  # one model then has no interval, and the two are equally good
    if not over_folds:
        singles = report(tools / "fold-score", f"-p base --interval {flags}", table)
        population = table_of(scenario, 1, TRUTH_ROWS_PER_TRIAL * trials, rng)
        base, model = report(tools / "fold-score", f"-p base,model {scenario.flags}", population)
    for metric, test in {pair["metric"]: pair["test"] for pair in pairs}.items():
        differences = [(pair["low"], pair["high"]) for pair in pairs if pair["metric"] == metric]
        if over_folds:
            results = [Result(1, "|"), coverage(differences, 0)]
        else:
            ends = [(line[f"{metric}-low"], line[f"{metric}-high"]) for line in singles]
            truth = float(base[metric])
            results = [coverage(ends, truth), coverage(differences, float(model[metric]) - truth)]
        results.append(stopped(differences, scenario.margin) if scenario.margin else Result(1, ""))
        cells = [scenario.name, str(scenario.rows), metric, *(result.text for result in results), test]
        yield Result(min(result.share for result in results), f"| {' | '.join(cells)} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trials", type=int, default=1000, help="for each scenario (default 1000)")
    parser.add_argument("--quick", action="store_true", help="only the small samples that have a floor")
    arguments = parser.parse_args()
    print("| data | rows | metric | one model | width | two models | width | stopped | their test |")
    print("|---|--:|---|--:|--:|--:|--:|--:|---|")
    status = 0
    for scenario in SCENARIOS:
        if arguments.quick and (scenario.rows > MOST_QUICK_ROWS or not scenario.floor):
            continue
        rng = random.Random(f"{arguments.seed} {scenario.name} {scenario.rows}")
        for share, row in measure(arguments.bin, scenario, arguments.trials, rng):
            print(row, flush=True)
            if share < scenario.floor:
                print(f"coverage.py: {share:.1%} is under the floor of {scenario.floor:.0%}: {row}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
