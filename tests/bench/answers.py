"""Reads each program's output into one form, so that only programs that agree are compared for speed."""

import math
import subprocess
from pathlib import Path

from timing import Failure

# Sorted lines of tab-separated fields: any class or group, its rows, and for most jobs a figure.
Answer = list[str]

_TALLY_SPLIT = """
NR == 1 { for (i = 1; i <= NF; i++) if ($i == column) label = i; next }
{ rows[$label]++; if ($NF == "valid") held[$label]++ }
END { for (name in rows) printf "%s\\t%d\\t%d\\n", name, rows[name], held[name] }
"""
_MAE = 'NR > 1 { sum += $1 > $2 ? $1 - $2 : $2 - $1 } END { printf "%d\\t%.17g\\n", NR - 1, sum / (NR - 1) }'


def _awk(*arguments: str | Path) -> Answer:
    run = subprocess.run(["mawk", "-F,", *arguments], capture_output=True, encoding="utf-8", check=True)
    return sorted(run.stdout.splitlines())


def read_answer(job: str, column: str, output: Path, ours: bool) -> Answer:
    if job in ("split", "month", "last"):
        return _awk("-v", f"column={column}", _TALLY_SPLIT, output)
    lines = output.read_text(encoding="utf-8").splitlines()[1:]
    if ours and job == "count":  # without the percent and the quota
        lines = [line[line.index("\t") + 1 : line.rindex("\t")] for line in lines]
    if job in ("thresholds", "leaks"):  # the figure, or the key
        lines = [line.rpartition("\t")[2] for line in lines]
    if job == "calibration":  # the rows, and the share of positives
        lines = ["\t".join(line.split("\t")[-3::2]) for line in lines]
    if job == "per-row":  # every thousandth line and its figure
        lines = [line.partition("\t")[2] for line in lines[::1000]]
    if job in ("curve", "bounds"):  # a line for each of the two figures; of a curve, at every thousandth threshold
        rows = enumerate(line.split("\t") for line in lines[:: 1000 if job == "curve" else 1])
        lines = [f"{place}\t{row[1]}\t{column}\t{row[column]}" for place, row in rows for column in (2, 3)]
    return sorted(lines)


def plain_mae(table: Path) -> Answer:
    return _awk(_MAE, table)


def require_agreement(job: str, ours: Answer, theirs: Answer, who: str) -> None:
    # We print four places. In a split polars floors each class's quota, where we hand out the remainder.
    # For a curve the peers round too, and may take a tie the other way.
    tolerance = {"split": 1.0, "parts": 1.0, "curve": 1e-4}.get(job, 0.5e-4) + 1e-9
    if not ours or len(ours) != len(theirs):
        raise Failure(f"we print {len(ours)} lines, and {who} {len(theirs)}")
    for mine, other in zip(ours, theirs):
        if mine == other:
            continue
        (key, _, figure), (their_key, _, their_figure) = mine.rpartition("\t"), other.rpartition("\t")
        if key != their_key or not math.isclose(float(figure), float(their_figure), abs_tol=tolerance):
            raise Failure(f"we print {mine!r}, and {who} {other!r}")
