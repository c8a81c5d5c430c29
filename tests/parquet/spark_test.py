"""The round trip of Spark, and its times."""

import datetime as dt
from typing import Any

import pyspark.sql

import harness
import round_trip
from round_trip import Program, Rows

SCHEMA = (
    "id long not null, label string, city string, score double, price decimal(9, 2), day date, time timestamp, "
    "meta struct<lang: string, size: int>"
)


def session() -> Any:
    return pyspark.sql.SparkSession.builder.getOrCreate()


class Spark(round_trip.RoundTrip):
    def test_round_trip(self) -> None:
        def shards(rows: Rows) -> str:
            session().createDataFrame(rows, SCHEMA).write.parquet(str(self.folder / "shards"))
            return "shards/*.parquet"

        def partitions(rows: Rows) -> str:
            session().createDataFrame(rows, SCHEMA).write.partitionBy("city").parquet(str(self.folder / "by-city"))
            return "by-city"

        def read(path: str) -> Rows:
            return [row.asDict(recursive=True) for row in session().read.parquet(str(self.folder / path)).collect()]

        self.check_program(Program({"shards": shards, "partitions": partitions}, read))

    def test_its_times_are_in_utc(self) -> None:
        times = [(dt.datetime(2024, 1, 1, hour, tzinfo=dt.UTC),) for hour in range(4)]
        session().createDataFrame(times, "t timestamp").write.parquet(str(self.folder / "times"))
        plan = "time-split -t t --part test=from:2024-01-01T02:00+01:00 --plan -N times/*.parquet | cut -f 1,2"
        self.assertEqual(self.output(plan), "train\t1\ntest\t3\n")


if __name__ == "__main__":
    harness.main()
