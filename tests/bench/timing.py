"""Wall time and peak memory of whole processes."""

import os
import shlex
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence


class Failure(Exception):
    """The benchmark cannot go on; the message is for the user."""


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    producer: Sequence[str] = ()  # piped into argv

    def __str__(self) -> str:
        return " | ".join(shlex.join(words) for words in (self.producer, self.argv) if words)


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float  # millions of bytes


def summarize(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.peak_mb for cost in costs))


def measure(command: Command, output: Path) -> Cost:
    """Runs the command once, with its standard output in a real file."""
    with ExitStack() as stack:
        report = stack.enter_context(tempfile.NamedTemporaryFile("r"))
        stdout = stack.enter_context(output.open("wb"))
        # A child of Python starts with Python's peak memory as its own; a child of GNU time does not.
        argv = ["time", "-f", "%M", "-o", report.name, *command.argv]
        start = time.perf_counter()
        producer = None
        if command.producer:
            producer = stack.enter_context(subprocess.Popen(command.producer, stdout=subprocess.PIPE))
        stdin = producer.stdout if producer else subprocess.DEVNULL
        result = subprocess.run(argv, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise Failure(f"{command}: exit {result.returncode}\n{result.stderr.decode(errors='replace')}")
        peak_kib = int(report.read())
    if producer and producer.returncode != 0:
        raise Failure(f"{command}: the input was not read to its end")
    return Cost(seconds, peak_kib * 1024 / 1e6)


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
