"""Runs the published Spark recipes, with the tools that are on PATH. Start it by with-spark."""

import csv
import random
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, Callable

RECIPE = Path(__file__).resolve().parents[3] / "man" / "examples" / "spark-mae.py"
SPLIT_RECIPE = RECIPE.with_name("spark-split.py")
HEADER = "id,actual,city,pred"


def random_rows(count: int) -> list[str]:
    rng = random.Random(0)
    cities = ["Oslo", "São Paulo", '"Washington, D.C."', "Москва"]
    rows = []
    for number in range(count):
        actual = "NA" if number % 50 == 0 else f"{rng.uniform(-20, 90):.2f}"
        rows.append(f"{number},{actual},{rng.choice(cities)},{rng.uniform(-20, 90)!r}")
    return rows


def check(what: str, got: object, expected: object) -> None:
    if got != expected:
        sys.exit(f"FAILED: {what}\ngot:\n{got}\nexpected:\n{expected}")
    print(f"ok: {what}", flush=True)


def check_partitions(rows: list[str], single_run: str) -> None:
    from py4j.protocol import Py4JJavaError
    from pyspark import SparkContext

    mae_by_city: Callable[[Any], str] = runpy.run_path(str(RECIPE))["mae_by_city"]
    with SparkContext(appName="spark-recipe-test") as spark:

        def run(partitions: list[list[str]]) -> str:
            return mae_by_city(spark.parallelize(partitions, len(partitions)).flatMap(lambda lines: lines))

        partitions: list[list[str]] = [[HEADER, *rows[:700]], [], rows[700:701], rows[701:]]
        check("uneven partitions, one empty, give the single run's report", run(partitions), single_run)

        # The merge would refuse the unclosed state too, but Spark must stop the job before that.
        try:
            outcome = run([*partitions, ["1,2.5,Oslo,12 kg"]])
        except Py4JJavaError as error:
            outcome = "fold-mae failed" if "--partial" in str(error) else str(error)
        check("a bad row fails the job", outcome, "fold-mae failed")


def check_split(rows: list[str], folder: Path) -> None:
    from pyspark import SparkContext

    header = "id,actual,status,pred"
    table = folder / "statuses.csv"
    table.write_text("\n".join([header, *rows, ""]), encoding="utf-8")
    single_run = subprocess.check_output(["strat-split", "-c", "status", "-p", "20", table], encoding="utf-8")

    def cells(lines: list[str]) -> Counter[tuple[str, str]]:
        return Counter((row[2], row[4]) for row in csv.reader(lines))

    def check_result(what: str, lines: list[str]) -> None:
        check(f"{what}: every row comes out once", [line.rpartition(",")[0] for line in lines], rows)
        check(f"{what}: the counts are the single run's", cells(lines), cells(single_run.splitlines()[1:]))

    subprocess.run([sys.executable, SPLIT_RECIPE, table.as_uri(), (folder / "split").as_uri()], check=True)
    written = "".join(part.read_text(encoding="utf-8") for part in sorted(folder.glob("split/part-*")))
    check_result("the split script", written.splitlines())

    split_by_status: Callable[[Any, Path], Any] = runpy.run_path(str(SPLIT_RECIPE))["split_by_status"]
    with SparkContext(appName="spark-split-test") as spark:
        partitions: list[list[str]] = [[header, *rows[:700]], [], rows[700:701], rows[701:]]
        lines = spark.parallelize(partitions, len(partitions)).flatMap(lambda lines: lines)
        check_result("uneven partitions, one empty", split_by_status(lines, folder).collect())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = random_rows(2000)
        table = Path(folder) / "orders.csv"
        table.write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8")
        whole = ["fold-mae", "-p", "pred", "-a", "actual", "-g", "city", str(table)]
        single_run = subprocess.check_output(whole, encoding="utf-8")
        script = subprocess.check_output([sys.executable, str(RECIPE), table.as_uri()], encoding="utf-8")
        check("the script gives the single run's report", script, single_run)
        check_partitions(rows, single_run)
        check_split(rows, Path(folder))


if __name__ == "__main__":
    main()
