#!/usr/bin/env python3
"""Time stratfold against its peers and its budgets, and print the results as Markdown.

Exit status: 0 all targets are met; 1 a program failed or two answers differ; 3 a target is missed.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

import work
from bench import AVX2, BASELINE, FLOOR, OLD, OURS, Bench, Costs, input_names, tsv_twin
from inputs import Inputs
from peers import find_peers
from timing import Failure
from work import MILLION, PEERS, Budget, Race, Ratio, Spelling

SECTIONS = "main wide files formats logs scores splits parquet ratios spellings costs start-up growth".split()
START_UP_RUNS = 300
START_UP_LIMIT = 2.5
MAX_SLOWDOWN = 1.05
# Ten times the rows should cost about ten times the time; the rest allows for outgrowing the CPU's caches.
MAX_GROWTH = 15
CPU_INFO = Path("/proc/cpuinfo").read_text()

Cells = dict[str, str]  # by column


@dataclass(frozen=True)
class Row:
    title: str
    inputs: list[tuple[str, int]]
    measure: Callable[[], Cells]


class Report:
    """Turns the rows of work.py into tables, and counts the targets missed."""

    def __init__(self, bench: Bench, shrink: int) -> None:
        self._bench = bench
        self._shrink = shrink
        self.missed = 0

    def section(self, name: str) -> tuple[str, list[Row]]:
        """Its heading and rows."""
        if name == "start-up":
            rows = [Row(f"`{tool}`", [], partial(self._start_up, tool)) for tool in work.BATCHES]
            return "Start-up, on a batch of one record", rows
        if name == "spellings":
            size = self._size(2 * MILLION)
            rows = [
                Row(odd.title, [(odd.name, size)], partial(self._spelling, odd, kind[0], size))
                for kind in (work.NUMBERS, work.LAYOUTS)
                for odd in kind
            ]
            return f"Odd spellings, {size:,} rows on one thread", rows
        if name == "ratios":
            return "Against another command", [self._ratio_row(ratio) for ratio in work.RATIOS]
        if name == "costs":
            return "Costs that could run away", [self._budget_row(budget, False) for budget in work.COSTS]
        if name == "growth":
            return "Ten times the rows", [self._budget_row(budget, True) for budget in work.GROWTH]
        heading, races, size = {
            "main": ("The orders", work.MAIN, 10 * MILLION),
            "wide": ("1,000 columns", work.WIDE, 100_000),
            "files": ("Files of 400 rows", work.FILES, 2 * MILLION),
            "logs": ("JSON Lines with rows of 3 KB", work.LOGS, 100_000),
            "formats": ("Counting four classes in other formats", work.FORMATS, 3 * MILLION),
            "scores": ("Scores", work.SCORES, 3 * MILLION),
            "splits": ("Splits by time, and leaks", work.SPLITS, 3 * MILLION),
            "parquet": ("Parquet", work.PARQUET, 10 * MILLION),
        }[name]
        size, rows = self._size(size), []
        for race in races:
            names = input_names(race.command)
            names += [tsv_twin(names[0])] if work.TSV_SUMMARIZE in race.peers else []
            own_size = self._size(race.rows) if race.rows else size
            measure = partial(self._race, race, own_size, name == "main" and " avx512_vbmi2 " in CPU_INFO)
            rows.append(Row(race.title, [(each, own_size) for each in names], measure))
        return f"{heading}, {size:,} rows", rows

    def _size(self, rows: int) -> int:
        return max(rows // self._shrink, min(rows, 1000))

    def _race(self, race: Race, size: int, with_avx2: bool) -> Cells:
        costs = self._bench.race(race, size, with_avx2)
        cells = {name: f"{costs[name].seconds:.3f} s" for name in (OURS, *PEERS, FLOOR) if name in costs}
        fastest = min(costs[name].seconds for name in race.peers if race.rival in (None, name))
        cells["times faster"] = self._judged(fastest / costs[OURS].seconds, "{:.1f}", least=race.floor)
        if with_avx2:
            cells["with AVX2"] = self._judged(fastest / costs[AVX2].seconds, "{:.1f}", least=race.floor)
        if race.goal:
            cells["goal"] = f"{race.goal:g}"
        return cells | self._peak_and_old(costs, race.memory_mb)

    def _ratio_row(self, ratio: Ratio) -> Row:
        size = self._size(ratio.rows)

        def measure() -> Cells:
            costs = self._bench.ratio(ratio, size)
            cells = {"rows": f"{size:,}"} | {name: f"{cost.seconds:.3f} s" for name, cost in costs.items()}
            cells["ratio"] = self._judged(costs[OURS].seconds / costs[BASELINE].seconds, "{:.3g}", ratio.limit)
            return cells | {"goal": f"{ratio.goal or ''}"} | self._peak_and_old(costs, ratio.memory_mb)

        return Row(ratio.title, [(name, size) for name in input_names(ratio.command)], measure)

    def _spelling(self, odd: Spelling, clean: Spelling, size: int) -> Cells:
        cost, clean_cost = self._bench.cpu_per_byte(odd.name, clean.name, size)
        multiple = self._judged(cost / clean_cost, "{:.1f}", odd.limit)
        return {"ns a byte": f"{cost * 1e9:.2f}", "times the clean table's": multiple}

    def _budget_row(self, budget: Budget, grows: bool) -> Row:
        size = self._size(budget.rows)
        sizes = [size // 10, size] if grows else [size]
        title = re.sub(r"@|(?<=,)\S{60,}(?=,)", lambda m: "..." * (m[0] != "@"), f"`{budget.command}`")
        title = title.replace("|", r"\|")

        def measure() -> Cells:
            costs, refused = self._bench.budget(budget, size, True)
            time = self._judged(costs[OURS].seconds, "refused in {:.2f} s" if refused else "{:.2f} s", budget.seconds)
            cells = {"rows": f"{size:,}", "time": time}
            if grows:
                tenth = self._bench.budget(budget, sizes[0], False)[0][OURS]
                cells["times a tenth's"] = self._judged(costs[OURS].seconds / tenth.seconds, "{:.1f}", MAX_GROWTH)
            return cells | self._peak_and_old(costs, budget.memory_mb)

        inputs = [(name, rows) for name in input_names(budget.command) for rows in sizes]
        return Row(", ".join(filter(None, [title, budget.note])), inputs, measure)

    def _start_up(self, tool: str) -> Cells:
        seconds = self._bench.start_up(tool, max(START_UP_RUNS // self._shrink, 3))
        cells = {name: f"{value * 1000:.2f} ms" for name, value in seconds.items()}
        return cells | {"times mawk's": self._judged(seconds[OURS] / seconds["mawk"], "{:.2f}", START_UP_LIMIT)}

    def _peak_and_old(self, costs: Costs, memory_mb: int | None) -> Cells:
        cells = {"peak": self._judged(costs[OURS].peak_mb, "{:.0f} MB", memory_mb)}
        if OLD in costs:
            ratio = costs[OURS].seconds / costs[OLD].seconds
            cells["time / older build's"] = self._judged(ratio, "{:.2f}", MAX_SLOWDOWN)
        return cells

    def _judged(self, value: float, form: str, most: float | None = None, least: float | None = None) -> str:
        if most is None and least is None:
            return form.format(value)
        met = value <= most if most else value >= (least or 0)
        self.missed += not met
        return f"{form.format(value)} ({'≤' if most else '≥'} {most or least:g}{'' if met else ', **missed**'})"


def _print_table(heading: str, table: list[Cells]) -> None:
    # A column that only later rows have goes after the one that precedes it there.
    columns: list[str] = []
    for cells in table:
        place = 0
        for column in cells:
            if column not in columns:
                columns.insert(place, column)
            place = columns.index(column) + 1
    print(f"\n### {heading}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for cells in table:
        print(f"| {' | '.join(cells.get(column, '') for column in columns)} |", flush=True)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("tools", type=Path, metavar="TOOLS_DIR", help="such as build/tools")
    add("--old", type=Path, metavar="TOOLS_DIR", help="an older build, timed in turn on what 0.2 can do")
    add("--work", type=Path, default="build/bench", metavar="DIR", help="keeps the inputs (default %(default)s)")
    add("--peers", type=Path, metavar="PREFIX", help="where they are (default: PATH, else install them)")
    add("--only", default=",".join(SECTIONS), metavar="LIST", help="sections to run, of %(default)s")
    add("--match", default="", metavar="REGEX", help="run only the rows whose titles match")
    add("--prepare", action="store_true", help="make the inputs, and time nothing")
    add("--runs", type=_positive, default=5, metavar="N", help="runs of ours against peers (default 5)")
    add("--long-runs", type=_positive, default=3, metavar="N", help="runs of peers and budgets (default 3)")
    add("--shrink", type=_positive, default=1, metavar="N", help="divide the rows by N, to try the benchmark")
    add("--cpus", type=_positive, default=2, metavar="N", help="CPUs for every program (default 2)")
    arguments = parser.parse_args()
    arguments.only = arguments.only.split(",")
    if unknown := [name for name in arguments.only if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    return arguments


def _run(arguments: argparse.Namespace) -> int:
    folder, tools = arguments.work.resolve(), arguments.tools.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    peers = find_peers(arguments.peers, folder / "peers")
    cpus = sorted(os.sched_getaffinity(0))[: arguments.cpus]
    os.sched_setaffinity(0, cpus)
    cpu = re.search(r"^model name\s*: (.*)", CPU_INFO, re.MULTILINE)
    print(f"{cpu[1] if cpu else platform.machine()}, {len(cpus)} CPUs; {peers.versions()}.")
    inputs, failed = Inputs(folder, tools, peers.python), 0
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        runs = arguments.runs, arguments.long_runs
        report = Report(Bench(tools, arguments.old, inputs, peers, Path(scratch, "output"), *runs), arguments.shrink)
        for heading, rows in map(report.section, arguments.only):
            table = []
            for row in (row for row in rows if re.search(arguments.match, row.title)):
                try:
                    for name, size in row.inputs:
                        inputs.path(name, size)
                    if not arguments.prepare:
                        table.append({"work": row.title} | row.measure())
                except (Failure, ValueError, subprocess.CalledProcessError) as error:
                    print(f"speed.py: {row.title}: {error}", file=sys.stderr)
                    table.append({"work": f"{row.title}: **failed**"})
                    failed += 1
            if table:
                _print_table(heading, table)
    if not arguments.prepare:
        print(f"\nTargets missed: {report.missed}. Rows that failed: {failed}.")
    return 1 if failed else 3 if report.missed else 0


def main() -> int:
    try:
        return _run(_parse_arguments())
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        print(f"speed.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
