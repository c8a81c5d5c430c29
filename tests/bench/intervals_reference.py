"""The intervals of fold-score and fold-compare, from scipy and statsmodels, or else from their definitions.

A list of models is one model, whose figure is wanted, or a base and another, whose difference is.
"""

import functools
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import xxhash
from metrics_reference import (
    AGREEMENT_METRICS,
    CLASS_METRICS,
    NA,
    Question,
    Row,
    classes_of,
    figure,
    label_pair,
    members,
)
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

MEAN_LOSSES = ("mae", "mse", "bias", "mape", "smape", "pinball", "log-loss", "brier", "accuracy", "mean")
NOISE = 1e-13  # what floats leave of a 0
BLOCKS = 100
WORD = 2**64


class Design(NamedTuple):
    """How the rows came about, and how sure to be."""

    by: str = ""  # "fold", "cluster" or nothing
    folds: int = 0
    level: float = 95

    def flags(self) -> list[str]:
        by = ["-f" if self.by == "fold" else "--cluster", self.by] if self.by else []
        return [*by, "--level", str(self.level)] + (["--folds", str(self.folds)] if self.folds else [])


def test_for(question: Question, metric: str, design: Design) -> str:
    """Empty where there is none. Wilson's, which depends on the rows, comes before it."""
    if design.by == "fold":
        return "corrected-t"
    if metric in ("median-ae", "max-error"):
        return ""
    if metric in MEAN_LOSSES and not question.weighted:
        return "clustered-t" if design.by else "paired-t"
    if design.by or question.weighted:
        return "block-jackknife"
    if metric in (*AGREEMENT_METRICS, *CLASS_METRICS, "quadratic-kappa"):
        return "jackknife"
    return "delong" if metric == "auc" and question.positive else "block-jackknife"


def block_of(row: Row, design: Design) -> int:
    if design.by:
        return int(xxhash.xxh3_128_intdigest(row.cluster.encode() + b"\xff") % WORD % BLOCKS)
    word = row.number * 0x9E3779B97F4A7C15 % WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return (word ^ word >> 31) % BLOCKS


def sample_variance(values: Any) -> float:
    return float(np.var(values, ddof=1)) if len(values) > 1 else NA


def contrast(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values[1] - values[0]


def without_each(question: Question, metric: str, rows: list[Row], model: int, units: list[Any]) -> Any:
    """The figure without each distinct unit's rows. The classes stay those of all the rows."""
    classes = classes_of(question, rows, model)
    if metric == "balanced-accuracy":  # scikit-learn's own would drop a class with its last row
        held = {label_pair(question, row, model)[0] for row in rows if not question.weighted or float(row.weight)}
        question, metric, classes = replace(question, average="macro"), "recall", sorted(held)

    @functools.cache
    def without(left_out: Any) -> float:
        return figure(question, metric, [row for row, unit in zip(rows, units) if unit != left_out], model, classes)

    distinct = list(dict.fromkeys(units))
    if len(distinct) == len(rows) and not question.weighted and metric in (*AGREEMENT_METRICS, *CLASS_METRICS):
        pairs = [label_pair(question, row, model) for row in rows]  # equal rows leave equal figures
        return np.array([without(units[pairs.index(pair)]) for pair in pairs])
    return np.array([without(unit) for unit in distinct])


def delong_variance(question: Question, rows: list[Row], models: list[int]) -> float:
    column = question.labels.index(question.positive) if question.has_column_per_label() else 0
    positive = np.array([question.positive in members(row.actual) for row in rows])

    def wins(model: int) -> Any:
        scores = np.array([float(row.preds[model].split(",")[column]) for row in rows])
        return np.sign(np.subtract.outer(scores[positive], scores[~positive])) / 2

    gain = contrast([wins(model) for model in models])
    if min(gain.shape) < 2:
        return NA
    return float(sum(sample_variance(gain.mean(axis=1 - side)) / gain.shape[side] for side in (0, 1)))


def figures_of(question: Question, metric: str, rows: list[Row], models: list[int]) -> list[float]:
    return [figure(question, metric, rows, model, classes_of(question, rows, model)) for model in models]


def row_losses(question: Question, metric: str, rows: list[Row], models: list[int]) -> Any:
    return np.array([contrast(figures_of(question, metric, [row], models)) for row in rows])


def variance_of(
    question: Question, metric: str, rows: list[Row], models: list[int], design: Design
) -> tuple[float, float]:
    """With its degrees of freedom, for any test but that of folds."""
    test = test_for(question, metric, design)
    if test == "delong":
        return delong_variance(question, rows, models), math.inf
    if test.endswith("jackknife"):
        units = [row.number if test == "jackknife" else block_of(row, design) for row in rows]
        d = contrast([without_each(question, metric, rows, model, units) for model in models])
        return sample_variance(d) * (len(d) - 1) ** 2 / len(d), len(d) - 1
    d = row_losses(question, metric, rows, models)
    if test == "paired-t":
        return float(stats.sem(d)) ** 2, len(d) - 1
    clusters = np.array([row.cluster for row in rows])
    sums = np.array([(d - d.mean())[clusters == cluster].sum() for cluster in set(clusters)])
    freedom = len(sums) - 1
    return len(sums) / freedom * (sums @ sums) / len(d) ** 2 if freedom else NA, freedom


def around(centre: float, variance: float, freedom: float, level: float) -> list[float]:
    """The ends of the interval, and p against 0. They are undefined for a variance of 0."""
    if math.isnan(centre) or math.isnan(variance) or math.sqrt(variance) < NOISE * max(1, abs(centre)):
        return [NA] * 3
    error = math.sqrt(variance)
    law = stats.norm if math.isinf(freedom) else stats.t(freedom)
    margin = law.ppf(0.5 + level / 200) * error
    return [centre - margin, centre + margin, 2 * law.sf(abs(centre) / error)]


def comparison(question: Question, metric: str, rows: list[Row], model: int, design: Design) -> list[float]:
    """n, base, value, diff, low, high and p."""
    if not rows:
        return [0] + [NA] * 6
    models = [0, model]
    if design.by == "fold":
        parts = [[row for row in rows if row.fold == fold] for fold in {row.fold for row in rows}]
        folds = np.array([figures_of(question, metric, part, models) for part in parts])
        (base, value), count = folds.mean(axis=0), len(folds)
        share = 1 / count + 1 / ((design.folds or count) - 1) if count > 1 else NA
        variance, freedom = sample_variance(folds[:, 1] - folds[:, 0]) * share, count - 1.0
    else:
        base, value = figures_of(question, metric, rows, models)
        variance, freedom = variance_of(question, metric, rows, models, design)
    diff = value - base
    alike = abs(diff) < NOISE and variance < NOISE**2
    ends = [0.0, 0.0, 1.0] if alike else around(diff, variance, freedom, design.level)
    return [len(rows), base, value, diff, *ends]


def trials_of(question: Question, metric: str, rows: list[Row], model: int) -> int | None:
    """m, if the figure is k rows out of m."""
    if metric == "mean":
        return len(rows) if all(float(row.preds[model]) in (0, 1) for row in rows) else None
    if metric not in ("precision", "recall", "specificity") or question.average not in ("", "none"):
        return len(rows) if metric == "accuracy" else None
    side = metric == "precision"
    inside = sum(question.positive in members(label_pair(question, row, model)[side]) for row in rows)
    return len(rows) - inside if metric == "specificity" else inside


def range_of(question: Question, metric: str) -> tuple[float, float]:
    if metric in ("bias", "mean", "r2"):
        return -math.inf, 1 if metric == "r2" else math.inf
    if metric in ("kappa", "quadratic-kappa", "mcc", "pearson", "spearman"):
        return -1, 1
    if metric == "smape" or (metric == "brier" and len(question.labels) > 2):
        return 0, 2
    return 0, math.inf if question.kind == "value" or metric == "log-loss" else 1


def estimate(question: Question, metric: str, rows: list[Row], model: int, classes: list[str], design: Design) -> Any:
    """One model's figure, and the ends of its interval."""
    value = figure(question, metric, rows, model, classes)
    if math.isnan(value):
        return [NA] * 3
    trials = None if design.by or question.weighted else trials_of(question, metric, rows, model)
    if trials:
        return [value, *proportion_confint(round(value * trials), trials, 1 - design.level / 100, "wilson")]
    ends = around(value, *variance_of(question, metric, rows, [model], design), design.level)[:2]
    least, most = range_of(question, metric)
    return [value, *np.clip(ends, least, most)]
