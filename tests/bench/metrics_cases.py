"""Seeded random tables of each kind of prediction, with the questions to put to them."""

import random
from dataclasses import replace
from typing import Callable

from metrics_reference import (
    AGREEMENT_METRICS,
    BOUNDS_METRICS,
    CLASS_METRICS,
    MASKED,
    PROBABILITY_METRICS,
    RANK_METRICS,
    UNANSWERED,
    VALUE_METRICS,
    Question,
    Row,
    members,
)

MODELS = ("old", "new", "third")
Case = tuple[list[Row], list[Question]]


def random_rows(rng: random.Random, actual: Callable[[], str], predict: Callable[[str], str]) -> list[Row]:
    """Folds of one or two rows make the undefined cases common. The first group keeps all its actuals."""

    def row(group: str, fold: str) -> Row:
        # Weights that floats hold exactly, so that both sides see where a median's weight halves.
        weight = rng.choice(["0", "1", "1", "2", "0.5", "3.25", "1e1"])
        truth = actual()
        return Row(group, fold, f"b{rng.randint(1, 9)}", weight, truth, tuple(predict(truth) for _ in MODELS))

    rows = []
    for group in ["north", "south", "east"][: rng.randint(1, 3)]:
        for fold in rng.sample(["1", "2", "3", "10"], rng.randint(1, 4)):
            rows += [row(group, fold) for _ in range(rng.choice([1, 2, 5, 20, 20, 60]))]
        if group != "north":
            rows += [row(group, fold)._replace(actual="NA") for fold in ("1", "4")]
    rng.shuffle(rows)
    return rows


def of_classes(base: Question, positives: list[str], averages: tuple[str, ...] = ()) -> list[Question]:
    base = replace(base, metrics=CLASS_METRICS)
    return [
        *(replace(base, average=average) for average in ("macro", "weighted", "micro", "none")),
        *(replace(base, metrics=("precision", "recall", "f1"), average=average) for average in averages),
        *(replace(base, metrics=(*CLASS_METRICS, "positives"), positive=label) for label in positives),
    ]


def of_chosen(questions: list[Question], chosen: list[str]) -> list[Question]:
    """Those that are averages, over some of the classes alone."""
    averages = [each for each in questions if each.average not in ("", "none") and len(chosen) > 1]
    return [replace(each, metrics=(*each.metrics, "positives"), chosen=tuple(chosen)) for each in averages]


def value_case(rng: random.Random, turn: int) -> Case:
    actuals: list[Callable[[], str]] = [
        lambda: f"{rng.uniform(1, 500):.2f}",
        lambda: repr(rng.gauss(0, 30)),
        lambda: str(rng.randint(-3, 3)),
        lambda: f"{rng.lognormvariate(0, 3):.{rng.randint(0, 6)}e}",
        lambda: rng.choice(["7.1", "7.10"]),
        lambda: rng.choice(["0", "0.0"]),
    ]
    signed = turn % len(actuals) in (1, 2)

    def predict(actual: str) -> str:
        value = float(actual) + rng.gauss(0.5, 4)
        return f"{value if signed or value > -0.4 else -value:.{rng.choice([0, 2, 12, 22])}f}"

    rows = random_rows(rng, actuals[turn % len(actuals)], predict)
    rows.append(rows[0]._replace(group="west", actual="NA"))
    metrics = tuple(metric for metric in VALUE_METRICS if not (signed and metric == "rmsle"))
    quantile = rng.choice(["0", "0.1", "0.5", "0.975", "1"])
    # A metric asked for alone may take another path through the tool than with the others.
    lists = [metrics, *((metric,) for metric in metrics)]
    return rows, [Question("value", each, quantile=quantile if "pinball" in each else "") for each in lists]


def label_case(rng: random.Random, turn: int) -> Case:
    shared = ["2", "10", "-1", "7", "30"][: 1 + (turn + 2) % 5]
    never_predicted, never_actual = "4", "9"
    missing_wrong = turn % 3 == 2
    actuals = shared + [never_predicted] * (turn % 2)
    preds = shared + [never_actual] * (turn // 2 % 2) + [UNANSWERED] * missing_wrong
    shares = [rng.uniform(0.1, 1) for _ in actuals]
    rows = random_rows(
        rng,
        lambda: rng.choices(actuals, shares)[0],
        lambda actual: actual if actual in preds and rng.random() < 0.5 else rng.choice(preds),
    )
    present = {label for row in rows if row.actual != "NA" for label in (row.actual, row.preds[0])}
    metrics = AGREEMENT_METRICS + (() if missing_wrong else ("quadratic-kappa",))
    base = Question("label", metrics, missing_wrong=missing_wrong)
    listed = replace(base, labels=(never_predicted, "5", *shared, never_actual))
    positives = sorted(present & {shared[-1], never_predicted, never_actual})
    chosen = of_chosen(of_classes(base, []), sorted(present - {shared[0], UNANSWERED}))
    return rows, [base, listed, *of_classes(base, positives), *of_classes(listed, []), *chosen]


def score_case(rng: random.Random, turn: int) -> Case:
    places = [1, 17, 0, 9][turn % 4]  # few places make many ties
    bounded = turn % 3 != 2

    def predict(actual: str) -> str:
        score = rng.betavariate(1 + (actual == "yes"), 1.5) if bounded else rng.gauss(actual == "yes", 1)
        return f"{round(score, places):.{places + rng.randint(0, 2) * (places < 17)}f}"  # 0.5 ties with 0.50

    rows = random_rows(rng, lambda: rng.choice(["yes", "other", "maybe"][: 2 + turn % 2]), predict)
    rows.append(rows[0]._replace(group="north", actual="yes"))
    metrics = RANK_METRICS + (PROBABILITY_METRICS if bounded else ())
    base = Question("score", metrics, positive="yes")
    cut = replace(base, metrics=metrics + AGREEMENT_METRICS + CLASS_METRICS, threshold="0.5")
    averages = (replace(cut, average=average) for average in ("macro", "weighted", "micro"))
    return rows, [base, cut, *averages, *(replace(base, metrics=(metric,)) for metric in metrics)]


def probs_case(rng: random.Random, turn: int) -> Case:
    labels = ("fox", "cat", "emu", "dog")[: 2 + (turn + 1) % 3]
    unit = [10, 10**6][turn % 2]

    def predict(actual: str) -> str:
        draws = [rng.gammavariate(1 + (label == actual), 1) for label in labels]
        units = [int(unit * draw / sum(draws)) for draw in draws[1:]]
        return ",".join(repr(each / unit) for each in [unit - sum(units), *units])

    rows = random_rows(rng, lambda: rng.choice(labels), predict)
    rows.append(rows[0]._replace(group="north", actual="cat"))
    base = Question("probs", RANK_METRICS + PROBABILITY_METRICS + AGREEMENT_METRICS, labels=labels)
    both = replace(base, metrics=RANK_METRICS + CLASS_METRICS)
    averages = [replace(both, average=average) for average in ("macro", "weighted", "none")]
    return rows, [
        base,
        replace(base, metrics=("quadratic-kappa",)),
        replace(base, metrics=CLASS_METRICS, average="micro"),
        replace(both, metrics=base.metrics + CLASS_METRICS, positive="cat"),
        *averages,
        *of_chosen(averages, ["cat", "fox"]),
    ]


def set_case(rng: random.Random, turn: int) -> Case:
    labels = ["red", "green", "blue", "rare"][: 4 - turn % 3]
    missing_wrong = turn % 2 == 1

    def some() -> str:
        return "|".join(rng.choices(labels, [9, 6, 3, 1][: len(labels)], k=rng.randint(0, 3)))

    def predict(actual: str) -> str:
        if missing_wrong and rng.random() < 0.1:
            return UNANSWERED
        return "|".join(sorted(members(actual))) if rng.random() < 0.4 else some()

    rows = random_rows(rng, some, predict)
    rows.append(rows[0]._replace(group="north", actual="red|green"))
    base = Question("set", ("accuracy",), missing_wrong=missing_wrong)
    listed = replace(base, metrics=CLASS_METRICS, average="macro", labels=(*labels, "unseen"))
    by_class = of_classes(base, ["red"], ("samples",))
    return rows, [base, listed, *by_class, *of_chosen(by_class, ["red", "green"])]


def hot_case(rng: random.Random, turn: int) -> Case:
    shares = dict(list({"red": 0.6, "green": 0.4, "blue": 0.2, "rare": 0.03}.items())[: 4 - turn % 3])
    scored = turn % 2 == 0

    def predict(actual: str) -> str:
        scores = [rng.betavariate(1 + (label in members(actual)), 1.5) for label in shares]
        return ",".join(f"{score:.{2 if scored else 0}f}" for score in scores)

    rows = random_rows(rng, lambda: "|".join(k for k, share in shares.items() if rng.random() < share), predict)
    base = Question("hot", ("accuracy",), labels=tuple(shares), threshold="0.45" if scored else "")
    ranks = replace(base, metrics=RANK_METRICS, threshold="")
    of_ranks = [replace(ranks, positive="red"), *(replace(ranks, average=how) for how in ("macro", "weighted", "none"))]
    by_class = [*of_classes(base, ["red"], ("samples",)), *(of_ranks if scored else [])]
    return rows, [base, *by_class, *of_chosen(by_class, ["green", "red"])]


def masked_case(rng: random.Random, turn: int) -> Case:
    """Every row keeps some label, so that n stays."""
    rows, questions = hot_case(rng, turn)
    labels = questions[0].labels

    def mask(row: Row) -> Row:
        hidden = rng.sample(labels, rng.randrange(len(labels)))
        kept = sorted(members(row.actual) - set(hidden))
        return row if row.actual == "NA" else row._replace(actual="|".join([*kept, *(MASKED + k for k in hidden)]))

    return [mask(row) for row in rows], [each for each in questions if each.average not in ("", "samples")]


def bounds_case(rng: random.Random, turn: int) -> Case:
    places = [0, 2, 9][turn % 3]  # with few, actuals often lie on a bound

    def predict(actual: str) -> str:
        low = float(actual) - rng.gauss(1, 2)
        return f"{low:.{places}f},{low + rng.uniform(0, 5):.{places}f}"

    rows = random_rows(rng, lambda: f"{rng.gauss(0, 30):.{min(places, 2)}f}", predict)
    return rows, [Question("bounds", BOUNDS_METRICS), *(Question("bounds", (metric,)) for metric in BOUNDS_METRICS)]


CASE_MAKERS = (value_case, label_case, score_case, probs_case, set_case, hot_case, masked_case, bounds_case)
