"""A program writes a dataset, a tool splits it, and the same program reads every value and id back."""

import datetime as dt
import random
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import harness

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Program:
    """`writers` has each way in which it lays rows out, as a function that returns the FILEs to split."""

    writers: dict[str, Callable[[Rows], str]]
    read: Callable[[str], Rows]


def random_rows() -> Rows:
    rng = random.Random(1)
    return [
        {
            "id": 100 + 2 * number,
            "label": rng.choice("ab"),
            "city": rng.choice(["Oslo", "São Paulo", "a/b=c", None]),
            "score": rng.random(),
            "price": Decimal(rng.randrange(1, 10**6)).scaleb(-2),
            "day": dt.date(2024, 1, 1) + dt.timedelta(rng.randrange(99)),
            "time": dt.datetime(2024, 3, 30) + dt.timedelta(microseconds=rng.randrange(10**10)),
            "meta": {"lang": rng.choice(["de", "en"]), "size": number},
        }
        for number in range(60)
    ]


class RoundTrip(harness.ToolTest):
    def check_program(self, program: Program) -> None:
        def read(path: str) -> Rows:
            return sorted(program.read(path), key=lambda row: int(row["id"]))

        rows = random_rows()
        for layout, write in program.writers.items():
            with self.subTest(layout=layout):
                files = write(rows)
                split = f"strat-split -c label -p 30 {files}"
                self.output(f"{split} >all.parquet && {split} --only valid >only.parquet && {split} -o parts --force")
                whole = read("all.parquet")
                parts = [row.pop("split") for row in whole]
                self.assertEqual((whole, parts.count("valid")), (rows, 18))
                for path, part in (
                    ("parts/train.parquet", "train"),
                    ("parts/valid.parquet", "valid"),
                    ("only.parquet", "valid"),
                ):
                    self.assertEqual(read(path), [row for row, own in zip(rows, parts, strict=True) if own == part])
                self.output(f"strat-fold -c label -k 3 {files} >folds.parquet")
                folds = read("folds.parquet")
                self.assertEqual(({row.pop("fold") for row in folds}, folds), ({1, 2, 3}, rows))
