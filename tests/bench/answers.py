"""Reads each program's output into one form, so that only programs that agree are compared for speed."""

import subprocess
from pathlib import Path

# For each class or group: its rows, and for some jobs a figure.
Answer = dict[str, tuple[int, float]]

# We print four places. The peers floor each class's quota, where we hand out the remainder.
TOLERANCE = {"count": 0.0, "mae": 0.5e-4 + 1e-9, "split": 1.0}

_TALLY_SPLIT = """
NR == 1 { for (i = 1; i <= NF; i++) if ($i == column) label = i; next }
{ rows[$label]++; if ($NF == "valid") held[$label]++ }
END { for (name in rows) printf "%s\\t%d\\t%d\\n", name, rows[name], held[name] }
"""


def read_answer(job: str, column: str, output: Path, ours: bool) -> Answer:
    if job == "split":
        tally = ["mawk", "-F,", "-v", f"column={column}", _TALLY_SPLIT, str(output)]
        lines = subprocess.run(tally, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    else:
        lines = output.read_text(encoding="utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    if job != "count":
        return {name: (int(count), float(figure)) for name, count, figure in rows}
    label = 1 if ours else 0  # strat-pct prints the percent first
    return {row[label]: (int(row[label + 1]), 0.0) for row in rows}


def difference(job: str, ours: Answer, theirs: Answer) -> str | None:
    """The first thing on which two answers differ."""
    if not ours:
        return "our answer is empty"
    if strays := ours.keys() ^ theirs.keys():
        return f"only one of them has {min(strays)!r}"
    for name, (count, figure) in ours.items():
        their_count, their_figure = theirs[name]
        if count != their_count or not abs(figure - their_figure) <= TOLERANCE[job]:
            return f"{name!r} has {ours[name]} against {theirs[name]}"
    return None
