"""The helper's life: one serves all of a few files, its death is an error, and it ends with the tool."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import harness


def fields_of_stat(process: int) -> list[str]:
    """From its state on; nothing if it is gone."""
    try:
        return Path(f"/proc/{process}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return []


def children_of(parent: int) -> list[int]:
    processes = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return [process for process in processes if fields_of_stat(process)[1:2] == [str(parent)]]


class HelperProcess(harness.ToolTest):
    def start_and_hold(self) -> tuple["subprocess.Popen[str]", int, int]:
        """A split that has read two files and waits for a third: the tool, its one helper, and the pipe's end."""
        pq.write_table(pa.table({"y": ["a", "b"] * 10}), "t.parquet")
        Path("u.parquet").write_bytes(Path("t.parquet").read_bytes())
        if not Path("pipe").exists():
            os.mkfifo("pipe")
        command = "strat-split -c y -p 20 -o parts t.parquet u.parquet pipe".split()
        tool = subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        self.addCleanup(tool.kill)
        pipe = os.open("pipe", os.O_WRONLY)
        (helper,) = children_of(tool.pid)
        return tool, helper, pipe

    def test_a_killed_helper_is_an_error(self) -> None:
        tool, helper, pipe = self.start_and_hold()
        os.kill(helper, signal.SIGKILL)
        os.write(pipe, Path("t.parquet").read_bytes())
        os.close(pipe)
        self.assertRegex(tool.communicate()[1], r"\Astrat-split: pipe: the Parquet helper stopped \(Killed\); .*\n\Z")
        self.assertEqual((tool.returncode, Path("parts").exists()), (1, False))

    def test_the_helper_ends_with_the_tool(self) -> None:
        for fatal in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            tool, helper, pipe = self.start_and_hold()
            os.kill(helper, signal.SIGSTOP)  # like a busy one, it cannot see its input end
            tool.send_signal(fatal)
            tool.communicate()
            os.close(pipe)
            self.assertEqual(tool.returncode, -fatal)
            deadline = time.monotonic() + 60
            while fields_of_stat(helper)[:1] not in ([], ["Z"]):
                self.assertLess(time.monotonic(), deadline, "the helper lives on")
                time.sleep(0.01)

    def write_small_files(self) -> None:
        """Enough for a helper to each of four threads. Some swell past what a thread holds, and some are empty."""
        rng = random.Random(7)
        Path("d").mkdir()
        for number in range(200):
            rows = rng.choice([0, 300_000] if number % 40 == 39 else [1, 5, 50])
            columns = {"y": [rng.choice("abc")] * rows, "p": [rng.randrange(999) / 100] * rows}
            schema = pa.schema({"y": pa.string(), "p": pa.float64()})
            pq.write_table(pa.table(columns, schema), f"d/{number:03}.parquet", row_group_size=max(rows // 3, 1))

    def test_several_helpers_give_what_one_does(self) -> None:
        self.write_small_files()
        for command in (
            "strat-pct -p 20 -c y d -j {}",
            "fold-score -m mean -p p -g y --interval d -j {}",
            "strat-fold -c y d -j {} | fold-score -m mean -p p -g fold",
        ):
            self.assertEqual(self.output(command.format(4)), self.output(command.format(1)))

    def test_the_first_faulty_file_is_named_whichever_helper_meets_it(self) -> None:
        self.write_small_files()
        command = "fold-score -m mean -p p -j 4 d"
        Path("d/102.parquet").write_bytes(Path("d/102.parquet").read_bytes()[:-9])
        self.refused(command, "d/102.parquet: this Parquet file is cut or damaged...")
        pq.write_table(pa.table({"y": ["a"], "p": [1.0], "z": [1]}), "d/101.parquet")
        self.refused(command, "d/101.parquet: the header...")
        pq.write_table(pa.table({"y": ["a", "a"], "p": [1.0, float("inf")]}), "d/100.parquet")
        self.refused(command, "d/100.parquet:2: ...")

    def test_no_name_meets_a_shell(self) -> None:
        pq.write_table(pa.table({"$(touch x)": ["a"]}), "`touch y`; z.parquet")
        counts = self.output("strat-pct -p 100 -N -c '$(touch x)' '`touch y`; z.parquet' | cut -f 2,3")
        self.assertEqual((counts, len(os.listdir())), ("a\t1\n", 1))


if __name__ == "__main__":
    harness.main()
