"""Our tools against the peers, side by side."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator

from answers import Answer, difference, read_answer
from inputs import Inputs, Table
from peers import Peers
from timing import Command, Cost, Failure, measure, start_up_seconds, summarize

OURS, FLOOR = "ours", "wc -l"
POLARS, DUCKDB, TSV_SUMMARIZE = PEERS = ("polars", "DuckDB", "tsv-summarize")

# A peer this many times slower than the fastest cannot decide the ratio, so it retires early.
HOPELESS = 2.5


@dataclass(frozen=True)
class Bench:
    tools: Path
    inputs: Inputs
    peers: Peers
    scratch: Path


@dataclass(frozen=True)
class Race:
    title: str
    job: str  # count, mae or split
    column: str
    table: Table
    peers: tuple[str, ...]
    target: float | None = None  # times faster than the fastest peer
    memory_mb: int | None = 32
    piped_copies: int = 0  # 0 reads the file itself
    flags: tuple[str, ...] = ()


def main_races(rows: int) -> list[Race]:
    plain, quoted, long_pred = Table(rows), Table(rows, "quoted"), Table(rows, "long-pred")
    count = Race("`strat-pct -c status`", "count", "status", plain, PEERS, 4)
    mae = Race("`fold-mae -g city`", "mae", "city", plain, (POLARS, DUCKDB), 4)
    streamed = replace(count, peers=(TSV_SUMMARIZE,), target=2)
    return [
        count,
        replace(count, title=f"{count.title}, quoted", table=quoted),
        replace(streamed, title=f"{count.title}, pipe", piped_copies=1, peers=(DUCKDB, TSV_SUMMARIZE)),
        replace(streamed, title=f"{count.title}, one thread", flags=("-j", "1")),
        Race("`strat-pct -c customer`", "count", "customer", plain, PEERS, 1.5, memory_mb=None),
        mae,
        replace(mae, title=f"{mae.title}, 17 digits", table=long_pred, target=3),
        Race("`strat-split -p 20 -c status`", "split", "status", plain, (POLARS,), 7),
    ]


def tenth_races(rows: int) -> list[Race]:
    return [replace(race, target=None) for race in main_races(rows // 10)]


def tenfold_races(rows: int) -> list[Race]:
    # polars would gather the whole pipe in memory first.
    return [
        Race("`strat-pct -c status`", "count", "status", Table(rows), (TSV_SUMMARIZE,), piped_copies=10),
        Race("`fold-mae -g city`", "mae", "city", Table(rows), (DUCKDB,), piped_copies=10),
    ]


def wide_races(rows: int) -> list[Race]:
    wide = Table(rows // 100, "wide")  # as many bytes as the main table
    return [
        Race("`strat-pct -c status`", "count", "status", wide, PEERS),
        Race("`fold-mae -g city`", "mae", "city", wide, (POLARS, DUCKDB)),
    ]


def run_race(bench: Bench, race: Race, runs: int) -> dict[str, Cost]:
    """The entrants take turns, so that a busy moment hurts all alike. The first round checks the answers."""
    commands = dict(_entrants(bench, race))
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    output = bench.scratch / "output"
    our_answer: Answer = {}
    for turn in range(runs):
        for name, command in commands.items():
            costs[name].append(measure(command, output))
            if turn == 0 and name != FLOOR:
                answer = read_answer(race.job, race.column, output, ours=name == OURS)
                if name == OURS:
                    our_answer = answer
                elif fault := difference(race.job, our_answer, answer):
                    raise Failure(f"{commands[OURS]} disagrees with {name}: {fault}")
            output.unlink()  # before the kernel starts writing it back under the next entrant
        if turn == 1:  # after two rounds, since a first run may be slowed by loading its libraries
            best = {name: min(cost.seconds for cost in costs[name]) for name in race.peers}
            for name in race.peers:
                if best[name] > HOPELESS * min(best.values()):
                    del commands[name]
    return {name: summarize(each) for name, each in costs.items()}


def _entrants(bench: Bench, race: Race) -> Iterator[tuple[str, Command]]:
    csv = bench.inputs.path(race.table)
    tool, *flags = {
        "count": ["strat-pct", "-p", "20", "-c"],
        "mae": ["fold-mae", "-p", "pred", "-a", "actual", "-g"],
        "split": ["strat-split", "-p", "20", "-c"],
    }[race.job]
    yield OURS, _reading(race, csv, [str(bench.tools / tool), *flags, race.column, *race.flags])
    if POLARS in race.peers:
        yield POLARS, Command(bench.peers.ask_polars(race.job, race.column, csv))
    if DUCKDB in race.peers:
        with csv.open(encoding="utf-8") as file:
            header = file.readline().strip().split(",")
        source = Path("/dev/stdin") if race.piped_copies else csv
        argv = bench.peers.ask_duckdb(race.job, race.column, source, header)
        yield DUCKDB, Command(argv, _producer(race, csv))
    if TSV_SUMMARIZE in race.peers:
        tsv = bench.inputs.path(race.table.as_tsv())
        yield TSV_SUMMARIZE, _reading(race, tsv, bench.peers.ask_tsv_summarize(race.column))
    yield FLOOR, _reading(race, csv, ["wc", "-l"])


def _reading(race: Race, path: Path, argv: list[str]) -> Command:
    return Command(argv if race.piped_copies else [*argv, str(path)], _producer(race, path))


def _producer(race: Race, path: Path) -> list[str]:
    if race.piped_copies > 1:
        return [sys.executable, str(Path(__file__).with_name("replay.py")), str(path), str(race.piped_copies)]
    return ["cat", str(path)] if race.piped_copies else []


# For each tool, a batch input of one record and the answer to it.
BATCHES = {
    "strat-pct": ("1\ndelayed\n1\n100\n", "0 1 0\n"),
    "strat-count": ("1 1\n7 фруктовое\n", "0 1 0\n"),
    "fold-mae": ("1 1\nanna sprint 1 12 10\nsprint\n", "2.0000\n"),
}


def run_start_up(bench: Bench, tool: str, runs: int) -> tuple[Cost, float]:
    """The tool's cost on its batch, and the seconds that `mawk 1` takes on the same file."""
    text, expected = BATCHES[tool]
    batch, output = bench.scratch / "batch", bench.scratch / "output"
    batch.write_text(text, encoding="utf-8")
    argv = [str(bench.tools / tool), str(batch)]
    peak_mb = measure(Command(argv), output).peak_mb
    if (printed := output.read_text(encoding="utf-8")) != expected:
        raise Failure(f"{tool} printed {printed!r} for {text!r}, not {expected!r}")
    ours, mawk = start_up_seconds([argv, [bench.peers.mawk, "1", str(batch)]], runs)
    return Cost(ours, peak_mb), mawk
