"""Files that are cut, damaged, encrypted, unlike each other or huge once expanded: an error, and no output."""

import base64
import os
import pty
import random
import subprocess
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

import harness

SPLITS = ["strat-split -c y -p 20 -o parts", "strat-split -c y -p 20", "strat-split -c y -p 20 --only valid"]
DAMAGED = "t.parquet: this Parquet file is cut or damaged (...); copy or export it again"


def small_table() -> Any:
    return pa.table({"y": ["a", "b"] * 100, "text": [f"text {row}" for row in range(200)], "list": [[1, 2], []] * 100})


def patch_footer(old: bytes, new: bytes) -> None:
    """Of t.parquet, for what pyarrow will not write. The two are of one length."""
    whole = Path("t.parquet").read_bytes()
    start = len(whole) - 8 - int.from_bytes(whole[-8:-4], "little")
    assert whole.count(old, start) == 1
    Path("t.parquet").write_bytes(whole[:start] + whole[start:].replace(old, new))


class BadInput(harness.ToolTest):
    def test_a_file_cut_anywhere(self) -> None:
        pq.write_table(small_table(), "t.parquet")
        whole = Path("t.parquet").read_bytes()
        for size in (4, 5, 8, 12, *range(100, len(whole), 500), len(whole) - 8, len(whole) - 4, len(whole) - 1):
            Path("t.parquet").write_bytes(whole[:size])
            self.refused(f"{SPLITS[0]} t.parquet", DAMAGED)
        self.refused("cat t.parquet | strat-pct -p 9 -c y", DAMAGED.replace("t.parquet", "<stdin>"))

    def test_a_failed_checksum_late_in_a_column_that_is_only_copied(self) -> None:
        table = pa.table({"y": ["a", "b"] * 10_000, "text": [f"text {row}" for row in range(20_000)]})
        pq.write_table(table, "t.parquet", compression="none", write_page_checksum=True, row_group_size=10_000)
        Path("t.parquet").write_bytes(Path("t.parquet").read_bytes().replace(b"text 15000", b"text 15OOO"))
        self.assertEqual(self.output("strat-pct -p 100 -N -c y t.parquet | cut -f 3"), "10000\n10000\n")
        for command in (*SPLITS, "strat-pct -p 9 -c text"):
            self.refused(f"{command} t.parquet", DAMAGED.replace("...", "...CRC..."))

    def test_old_parts_outlive_a_failed_split(self) -> None:
        pq.write_table(small_table(), "t.parquet")
        self.output(f"{SPLITS[0]} t.parquet && cp -r parts old")
        start = pq.read_metadata("t.parquet").row_group(0).column(1).data_page_offset
        with open("t.parquet", "r+b") as file:
            file.seek(start)
            file.write(b"\xff" * 30)
        self.refused(f"{SPLITS[0]} --force t.parquet", DAMAGED)
        self.output("diff -r old parts")

    def test_random_damage_is_an_error_or_leaves_a_whole_file(self) -> None:
        pq.write_table(small_table(), "t.parquet", compression="none", store_schema=False)
        whole, rng, refusals = Path("t.parquet").read_bytes(), random.Random(1), 0
        for _ in range(40):
            damaged = bytearray(whole)
            for _ in range(3):
                damaged[rng.randrange(5, len(whole))] = rng.randrange(256)
            Path("t.parquet").write_bytes(damaged)
            status, _, err = self.shell("strat-split -q -c y -p 20 --keep-together list t.parquet >out.parquet")
            if status == 0:
                self.assertEqual(pq.read_metadata("out.parquet").num_rows, 200)
            else:
                self.assertRegex(err, r"\Astrat-split: t.parquet.*\n\Z")
                self.assertEqual((status, Path("out.parquet").stat().st_size), (1, 0))
                refusals += 1
        self.assertGreater(refusals, 5)

    def test_the_summary_of_a_dataset(self) -> None:
        footers: list[Any] = []
        pq.write_to_dataset(small_table(), "data", metadata_collector=footers)
        pq.write_metadata(small_table().schema, "data/_metadata", footers)
        self.refused("strat-pct -p 9 -c y data/*", "data/_metadata: this is the summary of a Parquet dataset, ...")

    def test_a_footer_that_counts_no_rows(self) -> None:
        pq.write_table(pa.table({"y": ["a"] * 6}), "t.parquet")
        patch_footer(b"\x16\x0c\x19\x1c\x19", b"\x16\x00\x19\x1c\x19")
        self.assertEqual(pq.read_metadata("t.parquet").num_rows, 0)
        self.assertEqual(self.output(f"{SPLITS[1]} t.parquet | strat-pct -p 100 -c y --plain"), "6\n")
        patch_footer(b"\x16\x00\x19\x1c\x19", b"\x16\x02\x19\x1c\x19")
        self.refused("strat-pct -p 9 -c y t.parquet", DAMAGED)

    def test_a_logical_type_of_the_future(self) -> None:
        pq.write_table(pa.table({"y": [1] * 6, "new": pa.array([bytes(16)] * 6, pa.uuid())}), "t.parquet", store_schema=False)
        patch_footer(b"new\x6c\xec", b"new\x6c\x9c")  # the format has never given out the number 9
        self.assertEqual(self.output("strat-pct -p 100 -c y --plain t.parquet"), "6\n")
        self.refused(f"{SPLITS[0]} t.parquet", "t.parquet: the column 'new' has a logical type that ... does not know...")

    def test_a_map_whose_keys_may_be_null(self) -> None:
        pq.write_table(pa.table({"y": [1], "m": pa.array([[]], pa.map_(pa.utf8(), pa.int8()))}), "t.parquet")
        patch_footer(b"\x25\x00\x18\x03key", b"\x25\x02\x18\x03key")
        self.refused(f"{SPLITS[0]} -q t.parquet", "t.parquet: the column 'm' has a map whose keys may be null, ...")

    def test_the_wide_integers_of_polars(self) -> None:
        polars = harness.module("polars")
        polars.DataFrame({"y": [1] * 6, "n": range(6)}).cast({"n": polars.Int128}).write_parquet("t.parquet")
        self.assertEqual(self.output("strat-pct -p 100 -c y --plain t.parquet"), "6\n")
        for command in (SPLITS[0], "strat-pct -p 9 -c n"):
            self.refused(f"{command} t.parquet", "t.parquet: the column 'n' holds 128-bit integers, ...; cast it ...")

    def test_encryption(self) -> None:
        import pyarrow.parquet.encryption as encryption

        class PlainKeys(encryption.KmsClient):  # type: ignore[misc]
            def wrap_key(self, key: bytes, _master: str) -> bytes:
                return base64.b64encode(key)

        factory = encryption.CryptoFactory(lambda _: PlainKeys())
        for plain in (False, True):
            keys = encryption.EncryptionConfiguration("key", column_keys={"key": ["text"]}, plaintext_footer=plain)
            properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), keys)
            pq.write_table(small_table(), "t.parquet", encryption_properties=properties)
            self.refused(f"{SPLITS[0]} t.parquet", "t.parquet: this Parquet file is encrypted; decrypt it ...")

    def test_the_files_of_a_split_have_one_schema(self) -> None:
        pq.write_table(pa.table({"y": ["a"], "n": [1]}), "t.parquet")
        pq.write_table(pa.table({"y": ["a"], "m": [1]}), "named.parquet")
        Path("t.csv").write_text("y,n\na,1\n", encoding="utf-8")
        self.refused(f"{SPLITS[0]} t.parquet named.parquet", "named.parquet: ...'m'...")
        self.refused(f"{SPLITS[0]} t.parquet t.csv", "t.csv:1: the format differs from that of t.parquet; ...")
        self.refused(f"{SPLITS[0]} t.csv t.parquet", "t.parquet: the format differs from that of t.csv; ...")
        self.refused("strat-pct -p 9 -c y t.parquet named.parquet", "named.parquet: the header, with 'm' as ...")
        self.refused(f"{SPLITS[1]} --into n t.parquet", "t.parquet: the header has a column 'n' already; ...")

    def test_parquet_is_not_printed_to_a_terminal(self) -> None:
        pq.write_table(small_table(), "t.parquet")
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, terminal)
        os.set_blocking(master, False)
        run = subprocess.run([*SPLITS[1].split(), "t.parquet"], stdout=terminal, stderr=subprocess.PIPE, text=True, check=False)
        self.assertRegex(run.stderr, "which a terminal cannot show; redirect it to a file, or .* -o\n")
        self.assertEqual(run.returncode, 1)
        self.assertRaises(BlockingIOError, os.read, master, 1)

    def test_a_full_disk(self) -> None:
        pq.write_table(small_table(), "t.parquet")
        self.refused(f"ulimit -f 1; {SPLITS[0]} t.parquet", "parts/...parquet: cannot write: ...")

    def test_a_small_file_that_expands_hugely(self) -> None:
        limited = "" if harness.SANITIZED else "ulimit -v 1500000; "
        size = 530 << 20
        one_value = pa.Array.from_buffers(pa.binary(), 1, [None, pa.array([0, size], pa.int32()).buffers()[1], pa.py_buffer(bytes(size))])
        options = {"compression": "zstd", "write_statistics": False, "store_schema": False}
        pq.write_table(pa.table({"y": ["a"], "big": one_value}), "page.parquet", use_dictionary=False, **options)
        in_memory = "page.parquet: this Parquet file expands in memory past the limit of 512 MiB and 16 times its size; ..."
        self.refused(f"{limited}strat-pct -p 9 -c big page.parquet", in_memory)
        self.refused(f"{limited}{SPLITS[0]} -q --allow empty page.parquet", in_memory)

        repeated = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), 1_000_000), ["x" * 100_000])
        pq.write_table(pa.table({"big": repeated}), "dictionary.parquet", **options)
        self.refused(
            f"{limited}strat-pct -p 9 -c big dictionary.parquet",
            "dictionary.parquet: this Parquet file expands past the limit of 4 GiB and 100,000 times its size; ...",
        )

    def test_doubles_count_towards_the_size_of_a_batch(self) -> None:
        """The texts of one row come within 10 KB of the limit, and its doubles pass it. Without them, the helper
        goes on to the last column, and refuses that for another reason."""

        def text_of_about(size: int) -> Any:
            """As JSON it repeats a long name, and so is far larger than as an array."""
            items = pa.StructArray.from_arrays([pa.repeat(True, size // 1000)], ["n" * (1000 - len('{"":true},'))])
            return pa.ListArray.from_arrays([0, len(items)], items)

        def write(texts_size: int) -> int:
            columns = {f"t{number}": text_of_about(60_000_000) for number in range(8)}
            columns["t8"] = text_of_about(texts_size - 8 * 60_000_000)
            columns |= {f"d{number}": [0.1 + 0.2] for number in range(400)}
            pq.write_table(pa.table({**columns, "last": text_of_about(70_000_000)}), "t.parquet", store_schema=False)
            return (512 << 20) + 16 * Path("t.parquet").stat().st_size

        write(write(538_000_000) - 5000)
        audit = "strat-check -j 1 --no-strata --in d0 --keep-together"
        self.refused(f"{audit} 1-9,last t.parquet", "t.parquet: a value in use expands past the limit of 64 MiB; ...")
        self.refused(f"{audit} 1- t.parquet", "t.parquet: this Parquet file expands in memory past the limit of ...")


if __name__ == "__main__":
    harness.main()
