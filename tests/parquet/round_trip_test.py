"""The round trips of pandas, polars and DuckDB."""

from typing import Any

import pyarrow as pa

import harness
import round_trip
from round_trip import Program, Rows


class RoundTrips(round_trip.RoundTrip):
    def test_pandas(self) -> None:
        pandas = harness.module("pandas")

        def frame(rows: Rows) -> Any:
            ids = pandas.RangeIndex(rows[0]["id"], rows[-1]["id"] + 1, 2, name="id")
            return pandas.DataFrame(rows, ids).drop(columns="id").astype({"label": "category"})

        def one_file(rows: Rows) -> str:
            frame(rows).to_parquet("t.parquet", row_group_size=25)
            return "t.parquet"

        def shards(rows: Rows) -> str:
            frame(rows[:25]).to_parquet("shard-1.parquet")
            frame(rows[25:]).to_parquet("shard-2.parquet")
            return "shard-*.parquet"

        def partitions(rows: Rows) -> str:
            frame(rows).reset_index().to_parquet("by-city", partition_cols=["city"], index=False)
            return "by-city"

        def read(path: str) -> Rows:
            back = pandas.read_parquet(path)
            back = back.reset_index(drop="id" in back).astype(object)
            return list(back.where(back.notna(), None).to_dict("records"))

        self.check_program(Program({"one file": one_file, "shards": shards, "partitions": partitions}, read))

    def test_polars(self) -> None:
        polars = harness.module("polars")

        def one_file(rows: Rows) -> str:
            polars.DataFrame(rows).cast({"label": polars.Enum(["b", "a"])}).write_parquet(
                "t.parquet", row_group_size=25
            )
            return "t.parquet"

        def partitions(rows: Rows) -> str:
            polars.DataFrame(rows).write_parquet("by-city", partition_by="city")
            return "by-city"

        def read(path: str) -> Rows:
            return list(polars.read_parquet(path).to_dicts())

        self.check_program(Program({"one file": one_file, "partitions": partitions}, read))

    def test_duckdb(self) -> None:
        duckdb = harness.module("duckdb")

        def one_file(rows: Rows) -> str:
            duckdb.from_arrow(pa.Table.from_pylist(rows)).write_parquet("t.parquet")
            return "t.parquet"

        def partitions(rows: Rows) -> str:
            duckdb.from_arrow(pa.Table.from_pylist(rows)).write_parquet("by-city", partition_by=["city"])
            return "by-city"

        def read(path: str) -> Rows:
            relation = duckdb.read_parquet(path)
            return [dict(zip(relation.columns, values, strict=True)) for values in relation.fetchall()]

        self.check_program(Program({"one file": one_file, "partitions": partitions}, read))


if __name__ == "__main__":
    harness.main()
