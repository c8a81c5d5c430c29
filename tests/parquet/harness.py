"""Runs the real tools, which Meson puts on PATH, in a scratch folder, and reports each case to Meson."""

import importlib
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SANITIZED = os.environ.get("STRATFOLD_SANITIZE", "none") != "none"


def module(name: str) -> Any:
    """Skips the case if it is not installed."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise unittest.SkipTest(f"there is no {name}") from None


class ToolTest(unittest.TestCase):
    """Each case has a new folder as its working directory."""

    maxDiff = 2000

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="stratfold-test-")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        self.folder = Path(folder.name)
        os.chdir(self.folder)

    def shell(self, command: str) -> tuple[int, str, str]:
        """The status, standard output and standard error, under bash with pipefail."""
        argv = ["bash", "-o", "pipefail", "-c", command]
        run = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        # Under `.ci/run asan` this is the status of a finding, which a test must not take for a refusal.
        self.assertNotIn(b"helper stopped (status 99", run.stderr, command)
        return run.returncode, run.stdout.decode(errors="replace"), run.stderr.decode()

    def output(self, command: str) -> str:
        """Of a command that must succeed in silence."""
        status, out, err = self.shell(command)
        self.assertEqual((status, err), (0, ""), command)
        return out

    def refused(self, command: str, message: str) -> None:
        """It ends with status 1, one message in which ... stands for any text, and no output or new file."""
        before = sorted(Path().rglob("*"))
        status, out, err = self.shell(command)
        pattern = ".*".join(map(re.escape, message.split("...")))
        self.assertRegex(err, rf"\A[a-z]+-[a-z]+: {pattern}\n\Z", command)
        self.assertEqual((status, out, sorted(Path().rglob("*"))), (1, "", before), command)

    def texts(self, column: str, file: str = "t.parquet") -> list[str]:
        """Of the rows in the order of their ids; an empty one for a value that is missing."""
        report = self.output(f"fold-score -q -N --allow verbatim -m mean -p id -g id,{column} {file}")
        rows = [line.split("\t") for line in report.split("\n")[:-1]]
        return [row[1] for row in sorted(rows, key=lambda row: int(row[0]))]

    def check_texts(self, values: Any, expected: list[str], **options: Any) -> None:
        """At the top, and within a list, where they take another way."""
        pa, pq = module("pyarrow"), module("pyarrow.parquet")
        lists = pa.ListArray.from_arrays(list(range(len(values) + 1)), values)
        pq.write_table(pa.table({"id": range(len(values)), "v": values, "in": lists}), "t.parquet", **options)
        self.assertEqual(self.texts("v"), expected, values.type)
        self.assertEqual(self.texts("in.0"), expected, values.type)


def main() -> None:
    """Runs the main module's cases, or those that the arguments name, and prints TAP. Exits 1 if any fails."""
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    cases = [case for suite in suites if isinstance(suite, unittest.TestSuite) for case in suite]
    named = {str(case).split()[0]: case for case in cases}
    chosen = sys.argv[1:] or list(named)
    print(f"1..{len(chosen)}")
    failed = False
    for number, name in enumerate(chosen, 1):
        result = unittest.TestResult()
        named[name](result)
        for case, trace in result.errors + result.failures:
            print(case, trace, sep="\n", file=sys.stderr)
        skip = "".join(f" # SKIP {why}" for _, why in result.skipped)
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {name}{skip}", flush=True)
        failed |= not result.wasSuccessful()
    sys.exit(int(failed))
