"""The benchmark's tables: generated once, then kept in the work folder."""

import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path


def short_count(count: int) -> str:
    for unit, suffix in ((1_000_000, "m"), (1_000, "k")):
        if count % unit == 0:
            return f"{count // unit}{suffix}"
    return str(count)


@dataclass(frozen=True)
class Table:
    rows: int
    variant: str = ""  # a flag of the generator: quoted, long-pred or wide
    tsv: bool = False

    def as_tsv(self) -> "Table":
        """The same rows for tsv-summarize, which knows no quotes."""
        return replace(self, tsv=True, variant="" if self.variant == "quoted" else self.variant)

    def file_name(self) -> str:
        stem = "-".join(filter(None, ["orders", short_count(self.rows), self.variant]))
        return stem + (".tsv" if self.tsv else ".csv")

    def flags(self) -> list[str]:
        switches = filter(None, [self.variant, "tsv" if self.tsv else ""])
        return ["--rows", str(self.rows), *(f"--{switch}" for switch in switches)]


class Inputs:
    def __init__(self, generator: Path, folder: Path) -> None:
        self._generator = generator
        self._folder = folder

    def path(self, table: Table) -> Path:
        """The table's file, up to date and in the page cache."""
        path = self._folder / table.file_name()
        command = [str(self._generator), *table.flags()]
        if not _starts_like(path, command):
            _generate(path, command)
        with path.open("rb", buffering=0) as file:
            while file.read(1 << 20):
                pass
        return path


def _starts_like(path: Path, command: list[str]) -> bool:
    # Comparing dates instead would remake gigabytes after every rebuild of the generator.
    if not path.exists():
        return False
    with path.open("rb") as file, subprocess.Popen(command, stdout=subprocess.PIPE) as generator:
        assert generator.stdout
        return file.read(1 << 16) == generator.stdout.read(1 << 16)


def _generate(path: Path, command: list[str]) -> None:
    print(f"generating {path}", file=sys.stderr)
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
        os.fsync(file.fileno())  # or the kernel writes it back during a timed run
    unfinished.rename(path)
