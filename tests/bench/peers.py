"""The programs we are compared with: where they are, and how each is best asked."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Failure

CONDA_PACKAGES = ["polars", "duckdb-cli", "tsv-utils"]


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

    def ask_polars(self, job: str, column: str, path: Path) -> list[str]:
        return [self.python, str(Path(__file__).with_name("polars_peer.py")), job, column, str(path)]

    def ask_duckdb(self, job: str, column: str, path: Path, header: list[str]) -> list[str]:
        # Given the schema, DuckDB need not sample the file. It reads only the columns in the query.
        types = {"id": "BIGINT", "fold": "INTEGER", "pred": "DOUBLE", "actual": "DOUBLE"}
        schema = ", ".join(f"'{name}': '{types.get(name, 'VARCHAR')}'" for name in header)
        name = str(path).replace("'", "''")
        table = f"read_csv('{name}', auto_detect = false, header = true, columns = {{{schema}}})"
        query = {
            "count": f"SELECT {column}, count(*) FROM {table} GROUP BY 1 ORDER BY 1",
            "mae": f"SELECT {column}, count(*), avg(abs(pred - actual)) FROM {table} GROUP BY 1 ORDER BY 1",
        }[job]
        threads = len(os.sched_getaffinity(0))
        sql = f"SET threads = {threads}; COPY ({query}) TO '/dev/stdout' (HEADER, DELIMITER '\\t')"
        return [self.duckdb, "-init", os.devnull, "-c", sql]

    def ask_tsv_summarize(self, column: str) -> list[str]:
        return [self.tsv_summarize, "--header", "--group-by", column, "--count"]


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
