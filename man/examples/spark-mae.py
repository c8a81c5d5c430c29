#!/usr/bin/env python3
"""usage: spark-mae.py FILE

The exact mean absolute error per city, computed by Spark. FILE is a CSV with a header, the columns city, pred
and actual, and no line breaks inside fields. fold-mae must be on PATH, here and in the same place on the
workers. Spark's own configuration chooses the master.
"""

import csv
import os
import subprocess
import sys

from pyspark import RDD, SparkContext


def mae_by_city(lines: "RDD[str]") -> str:
    # Only one partition has the header, so the columns go by number.
    header = lines.first()
    names = next(csv.reader([header]))
    pred, actual, city = (names.index(name) + 1 for name in ("pred", "actual", "city"))
    partial = f"fold-mae -d , --no-header -p {pred} -a {actual} -g {city} --partial"
    rows = lines.filter(lambda line: line != header)
    # pipe() starts the command with an empty environment, and without checkCode ignores its failure.
    states = rows.pipe(partial, env={"PATH": os.environ["PATH"]}, checkCode=True).collect()
    text = "".join(line + "\n" for line in states)
    return subprocess.check_output(["fold-mae", "--merge"], input=text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, end="", file=sys.stderr)
        sys.exit(2)
    with SparkContext(appName="spark-mae") as spark:
        print(mae_by_city(spark.textFile(sys.argv[1])), end="")
