"""polars_peer.py JOB COLUMN FILE...: the benchmark's jobs in polars, to standard output."""

import sys
from pathlib import Path

import polars as pl
from work import THRESHOLDS


def listing(job: str, table: pl.LazyFrame, other_path: str) -> pl.LazyFrame:
    y, p = pl.col("y"), pl.col("p")
    if job == "calibration":
        return table.group_by((p * 10).ceil().alias("bin")).agg(pl.len(), p.mean(), y.mean()).drop("bin")
    if job == "curve":
        shares = {"recall": y.cum_sum() / y.sum(), "precision": y.cum_sum() / pl.int_range(1, pl.len() + 1)}
        ranked = table.select("y", "p").sort("p", descending=True)
        return ranked.select(p, pl.len(), *(share.round(4).alias(name) for name, share in shares.items()))
    if job == "thresholds":
        cuts = {cut: p >= float(cut) for cut in THRESHOLDS.split(",")}
        f1 = {cut: 2 * (chosen & (y == 1)).sum() / (chosen.sum() + y.sum()) for cut, chosen in cuts.items()}
        return table.select(**f1).unpivot().select("value")
    seen, unseen = table.select("text"), pl.scan_csv(other_path).select("text")
    shared = unseen.join(seen, on="text", how="semi")
    return pl.concat([seen.join(shared, on="text", how="semi"), shared])


def split_into_files(table: pl.LazyFrame, column: str, folder: Path) -> None:
    folder.mkdir()
    rows = table.with_columns(held=(pl.int_range(pl.len()).shuffle(seed=0) < pl.len() // 5).over(column)).collect()
    for name, held in (("train", False), ("valid", True)):
        rows.filter(pl.col("held") == held).drop("held").write_parquet(folder / f"{name}.parquet", compression="snappy")


def tally_files(column: str, folder: Path) -> None:
    """Each class's rows, and those held out, in a split that any program wrote."""
    parts = [
        pl.read_parquet(path, columns=[column]).with_columns(held=pl.lit("valid" in str(path.relative_to(folder))))
        for path in folder.rglob("*.parquet")
    ]
    pl.concat(parts).group_by(column).agg(pl.len(), pl.col("held").sum()).write_csv(sys.stdout.buffer, separator="\t")


def main(job: str, column: str, path: str, other_path: str = "") -> None:
    if job == "tally":
        tally_files(column, Path(path))
        return
    table = {".jsonl": pl.scan_ndjson, ".parquet": pl.scan_parquet}.get(Path(path).suffix, pl.scan_csv)(path)
    if job == "parts":
        split_into_files(table, column, Path(other_path))
        return
    if job in ("split", "month", "last"):
        if job == "split":
            held_out = (pl.int_range(pl.len()).shuffle(seed=0) < pl.len() // 5).over(column)
        elif job == "last":
            held_out = pl.col("time") == pl.col("time").max().over(column)
        else:
            time = pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%S")
            held_out = time >= time.max().dt.truncate("1mo")
        part = pl.when(held_out).then(pl.lit("valid")).otherwise(pl.lit("train"))
        # Parsing the numbers is faster than keeping them as text, though it respells them (1.50 as 1.5).
        table.with_columns(split=part).sink_csv(sys.stdout.buffer)
        return
    if job == "per-row":
        error = (pl.col("pred") - pl.col("actual")).abs()
        rows = table.with_row_index("line", offset=2).select(pl.lit(path).alias("file"), "line", error)
        rows.sink_csv(sys.stdout.buffer, separator="\t", float_precision=4)
        return
    if job == "join":
        table = table.join(pl.scan_csv(other_path), on="id")
    elif job == "zip":
        table = pl.concat([table, pl.scan_csv(other_path).select("pred")], how="horizontal")
    elif job == "precision":
        table = table.select("y", "p").sort("p", descending=True)
    y, p = pl.col("y"), pl.col("p")
    if job in ("calibration", "curve", "thresholds", "leaks"):
        listing(job, table, other_path).collect(engine="streaming").write_csv(sys.stdout.buffer, separator="\t")
        return
    positives = y.sum().cast(pl.Float64)
    figure = {
        "log-loss": -pl.when(y == 1).then(p).otherwise(1 - p).log().mean(),
        "auc": ((p.rank() * y).sum() / positives - (positives + 1) / 2) / (pl.len() - positives),
        "precision": (y * y.cum_sum() / pl.int_range(1, pl.len() + 1)).sum() / positives,
        "pearson": pl.corr("a", "p"),
        "spearman": pl.corr("a", "p", method="spearman"),
        "median": (p - y).abs().median(),
    }.get(job, (pl.col("pred") - pl.col("actual")).abs().mean())
    figures = [pl.len()] if job == "count" else [pl.len(), figure.alias("figure")]
    if job == "bounds":
        low, high = pl.col("low"), pl.col("high")
        figures = [pl.len(), pl.col("actual").is_between(low, high).mean(), (high - low).mean()]
    report = table.group_by(column).agg(figures).sort(column) if column else table.select(figures)
    report.collect(engine="streaming").write_csv(sys.stdout.buffer, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
