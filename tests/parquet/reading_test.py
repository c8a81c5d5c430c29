"""The text of each type, paths into nested columns, and the ways in which a file may arrive."""

import datetime as dt
import random
import struct
import uuid
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import harness

NESTED = {
    "id": [1, 2, 3],
    "tags": [["a", "b"], [], None],
    "meta": [{"lang": "de", "a.b": {"n": 1.5}}, {"lang": None, "a.b": None}, None],
    "choices": [[{"text": "x"}, {"text": "y"}], [{"text": "z"}], None],
    "counts": pa.array([[("k", 7)], [("j", 8), ("k", 9)], None], pa.map_(pa.string(), pa.int8())),
}


def shortest(value: float, code: str) -> str:
    """The shortest decimal that struct's format `code` packs as it does the value; the nearest of several."""

    def gives_it_back(candidate: Decimal) -> bool:
        try:
            return struct.pack(code, float(candidate)) == struct.pack(code, value)
        except OverflowError:
            return False

    for digits in range(17):
        nearest = Decimal(f"{value:.{digits}e}")
        step = Decimal(1).scaleb(nearest.adjusted() - digits)
        for candidate in filter(gives_it_back, (nearest, nearest + step, nearest - step)):
            return repr(float(candidate))
    raise ValueError(value)


class Reading(harness.ToolTest):
    def test_integers_booleans_and_decimals(self) -> None:
        self.check_texts(pa.array([-128, None, 127], pa.int8()), ["-128", "", "127"])
        self.check_texts(pa.array([2**32 - 1], pa.uint32()), [str(2**32 - 1)])
        self.check_texts(pa.array([2**64 - 1], pa.uint64()), [str(2**64 - 1)])
        self.check_texts(pa.array([-(2**63)]), [str(-(2**63))])
        self.check_texts(pa.array([True, False, None]), ["true", "false", ""])
        self.check_texts(pa.nulls(2), ["", ""])
        decimals = ["1.500000000", "-0.000000001", "0.000000000"]
        for kind in (pa.decimal128(12, 9), pa.decimal256(70, 9)):
            self.check_texts(pa.array(map(Decimal, decimals), kind), decimals, store_decimal_as_integer=True)

    def test_floats_are_spelt_as_by_python(self) -> None:
        rng = random.Random(1)
        doubles = [0.0, -0.0, 1e15, 1e16, 1e-4, 9.9e-5, 5e-324, 1.7976931348623157e308, 0.1 + 0.2, float("-inf")]
        doubles += [99999998.999999, 99999999.0, 99999999.999999, 1e8, 10000000.000001, -0.000101, 10.0, -0.1]
        doubles += [rng.uniform(-9, 9) * 10.0 ** rng.randint(-8, 20) for _ in range(1000)]
        doubles += [round(rng.uniform(-9, 9) * 10.0 ** rng.randint(-4, 15), rng.randint(0, 9)) for _ in range(3000)]
        self.check_texts(pa.array(doubles), list(map(repr, doubles)))
        singles = pa.array(doubles[:6] + doubles[10:] + [2.0**power for power in range(-149, 128)], pa.float32())
        self.check_texts(singles, [shortest(value, "f") for value in singles.to_pylist()])
        bits = [*range(0, 0x7C00, 0x400), 1, 0x7BFF, 0x8000, *rng.sample(range(0x8000, 0xFC00), 1000)]
        halves = [struct.unpack("e", struct.pack("H", each))[0] for each in bits]
        self.check_texts(pa.array(bits, pa.uint16()).view(pa.float16()), [shortest(value, "e") for value in halves])

    def test_dates_and_times(self) -> None:
        self.check_texts(pa.array([-719162, -1, 2932896], pa.date32()), ["0001-01-01", "1969-12-31", "9999-12-31"])
        self.check_texts(pa.array([45_296_500], pa.time32("ms")), ["12:34:56.5"])
        self.check_texts(pa.array([1], pa.time64("ns")), ["00:00:00.000000001"])
        stamps = ["1969-12-31T23:59:59.999999999", "1970-01-01T00:00:00", "1970-01-01T00:00:01.25"]
        self.check_texts(pa.array([-1, 0, 1_250_000_000], pa.timestamp("ns")), stamps)
        self.check_texts(pa.array([86_400_000], pa.timestamp("ms", "Asia/Tokyo")), ["1970-01-02T00:00:00Z"])

    def test_int96_keeps_nanoseconds_and_far_years(self) -> None:
        old = {"use_deprecated_int96_timestamps": True}
        self.check_texts(pa.array([1, None], pa.timestamp("ns")), ["1970-01-01T00:00:00.000000001", ""], **old)
        far = [dt.datetime(9999, 12, 31, 23, 59, 59, 999999), dt.datetime(1, 1, 1)]
        self.check_texts(pa.array(far), [each.isoformat() for each in far], **old)

    def test_strings_and_bytes(self) -> None:
        for kind in (pa.string(), pa.large_string(), pa.dictionary(pa.int8(), pa.string()), pa.binary()):
            self.check_texts(pa.array(['"a"', " é ", None, "\nnull"], kind), ['"a"', "é", "", "\\nnull"])
        # The canonical form of that byte's XXH3-128.
        self.check_texts(pa.array([b"\xff", b"a"], pa.binary(1)), ["7e5dc90380f0640bd6bcec3c6b29d72e", "a"])
        name = uuid.UUID(int=2**127 + 255)
        self.check_texts(pa.array([name.bytes], pa.uuid()), [str(name)])

    def test_nulls_and_nan_are_missing_whatever_the_marks(self) -> None:
        pq.write_table(pa.table({"a": [1.0, None, float("nan"), -1.0, 4.0], "p": [2] * 5}), "t.parquet")
        self.assertEqual(self.output("fold-mae -q -N -p p -a a --na -1 t.parquet"), "2\t1.5000\n")
        self.refused("fold-mae -p a -a p t.parquet", "t.parquet:2: the prediction in column 'a' is missing; ...")

    def test_paths(self) -> None:
        pq.write_table(pa.table(NESTED), "t.parquet")
        self.assertEqual(self.output("strat-pct --list-columns t.parquet").split(), list(NESTED))
        self.assertEqual(self.texts("tags.1"), ["b", "", ""])
        self.assertEqual(self.texts("meta.lang"), ["de", "", ""])
        self.assertEqual(self.texts("meta.a.b.n"), ["1.5", "", ""])
        self.assertEqual(self.texts("choices.0.text"), ["x", "z", ""])
        self.assertEqual(self.texts("counts.k"), ["7", "9", ""])
        for wrong in ("meta.land", "tags.x", "id.0", "choices.text"):
            self.refused(f"strat-pct -p 9 -c {wrong} t.parquet", f"t.parquet: no column is called '{wrong}'; ...")
        members = "t.parquet: no column is called 'meta.1'; ...name one of 'meta.lang', 'meta.a.b'"
        self.refused("strat-pct -p 9 -c meta.1 t.parquet", members)
        self.refused("strat-pct -p 9 -c 6 t.parquet", "t.parquet: there is no column 6; ...5 'counts'")
        self.refused("strat-fold -c tags t.parquet", "t.parquet:1: ... is an array; pass --multi...")
        self.refused("strat-pct -p 9 -c meta t.parquet", "t.parquet:1: ... is an object; ...meta.NAME...")

    def test_flags_for_text_are_ignored(self) -> None:
        pq.write_table(pa.table({"p": [1.5, 2.5], "a": [1, 1]}), "t.parquet")
        for flags in ("-d ';' --quotes --encoding utf-16 --skip 1 --comment 1", "--no-header --decimal-comma --ragged"):
            self.assertEqual(self.output(f"fold-mae -N -p p -a 2 {flags} t.parquet"), "2\t1.0000\n")

    def test_files_and_pipes(self) -> None:
        table = pa.table({"y": ["a", "b", "a"]})
        pq.write_table(table, "data")
        pq.write_table(table[:0], "empty.parquet")
        Path("t.csv").write_text("y\na\nb\na\n", encoding="utf-8")
        count = "strat-pct -p 100 -c y -N"
        for command in (
            f"cp data copy; {count} data empty.parquet copy",
            f"cat data | {count} - <(gzip <data)",
            f"{count} t.csv - <data",
            f"(echo; cat data) >late; (read -r; {count} data -) <late",
        ):
            self.assertEqual(self.output(f"{command} | cut -f 2,3"), "a\t4\nb\t2\n")
        self.output("cat data | strat-split -q -c y -p 50 -o parts; cp data t.pq; strat-fold -q -c y -k 2 -o folds t.pq")
        names = sorted(map(str, Path().glob("*/*")))
        self.assertEqual(names, ["folds/fold-1.parquet", "folds/fold-2.parquet", "parts/train.parquet", "parts/valid.parquet"])

    def test_a_list_of_one_is_offered_multi_list(self) -> None:
        pq.write_table(pa.table({"y": [["a"], ["b", "c"]], "p": ["{a}", "{c,b}"]}), "t.parquet")
        score = "fold-score -m accuracy -a y -p p --plain t.parquet"
        self.refused(score, "t.parquet:1: ...; pass --multi list ...")
        self.assertEqual(self.output(f"{score} --multi list"), "1.0000\n")

    def test_times_are_on_the_clock_of_their_zone(self) -> None:
        times = [dt.datetime(2024, 1, 31, tzinfo=dt.timezone.utc) + dt.timedelta(hours=n) for n in (10, 20, 34, 38)]
        pq.write_table(pa.table({"id": range(4), "t": pa.array(times, pa.timestamp("us", "+09:00"))}), "t.parquet")
        self.assertEqual(self.texts("t.month"), ["2024-01", "2024-02", "2024-02", "2024-02"])
        split = "time-split -q -t t --part valid=1day --only valid t.parquet"
        self.refused(split, "...--local-time...--allow zone...")
        for flag, ids in (("--local-time", [1, 2, 3]), ("--allow zone", [2, 3])):
            self.output(f"{split} {flag} > valid.parquet")
            self.assertEqual(pq.read_table("valid.parquet")["id"].to_pylist(), ids)

    def test_an_index_of_pandas_shows_another_order(self) -> None:
        actual = harness.module("pandas").DataFrame({"y": [0, 0, 0, 0, 1, 1, 1, 1]})
        predicted, shuffle = actual.rename(columns={"y": "p"}), [5, 2, 7, 0, 1, 6, 3, 4]
        score = "fold-score -m accuracy -a y -p p --plain --pred-file"
        doubt = "a...: rows are matched by position, ...; pass --on ...--allow order..."
        for name, key in (("id", "id"), (None, "__index_level_0__")):
            actual.rename_axis(name).to_parquet("a.parquet")
            actual.rename_axis(name).to_csv("a.csv")
            for rows in (predicted[::-1], predicted.iloc[shuffle]):
                rows.rename_axis(name).to_parquet("p.parquet")
                rows.rename_axis(name).to_csv("p.csv")
                for files in ("p.parquet a.parquet", "p.csv a.parquet", "p.parquet a.csv"):
                    self.refused(f"{score} {files}", doubt)
                self.assertEqual(self.output(f"{score} p.parquet a.parquet --on {key}"), "1.0000\n")
        self.refused(f"{score} p.csv a.parquet", "...such as '__index_level_0__' with --pred-on 1...")
        self.assertEqual(self.output(f"{score} p.csv a.parquet --on __index_level_0__ --pred-on 1"), "1.0000\n")

        Path("parts").mkdir()
        for part, start, stop in ((1, 0, 3), (2, 3, 6), (10, 6, 8)):
            predicted[start:stop].to_parquet(f"parts/{part}.parquet")
        self.refused(f"{score} parts a.parquet", doubt)

    def test_the_row_numbers_of_a_new_data_frame_show_no_order(self) -> None:
        actual = harness.module("pandas").DataFrame({"y": range(8)}).iloc[[5, 2, 7, 0, 1, 6, 3, 4]]
        predicted = actual.rename(columns={"y": "p"}).reset_index(drop=True)
        actual.to_parquet("a.parquet")
        actual.to_csv("a.csv")
        predicted.to_parquet("p.parquet")
        predicted.to_csv("p.csv")
        Path("parts").mkdir()
        predicted[:3].to_parquet("parts/1.parquet")
        predicted[3:6].to_parquet("parts/2.parquet")
        predicted[6:].to_parquet("parts/3.parquet")
        predicted[:0].to_parquet("parts/4.parquet", index=False)
        for files in ("p.parquet a.parquet", "p.csv a.parquet", "p.parquet a.csv", "parts a.parquet"):
            self.assertEqual(self.output(f"fold-mae -a y -p p --plain --pred-file {files}"), "0.0000\n")

    def test_a_message_gives_the_row(self) -> None:
        pq.write_table(pa.table({"p": ["1"] * 70_000 + ["x"]}), "t.parquet", row_group_size=30_000)
        self.refused("fold-score -m mean -p p t.parquet", "t.parquet:70001: in column 'p', 'x' is not a number; ...")

    def test_long_texts_that_many_rows_share(self) -> None:
        """32,768 of these rows, a batch of short ones, would be past the limit on memory."""
        indices = pa.array([0] * 40_000 + [1, 2] * 17_000, pa.int8())
        prompts = pa.DictionaryArray.from_arrays(indices, ["short", "a" * 20_000, "b" * 20_000])
        pq.write_table(pa.table({"prompt": prompts}), "t.parquet")
        self.assertEqual(self.output("strat-pct -p 100 -c prompt --plain t.parquet"), "17000 17000 40000\n")

    def test_copied_images_are_found(self) -> None:
        for name, images in (("a", [b"\xff1", b"\xff2"]), ("b", [b"\xff3", b"\xff2"])):
            pq.write_table(pa.table({"image": [{"bytes": each, "path": name} for each in images]}), f"{name}.parquet")
        self.assertEqual(self.shell("strat-check --duplicates a.parquet b.parquet")[0], 0)
        status, _, err = self.shell("strat-check --keep-together image.bytes a.parquet b.parquet")
        self.assertEqual(status, 3)
        self.assertRegex(err, "a.parquet:2.*b.parquet:2")


if __name__ == "__main__":
    harness.main()
