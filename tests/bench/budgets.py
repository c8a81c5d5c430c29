"""Work that has no peer: its time and memory at two sizes, against fixed limits."""

from dataclasses import dataclass
from pathlib import Path

from inputs import Table
from races import Bench
from timing import Command, Cost, Failure, measure, summarize

# Ten times the rows should cost about ten times the time; the rest allows for outgrowing the CPU's caches.
MAX_GROWTH = 15


@dataclass(frozen=True)
class Budget:
    words: str
    memory_mb: int | None = None
    seconds: int | None = None
    piped: bool = False

    @property
    def title(self) -> str:
        return f"`{self.words}`" + (", pipe" if self.piped else "")


BUDGETS = [
    Budget("strat-split -p 20 -c status", 32),
    Budget("strat-split -p 20 -c status", 32, piped=True),
    Budget("strat-split -p 20 -c status --key customer", 300, 10),
    Budget("strat-split -p 20 -c actual --bins 10", 300, 10),
    Budget("strat-split -p 20 -c status --keep-together customer", 300, 10),
    Budget("strat-split --part test=10%,valid=20% -c customer"),
    Budget("strat-fold -k 5 -c customer --into k"),
    Budget("fold-score -p pred -a actual -g city -m mae,mse,rmse,r2,bias,max-error,mape,wape", 32),
    Budget("fold-score -p status -a status -g city -m accuracy,kappa,mcc,f1 --average macro", 32),
]


def run_budget(bench: Bench, budget: Budget, rows: int, runs: int) -> Cost:
    path = str(bench.inputs.path(Table(rows)))
    tool, *flags = budget.words.split()
    argv = [str(bench.tools / tool), *flags]
    command = Command(argv, ["cat", path]) if budget.piped else Command([*argv, path])
    output = bench.scratch / "output"
    costs = []
    for turn in range(runs):
        costs.append(measure(command, output))
        if turn == 0 and tool.startswith("strat-") and _count_lines(output) != rows + 1:
            raise Failure(f"{command} did not write every row once")
        output.unlink()
    return summarize(costs)


def _count_lines(path: Path) -> int:
    with path.open("rb", buffering=0) as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
