"""Runs the real tools, which Meson puts on PATH, in a scratch folder, and reports each case to Meson."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SANITIZED = os.environ.get("STRATFOLD_SANITIZE", "none") != "none"


class ToolTest(unittest.TestCase):
    """Each case has a new folder as its working directory."""

    maxDiff = 2000

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="stratfold-test-")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def shell(self, command: str) -> tuple[int, str, str]:
        """The status, standard output and standard error, under bash with pipefail."""
        argv = ["bash", "-o", "pipefail", "-c", command]
        run = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, check=False)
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


def main() -> None:
    """Runs the main module's cases, or those that the arguments name, and prints TAP."""
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    cases = [case for suite in suites if isinstance(suite, unittest.TestSuite) for case in suite]
    named = {str(case).split()[0]: case for case in cases}
    chosen = sys.argv[1:] or list(named)
    print(f"1..{len(chosen)}")
    for number, name in enumerate(chosen, 1):
        result = unittest.TestResult()
        named[name](result)
        for case, trace in result.errors + result.failures:
            print(case, trace, sep="\n", file=sys.stderr)
        skip = "".join(f" # SKIP {why}" for _, why in result.skipped)
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {name}{skip}", flush=True)
