"""scikit-learn's answer to a question put to fold-score.

scikit-learn puts 0, 1 or a huge number in place of some undefined figures; we print NA, which is NaN here.
"""

import math
from dataclasses import dataclass
from typing import Any, Callable, Literal, NamedTuple

import numpy as np
from scipy import stats
from sklearn import metrics as sk

NA = math.nan
UNANSWERED = "NA"
MASKED = "?"  # before a label in an actual set: under --multi-hot, its column is missing in that row


class Row(NamedTuple):
    group: str
    fold: str
    cluster: str
    weight: str
    actual: str
    preds: tuple[str, ...]  # one for each model; under --probs, --multi-hot and --bounds, each is a list between commas
    number: int = 0  # its place in the table, from 1


@dataclass(frozen=True)
class Question:
    """The metrics of one run, and the flags that bear on them."""

    kind: Literal["value", "label", "score", "probs", "set", "hot", "bounds"]
    metrics: tuple[str, ...]
    average: str = ""
    positive: str = ""
    labels: tuple[str, ...] = ()
    threshold: str = ""
    quantile: str = ""
    weighted: bool = False
    missing_wrong: bool = False
    chosen: tuple[str, ...] = ()  # by a repeated --positive

    def has_column_per_label(self) -> bool:
        return self.kind in ("probs", "hot")

    def flags(self) -> list[str]:
        values = {
            "-m": ",".join(self.metrics),
            "--average": self.average,
            "--positive": self.positive,
            "--labels": "" if self.has_column_per_label() else ",".join(self.labels),
            "--threshold": self.threshold,
            "--quantile": self.quantile,
            "--multi": "|" if self.kind == "set" else "",
            "-w": "weight" if self.weighted else "",
        }
        switches = ["--missing-wrong"] * self.missing_wrong + ["--multi-hot"] * (self.kind == "hot")
        pairs = [*values.items(), *(("--positive", label) for label in self.chosen)]
        return [word for flag, value in pairs if value for word in (flag, value)] + switches


VALUE_METRICS = tuple(
    "mae mse rmse r2 bias max-error mape wape median-ae rmsle smape pinball mean pearson spearman".split()
)
AGREEMENT_METRICS = ("accuracy", "balanced-accuracy", "kappa", "mcc")
CLASS_METRICS = ("precision", "recall", "f1", "specificity", "npv")
OF_NEGATIVES = {"specificity": "recall", "npv": "precision"}  # the same, of the rows outside the class
BOUNDS_METRICS = ("coverage", "width")
RANK_METRICS = ("auc", "average-precision")
PROBABILITY_METRICS = ("log-loss", "brier")


def correlation(a: Any, p: Any, w: Any) -> Any:
    if all(w == 1):
        return stats.pearsonr(a, p).statistic
    covariance = np.cov(a, p, aweights=w, ddof=0)
    return covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1])


def of_values(question: Question, metric: str, a: Any, p: Any, w: Any) -> Any:
    size = abs(a) + abs(p)
    both_vary = len(set(a[w > 0])) > 1 and len(set(p[w > 0])) > 1
    ways: dict[str, Callable[[], Any]] = {
        "mae": lambda: sk.mean_absolute_error(a, p, sample_weight=w),
        "mse": lambda: sk.mean_squared_error(a, p, sample_weight=w),
        "rmse": lambda: sk.root_mean_squared_error(a, p, sample_weight=w),
        "r2": lambda: sk.r2_score(a, p, sample_weight=w) if len(set(a[w > 0])) > 1 else NA,
        "max-error": lambda: sk.max_error(a, p),
        "mape": lambda: sk.mean_absolute_percentage_error(a, p, sample_weight=w) if all(a[w > 0]) else NA,
        "median-ae": lambda: sk.median_absolute_error(a, p, sample_weight=w),
        "rmsle": lambda: sk.root_mean_squared_log_error(a, p, sample_weight=w),
        "pinball": lambda: sk.mean_pinball_loss(a, p, sample_weight=w, alpha=float(question.quantile)),
        # scikit-learn lacks the rest.
        "mean": lambda: np.average(p, weights=w),
        "pearson": lambda: correlation(a, p, w) if both_vary else NA,
        "spearman": lambda: stats.spearmanr(a, p).statistic if both_vary else NA,
        "bias": lambda: np.average(p - a, weights=w),
        "wape": lambda: abs(p - a) @ w / (abs(a) @ w) if any(a * w) else NA,
        "smape": lambda: np.average(2 * abs(p - a) / np.where(size, size, 1), weights=w),
    }
    return ways[metric]()


def of_one_class(metric: str, a: Any, p: Any, w: Any) -> Any:
    """From whether each row is in the class, and is predicted to be."""
    if not w.any():
        return NA
    if metric in OF_NEGATIVES:
        return of_one_class(OF_NEGATIVES[metric], ~a, ~p, w)
    figures = sk.precision_recall_fscore_support(a, p, average="binary", sample_weight=w, zero_division=NA)
    return figures[CLASS_METRICS.index(metric)]


def averaged_by_column(average: str, metric: str, a: Any, p: Any, w: Any) -> Any:
    """From a column for each class, of weights too, for what scikit-learn does not average itself."""
    if average == "micro":
        return of_one_class(metric, a.ravel(), p.ravel(), w.ravel())
    each = np.nan_to_num([of_one_class(metric, *columns) for columns in zip(a.T, p.T, w.T)])
    return np.average(each, weights=(a * w).sum(axis=0) if average == "weighted" else None)


def averaged(question: Question, metric: str, a: Any, p: Any, w: Any, classes: list[Any]) -> Any:
    """The weights may have a column for each label."""
    in_a, in_p = (side[:, classes] if side.ndim == 2 else side[:, None] == np.array(classes) for side in (a, p))
    each_w = w[:, classes] if w.ndim == 2 else np.outer(w, np.ones(len(classes)))
    if question.average == "weighted" and not (in_a * each_w).any():
        return NA
    if metric in OF_NEGATIVES or w.ndim == 2:
        return averaged_by_column(question.average, metric, in_a, in_p, each_w)
    figures = sk.precision_recall_fscore_support(
        a,
        p,
        labels=classes,
        average=question.average,
        sample_weight=w,
        zero_division=NA if question.average == "micro" else 0,
    )
    return figures[CLASS_METRICS.index(metric)]


def of_labels(question: Question, metric: str, a: Any, p: Any, w: Any, classes: list[str]) -> Any:
    if metric in CLASS_METRICS and question.average in ("", "none"):
        return of_one_class(metric, a == question.positive, p == question.positive, w)
    if metric in CLASS_METRICS:
        return averaged(question, metric, a, p, w, list(question.chosen) or classes)
    actuals, preds = set(a[w > 0]), set(p[w > 0])
    if metric == "mcc":
        return sk.matthews_corrcoef(a, p, sample_weight=w) if len(actuals) > 1 and len(preds) > 1 else NA
    if metric.endswith("kappa") and len(actuals | preds) < 2:
        return NA
    if metric == "quadratic-kappa":
        order = classes if question.labels else sorted(classes, key=float)
        return sk.cohen_kappa_score(a, p, labels=order, weights="quadratic", sample_weight=w)
    ways = {
        "accuracy": sk.accuracy_score,
        "balanced-accuracy": sk.balanced_accuracy_score,
        "kappa": sk.cohen_kappa_score,
    }
    return ways[metric](a, p, sample_weight=w)


def of_scores(metric: str, a: Any, p: Any, w: Any) -> Any:
    if metric == "auc":
        return sk.roc_auc_score(a, p, sample_weight=w) if len(set(a[w > 0])) > 1 else NA
    if metric == "average-precision":
        return sk.average_precision_score(a, p, sample_weight=w) if any(a[w > 0]) else NA
    way = sk.log_loss if metric == "log-loss" else sk.brier_score_loss
    return way(a, p, sample_weight=w, labels=[False, True])


def of_probabilities(question: Question, metric: str, a: Any, p: Any, w: Any) -> Any:
    """Or of a score for each label, under --multi-hot."""
    holds = np.array([[label in members(text) for label in question.labels] for text in a])
    if metric in PROBABILITY_METRICS:
        way = sk.log_loss if metric == "log-loss" else sk.brier_score_loss
        return way(holds.argmax(axis=1), p, sample_weight=w, labels=range(len(question.labels)))
    labels = [question.positive] if question.positive else question.chosen or question.labels
    columns = [question.labels.index(label) for label in labels]
    known = [np.array([label not in masks(text) for text in a]) for label in labels]
    figures = np.array([of_scores(metric, holds[rows, k], p[rows, k], w[rows]) for k, rows in zip(columns, known)])
    if question.positive or question.average != "weighted":
        return figures.mean()
    sizes = (w @ holds)[columns]
    return np.average(figures[sizes > 0], weights=sizes[sizes > 0]) if any(sizes) else NA


def members(text: str) -> set[str]:
    labels = set() if text == UNANSWERED else set(text.split("|")) - {""}
    return {label for label in labels if not label.startswith(MASKED)}


def masks(text: str) -> set[str]:
    return {label.removeprefix(MASKED) for label in text.split("|") if label.startswith(MASKED)}


def of_sets(question: Question, metric: str, a: Any, p: Any, w: Any, classes: list[str]) -> Any:
    # Two spare columns keep scikit-learn from taking few labels for a single one.
    columns = [*classes, *(label for label in question.chosen if label not in classes), "", ""]
    in_a, in_p = (np.array([[label in members(text) for label in columns] for text in side]) for side in (a, p))
    if metric == "accuracy":
        in_p[:, -1] = p == UNANSWERED
        return sk.accuracy_score(in_a, in_p, sample_weight=w)
    each_w = w[:, None] * np.array([[label not in masks(text) for label in columns] for text in a])
    if question.average in ("", "none"):
        k = classes.index(question.positive) if question.positive in classes else -1
        return of_one_class(metric, in_a[:, k], in_p[:, k], each_w[:, k])
    places = [columns.index(label) for label in question.chosen or classes]
    if question.average == "samples":
        return averaged(question, metric, in_a, in_p, w, [*places, len(columns) - 1])
    return averaged(question, metric, in_a, in_p, each_w if any(map(masks, a)) else w, places) if places else NA


def of_bounds(metric: str, a: Any, p: Any, w: Any) -> Any:
    low, high = np.array([text.split(",") for text in p], float).T
    return np.average((low <= a) & (a <= high) if metric == "coverage" else high - low, weights=w)


def label_pair(question: Question, row: Row, model: int) -> tuple[str, str]:
    """The actual and the predicted label."""
    pred = row.preds[model]
    if question.kind == "probs":
        return row.actual, question.labels[int(np.argmax([float(text) for text in pred.split(",")]))]
    if question.kind == "hot":
        reached = [float(text) >= float(question.threshold or 1) for text in pred.split(",")]
        return row.actual, "|".join(label for label, held in zip(question.labels, reached) if held)
    if question.kind == "score" and question.threshold:
        names = ("other", question.positive)
        return names[row.actual == question.positive], names[float(pred) >= float(question.threshold)]
    return row.actual, pred


def classes_of(question: Question, rows: list[Row], model: int) -> list[str]:
    """Those that an average is over."""
    if question.labels:
        return list(question.labels)
    texts = {text for row in rows for text in label_pair(question, row, model)} - {UNANSWERED}
    return sorted({label for text in texts for label in members(text)} if question.kind == "set" else texts)


def figure(question: Question, metric: str, rows: list[Row], model: int, classes: list[str]) -> float:
    if metric == "positives":
        return sum(len(members(row.actual) & {question.positive, *question.chosen}) for row in rows)
    w = np.array([float(row.weight) if question.weighted else 1.0 for row in rows])
    if not w.any():
        return NA
    a, p = np.array([row.actual for row in rows]), np.array([row.preds[model] for row in rows])
    if question.kind == "value":
        return float(of_values(question, metric, a.astype(float), p.astype(float), w))
    if question.kind == "bounds":
        return float(of_bounds(metric, a.astype(float), p, w))
    if metric not in RANK_METRICS + PROBABILITY_METRICS:
        a, p = map(np.array, zip(*(label_pair(question, row, model) for row in rows)))
        return float((of_sets if question.kind in ("set", "hot") else of_labels)(question, metric, a, p, w, classes))
    if question.kind == "score":
        return float(of_scores(metric, a == question.positive, p.astype(float), w))
    return float(of_probabilities(question, metric, a, np.array([text.split(",") for text in p], float), w))
