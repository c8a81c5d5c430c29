#!/usr/bin/env python3
"""Measure how often the 95% intervals of fold-compare cover 0 when two models are equally good.

Each trial is a group of one table, so that a scenario is one run. The two models are drawn alike, and so
their true difference is 0.
"""

import argparse
import math
import random
import subprocess
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

# A row's fold or bundle, its actual, and two predictions.
Row = tuple[int, float, float, float]


class Scenario(NamedTuple):
    name: str
    draw: Callable[[random.Random], Iterator[Row]]
    flags: str


def independent_values(rng: random.Random, rows: int) -> Iterator[Row]:
    for _ in range(rows):
        shared = rng.gauss(0, 1)
        yield 0, 0, shared + rng.gauss(0, 1), shared + rng.gauss(0, 1)


def bundled_values(rng: random.Random, bundles: int) -> Iterator[Row]:
    """Each model has its own luck with each bundle."""
    for bundle in range(bundles):
        luck = rng.gauss(0, 1), rng.gauss(0, 1)
        for _ in range(rng.randint(1, 9)):
            yield bundle, 0, luck[0] + rng.gauss(0, 0.5), luck[1] + rng.gauss(0, 0.5)


def cross_validated(rng: random.Random, rows: int, folds: int) -> Iterator[Row]:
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


def probabilities(rng: random.Random, rows: int) -> Iterator[Row]:
    for _ in range(rows):
        actual = int(rng.random() < 0.3)
        shared = rng.gauss(1.5 * actual - 1.5, 1)
        base, model = (1 / (1 + math.exp(-shared - rng.gauss(0, 0.7))) for _ in range(2))
        yield 0, actual, base, model


SCENARIOS = [
    Scenario("10 rows", lambda rng: independent_values(rng, 10), "-m mae,mse"),
    Scenario("100 rows", lambda rng: independent_values(rng, 100), "-m mae,mse"),
    Scenario("100 rows of 3 classes", lambda rng: labels(rng, 100), "-m accuracy,f1,kappa,mcc --average macro"),
    Scenario("100 rows, 30% positive", lambda rng: probabilities(rng, 100), "-m log-loss,brier,auc --positive 1"),
    Scenario("20 groups of 1 to 9 rows", lambda rng: bundled_values(rng, 20), "-m mae --keep-together part"),
    Scenario("the same, groups not named", lambda rng: bundled_values(rng, 20), "-m mae"),
    Scenario("100 rows in 5 folds", lambda rng: cross_validated(rng, 100, 5), "-m mae,r2 -f part"),
    Scenario("100 rows in 10 folds", lambda rng: cross_validated(rng, 100, 10), "-m mae,r2 -f part"),
]


def measure(tool: Path, scenario: Scenario, trials: int, rng: random.Random) -> Iterator[str]:
    table = "trial,part,actual,base,model\n" + "".join(
        f"{trial},{part},{actual:.6g},{base:.6g},{model:.6g}\n"
        for trial in range(trials)
        for part, actual, base, model in scenario.draw(rng)
    )
    command = [str(tool), *f"-q -g trial -a actual -p base,model --digits 12 {scenario.flags}".split()]
    output = subprocess.run(command, input=table, stdout=subprocess.PIPE, text=True, check=True).stdout
    header, *lines = (line.split("\t") for line in output.splitlines())
    results = [dict(zip(header, line)) for line in lines]
    for test, metric in dict.fromkeys((result["test"], result["metric"]) for result in results):
        defined = [result for result in results if result["metric"] == metric and result["p"] != "NA"]
        share = sum(float(result["low"]) <= 0 <= float(result["high"]) for result in defined) / len(defined)
        error = math.sqrt(share * (1 - share) / len(defined))
        yield f"| {test} | {metric} | {scenario.name} | {len(defined)} | {share:.1%} | {error:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, metavar="BIN_DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trials", type=int, default=2000, help="for each scenario (default 2000)")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    print("| test | metric | data | intervals | cover 0 | standard error |\n|---|---|---|--:|--:|--:|")
    for scenario in SCENARIOS:
        print(*measure(arguments.bin / "fold-compare", scenario, arguments.trials, rng), sep="\n", flush=True)


if __name__ == "__main__":
    main()
