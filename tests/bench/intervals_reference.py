"""The intervals of fold-score and fold-compare, from scipy and statsmodels, or else from their definitions.

A list of models is one model, whose figure is wanted, or a base and another, whose difference is.
"""

import functools
import math
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import xxhash
from metrics_reference import (
    AGREEMENT_METRICS,
    BOUNDS_METRICS,
    CLASS_METRICS,
    NA,
    OF_NEGATIVES,
    RANK_METRICS,
    Question,
    Row,
    classes_of,
    figure,
    label_pair,
    masks,
    members,
)
from scipy import optimize, stats
from statsmodels.stats.proportion import proportion_confint

MEAN_LOSSES = (*"mae mse bias mape smape pinball log-loss brier accuracy mean".split(), *BOUNDS_METRICS)
LABEL_METRICS = (*AGREEMENT_METRICS, *CLASS_METRICS, "quadratic-kappa")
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
    """Empty where there is none. Wilson's and Tango's, which depend on the rows, come before it."""
    if metric == "positives":
        return ""
    if design.by == "fold":
        return "corrected-t"
    if metric in ("median-ae", "max-error"):
        return ""
    if metric in MEAN_LOSSES and not question.weighted:
        return "clustered-t" if design.by else "paired-t"
    if design.by or question.weighted:
        return "block-jackknife"
    if metric in LABEL_METRICS:
        return "jackknife"
    return "delong" if metric == "auc" and question.positive else "block-jackknife"


def has_interval(question: Question, metric: str, design: Design) -> bool:
    """For one model."""
    if metric == "median-ae":
        return not design.by and not question.weighted
    return bool(test_for(question, metric, design))


def has_weight(question: Question, row: Row) -> bool:
    return not question.weighted or float(row.weight) > 0


def block_of(row: Row, design: Design) -> int:
    if design.by:
        return int(xxhash.xxh3_128_intdigest(row.cluster.encode() + b"\xff") % WORD % BLOCKS)
    word = row.number * 0x9E3779B97F4A7C15 % WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return (word ^ word >> 31) % BLOCKS


def units_of(question: Question, metric: str, rows: list[Row], design: Design) -> list[Any]:
    """What each row is left out with; None for a row that never is."""
    units = [(row.cluster if design.by else row.number) if has_weight(question, row) else None for row in rows]
    if test_for(question, metric, design) != "block-jackknife" or len(set(units) - {None}) <= BLOCKS:
        return units
    return [None if unit is None else block_of(row, design) for row, unit in zip(rows, units)]


def sample_variance(values: Any) -> float:
    return float(np.var(values, ddof=1)) if len(values) > 1 else NA


def contrast(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values[1] - values[0]


def without_each(question: Question, metric: str, rows: list[Row], model: int, units: list[Any]) -> Any:
    """The figure without each distinct unit's rows. The classes stay those of all the rows."""
    classes = classes_of(question, rows, model)
    if metric == "balanced-accuracy":  # scikit-learn's own would drop a class with its last row
        held = {label_pair(question, row, model)[0] for row in rows if has_weight(question, row)}
        question, metric, classes = replace(question, average="macro", chosen=()), "recall", sorted(held)

    @functools.cache
    def without(left_out: Any) -> float:
        return figure(question, metric, [row for row, unit in zip(rows, units) if unit != left_out], model, classes)

    distinct = [unit for unit in dict.fromkeys(units) if unit is not None]
    if len(distinct) == len(rows) and not question.weighted and metric in (*AGREEMENT_METRICS, *CLASS_METRICS):
        pairs = [label_pair(question, row, model) for row in rows]  # equal rows leave equal figures
        return np.array([without(units[pairs.index(pair)]) for pair in pairs])
    return np.array([without(unit) for unit in distinct])


def delong_shares(question: Question, rows: list[Row], models: list[int]) -> Any:
    column = question.labels.index(question.positive) if question.has_column_per_label() else 0
    positive = np.array([question.positive in members(row.actual) for row in rows])

    def wins(model: int) -> Any:
        scores = np.array([float(row.preds[model].split(",")[column]) for row in rows])
        return np.sign(np.subtract.outer(scores[positive], scores[~positive])) / 2

    gain = contrast([wins(model) for model in models])
    if min(gain.shape) < 2:
        return np.array([NA])
    placements = [gain.mean(axis=side) for side in (0, 1)]
    return np.concatenate([(each - each.mean()) / math.sqrt(len(each) * (len(each) - 1)) for each in placements])


def figures_of(question: Question, metric: str, rows: list[Row], models: list[int]) -> list[float]:
    return [figure(question, metric, rows, model, classes_of(question, rows, model)) for model in models]


def row_losses(question: Question, metric: str, rows: list[Row], models: list[int]) -> Any:
    return np.array([contrast(figures_of(question, metric, [row], models)) for row in rows])


def shares_of(question: Question, metric: str, rows: list[Row], models: list[int], design: Design) -> Any:
    """Each unit's share of the standard error, which is NA if there is none. Not for folds."""
    test = test_for(question, metric, design)
    if test == "delong":
        return delong_shares(question, rows, models)
    units = units_of(question, metric, rows, design)
    if len(set(units) - {None}) < 2:
        return np.array([NA])
    if test.endswith("jackknife"):
        left = contrast([without_each(question, metric, rows, model, units) for model in models])
    else:
        losses = row_losses(question, metric, rows, models)
        left = np.array([losses[np.array(units) != unit].mean() for unit in set(units)])
    return (left.mean() - left) * math.sqrt(1 - 1 / len(left))


def is_noise(error: float, size: float) -> bool:
    return error < NOISE * max(1, abs(size))


def t_law(shares: Any) -> Any:
    return stats.t(min(len(shares) - 1, 1 + math.floor((shares @ shares) ** 2 / (shares**4).sum() + 1e-9)))


def around(centre: float, error: float, law: Any, level: float) -> list[float]:
    """The ends of a symmetric interval, and p against 0."""
    margin = law.ppf(0.5 + level / 200) * error
    return [centre - margin, centre + margin, 2 * law.sf(abs(centre) / error)]


def is_for_one_class(question: Question, metric: str) -> bool:
    if metric in RANK_METRICS:
        return bool(question.positive)
    return metric in CLASS_METRICS and question.average in ("", "none")


def has_only_zeros_and_ones(question: Question, rows: list[Row], models: list[int]) -> bool:
    return all(float(row.preds[model]) in (0, 1) for row in rows if has_weight(question, row) for model in models)


def rows_of_share(question: Question, metric: str, rows: list[Row], models: list[int], design: Design) -> list[Row]:
    """The rows that the figure is a share of, if it is one, and for two models of the same rows."""
    if design.by or question.weighted:
        return []
    if metric in ("accuracy", "coverage") or (metric == "mean" and has_only_zeros_and_ones(question, rows, models)):
        return rows
    shares = ("recall", "specificity") + ("precision", "npv") * (len(models) == 1)
    if metric not in shares or not is_for_one_class(question, metric):
        return []
    return denominator_of(question, metric, rows, models[0])


def denominator_of(question: Question, metric: str, rows: list[Row], model: int) -> list[Row]:
    """Of one class's figure; for one that has none, the class's actual rows."""

    def is_in_class(row: Row) -> bool:
        return question.positive in members(label_pair(question, row, model)[metric in ("precision", "npv")])

    return [row for row in rows if is_in_class(row) != (metric in OF_NEGATIVES)]


def counted_rows(question: Question, metric: str, rows: list[Row], models: list[int]) -> float | None:
    """m, if the metric is counted."""
    rows = [row for row in rows if has_weight(question, row)]
    if metric == "mean":
        return len(rows) if has_only_zeros_and_ones(question, rows, models) else None
    if metric not in (*LABEL_METRICS, *RANK_METRICS, "coverage"):
        return None
    if question.chosen and metric in CLASS_METRICS + RANK_METRICS:
        return figure(question, "positives", rows, 0, [])
    if is_for_one_class(question, metric):
        rows = [row for row in rows if question.positive not in masks(row.actual)]
        if metric != "auc":
            return min(len(denominator_of(question, metric, rows, model)) for model in models)
        sizes = Counter(str(question.positive in members(row.actual)) for row in rows)
    elif metric in ("accuracy", "coverage") or question.kind in ("set", "hot"):
        return len(rows)
    elif metric in CLASS_METRICS + RANK_METRICS and question.average in ("micro", "weighted"):
        return len(rows)
    else:
        sizes = Counter(label_pair(question, row, 0)[0] for row in rows)
    return sum(size * (1 - size / len(rows)) for size in sizes.values()) if len(sizes) > 1 else len(rows)


def with_unseen_rows(value: float, rows: float, least: float, level: float) -> list[float]:
    more = stats.chi2.ppf(level / 100, 1)
    return [float(np.average([value, end], weights=[rows, more])) for end in (least, 1)]


def is_at_an_end(value: float, ends: tuple[float, float]) -> bool:
    return value < ends[0] + NOISE or value > ends[1] - NOISE


def tango(gains: Any, level: float) -> list[float]:
    """The likeliest share of losses, given the difference, is the greater root of a quadratic."""
    rows = len(gains)

    def low(wins: int, losses: int) -> float:
        def excess(d: float) -> float:
            share = max(np.roots([2 * rows, (2 * rows - wins + losses) * d - wins - losses, losses * d * (d - 1)]).real)
            error = math.sqrt(max(0, rows * (2 * share + d - d * d)))
            return float(wins - losses - 0.5 - rows * d - stats.norm.ppf(0.5 + level / 200) * error)

        return -1 if losses == rows else float(optimize.brentq(excess, -1, (wins - losses) / rows, xtol=1e-14))

    wins, losses = int((gains > 0).sum()), int((gains < 0).sum())
    p = 1 if wins == losses else stats.chi2.sf((abs(wins - losses) - 0.5) ** 2 / (wins + losses), 1)
    return [low(wins, losses), -low(losses, wins), p]


def compare_folds(question: Question, metric: str, rows: list[Row], models: list[int], design: Design) -> list[float]:
    parts = [[row for row in rows if row.fold == fold] for fold in {row.fold for row in rows}]
    folds = np.array([figures_of(question, metric, part, models) for part in parts])
    (base, value), count = folds.mean(axis=0), len(folds)
    share = 1 / count + 1 / ((design.folds or count) - 1) if count > 1 else NA
    diff, error = value - base, math.sqrt(sample_variance(folds[:, 1] - folds[:, 0]) * share)
    if is_noise(error, diff):
        return [base, value, diff, *([0.0, 0.0, 1.0] if abs(diff) < NOISE else [NA] * 3)]
    return [base, value, diff, *around(diff, error, stats.t(count - 1), design.level)]


def around_difference(question: Question, metric: str, rows: list[Row], models: list[int], design: Design) -> Any:
    """For any test that has a standard error, and figures that are defined."""
    figures = figures_of(question, metric, rows, models)
    diff = 0 if abs(contrast(figures)) < NOISE else contrast(figures)
    shares = shares_of(question, metric, rows, models, design)
    error, counted = math.sqrt(shares @ shares), counted_rows(question, metric, rows, models)
    ends = (0, 1) if counted is not None and metric == "mean" else range_of(question, metric)
    varies = not is_noise(error, max(abs(each) for each in figures))
    if math.isnan(error):
        return [NA] * 3
    if varies and test_for(question, metric, design) == "paired-t":
        result = stats.ttest_rel(*(row_losses(question, metric, rows, [model]) for model in reversed(models)))
        (low, high), p = result.confidence_interval(design.level / 100), result.pvalue
    elif varies:
        low, high, p = around(diff, error, t_law(shares), design.level)
    elif counted is None:
        return [0, 0, 1] if diff == 0 and len(shares) >= 30 else [NA] * 3
    else:
        low, high, p, counted = diff, diff, 0, min(counted, len(shares)) if design.by else counted
    if counted is not None:
        overrules = not varies or any(is_at_an_end(each, ends) for each in figures)
        worst, best = with_unseen_rows(diff, counted, -1, design.level)
        low = min(low, worst) if overrules or low <= 0 else low
        high = max(high, best) if overrules or high >= 0 else high
        p = max(p, stats.chi2.sf(counted * abs(diff), 1)) if overrules else p
    return [*np.clip([low, high], ends[0] - ends[1], ends[1] - ends[0]), p]


def comparison(question: Question, metric: str, rows: list[Row], model: int, design: Design) -> tuple[str, list[float]]:
    """The test; and n, base, value, diff, low, high and p."""
    models, test = [0, model], test_for(question, metric, design)
    of_class = metric in ("recall", "specificity") and is_for_one_class(question, metric)
    is_share = of_class or metric in ("accuracy", "coverage")
    shared = rows_of_share(question, metric, rows, models, design)
    if shared or (is_share and not design.by and not question.weighted):
        test = "tango"
    if not rows:
        return test, [0] + [NA] * 6
    if design.by == "fold":
        return test, [len(rows), *compare_folds(question, metric, rows, models, design)]
    base, value = figures_of(question, metric, rows, models)
    if math.isnan(value - base):
        ends = [NA] * 3
    elif shared:
        ends = tango(row_losses(question, metric, shared, models), design.level)
    else:
        ends = around_difference(question, metric, rows, models, design)
    return test, [len(rows), base, value, value - base, *ends]


def range_of(question: Question, metric: str) -> tuple[float, float]:
    if metric in ("bias", "mean", "r2"):
        return -math.inf, 1 if metric == "r2" else math.inf
    if metric in ("kappa", "quadratic-kappa", "mcc", "pearson", "spearman"):
        return -1, 1
    if metric == "smape" or (metric == "brier" and len(question.labels) > 2):
        return 0, 2
    return 0, math.inf if question.kind == "value" or metric in ("log-loss", "width") else 1


def wilson_shape(value: float, margin: float, ends: tuple[float, float]) -> list[float]:
    """The figures x for which (x - value)^2 is margin^2, times the shares that x keeps of the room at each end."""
    kept = np.polymul([1 / (value - ends[0]), 1], [-1 / (ends[1] - value), 1])
    return sorted(value + np.roots(np.polysub([1, 0, 0], margin**2 * kept)).real)


def around_median(rows: list[Row], model: int, level: float) -> list[float]:
    errors = [abs(float(row.preds[model]) - float(row.actual)) for row in rows]
    tails = stats.binom.cdf(range(len(errors)), len(errors), 0.5)
    rank = int((tails <= (1 - level / 100) / 2 * (1 + NOISE)).sum())
    return [sorted(errors)[rank - 1], sorted(errors)[-rank]] if rank else [NA] * 2


def estimate(question: Question, metric: str, rows: list[Row], model: int, classes: list[str], design: Design) -> Any:
    """One model's figure, and the ends of its interval."""
    value = figure(question, metric, rows, model, classes)
    if math.isnan(value):
        return [NA] * 3
    if test_for(question, metric, design) != "block-jackknife":  # whose blocks are those of all the labels
        rows = [row for row in rows if question.positive not in masks(row.actual)]
    if metric == "median-ae":
        return [value, *around_median(rows, model, design.level)]
    if trials := len(rows_of_share(question, metric, rows, [model], design)):
        return [value, *proportion_confint(round(value * trials), trials, 1 - design.level / 100, "wilson")]
    shares = shares_of(question, metric, rows, [model], design)
    error, counted = math.sqrt(shares @ shares), counted_rows(question, metric, rows, [model])
    ends = (0, 1) if counted is not None and metric == "mean" else range_of(question, metric)
    if math.isnan(error):
        return [value, NA, NA]
    if is_noise(error, value) or is_at_an_end(value, ends):
        if counted is None:
            return [value, NA, NA]
        counted = min(counted, len(shares)) if design.by else counted
        return [value, *with_unseen_rows(value, counted, ends[0], design.level)]
    bounds = wilson_shape(value, t_law(shares).ppf(0.5 + design.level / 200) * error, ends)
    if counted is not None:
        bounds += with_unseen_rows(value, counted, ends[0], design.level)
    return [value, min(bounds), max(bounds)]
