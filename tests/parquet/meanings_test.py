"""What writers keep outside Parquet's schema: zones, durations, periods, class names and pandas' index."""

import datetime as dt
import json
import random
import zoneinfo
from pathlib import Path
from typing import Any

import pandas
import pyarrow as pa
import pyarrow.parquet as pq

import harness

PETS = {"names": ["cat", "dog"], "_type": "ClassLabel"}


def write(columns: dict[str, Any], path: str, features: dict[str, Any] | None = None) -> None:
    metadata = {"huggingface": json.dumps({"info": {"features": features}})} if features else None
    pq.write_table(pa.table(columns, metadata=metadata), path)


class Meanings(harness.ToolTest):
    def check_same_parts(self, command: str) -> None:
        """t.parquet is split as plain.parquet is, which has the same stored values and no word on their meaning."""
        pq.write_table(pq.read_table("t.parquet"), "plain.parquet", store_schema=False)
        self.output(f"{command} -q t.parquet >a.parquet; {command} -q plain.parquet >b.parquet")
        self.assertEqual(pq.read_table("a.parquet")["split"], pq.read_table("b.parquet")["split"])

    def test_a_time_is_on_its_columns_clock(self) -> None:
        rng = random.Random(1)
        for name in ("Europe/Berlin", "America/St_Johns", "Europe/London", "-03:30", "UTC"):
            zone = dt.timezone(-dt.timedelta(hours=3.5)) if name == "-03:30" else zoneinfo.ZoneInfo(name)
            for seconds in (-3 * 10**9, *(rng.randrange(2 * 10**9) for _ in range(3))):
                times = pa.array([seconds * 1000], pa.timestamp("ms", name))
                write({"t": times, "in": pa.StructArray.from_arrays([pa.array([1]), times], ["n", "t"])}, "t.parquet")
                local = dt.datetime.fromtimestamp(seconds, zone).isoformat().replace("+00:00", "Z")
                for column in ("t", "in.t"):
                    # A time that does not fit the format is quoted as it was read.
                    self.refused(f"time-split -t {column} --time-format %Y -m 1 t.parquet", f"...'{local}'...")

    def test_local_time_is_in_the_columns_zone(self) -> None:
        hours = pandas.to_datetime(["2024-01-01 23:00", "2024-01-02 01:00", "2024-01-02 12:00"])
        frame = pandas.DataFrame({"t": hours.tz_localize("Asia/Tokyo"), "s": ["train", "test", "test"]})
        frame.to_parquet("t.parquet")
        plan = "time-split -t t --plan -N t.parquet --part test=from:2024-01-02"
        self.assertEqual(self.output(f"{plan} --local-time | cut -f 1,2"), "train\t1\ntest\t2\n")
        self.assertEqual(self.output(f"{plan}T00:00Z --allow zone | cut -f 1,2"), "train\t2\ntest\t1\n")
        status, _, err = self.shell("strat-check -t t --in s --gap 1day --local-time t.parquet")
        self.assertEqual(status, 3)
        self.assertIn("'test' starts at 2024-01-02T01:00:00 ", err)

    def test_a_key_stays_in_utc_though_it_is_also_the_time(self) -> None:
        write(
            {"t": pa.array([0, 0, 1, 1], pa.timestamp("s", "Asia/Tokyo")), "part": ["train", "test"] * 2}, "t.parquet"
        )
        status, _, err = self.shell("strat-check --no-strata --in part -t t --keep-together t t.parquet")
        self.assertEqual(status, 3)
        self.assertIn("'1970-01-01T00:00:00Z' is at", err)

    def test_a_zone_that_the_system_lacks(self) -> None:
        write({"t": pa.array([0], pa.timestamp("ms", "Mars/Olympus"))}, "t.parquet")
        self.refused("time-split -t t -m 1 t.parquet", "t.parquet: ... zone 'Mars/Olympus', ...; install tzdata...")
        self.assertEqual(self.output("strat-pct -p 9 -N -c t t.parquet | cut -f 2"), "1970-01-01T00:00:00Z\n")

    def test_the_int96_times_of_spark_are_in_utc(self) -> None:
        times = pa.table({"t": [dt.datetime(2024, 1, 1, hour) for hour in range(4)]})
        old = {"use_deprecated_int96_timestamps": True, "store_schema": False}
        with pq.ParquetWriter("t.parquet", times.schema, **old) as writer:
            writer.write_table(times)
            writer.add_key_value_metadata({"org.apache.spark.version": "3.5.1"})
        plan = "time-split -t t --part test=from:2024-01-01T02:00+01:00 --plan -N t.parquet | cut -f 1,2"
        self.assertEqual(self.output(plan), "train\t1\ntest\t3\n")
        self.assertEqual(self.output("strat-pct -p 9 -N -c t t.parquet | cut -f 2").split()[0], "2024-01-01T00:00:00")

    def test_a_duration_is_its_seconds(self) -> None:
        for unit, expected in (("s", "1500 -20 0"), ("ms", "1.5 -0.02 0"), ("ns", "0.0000015 -0.00000002 0")):
            self.check_texts(pa.array([1500, -20, 0, None], pa.duration(unit)), [*expected.split(), ""])
        spans = pa.array([1500], pa.duration("ms"))
        write({"id": [0], "m": pa.MapArray.from_arrays([0, 1], ["k"], spans), "s": [{"n": 7}]}, "t.parquet")
        self.assertEqual((self.texts("m.k"), self.texts("s.n")), (["1.5"], ["7"]))

    def test_a_period_is_its_start(self) -> None:
        ordinals = [-700, -1, 0, 1, 2, 3, 4, 55, 251]
        for frequency in "Y Y-JUN Q Q-JAN Q-NOV M 2M W W-MON W-SAT D h 5min s ms ns".split():
            periods = pandas.PeriodIndex.from_ordinals(ordinals, freq=frequency)
            pandas.DataFrame({"id": range(len(ordinals)), "v": periods}).to_parquet("t.parquet")
            starts = [pandas.Timestamp(text) for text in self.texts("v")]
            self.assertEqual(starts, [period.start_time for period in periods], frequency)

    def test_a_split_keeps_the_stored_integers(self) -> None:
        rng = random.Random(2)
        frame = pandas.DataFrame(
            {
                "span": pandas.to_timedelta([rng.choice([None, *range(8, 12)]) for _ in range(80)], "s").as_unit("ms"),
                "month": pandas.PeriodIndex.from_ordinals([rng.randrange(95, 105) for _ in range(80)], freq="M"),
            }
        )
        frame.to_parquet("t.parquet")
        self.check_same_parts("strat-split -c span,month -p 30")
        self.check_same_parts("strat-split --no-strata --stable --key span -p 50")
        self.check_same_parts("strat-split --no-strata --keep-together month -p 50")
        self.check_same_parts("time-split -t month -g span -m 2")

    def test_a_cut_of_periods_by_the_calendar_is_offered_their_days(self) -> None:
        pandas.DataFrame({"t": pandas.period_range("2024-01", periods=6, freq="M")}).to_parquet("t.parquet")
        for span in ("2months", "from:2024-05-01"):
            plan = f"time-split --part test={span} --plan -N t.parquet"
            self.refused(f"{plan} -t t", "...; ... write -t t.day for ...")
            self.assertEqual(self.output(f"{plan} -t t.day | cut -f 1,2"), "train\t4\ntest\t2\n")

    def test_class_names(self) -> None:
        features = {"label": PETS, "tags": {"feature": PETS, "_type": "List"}, "old": [PETS]}
        features["boxes"] = {"feature": {"size": {"_type": "Value"}, "kind": PETS}, "_type": "Sequence"}
        lists = [[1, 0], [], [1], None]
        boxes = [{"size": [7], "kind": [1]}] * 4
        write(
            {"id": range(4), "label": [1, -1, 0, None], "tags": lists, "old": lists, "boxes": boxes},
            "t.parquet",
            features,
        )
        self.assertEqual(self.texts("label.name"), ["dog", "", "cat", ""])
        self.assertEqual(self.texts("tags.0.name"), ["dog", "", "dog", ""])
        self.assertEqual(self.texts("old.1.name"), ["cat", "", "", ""])
        both = "strat-pct -q -N -p 100 -c label,label.name,boxes.kind.0,boxes.kind.0.name,boxes.size.0 t.parquet"
        self.assertEqual(self.output(f"{both} | cut -f 2-6"), "0\tcat\t1\tdog\t7\n1\tdog\t1\tdog\t7\n")
        sets = (
            "fold-score -q -N -a tags.name -p old.name --multi , -m f1 --average none --skip-bad t.parquet | cut -f 1"
        )
        self.assertEqual(self.output(sets), "cat\ndog\n")
        self.refused("strat-pct -p 9 -c id.name t.parquet", "t.parquet: no column is called 'id.name'; ...")
        write({"label": [2]}, "t.parquet", features)
        self.refused("strat-pct -p 9 -c label.name t.parquet", "t.parquet: ... has the class 2, but 2 names; ...")

    def test_files_whose_values_stand_for_other_things(self) -> None:
        def enum(members: str) -> Any:
            field = pa.field("v", pa.dictionary(pa.int8(), pa.utf8()), metadata={"_PL_ENUM_VALUES2": members})
            return pa.table({"y": ["a"], "v": ["a"]}, pa.schema([("y", pa.utf8()), field]))

        write({"y": ["a"], "v": pa.array([1], pa.duration("ms"))}, "units-1.parquet")
        write({"y": ["a"], "v": pa.array([1], pa.duration("s"))}, "units-2.parquet")
        write({"y": ["a"], "v": [1]}, "names-1.parquet", {"v": PETS})
        write({"y": ["a"], "v": [0]}, "names-2.parquet", {"v": {**PETS, "names": ["dog", "cat"]}})
        pq.write_table(enum("1;a1;b"), "enum-1.parquet")
        pq.write_table(enum("1;b1;a"), "enum-2.parquet")
        write({"y": ["a"], "v": [None]}, "null.parquet")
        for kind, words in (
            ("units", "durations in s"),
            ("names", "the class names 'dog', 'cat'"),
            ("enum", "other members"),
        ):
            one, other = f"{kind}-1.parquet", f"{kind}-2.parquet"
            message = f"{other}: the column 'v' has {words}... in {one}; ..."
            self.refused(f"strat-pct -p 9 -c v null.parquet {one} {other}", message)
            self.refused(f"strat-split -c y -p 50 -o parts {one} {other}", message)
            self.refused(f"fold-score -m accuracy -a v -p v --pred-file {other} {one}", message)
            self.assertEqual(self.output(f"strat-pct -p 100 -c y --plain {one} {other}"), "2\n")
        self.assertEqual(self.output("strat-pct -p 100 -N -c v.name names-?.parquet | cut -f 2,3"), "dog\t2\n")

    def test_rows_are_not_compared_across_other_class_names(self) -> None:
        write({"text": [*"abcd"], "label": [0, 1, 0, 1]}, "a.parquet", {"label": PETS})
        write({"label": [1, 0, 1, 0], "text": [*"abef"]}, "b.parquet", {"label": {**PETS, "names": ["dog", "cat"]}})
        for classes in ("", "-c label", "-c label.name"):
            self.refused(
                f"strat-check --duplicates {classes} ?.parquet",
                "b.parquet: the column 'label' has the class names ...label.name ... --keep-together...",
            )
        status, _, err = self.shell("strat-check --keep-together text,label.name ?.parquet")
        self.assertEqual(status, 3)
        self.assertIn("2 keys are in more", err)

    def test_a_named_range_index_is_an_identifier_as_a_stored_one_is(self) -> None:
        labels = pandas.DataFrame({"y": [0, 1] * 8}, pandas.RangeIndex(16, name="id"))
        for stored in (None, True):
            for frame, start, statuses in ((labels, 8, [0, 0]), (labels, 7, [3, 3]), (labels.assign(x=1), 8, [3, 0])):
                frame[:8].to_parquet("a.parquet")
                frame[start:].to_parquet("b.parquet", index=stored)
                for files in ("a.parquet b.parquet", "b.parquet a.parquet"):
                    audits = [f"strat-check --duplicates {flags} {files}" for flags in ("", "--allow id")]
                    self.assertEqual([self.shell(audit)[0] for audit in audits], statuses)

    def test_shards_of_which_only_some_store_their_index(self) -> None:
        for name in (None, "id"):
            frame = pandas.DataFrame({"y": range(8), "p": range(1, 9)}, pandas.RangeIndex(8, name=name))
            frame[:4].to_parquet("a.parquet")
            frame.iloc[[4, 5, 7]].to_parquet("b.parquet", index=True)
            for files in ("a.parquet b.parquet", "b.parquet a.parquet"):
                for columns in ("-a y -p p", "-a 1 -p 2"):
                    self.assertEqual(self.output(f"fold-score -N -m mae {columns} {files}"), "7\t1.0000\n")
                self.refused(f"strat-split --no-strata -p 50 {files}", "... the index ...index=False...")
            frame.iloc[[4, 5, 7, 0, 1, 2, 3]].to_parquet("all.parquet", index=True)
            by_position = "fold-score -N -m mae -a y -p p --pred-file all.parquet b.parquet a.parquet"
            self.assertEqual(self.output(by_position), "7\t1.0000\n")

    def test_a_range_index_can_be_named_but_is_no_part_of_a_row(self) -> None:
        rows = 70_000
        index = pandas.RangeIndex(5, 5 - 3 * rows, -3, name="id")
        pandas.DataFrame({"x": list(index)}, index).to_parquet("t.parquet", row_group_size=50_000)
        self.assertEqual(self.output("fold-score -m max-error -a x -p id -N t.parquet"), f"{rows}\t0.0000\n")
        self.assertEqual(self.output("strat-pct --list-columns t.parquet"), "x\nid\n")
        self.refused("strat-pct -p 9 -c 2 t.parquet", "t.parquet: there is no column 2; ...")
        for name, start in (("a", 0), ("b", 9)):
            pandas.DataFrame({"x": ["same"], "y": [1]}, pandas.RangeIndex(start, start + 1)).to_parquet(
                f"{name}.parquet"
            )
        self.assertEqual(self.shell("strat-check --duplicates a.parquet b.parquet")[0], 3)
        self.assertEqual(self.output("strat-pct --list-columns a.parquet"), "x\ny\n")
        self.assertEqual(self.output("strat-pct -N -p 9 -c __index_level_0__ [ab].parquet | cut -f 2"), "0\n9\n")

    def test_a_split_writes_a_range_index_as_a_column(self) -> None:
        frame = pandas.DataFrame({"y": [*"ab"] * 10, "x": range(20)})
        ranges = [(0, 1, "id"), (100, -2, None), (0, 1, "x"), (0, 1, "split"), (0, 1, None)]
        for start, step, name in ranges:
            frame.index = pandas.RangeIndex(start, start + 20 * step, step, name=name)
            frame[:8].to_parquet("a.parquet")
            frame[8:].to_parquet("b.parquet")
            self.output("strat-split -c y -p 50 -o parts --force ?.parquet; strat-split -c y -p 50 ?.parquet >all")
            whole = pandas.read_parquet("all")
            pandas.testing.assert_frame_equal(whole.drop(columns="split"), frame)
            pandas.testing.assert_frame_equal(
                pandas.read_parquet("parts/valid.parquet"), frame[whole["split"] == "valid"]
            )
        frame[8:].rename_axis("key").to_parquet("a.parquet")
        self.refused(
            "strat-split -c y -p 50 ?.parquet", "b.parquet: the index '__index_level_0__' is not called as ..."
        )

    def test_no_range_is_copied_into_a_part(self) -> None:
        pandas.DataFrame({"y": [*"ab"] * 5}).to_parquet("t.parquet")
        self.output("strat-split -c y -p 50 -o parts t.parquet")
        file = pq.ParquetFile("parts/valid.parquet")
        self.assertEqual(file.schema.names, ["y"])
        for metadata in (file.metadata.metadata, file.schema_arrow.metadata):
            self.assertEqual(json.loads(metadata[b"pandas"])["index_columns"], [])

    def test_a_range_of_another_length_is_no_index(self) -> None:
        frame = pandas.DataFrame({"y": [*"abab"]}, pandas.RangeIndex(4, name="id"))
        pq.write_table(pa.Table.from_pandas(frame)[1:], "t.parquet")
        self.assertEqual(self.output("strat-pct --list-columns t.parquet"), "y\n")

    def test_pandas_sees_the_new_column_whatever_its_labels(self) -> None:
        for labels in ([0, 1], pandas.date_range("2024", periods=2), pandas.MultiIndex.from_tuples(["ab", "ac"])):
            frame = pandas.DataFrame([[1, 2], [1, 3]], columns=labels)
            frame.attrs = {"score": float("nan")}
            frame.to_parquet("t.parquet")
            self.output("strat-split -c 1 -p 50 t.parquet >all")
            whole = pandas.read_parquet("all")
            self.assertEqual(sorted(whole.pop("split")), ["train", "valid"])
            self.assertEqual(whole.to_numpy().tolist(), [[1, 2], [1, 3]])

    def test_what_fastparquet_writes_and_reads(self) -> None:
        harness.module("fastparquet")
        rng = random.Random(3)
        frame = pandas.DataFrame(
            {
                "id": range(60),
                "grade": pandas.Categorical([rng.choice([30, 10, 20]) for _ in range(60)], [30, 20, 10]),
                "span": pandas.to_timedelta([90] * 60, "s").as_unit("us"),
                "t": pandas.date_range("2024-07-01", periods=60, tz="Europe/Berlin"),
            }
        )
        frame.to_parquet("t.parquet", engine="fastparquet", row_group_offsets=10)
        self.assertEqual(set(self.texts("span")), {"90"})
        self.refused("time-split -t t --time-format %Y -m 1 t.parquet", "...'2024-07-01T00:00:00+02:00'...")
        self.output("strat-split -c grade -p 50 -o parts t.parquet")
        for path in Path("parts").iterdir():
            part = pandas.read_parquet(path, engine="fastparquet")
            self.assertEqual(part["grade"].tolist(), frame["grade"][part["id"]].tolist())


if __name__ == "__main__":
    harness.main()
