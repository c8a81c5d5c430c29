#!/usr/bin/env python3
"""Time stratfold against its peers and print the results as Markdown.

Exit status: 0 all targets are met; 1 a program failed or two answers differ; 3 a target is missed.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, Sequence

from budgets import BUDGETS, MAX_GROWTH, run_budget
from inputs import Inputs
from peers import find_peers
from races import BATCHES, FLOOR, OURS, PEERS, Bench, Race, run_race, run_start_up
from races import main_races, tenfold_races, tenth_races, wide_races
from timing import Cost, Failure

SECTIONS = ["main", "start-up", "tenth", "tenfold", "wide", "budgets"]
START_UP_RUNS = 500
START_UP_LIMIT = 2


class Report:
    """Prints each row as soon as it is known, and counts the targets missed."""

    def __init__(self, bench: Bench, match: str) -> None:
        self._bench = bench
        self._match = match
        self.missed = 0

    def races(self, heading: str, entries: list[Race], runs: int) -> None:
        entrants = [OURS, *PEERS, FLOOR]
        _begin(heading, runs, ["work", *entrants, "times faster", "target", "our peak"])
        for race in entries:
            if self._match not in race.title:
                continue
            costs = run_race(self._bench, race, runs)
            times = [f"{costs[name].seconds:.3f} s" if name in costs else "" for name in entrants]
            ratio = min(costs[name].seconds for name in race.peers) / costs[OURS].seconds
            target = f"{race.target:g}x {self._verdict(ratio >= race.target)}" if race.target else ""
            _row([race.title, *times, f"{ratio:.1f}x", target, self._memory(costs[OURS], race.memory_mb)])

    def start_up(self) -> None:
        columns = ["tool", OURS, "mawk 1", "times as long", "target", "our peak"]
        _begin("Start-up, on a batch of one record", START_UP_RUNS, columns)
        for tool in BATCHES:
            if self._match not in tool:
                continue
            ours, mawk = run_start_up(self._bench, tool, START_UP_RUNS)
            ratio = ours.seconds / mawk
            times = [f"{seconds * 1000:.2f} ms" for seconds in (ours.seconds, mawk)]
            target = f"{START_UP_LIMIT}x {self._verdict(ratio <= START_UP_LIMIT)}"
            _row([f"`{tool}`", *times, f"{ratio:.2f}x", target, self._memory(ours, None)])

    def budgets(self, rows: int, runs: int) -> None:
        columns = ["work", f"{rows // 10:,} rows", "peak", f"{rows:,} rows", "peak", "growth in time"]
        _begin("Time and memory budgets", runs, columns)
        for budget in BUDGETS:
            if self._match not in budget.title:
                continue
            small, large = (run_budget(self._bench, budget, size, runs) for size in (rows // 10, rows))
            _row(
                [
                    budget.title,
                    f"{small.seconds:.3f} s",
                    self._memory(small, None),
                    self._limited(large.seconds, ".3f", " s", budget.seconds),
                    self._memory(large, budget.memory_mb),
                    self._limited(large.seconds / small.seconds, ".1f", "x", MAX_GROWTH),
                ]
            )

    def _memory(self, cost: Cost, limit: int | None) -> str:
        return self._limited(cost.peak_mb, ".1f", " MB", limit)

    def _limited(self, value: float, style: str, unit: str, limit: int | None) -> str:
        text = f"{value:{style}}{unit}"
        return text if limit is None else f"{text} ({limit}{unit} {self._verdict(value <= limit)})"

    def _verdict(self, met: bool) -> str:
        self.missed += not met
        return "met" if met else "MISSED"


def _begin(heading: str, runs: int, columns: Sequence[str]) -> None:
    print(f"\n### {heading} ({'one run' if runs == 1 else f'median of {runs} runs'})\n")
    _row(columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def _row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def _cpu_name() -> str:
    found = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else platform.machine()


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("build", type=Path, metavar="BUILD_DIR")
    add("--work", type=Path, metavar="DIR", help="keeps the tables, about 3.5 GB (default BUILD_DIR/bench)")
    add("--peers", type=Path, metavar="PREFIX", help="where they are (default: PATH, else install them)")
    add("--only", action="append", metavar="LIST", help="sections to run: " + ",".join(SECTIONS))
    add("--match", default="", metavar="TEXT", help="run only the work whose title holds this text")
    add("--runs", type=_positive, default=3, metavar="N", help="runs in main, tenth and wide (default 3)")
    add("--long-runs", type=_positive, default=1, metavar="N", help="runs in tenfold and budgets (default 1)")
    add("--rows", type=_positive, default=10_000_000, metavar="N", help="the targets assume the default")
    add("--cpus", type=_positive, default=2, metavar="N", help="CPUs for every program (default 2)")
    arguments = parser.parse_args()
    arguments.only = ",".join(arguments.only or SECTIONS).split(",")
    if unknown := [name for name in arguments.only if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    if arguments.rows < 1000:
        parser.error("--rows must be at least 1000")
    return arguments


def _run(arguments: argparse.Namespace) -> int:
    build, rows = arguments.build.resolve(), arguments.rows
    generator = build / "tests" / "bench" / "generate"
    if not generator.exists():
        raise Failure(f"{generator} is missing; build the project first")
    work = (arguments.work or build / "bench").resolve()
    work.mkdir(parents=True, exist_ok=True)
    peers = find_peers(arguments.peers, work / "peers")
    cpus = sorted(os.sched_getaffinity(0))[: arguments.cpus]
    os.sched_setaffinity(0, cpus)
    print(f"{_cpu_name()}, {len(cpus)} CPUs; {peers.versions()}.")
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        bench = Bench(build / "tools", Inputs(generator, work), peers, Path(scratch))
        report = Report(bench, arguments.match)
        runs, long_runs = arguments.runs, arguments.long_runs
        sections: dict[str, Callable[[], None]] = {
            "main": lambda: report.races(f"{rows:,} rows", main_races(rows), runs),
            "start-up": report.start_up,
            "tenth": lambda: report.races(f"{rows // 10:,} rows", tenth_races(rows), runs),
            "tenfold": lambda: report.races(f"{rows * 10:,} rows, piped", tenfold_races(rows), long_runs),
            "wide": lambda: report.races(f"{rows // 100:,} rows of 1,000 columns", wide_races(rows), runs),
            "budgets": lambda: report.budgets(rows, long_runs),
        }
        for name in arguments.only:
            sections[name]()
    print(f"\nTargets missed: {report.missed}.")
    return 3 if report.missed else 0


def main() -> int:
    try:
        return _run(_parse_arguments())
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        print(f"speed.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
