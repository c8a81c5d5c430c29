"""Wall time, processor time and peak memory of whole processes."""

import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence


class Failure(Exception):
    """A row cannot be measured; the message is for the user."""


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    producer: Sequence[str] = ()  # piped into argv
    variables: dict[str, str] = field(default_factory=dict)
    refusal: str = ""  # it may fail with a message that holds this

    def __str__(self) -> str:
        return " | ".join(shlex.join(words) for words in (self.producer, self.argv) if words)


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float  # millions of bytes


def summarize(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        max(cost.peak_mb for cost in costs),
    )


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: Command, output: Path) -> Cost:
    """Runs the command once, with its standard output in a real file."""
    with ExitStack() as stack:
        report = stack.enter_context(tempfile.NamedTemporaryFile("r"))
        stdout = stack.enter_context(output.open("wb"))
        # A child of Python starts with Python's peak memory as its own; a child of GNU time does not.
        argv = ["timeout", "60", "time", "-f", "%M", "-o", report.name, *command.argv]
        variables = os.environ | command.variables
        start, cpu_start = time.perf_counter(), _cpu_seconds_of_children()
        producer = None
        if command.producer:
            producer = stack.enter_context(subprocess.Popen(command.producer, stdout=subprocess.PIPE))
        stdin = producer.stdout if producer else subprocess.DEVNULL
        run = subprocess.run(argv, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, env=variables, check=False)
        seconds, cpu_seconds = time.perf_counter() - start, _cpu_seconds_of_children() - cpu_start
        cost = Cost(seconds, cpu_seconds, int((report.read().split() or ["0"])[-1]) * 1024 / 1e6)
    complaint = run.stderr.decode(errors="replace")
    found_leaks = run.returncode == 3 and "--leaks" in command.argv
    if run.returncode != 0 and not found_leaks and not (command.refusal and command.refusal in complaint):
        raise Failure(f"{str(command)[:300]}: exit {run.returncode}\n{complaint}")
    if producer and producer.returncode != 0:
        raise Failure(f"{command}: the input was not read to its end")
    return cost


def start_up_seconds(commands: Sequence[Sequence[str]], runs: int) -> list[float]:
    """Each command's median time. Bare spawns, since subprocess costs as much as what is measured."""
    times: list[list[float]] = [[] for _ in commands]
    environment: dict[str, str] = {}  # copying ours would be timed too
    with open(os.devnull, "wb") as null:
        actions = [(os.POSIX_SPAWN_DUP2, null.fileno(), 1)]
        for _ in range(runs):
            for argv, seconds in zip(commands, times):
                start = time.perf_counter()
                child = os.posix_spawn(argv[0], list(argv), environment, file_actions=actions)
                _, status = os.waitpid(child, 0)
                seconds.append(time.perf_counter() - start)
                if status != 0:
                    raise Failure(f"{shlex.join(argv)} failed")
    return [statistics.median(seconds) for seconds in times]
