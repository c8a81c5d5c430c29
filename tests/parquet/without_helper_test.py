"""What a tool says when its helper is absent, broken or of another version. This needs no Parquet."""

import shutil
from pathlib import Path

import harness


class WithoutHelper(harness.ToolTest):
    def setUp(self) -> None:
        super().setUp()
        Path("tools").mkdir()
        shutil.copy(str(shutil.which("strat-pct")), "tools")
        Path("t.parquet").write_bytes(b"PAR1\x15\x04" + bytes(20))

    def put_helper(self, script: str) -> None:
        helper = Path("lib/parquet/stratfold-parquet")
        helper.parent.mkdir(parents=True, exist_ok=True)
        helper.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        helper.chmod(0o755)

    def test_it_says_how_to_get_parquet(self) -> None:
        self.refused(
            "tools/strat-pct -p 9 -c y t.parquet",
            "t.parquet: this is a Parquet file, and stratfold was built without Parquet; "
            "install libparquet ...-Dparquet=enabled, or export it with duckdb ...'FILE.jsonl'\"",
        )

    def test_in_a_conda_environment_it_names_the_package(self) -> None:
        Path("conda-meta").mkdir()
        self.refused("tools/strat-pct -p 9 -c y t.parquet", "t.parquet: ...; install the package stratfold-parquet in it...")

    def test_a_header_may_start_as_parquet_does(self) -> None:
        for name in ("PAR1", "PARE", "PAR10"):
            self.assertEqual(self.output(f"printf '{name},y\\n1,a\\n' | tools/strat-pct --list-columns"), f"{name}\ny\n")

    def test_another_version_is_refused(self) -> None:
        self.put_helper("echo stratfold-parquet 0.0.1; exec sleep 100")
        self.refused(
            "tools/strat-pct -p 9 -c y t.parquet",
            ".../stratfold-parquet: this is 'stratfold-parquet 0.0.1', but the tool's version is ...; "
            "install both from one build",
        )

    def test_a_helper_that_cannot_start_is_quoted(self) -> None:
        self.put_helper("echo libarrow.so is not there >&2; exit 127")
        self.refused(
            "tools/strat-pct -p 9 -c y t.parquet",
            "...: the Parquet helper did not start (status 127: libarrow.so is not there); check that its libraries...",
        )

    def test_a_crash_is_an_error(self) -> None:
        version = self.output("strat-pct --version").split()[-1]
        self.put_helper(f"ulimit -c 0; echo stratfold-parquet {version}; head -c 1 >/dev/null; kill -SEGV $$")
        self.refused(
            "tools/strat-pct -p 9 -c y t.parquet",
            "t.parquet: the Parquet helper stopped (Segmentation fault); check that the file is not damaged...",
        )


if __name__ == "__main__":
    harness.main()
