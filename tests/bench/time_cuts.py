#!/usr/bin/env python3
"""Compare time-fold with scikit-learn's TimeSeriesSplit, and cuts by duration with plain pandas.

Usage: time_cuts.py BIN_DIR

Each trial draws a shuffled table and options, and compares every row's part. Where the reference has an empty
part, the tool must refuse. Exits 1 on any difference. Needs scikit-learn and pandas.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.model_selection import TimeSeriesSplit

# For each added column, each row's part; None if the split is impossible.
Parts = list[list[str]] | None

# Our unit, the argument of DateOffset, the period that the end is rounded up to, and its rough seconds.
UNITS = {
    "s": ("seconds", "s", 1),
    "min": ("minutes", "min", 60),
    "h": ("hours", "h", 3600),
    "days": ("days", "D", 86400),
    "weeks": ("weeks", "D", 7 * 86400),
    "months": ("months", "M", 30 * 86400),
    "years": ("years", "Y", 365 * 86400),
}


class Trial(NamedTuple):
    command: list[str]
    times: list[str]
    expected: Parts


class Duration(NamedTuple):
    count_of_units: int
    unit: str

    def __str__(self) -> str:
        return f"{self.count_of_units}{self.unit}"

    def before(self, time: pd.Timestamp) -> pd.Timestamp:
        return time - pd.DateOffset(**{UNITS[self.unit][0]: self.count_of_units})

    def end_after(self, time: pd.Timestamp) -> pd.Timestamp:
        return (time.to_period(UNITS[self.unit][1]) + 1).start_time


def ours(trial: Trial, bin_dir: Path) -> Parts:
    command = [str(bin_dir.resolve() / trial.command[0]), "-q", "-t", "t", *trial.command[1:]]
    command += ["--allow", "empty,dates,zone,short"]  # the cuts are compared even where they would be doubted
    table = "t,x\n" + "".join(f"{time},0\n" for time in trial.times)
    result = subprocess.run(command, input=table, text=True, capture_output=True, check=False)
    if result.returncode == 1 and "empty" in result.stderr:
        return None
    if result.returncode != 0:
        sys.exit(f"time_cuts.py: {' '.join(trial.command)} failed: {result.stderr}")
    return [list(column) for column in zip(*(line.split(",")[2:] for line in result.stdout.splitlines()[1:]))]


def folds_in_rows(rng: random.Random) -> Trial:
    times = rng.sample(range(-500, 500), rng.randint(3, 120))
    folds, gap = rng.randint(2, 6), rng.choice([0, rng.randint(1, 9)])
    horizon, window = rng.choice([None, rng.randint(1, 12)]), rng.choice([None, rng.randint(1, 40)])
    command = ["time-fold", "-k", str(folds)]
    for flag, rows in (("--gap", gap), ("--horizon", horizon), ("--window", window)):
        command += [flag, f"{rows}rows"] if rows else []
    order = sorted(times)
    expected: Parts = None
    try:
        splits = list(TimeSeriesSplit(folds, max_train_size=window, test_size=horizon, gap=gap).split(order))
    except ValueError:
        pass
    else:
        parts = [{order[i]: "train" for i in train} | {order[i]: "valid" for i in test} for train, test in splits]
        expected = [[fold.get(time, "NA") for time in times] for fold in parts]
    return Trial(command, [str(time) for time in times], expected)


def dated_table(rng: random.Random) -> tuple["pd.Series[pd.Timestamp]", list[str], Callable[[], Duration]]:
    """Times in UTC, the same as text, and a source of durations that suit their range."""
    first = rng.randrange(len(UNITS))
    units = list(UNITS)[first : first + 2]
    seconds = 20 * UNITS[units[-1]][2]
    end = pd.Timestamp(rng.choice([1900, 1969, 1970, 2000, 2024]), rng.randint(1, 12), 1)
    end -= pd.Timedelta(seconds=rng.choice([0, rng.randrange(3 * 86400)]))
    step = rng.choice([1, UNITS[units[0]][2] if first < 3 else 86400])
    times = [end - pd.Timedelta(seconds=rng.randrange(0, seconds, step)) for _ in range(300)]
    zones = rng.choice([None, ["UTC", "Etc/GMT+11", "Etc/GMT-13"]])
    texts = [str(time.tz_localize("UTC").tz_convert(rng.choice(zones)) if zones else time) for time in times]
    return pd.Series(times), texts, lambda: Duration(rng.randint(1, 4), rng.choice(units))


def cuts_of(times: "pd.Series[pd.Timestamp]", spans: list[Duration]) -> list[pd.Timestamp]:
    """The cut before each span, and then the end."""
    cuts = [spans[-1].end_after(times.max())]
    for span in reversed(spans):
        cuts.insert(0, span.before(cuts[0]))
    return cuts


def marked(times: "pd.Series[pd.Timestamp]", periods: dict[str, tuple[pd.Timestamp, pd.Timestamp]]) -> list[str]:
    """Each row's part; nothing if some part is empty."""
    parts = pd.Series("NA", index=times.index)
    for name, (start, stop) in periods.items():
        parts[(times >= start) & (times < stop)] = name
    return list(parts) if set(periods) <= set(parts) else []


def split_in_durations(rng: random.Random) -> Trial:
    times, texts, duration = dated_table(rng)
    spans = {f"p{i}": duration() for i in range(rng.randint(1, 3))}
    gap = rng.choice([Duration(0, "s"), duration()])
    *cuts, end = cuts_of(times, list(spans.values()))
    bounds = zip([times.min(), *cuts], [*map(gap.before, cuts), end])
    parts = marked(times, dict(zip(["train", *spans], bounds)))
    listed = ",".join(f"{name}={span}" for name, span in spans.items())
    return Trial(["time-split", "--part", listed, "--gap", str(gap)], texts, [parts] if parts else None)


def folds_in_durations(rng: random.Random) -> Trial:
    times, texts, duration = dated_table(rng)
    folds, horizon, gap, window = rng.randint(1, 4), duration(), duration(), rng.choice([None, duration()])
    cuts = cuts_of(times, [horizon] * folds)
    columns = []
    for start, stop in zip(cuts, cuts[1:]):
        until = gap.before(start)
        train = (window.before(until) if window else times.min(), until)
        columns.append(marked(times, {"train": train, "valid": (start, stop)}))
    command = ["time-fold", "-k", str(folds), "--horizon", str(horizon), "--gap", str(gap)]
    return Trial(command + (["--window", str(window)] if window else []), texts, columns if all(columns) else None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bin_dir", metavar="BIN_DIR", type=Path, help="the directory that holds time-fold")
    parser.add_argument("--trials", type=int, default=300, help="how many of each kind (default 300)")
    parser.add_argument("--seed", type=int, default=0, help="the tables' seed (default 0)")
    args = parser.parse_args()

    rng = random.Random(args.seed)
    failed = False
    for draw in (folds_in_rows, split_in_durations, folds_in_durations):
        outcomes: Counter[str] = Counter()
        for number in range(args.trials):
            trial = draw(rng)
            if ours(trial, args.bin_dir) == trial.expected:
                outcomes["equal" if trial.expected else "refused"] += 1
            else:
                outcomes["different"] += 1
                print(f"trial {number} differs: {' '.join(trial.command)}")
        print(f"{draw.__name__}: {outcomes['equal']} equal, {outcomes['refused']} refused by both, "
              f"{outcomes['different']} different")
        failed |= outcomes["different"] > 0 or outcomes["equal"] == 0
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
