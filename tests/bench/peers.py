"""The programs we are compared with: where they are, and how each is best asked."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Failure
from work import THRESHOLDS

CONDA_PACKAGES = ["polars", "duckdb-cli", "tsv-utils", "pyarrow", "scikit-learn"]

QUERIES = {
    "count": "SELECT {column}, count(*) FROM {0} GROUP BY 1 ORDER BY 1",
    "mae": "SELECT {column}, count(*), avg(abs(pred - actual)) FROM {0} GROUP BY 1 ORDER BY 1",
    "mae-of-all": "SELECT count(*), avg(abs(pred - actual)) FROM {0}",
    "join": "SELECT count(*), avg(abs(pred - actual)) FROM {0} a JOIN {1} b USING (id)",
    "zip": "SELECT count(*), avg(abs(pred - actual)) FROM {0} a POSITIONAL JOIN {1} b",
    "log-loss": "SELECT count(*), -avg(ln(if(y = 1, p, 1 - p))) FROM {0}",
    "auc": "SELECT count(*), (sum(y * place) / sum(y) - (sum(y) + 1) / 2) / sum(1 - y) "
    "FROM (SELECT y, row_number() OVER (ORDER BY p) place FROM {0})",
    "precision": "SELECT count(*), sum(y * share) / sum(y) "
    "FROM (SELECT y, avg(y) OVER (ORDER BY p DESC ROWS UNBOUNDED PRECEDING) AS share FROM {0})",
    "median": "SELECT count(*), median(abs(p - y)) FROM {0}",
    "pearson": "SELECT count(*), corr(a, p) FROM {0}",
    "spearman": "SELECT count(*), corr(x, z) "
    "FROM (SELECT rank() OVER (ORDER BY a) x, rank() OVER (ORDER BY p) z FROM {0})",
    "calibration": "SELECT count(*), avg(p), avg(y) FROM {0} GROUP BY ceil(p * 10)",
    "thresholds": "SELECT unnest(["
    + ", ".join(f"2 * count_if(p >= {t} AND y = 1) / (count_if(p >= {t}) + sum(y))" for t in THRESHOLDS.split(","))
    + "]) FROM {0}",
    "curve": "SELECT p, n, round(hits / positives, 4), round(hits / place, 4) FROM (SELECT p, count(*) OVER () n, "
    "sum(y) OVER () positives, sum(y) OVER w hits, row_number() OVER w place FROM {0} "
    "WINDOW w AS (ORDER BY p DESC ROWS UNBOUNDED PRECEDING)) ORDER BY p DESC",
    "bounds": "SELECT {column}, count(*), avg((actual BETWEEN low AND high)::INT), avg(high - low) FROM {0} "
    "GROUP BY 1 ORDER BY 1",
    "per-row": "SELECT '-' AS file, row_number() OVER () + 1, round(abs(pred - actual), 4) FROM {0}",
    "parts": "SELECT *, if(row_number() OVER (PARTITION BY {column} ORDER BY random()) <= "
    "count(*) OVER (PARTITION BY {column}) // 5, 'valid', 'train') part FROM {0}",
    "leaks": "WITH a AS NOT MATERIALIZED (FROM {0}), b AS NOT MATERIALIZED (FROM {1}) "
    "SELECT text FROM a SEMI JOIN b USING (text) UNION ALL SELECT text FROM b SEMI JOIN a USING (text)",
}
_TYPES = dict.fromkeys(["id", "fold", "y"], "BIGINT")
_TYPES |= dict.fromkeys(["pred", "actual", "a", "p", "q", "low", "high"], "DOUBLE")


@dataclass(frozen=True)
class Peers:
    python: str  # one that has polars
    duckdb: str
    tsv_summarize: str
    mawk: str

    def versions(self) -> str:
        polars = _output(self.python, "-c", "import polars; print(polars.__version__)").strip()
        duckdb = _output(self.duckdb, "--version").split()[0].lstrip("v")
        tsv_utils = _output(self.tsv_summarize, "--version").split()[2].lstrip("v")
        mawk = _output(self.mawk, "-W", "version").split()[1]
        return f"polars {polars}, DuckDB {duckdb}, tsv-summarize {tsv_utils}, mawk {mawk}"

    def ask_polars(self, job: str, column: str, paths: list[Path]) -> list[str]:
        return [self.python, str(Path(__file__).with_name("polars_peer.py")), job, column, *map(str, paths)]

    def ask_duckdb(self, job: str, column: str, paths: list[Path], piped: bool) -> list[str]:
        query = QUERIES[job].format(*(_duckdb_table(path, piped) for path in paths), column=column)
        target = f"'{paths[-1]}' (FORMAT parquet, PARTITION_BY part)"
        if job != "parts":
            target = "'/dev/stdout' (HEADER, DELIMITER '\\t')"
        threads = len(os.sched_getaffinity(0))
        sql = f"SET threads = {threads}; COPY ({query}) TO {target}"
        return [self.duckdb, "-init", os.devnull, "-c", sql]

    def ask_tsv_summarize(self, column: str) -> list[str]:
        return [self.tsv_summarize, "--header", "--group-by", column, "--count"]


def _duckdb_table(path: Path, piped: bool) -> str:
    """Given the schema, DuckDB need not sample the file. It reads only the columns in the query."""
    names = ["id", "customer", "city", "status", "fold", "pred", "actual"]  # of the other formats
    if path.suffix == ".csv":
        with path.open(encoding="utf-8") as file:
            names = file.readline().strip().split(",")
    schema = ", ".join(f"'{name}': '{_TYPES.get(name, 'VARCHAR')}'" for name in names)
    suffix = path.suffix or ".csv"
    source = "/dev/stdin" if piped else str(path / f"*{suffix}" if path.is_dir() else path).replace("'", "''")
    if path.suffix == ".parquet":
        return f"read_parquet('{source}')"
    if path.suffix == ".jsonl":
        return f"read_ndjson('{source}', columns = {{{schema}}})"
    return f"read_csv('{source}', auto_detect = false, header = true, columns = {{{schema}}})"


def find_peers(prefix: Path | None, own_prefix: Path) -> Peers:
    """Looks in the prefix if one is given; else on PATH, then in our own prefix, installing them there."""
    mawk = shutil.which("mawk")
    if not mawk or not shutil.which("time"):
        raise Failure("mawk and GNU time are needed: apt install mawk time")
    packages = " ".join(CONDA_PACKAGES)
    if prefix:
        peers = _look_in(str(prefix / "bin"), mawk)
    else:
        peers = _look_in(os.environ.get("PATH", ""), mawk) or _look_in(str(own_prefix / "bin"), mawk)
        if not peers:
            _install(own_prefix)
            peers = _look_in(str(own_prefix / "bin"), mawk)
    if not peers:
        raise Failure(f"{prefix or own_prefix} lacks one of the conda-forge packages {packages}")
    return peers


def _look_in(folders: str, mawk: str) -> Peers | None:
    python, duckdb, tsv_summarize = (
        shutil.which(name, path=folders) for name in ("python3", "duckdb", "tsv-summarize")
    )
    if not (python and duckdb and tsv_summarize):
        return None
    # Asked for its own path, so that a version manager's slow wrapper is not timed as polars.
    probe = [python, "-c", "import polars, sys; print(sys.executable)"]
    found = subprocess.run(probe, capture_output=True, text=True, check=False)
    return Peers(found.stdout.strip(), duckdb, tsv_summarize, mawk) if found.returncode == 0 else None


def _install(prefix: Path) -> None:
    packages = " ".join(CONDA_PACKAGES)
    if not shutil.which("micromamba"):
        raise Failure(
            f"the peers are missing: install micromamba, or else install {packages} from conda-forge "
            "and put them on PATH or name their prefix with --peers"
        )
    print(f"installing {packages} from conda-forge in {prefix}", file=sys.stderr)
    create = ["micromamba", "create", "-q", "-y", "-p", str(prefix)]
    channel = ["--override-channels", "-c", "conda-forge"]
    subprocess.run([*create, *channel, *CONDA_PACKAGES], stdout=sys.stderr, check=True)


def _output(*argv: str) -> str:
    return subprocess.run(argv, capture_output=True, text=True, check=True).stdout
