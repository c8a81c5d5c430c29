"""A split keeps the schema, the metadata, the codecs and every value, and all readers see its new column."""

import json
import random
from decimal import Decimal
from pathlib import Path
from typing import Any, Callable

import pyarrow as pa
import pyarrow.parquet as pq

import harness

ROWS = 300
SIZES = pa.array(["small", "unused", "medium", "large"])
FEATURES = {"label": {"names": ["cat", "dog"], "_type": "ClassLabel"}, "image": {"_type": "Image"}}


def rich_table(rng: random.Random) -> Any:
    def some(make: Callable[[], Any], kind: Any = None) -> Any:
        return pa.array([make() if rng.random() < 0.85 else None for _ in range(ROWS)], kind)

    def few(make: Callable[[], Any]) -> list[Any]:
        return [make() if rng.random() < 0.85 else None for _ in range(rng.randrange(4))]

    def sizes(count: int) -> Any:
        indices = pa.array([rng.choice([3, 2, 0, None]) for _ in range(count)], pa.int8())
        return pa.DictionaryArray.from_arrays(indices, SIZES, ordered=True)

    odd_doubles = [0, 1 << 63, 0x7FF8 << 48, (0xFFF8 << 48) + 5, 0x7FF0 << 48, 1]  # zeros, NaNs, and the extremes
    columns = {
        "id": pa.array(range(ROWS)),
        "label": pa.array([rng.randrange(2) if row % 50 else None for row in range(ROWS)]),
        "lists": some(lambda: few(lambda: few(lambda: rng.randrange(9)))),
        "structs": some(lambda: few(lambda: {"a": few(lambda: "x" * rng.randrange(3)), "b": rng.random() < 0.5})),
        "map": some(lambda: [(key, few(rng.random)) for key in rng.sample("abc", 2)], pa.map_(pa.utf8(), pa.list_(pa.float64()))),
        "image": some(lambda: {"bytes": rng.randbytes(rng.randrange(2000)), "path": None}),
        "vector": pa.array([[rng.random(), 1.0] for _ in range(ROWS)], pa.list_(pa.float32(), 2)),
        "fixed": some(lambda: rng.randbytes(3), pa.binary(3)),
        "text": some(lambda: rng.choice([" a ", "", "NA", "e\u0301\n"]), pa.large_string()),
        "decimal": some(lambda: Decimal(rng.getrandbits(90)).scaleb(-9), pa.decimal128(38, 9)),
        "half": some(lambda: rng.randrange(0x7C00), pa.uint16()).view(pa.float16()),
        "odd": some(lambda: rng.choice(odd_doubles), pa.uint64()).view(pa.float64()),
        "unsigned": some(lambda: rng.getrandbits(64), pa.uint64()),
        "time": some(lambda: rng.getrandbits(60), pa.timestamp("ns", "Europe/Berlin")),
        "span": some(lambda: rng.getrandbits(30), pa.duration("ms")),
        "nothing": pa.nulls(ROWS),
        "size": sizes(ROWS),
        "sizes": pa.ListArray.from_arrays(list(range(0, 2 * ROWS + 1, 2)), sizes(2 * ROWS)),
    }
    table = pa.table(columns)
    required = pa.field("id", pa.int64(), nullable=False, metadata={"PARQUET:field_id": "7", "unit": "none"})
    metadata = {"huggingface": json.dumps({"info": {"features": FEATURES}}), "owner": "é"}
    return pa.Table.from_arrays(table.columns, schema=table.schema.set(0, required).with_metadata(metadata))


def read(path: str | Path) -> Any:
    """By row group, since pyarrow cannot join those of a list of categories."""
    file = pq.ParquetFile(path)
    return pa.concat_tables([file.read_row_group(group) for group in range(file.num_row_groups)] or [file.read()])


def exact_values(column: Any) -> list[Any]:
    """Bits in place of floats and times, which Python would round or take for equal."""
    if pa.types.is_floating(column.type) or pa.types.is_temporal(column.type):
        bits = {16: pa.uint16(), 32: pa.uint32(), 64: pa.uint64()}[column.type.bit_width]
        return [value for chunk in column.chunks for value in chunk.view(bits).to_pylist()]
    return list(column.to_pylist())


def stored_columns(path: str | Path) -> list[tuple[Any, ...]]:
    file = pq.ParquetFile(path)
    return [
        (column.path, column.physical_type, str(column.logical_type), column.converted_type, column.length)
        + (column.max_definition_level, column.max_repetition_level)
        + (file.metadata.row_group(0).column(index).compression,)
        for index, column in enumerate(map(file.schema.column, range(len(file.schema))))
    ]


class Fidelity(harness.ToolTest):
    def check_copies(self, source: str, outputs: list[Path], added: int = 0) -> None:
        """Together the outputs hold each row of the source once, in its order, and `added` more columns."""
        table, keys, columns = read(source), pq.read_metadata(source).metadata or {}, stored_columns(source)
        values = {name: exact_values(table[name]) for name in table.column_names}
        seen = []
        for path in outputs:
            part = read(path)
            own = part.select(range(part.num_columns - added))
            self.assertTrue(own.schema.equals(table.schema, check_metadata=b"pandas" not in keys), f"{own.schema}\n{table.schema}")
            self.assertEqual(stored_columns(path)[: -added or None], columns)
            own_keys = pq.read_metadata(path).metadata or {}
            self.assertEqual(list(own_keys), list(keys))
            changed = [key for key in keys if own_keys[key] != keys[key]]
            self.assertLessEqual(set(changed), {b"ARROW:schema", b"pandas"} if added else set())
            ids = own["id"].to_pylist()
            self.assertEqual(ids, sorted(ids))
            for name, expected in values.items():
                self.assertEqual(exact_values(own[name]), [expected[row] for row in ids], name)
            seen += ids
        self.assertEqual(sorted(seen), list(range(table.num_rows)))

    def check_splits(self, source: str, folds: int = 3) -> None:
        self.output(f"rm -rf parts; strat-fold -q -c label -k {folds} -o parts {source}")
        self.check_copies(source, list(Path("parts").iterdir()))
        self.output(f"strat-split -q -c label -p 30 {source} >split.parquet")
        self.check_copies(source, [Path("split.parquet")], 1)

    def test_every_type_however_it_is_stored(self) -> None:
        table = rich_table(random.Random(1))
        ways: list[dict[str, Any]] = [
            {},
            {"row_group_size": 70, "data_page_size": 100, "write_batch_size": 5, "data_page_version": "2.0"},
            {"compression": {"id": "zstd", "label": "gzip", "text": "brotli", "odd": "lz4", "size": "snappy"}},
            {"use_deprecated_int96_timestamps": True, "use_compliant_nested_type": False, "store_schema": False},
            {
                "use_dictionary": False,
                "write_page_checksum": True,
                "column_encoding": {"id": "DELTA_BINARY_PACKED", "text": "DELTA_BYTE_ARRAY", "odd": "BYTE_STREAM_SPLIT"},
            },
        ]
        for options in ways:
            with self.subTest(options=options):
                pq.write_table(table, "t.parquet", **options)
                self.check_splits("t.parquet")

    def test_categories_keep_their_order_and_unused_members(self) -> None:
        pq.write_table(rich_table(random.Random(2)), "t.parquet", row_group_size=200)
        self.output("strat-split -q -c label -p 5 -o parts t.parquet")
        for path in Path("parts").iterdir():
            file = pq.ParquetFile(path)
            for group in map(file.read_row_group, range(file.num_row_groups)):
                for chunk in group["size"].chunks + [chunk.values for chunk in group["sizes"].chunks]:
                    self.assertEqual((chunk.dictionary, chunk.type.ordered), (SIZES, True))

    def test_no_part_holds_the_texts_of_another(self) -> None:
        texts = [f"<text {row}>" for row in range(100)]
        pq.write_table(pa.table({"text": texts}), "t.parquet", compression="none")
        self.output("strat-split --no-strata -p 30 -o parts t.parquet")
        for path in Path("parts").iterdir():
            self.assertEqual([text for text in texts if text.encode() in path.read_bytes()], read(path)["text"].to_pylist())

    def test_more_parts_than_are_written_at_once(self) -> None:
        columns = {f"c{index}": range(index, index + 24) for index in range(200)}
        pq.write_table(pa.table({"id": range(24), "label": [0] * 24, **columns}), "t.parquet")
        self.check_splits("t.parquet", 8)

    def test_a_large_row_group_is_cut_between_rows(self) -> None:
        rng = random.Random(3)
        pieces = [[rng.randbytes(8) * 3000 for _ in range(rng.randrange(8))] for _ in range(500)]
        pq.write_table(pa.table({"id": range(500), "label": [0, 1] * 250, "pieces": pieces}), "t.parquet")
        self.check_splits("t.parquet")
        self.assertGreater(pq.read_metadata("split.parquet").num_row_groups, 1)

    def test_a_part_without_rows_has_the_schema(self) -> None:
        table = rich_table(random.Random(4))
        pq.write_table(table[1:2], "t.parquet")
        self.output("strat-split -q --allow empty -c label -p 10 -o parts t.parquet")
        empty = read("parts/valid.parquet")
        self.assertEqual(empty.num_rows, 0)
        self.assertTrue(empty.schema.equals(read("t.parquet").schema, check_metadata=True))

    def test_pandas_gets_its_frame_back(self) -> None:
        pandas = harness.module("pandas")
        frame = pandas.DataFrame(
            {
                "label": pandas.array([1, 2, 1, 2] * 5, dtype="Int8"),
                "size": pandas.Categorical(["m", "s"] * 10, ["s", "unused", "m"], ordered=True),
                "time": pandas.date_range("2024-03-30", periods=20, freq="5h1ns", tz="Europe/Paris"),
            },
            index=pandas.Index(list("abcdefghijklmnopqrst"), name="key"),
        )
        frame.to_parquet("t.parquet")
        self.output("strat-split -c label -p 20 -o parts t.parquet && strat-split -c label -p 20 t.parquet >all.parquet")
        whole = pandas.read_parquet("all.parquet")
        pandas.testing.assert_frame_equal(whole.drop(columns="split"), frame)
        for part in ("train", "valid"):
            pandas.testing.assert_frame_equal(pandas.read_parquet(f"parts/{part}.parquet"), frame[whole["split"] == part])

    def test_every_reader_sees_the_new_column_of_every_writers_file(self) -> None:
        pandas, polars, duckdb = map(harness.module, ("pandas", "polars", "duckdb"))
        data = {"id": list(range(9)), "label": [*"aaaabbbb", None], "tags": [["x"]] * 9}
        pq.write_table(pa.table(data), "pyarrow.parquet")
        pandas.DataFrame(data).to_parquet("pandas.parquet")
        polars.DataFrame(data, schema_overrides={"label": polars.Enum(["b", "c", "a"])}).write_parquet("polars.parquet")
        duckdb.sql("COPY (FROM 'pyarrow.parquet') TO 'duckdb.parquet'")
        for writer in ("pyarrow", "pandas", "polars", "duckdb"):
            for command, name, parts in (("strat-split -p 50", "split", {"train", "valid"}), ("strat-fold -k 2", "fold", {1, 2})):
                with self.subTest(writer=writer, command=command):
                    out = f"{writer}-{name}.parquet"
                    self.output(f"{command} -q -c label {writer}.parquet >{out}")
                    self.check_copies(f"{writer}.parquet", [Path(out)], 1)
                    column = read(out)[name].to_pylist()
                    self.assertEqual((set(column[:-1]), column[-1]), (parts, None))
                    self.assertEqual(pandas.read_parquet(out)[name].dropna().tolist(), column[:-1])
                    self.assertEqual([row[-1] for row in duckdb.sql(f"FROM '{out}'").fetchall()], column)
                    frame = polars.read_parquet(out)
                    self.assertEqual(frame[name].to_list(), column)
                    self.assertEqual(frame.drop(name).schema, polars.read_parquet(f"{writer}.parquet").schema)


if __name__ == "__main__":
    harness.main()
