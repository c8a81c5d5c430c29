"""Files whose schemas differ only in what does not matter are one table, in a report and in a split."""

import os
import random
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

import harness

SEEDS = range(int(os.environ.get("STRATFOLD_SEEDS", "12")))
LEAVES = {pa.int64(): 7, pa.utf8(): "x", pa.bool_(): True, pa.float64(): 1.5, pa.binary(2): b"ab"}


def random_type(rng: random.Random, depth: int = 3) -> Any:
    kind = rng.randrange(5) if depth else 0
    if kind == 2:
        return pa.list_(random_type(rng, depth - 1))
    if kind == 3:
        return pa.struct([(name, random_type(rng, depth - 1)) for name in "ab"])
    return pa.map_(pa.utf8(), random_type(rng, depth - 1)) if kind == 4 else rng.choice(list(LEAVES))


def variant(rng: random.Random, name: str, kind: Any) -> Any:
    """A field that one file might declare for that type."""
    if rng.random() < 0.15:
        return pa.field(name, pa.null())
    if pa.types.is_map(kind):
        kind = pa.map_(pa.utf8(), variant(rng, "value", kind.item_type))
    elif pa.types.is_list(kind):
        kind = pa.list_(variant(rng, rng.choice(["item", "element"]), kind.value_type))
    elif pa.types.is_struct(kind):
        kind = pa.struct([variant(rng, member.name, member.type) for member in kind])
    return pa.field(name, kind, rng.random() < 0.5, {"PARQUET:field_id": str(rng.randrange(99))})


def random_value(rng: random.Random, field: Any) -> Any:
    kind = field.type
    if pa.types.is_null(kind) or (field.nullable and rng.random() < 0.25):
        return None
    if pa.types.is_map(kind):
        return [(key, random_value(rng, kind.item_field)) for key in "kl"[: rng.randrange(3)]]
    if pa.types.is_list(kind):
        return [random_value(rng, kind.value_field) for _ in range(rng.randrange(3))]
    return {member.name: random_value(rng, member) for member in kind} if pa.types.is_struct(kind) else LEAVES[kind]


class OneTable(harness.ToolTest):
    def test_random_variants_of_a_schema(self) -> None:
        for seed in SEEDS:
            rng = random.Random(seed)
            kinds = {f"c{number}": random_type(rng) for number in range(4)}
            rows: list[dict[str, Any]] = []
            for file in range(3):
                fields = [pa.field("id", pa.int64()), *(variant(rng, *column) for column in kinds.items())]
                fields = rng.sample(fields, len(fields))
                own = [
                    {field.name: random_value(rng, field) for field in fields} for _ in range(rng.choice([0, 20, 20]))
                ]
                own = [{**row, "id": len(rows) + number} for number, row in enumerate(own)]
                options = {"use_compliant_nested_type": rng.random() < 0.5, "store_schema": rng.random() < 0.7}
                pq.write_table(
                    pa.Table.from_pylist(own, pa.schema(fields)), f"{file}.parquet", row_group_size=12, **options
                )
                rows += own
            if not rows:
                continue
            with self.subTest(seed=seed):
                self.output("strat-split --no-strata -p 50 ?.parquet >all")
                self.assertEqual(pq.read_table("all").drop_columns("split").to_pylist(), rows)
                self.output("strat-split --no-strata -p 50 -o parts --force ?.parquet")
                parts = (
                    pq.read_table("parts/train.parquet").to_pylist() + pq.read_table("parts/valid.parquet").to_pylist()
                )
                self.assertEqual(sorted(parts, key=lambda row: int(row["id"])), rows)

    def test_columns_are_numbered_and_compared_as_in_the_first_file(self) -> None:
        pq.write_table(pa.table({"y": ["a"], "x": [{"n": 1}], "z": ["b"]}), "1.parquet")
        pq.write_table(pa.table({"z": ["b"], "y": ["a"], "x": [{"n": 1}]}), "2.parquet")
        self.assertEqual(self.output("strat-pct -N -p 100 -c 1,x.n,3 ?.parquet | cut -f 2-5"), "a\t1\tb\t2\n")
        self.assertEqual(self.shell("strat-check --duplicates ?.parquet")[0], 3)

    def test_a_column_of_nulls_may_have_any_type(self) -> None:
        polars = harness.module("polars")
        polars.DataFrame({"y": ["a"], "v": [None]}, {"y": polars.String, "v": polars.Float64}).write_parquet(
            "1.parquet"
        )
        polars.DataFrame({"y": ["a"], "v": [["x"]]}).write_parquet("2.parquet")
        self.output("strat-split -c y -p 50 1.parquet 2.parquet >a; strat-split -c y -p 50 2.parquet 1.parquet >b")
        self.assertEqual(polars.read_parquet("a")["v"].to_list(), [None, ["x"]])
        self.assertEqual(polars.read_parquet("b")["v"].to_list(), [["x"], None])

    def test_a_difference_that_matters_names_its_column(self) -> None:
        pairs = [
            ([1], [1.5], "'v' holds double, but int64 in"),
            ([{"a": [1]}], [{"a": ["x"]}], "'v.a' holds string, but int64 in"),
            ([{"a": 1}], [{"a": 1, "b": 2}], "'v.b' is here, but not in"),
            (
                pa.array([1], pa.timestamp("ms")),
                pa.array([1], pa.timestamp("us")),
                "'v' holds timestamp[us], but timestamp[ms] in",
            ),
            (pa.array([1], pa.duration("ms")), [1], "'v' holds int64, but durations in ms in"),
        ]
        for first, second, words in pairs:
            for number, values in enumerate((pa.nulls(1, pa.int64()), first, second)):
                pq.write_table(pa.table({"y": ["a"], "v": values}), f"{number}.parquet")
            self.refused(
                "strat-split -c y -p 50 -o parts ?.parquet", f"2.parquet: the column {words} the files before..."
            )


if __name__ == "__main__":
    harness.main()
