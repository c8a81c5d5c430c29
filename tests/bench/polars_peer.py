"""polars_peer.py count|mae|split COLUMN FILE: the benchmark's jobs in polars, to standard output."""

import sys

import polars as pl


def main(job: str, column: str, path: str) -> None:
    table = pl.scan_csv(path)
    if job == "split":
        held_out = (pl.int_range(pl.len()).shuffle(seed=0) < pl.len() // 5).over(column)
        part = pl.when(held_out).then(pl.lit("valid")).otherwise(pl.lit("train"))
        # Parsing the numbers is faster than keeping them as text, though it respells them (1.50 as 1.5).
        table.with_columns(split=part).sink_csv(sys.stdout.buffer)
        return
    figures = [pl.len()]
    if job == "mae":
        figures.append((pl.col("pred") - pl.col("actual")).abs().mean())
    report = table.group_by(column).agg(figures).sort(column)
    report.collect(engine="streaming").write_csv(sys.stdout.buffer, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
