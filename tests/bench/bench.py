"""Runs one row of the benchmark: its programs in turn, so that a busy moment hurts all alike."""

import shlex
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

from answers import Answer, plain_mae, read_answer, require_agreement
from inputs import Inputs
from peers import Peers
from timing import Command, Cost, Failure, measure, start_up_seconds, summarize
from work import BATCHES, COUNT, DUCKDB, MAE, POLARS, TSV_SUMMARIZE, Budget, Race, Ratio

OURS, AVX2, OLD, FLOOR, BASELINE = "ours", "AVX2", "older build", "wc -l", "baseline"
Costs = dict[str, Cost]

# A peer this many times slower than the fastest cannot decide the ratio, so it runs only once.
HOPELESS = 2.5


def input_names(command: str) -> list[str]:
    return [word[1:].removesuffix("/") for word in shlex.split(command) if word.startswith("@")]


@dataclass(frozen=True)
class Bench:
    tools: Path
    old_tools: Path | None
    inputs: Inputs
    peers: Peers
    output: Path
    runs: int
    long_runs: int

    def race(self, race: Race, rows: int, with_avx2: bool) -> Costs:
        job, _, column = race.job.partition(" ")
        commands = self._builds(race.command, rows, race.new)
        ours = commands[OURS]
        if with_avx2:
            commands[AVX2] = replace(ours, variables={"STRATFOLD_KERNEL": "avx2"})
        names = input_names(race.command)
        paths = [self.inputs.path(name, rows) for name in names]
        parts = self.output.with_name("parts")
        paths += [parts] if job == "parts" else []

        def reading(argv: list[str], files: list[Path]) -> Command:
            words = list(map(str, files))
            return Command(argv, ["cat", *words]) if ours.producer else Command([*argv, *words])

        if POLARS in race.peers:
            commands[POLARS] = Command(self.peers.ask_polars(job, column, paths))
        if DUCKDB in race.peers:
            commands[DUCKDB] = replace(ours, argv=self.peers.ask_duckdb(job, column, paths, bool(ours.producer)))
        if TSV_SUMMARIZE in race.peers:
            tsv = self._cached(tsv_twin(names[0]), rows)
            commands[TSV_SUMMARIZE] = reading(self.peers.ask_tsv_summarize(column), tsv)
        commands[FLOOR] = reading(["wc", "-l"], [file for name in names for file in self.inputs.files(name, rows)])
        answers: dict[str, Answer] = {}

        def check(name: str) -> None:
            if name != FLOOR:
                if job == "parts":
                    measure(Command(self.peers.ask_polars("tally", column, [parts])), self.output)
                answers[name] = read_answer(job, column, self.output, name not in race.peers)
                require_agreement(job, answers[OURS], answers[name], name)

        return self._in_turn(commands, self.runs, check, race.peers)

    def ratio(self, ratio: Ratio, rows: int) -> Costs:
        lines = {OURS: ratio.command, BASELINE: ratio.baseline}
        commands = {name: self._command(self.tools, line, rows) for name, line in lines.items()}

        def check(name: str) -> None:
            # The best model of a leaderboard is compared with none.
            figures = self.output.read_bytes().split(b"\n", 2 if "--rank" in ratio.command else 0)[-1]
            if name == OURS and (b"NA" in figures or not figures):
                raise Failure(f"{ratio.command} printed no figures")

        # Only a peer is so slow that it should run once.
        slow = (OURS, BASELINE) if ratio.baseline.startswith("PYTHON") else ()
        return self._in_turn(commands, self.runs, check, slow)

    def cpu_per_byte(self, name: str, clean_name: str, rows: int) -> tuple[float, float]:
        """Of an odd table and of its clean one."""
        counts = clean_name == "orders.csv"
        job, command = ("count", COUNT) if counts else ("mae", MAE)
        commands = {n: self._command(self.tools, f"{command} -j 1 @{n}", rows) for n in (clean_name, name)}
        answers: dict[str, Answer] = {}

        def check(table: str) -> None:
            answers[table] = read_answer(job, "", self.output, True)
            if table == name:
                expected = answers[clean_name] if counts else plain_mae(self.inputs.path(name, rows))
                require_agreement(job, answers[name], expected, "the reference")

        costs = self._in_turn(commands, self.runs, check)
        sizes = {n: sum(file.stat().st_size for file in self.inputs.files(n, rows)) for n in commands}
        return costs[name].cpu_seconds / sizes[name], costs[clean_name].cpu_seconds / sizes[clean_name]

    def budget(self, budget: Budget, rows: int, with_old: bool) -> tuple[Costs, bool]:
        """Also whether the tool refused."""
        commands = self._builds(budget.command, rows, budget.new or not with_old)
        commands = {name: replace(command, refusal=budget.refusal) for name, command in commands.items()}
        counted: dict[str, int] = {}

        def check(name: str) -> None:
            with self.output.open("rb", buffering=0) as file:
                lines = counted[name] = sum(part.count(b"\n") for part in iter(lambda: file.read(1 << 20), b""))
            if budget.lines is None:
                enough = lines == rows + 1
            else:
                enough = lines >= (budget.lines if rows == budget.rows else min(budget.lines, 2))
            if not enough and not (budget.refusal and lines == 0):
                raise Failure(f"{commands[name]} printed {lines} lines")

        return self._in_turn(commands, self.long_runs, check), counted[OURS] == 0 and bool(budget.refusal)

    def start_up(self, tool: str, runs: int) -> dict[str, float]:
        """The seconds of the tool on its batch, and of `mawk 1` on the same file."""
        text, expected = BATCHES[tool]
        batch = self.output.with_name("batch")
        batch.write_text(text, encoding="utf-8")
        commands = self._builds(f"{tool} {shlex.quote(str(batch))}", 0, False)
        measure(commands[OURS], self.output)
        if (printed := self.output.read_text(encoding="utf-8")) != expected:
            raise Failure(f"{tool} printed {printed!r} for {text!r}, not {expected!r}")
        commands["mawk"] = Command([self.peers.mawk, "1", str(batch)])
        return dict(zip(commands, start_up_seconds([command.argv for command in commands.values()], runs)))

    def _builds(self, command: str, rows: int, new: bool) -> dict[str, Command]:
        folders = {OURS: self.tools, OLD: None if new else self.old_tools}
        return {name: self._command(folder, command, rows) for name, folder in folders.items() if folder}

    def _command(self, tools: Path, command: str, rows: int) -> Command:
        sides: list[list[str]] = []
        for side in command.split(" | "):
            sides.append([])
            for word in shlex.split(side):
                if word.startswith("@") and word.endswith("/"):
                    sides[-1].append(str(self._cached(word[1:-1], rows)[0].parent))
                elif word.startswith("@"):
                    sides[-1] += map(str, self._cached(word[1:], rows))
                else:
                    sides[-1].append(self._word(tools, word))
        return Command(sides[-1], sides[0] if len(sides) > 1 else ())

    def _word(self, tools: Path, word: str) -> str:
        if word.startswith(("strat-", "fold-", "time-")):
            return str(tools / word)
        if word.endswith("_peer.py"):
            return str(Path(__file__).with_name(word))
        return {"PYTHON": self.peers.python, "OUT": str(self.output.with_name("parts"))}.get(word, word)

    def _cached(self, name: str, rows: int) -> list[Path]:
        files = self.inputs.files(name, rows)
        for path in files:
            with path.open("rb", buffering=0) as file:
                while file.read(1 << 20):
                    pass
        return files

    def _in_turn(
        self, commands: dict[str, Command], runs: int, check: Callable[[str], None], peers: tuple[str, ...] = ()
    ) -> Costs:
        """The first round checks the answers. Peers run in the first `long_runs` rounds."""
        costs: dict[str, list[Cost]] = {name: [] for name in commands}
        for turn in range(runs):
            # Whoever follows a peer finds the caches cold, so the order is reversed every other round.
            for name in reversed(commands) if turn % 2 else commands:
                if turn and name in peers:
                    first = {peer: costs[peer][0].seconds for peer in peers}
                    if turn >= self.long_runs or first[name] > HOPELESS * min(first.values()):
                        continue
                costs[name].append(measure(commands[name], self.output))
                if turn == 0:
                    check(name)
                self.output.unlink()  # before the kernel starts writing it back under the next program
                shutil.rmtree(self.output.with_name("parts"), ignore_errors=True)
        return {name: summarize(each) for name, each in costs.items()}


def tsv_twin(name: str) -> str:
    """The same rows for tsv-summarize, which knows no quotes."""
    return {"wide.csv": "wide.tsv", "small-files": "small-tsv-files"}.get(name, "orders.tsv")
