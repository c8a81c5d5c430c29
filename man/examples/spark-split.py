#!/usr/bin/env python3
"""usage: spark-split.py FILE FOLDER

Holds out exactly 20% of each status, on Spark, and writes the rows with their part to FOLDER. FILE is a CSV with a
header, the column status, and no line breaks inside fields. strat-pct and strat-split must be on the workers' PATH.
Spark's own configuration chooses the master.
"""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import RDD, SparkContext, SparkFiles


def through(command: list[str], lines: Iterable[str]) -> Iterator[str]:
    """Pipes a partition through a tool by way of files, so that it need not fit in memory."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.writelines(f"{line}\n".encode() for line in lines)
        given.seek(0)
        subprocess.run(command, stdin=given, stdout=printed, check=True)
        printed.seek(0)
        yield from (line[:-1].decode() for line in printed)


def split_by_status(lines: "RDD[str]", scratch: Path) -> "RDD[str]":
    """The folder `scratch` must last until the result is computed."""
    # Only one partition has the header, so the column goes by number.
    header = lines.first()
    status = next(csv.reader([header])).index("status") + 1
    rows = lines.filter(lambda line: line != header)
    shards = rows.getNumPartitions()
    counts_name = f"counts-{rows.id()}"

    def flags(index: int) -> list[str]:
        return ["-d", ",", "--no-header", "-c", str(status), "--shard", f"{index + 1}/{shards}"]

    def count(index: int, shard: Iterable[str]) -> Iterator[str]:
        return through(["strat-pct", "--partial", *flags(index)], shard)

    def split(index: int, shard: Iterable[str]) -> Iterator[str]:
        return through(["strat-split", "-p", "20", "--counts", SparkFiles.get(counts_name), *flags(index)], shard)

    counts = scratch / counts_name
    counts.write_text("".join(f"{line}\n" for line in rows.mapPartitionsWithIndex(count).collect()))
    lines.context.addFile(str(counts))
    return rows.mapPartitionsWithIndex(split)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        print(__doc__, end="", file=sys.stderr)
        sys.exit(2)
    with SparkContext(appName="spark-split") as spark, tempfile.TemporaryDirectory() as folder:
        split_by_status(spark.textFile(sys.argv[1]), Path(folder)).saveAsTextFile(sys.argv[2])
