"""A random table gives the same reports and assignments as Parquet and as text."""

import csv
import datetime as dt
import json
import os
import random
import struct
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

import harness

SEEDS = range(int(os.environ.get("STRATFOLD_SEEDS", "4")))
Rows = list[dict[str, Any]]

# T is the table, and P a file of predictions.
FLAT_REPORTS = [
    "strat-pct -p 30 -c label,flag T",
    "strat-pct -p 30 -c label --na b,,NA T",
    "fold-mae -p pred -a price -g label -f fold --exact T",
    "fold-score -p pred -a actual -g day -m mae,rmse,median-ae T",
    "fold-score -p pred -a flag --positive true -m auc T",
    "fold-score -p guess -a label -m accuracy --pred-file P T",
    "fold-score -p guess -a label -m f1 --average macro --pred-file P --on id T",
    "fold-compare -p pred,id -a actual -m mae --cluster key T",
    "fold-compare -p pred,id,price -a actual -m mae --rank T",
    "fold-score -p pred -a price -m mae -g label --per-row T | cut -f 1,4",
    "fold-mae -p pred -a price -g time.month,day.week T",
    "strat-check -c label --in fold --keep-together key T",
    "strat-check -c label --in fold --duplicates T",
    "time-fold -t time -k 2 --horizon 5rows --plan T",
]
FLAT_SPLITS = [
    "strat-split -c label -p 25 --seed 3",
    "strat-split -H --no-strata -p 25 --only valid",
    "strat-split -c actual --bins 3 -p 25",
    "strat-split -c label -p 40 --key id",
    "strat-split -c label -p 40 --stable --key key",
    "strat-fold -c label -k 3 --keep-together key --into new",
    "strat-fold -c flag -k 2 --repeats 3 --into new",
    "time-split -t time -p 30",
    "time-fold -t time -k 2 --horizon 5rows --into new",
]
FOLDER_SPLITS = ["strat-fold -c label -k 4", "time-fold -t time -k 3 --horizon 5rows"]
NESTED_REPORTS = [
    "strat-pct -p 30 -c meta.lang,tags.0 T",
    "fold-score -a tags -p guessed --multi , -m f1 --average macro T",
    "fold-score -a tags -p guessed --multi list -m f1 --average macro T",
    "fold-score -a class --probs probs -m log-loss,accuracy T",
    "strat-check --no-strata --in class --keep-together tags T",
]
NESTED_SPLITS = [
    "strat-split -c tags --multi , -p 30",
    "strat-split -c tags --multi list -p 30",
    "strat-split -c hot --multi-hot -p 30",
    "strat-fold -c meta.lang -k 2 --keep-together guessed",
]


def flat_rows(rng: random.Random) -> Rows:
    def or_null(value: Any) -> Any:
        return None if rng.random() < 0.08 else value

    return [
        {
            "id": number,
            "label": or_null(rng.choice(["a", "b", " b", "é", "e\u0301", 'c,"d"', "two\nlines", "NA", ""])),
            "flag": or_null(rng.random() < 0.4),
            "key": or_null(rng.choice([f"k{rng.randrange(40)}"] * 9 + ["NA"])),
            "fold": rng.randint(1, 3),
            "pred": rng.choice([rng.random(), round(rng.uniform(-50, 50), 2), rng.random() * 1e-7]),
            "actual": or_null(rng.choice([float(rng.randrange(9)), rng.gauss(0, 1e17)])),
            "price": Decimal(rng.randrange(-9999, 9999)).scaleb(-2),
            "day": dt.date(2024, 2, 27) + dt.timedelta(rng.randrange(4)),
            "time": or_null(dt.datetime(2024, 1, 1) + dt.timedelta(seconds=rng.randrange(10**7))),
        }
        for number in range(rng.randint(60, 400))
    ]


def typed_columns(rng: random.Random) -> dict[str, Any]:
    """Columns that are sent as decimals or codes. Their rows come in runs, which are alike or mixed."""

    def in_runs(*makers: Any) -> list[Any]:
        values: list[Any] = []
        while len(values) < 3000:
            chosen = rng.sample(makers, rng.choice([1, 1, 2])) + [lambda: None] * (rng.random() < 0.2)
            values += [rng.choice(chosen)() for _ in range(rng.randrange(1, 600))]
        return values[:3000]

    def any_double() -> float:
        return rng.choice([-1, 1]) * rng.uniform(1, 10) * 10.0 ** rng.randint(-14, 18)

    def whole(bits: int) -> Any:
        return lambda: rng.choice([rng.randrange(-(2**bits), 2**bits)] * 9 + [-(2**bits), 2**bits - 1])

    edges = [0.0, -0.0, 1e-4, 1e-5, 2.0**-13, 2.0**-30, 0.5, 2.0**31, 21474836.48, 2.0**52, 1e15, 1e16, 1e22, 5e-324]
    doubles = in_runs(
        lambda: round(rng.uniform(-999, 999), 2),
        lambda: float(rng.randrange(100)),
        lambda: round(rng.random() / 1000, 6),
        lambda: rng.choice([*edges, float("nan")]),
        rng.random,
        any_double,
    )
    units = in_runs(whole(7), whole(29))
    return {
        "id": pa.array(range(3000)),
        "double": pa.array(doubles),
        "single": pa.array([x and struct.unpack("f", struct.pack("f", x))[0] for x in doubles], pa.float32()),
        "small": pa.array(in_runs(whole(2), whole(7)), pa.int8()),
        "large": pa.array(in_runs(whole(1), whole(31), whole(32), whole(63)), pa.int64()),
        "money": pa.array([x if x is None else Decimal(x).scaleb(-3) for x in units], pa.decimal128(12, 3)),
        "name": pa.array(in_runs(lambda: rng.choice("ab"), lambda: rng.choice(["", "é", "NA", *"cdefghijklm"]))),
    }


def nested_rows(rng: random.Random) -> Rows:
    return [
        {
            "id": number,
            "class": rng.randrange(3),
            "tags": rng.sample(["x", "y", 'z"', "é"], rng.randrange(4)) if rng.random() < 0.9 else None,
            "guessed": rng.sample(["x", "y", "é"], rng.randrange(3)),
            "meta": {"lang": rng.choice(["de", "en", None]), "size": rng.random()},
            "probs": rng.sample([0.125, 0.25, 0.625], 3),
            "hot": [rng.randrange(2) for _ in range(3)],
        }
        for number in range(rng.randint(60, 200))
    ]


def text_of(value: Any) -> str:
    if isinstance(value, dt.date):
        return value.isoformat()
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def write_text(rows: Rows, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(json.dumps(row) + "\n" for row in rows)
        else:
            csv.writer(file).writerows([list(rows[0]), *(map(text_of, row.values()) for row in rows)])


def read_placements(path: Path, own_columns: list[str]) -> list[list[str]]:
    """Each row's id, and its values in the columns that the split added."""
    if path.suffix == ".parquet":
        rows = pq.ParquetFile(path).read().to_pylist()
    else:
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(map(json.loads, file) if path.suffix == ".jsonl" else csv.DictReader(file))
    return [
        [str("NA" if value is None else value) for name, value in row.items() if name not in own_columns[1:]]
        for row in rows
    ]


def write_parquet(table: Any, name: str, rng: random.Random) -> None:
    pq.write_table(
        table,
        name,
        row_group_size=rng.choice([7, 100, 10_000]),
        compression=rng.choice(["none", "snappy", "zstd", "gzip"]),
        use_dictionary=rng.random() < 0.7,
        data_page_version=rng.choice(["1.0", "2.0"]),
        data_page_size=rng.choice([50, 1 << 20]),
        write_batch_size=rng.choice([3, 1024]),
        store_schema=rng.random() < 0.5,
    )


class SameAsText(harness.ToolTest):
    def prepare(self, rows: Rows, suffix: str, rng: random.Random) -> None:
        """The table is one file of text, and two of Parquet."""
        self.suffix, self.columns = suffix, list(rows[0])
        self.tuning = f"STRATFOLD_CHUNK_BYTES={rng.choice([1, 300, 1 << 18])} TOOL -q -j {rng.randint(1, 3)}"
        write_text(rows, Path("t" + suffix))
        table, cut = pa.Table.from_pylist(rows), rng.randrange(len(rows))
        write_parquet(table[:cut], "t1.parquet", rng)
        write_parquet(table[cut:], "t2.parquet", rng)
        guesses = [{"id": row["id"], "guess": rng.choice("ab")} for row in rows]
        write_text(guesses, Path("p" + suffix))
        write_parquet(pa.Table.from_pylist(guesses), "p.parquet", rng)

    def run_both(self, command: str) -> str:
        """Checks that they print and end alike. OUT in the command stands for a name with the format's suffix."""
        outcomes = []
        for table, suffix in (("t" + self.suffix, self.suffix), ("t1.parquet t2.parquet", ".parquet")):
            words = {"T": table, "P": "p" + suffix, "OUT": "out" + suffix}
            line = " ".join(words.get(word, word) for word in command.split())
            tool, arguments = line.split(" ", 1)
            status, out, err = self.shell(f"{self.tuning.replace('TOOL', tool)} {arguments}")
            self.assertIn(status, (0, 3), f"{line}: {err}")
            outcomes.append((status, out))
        self.assertEqual(outcomes[0], outcomes[1], command)
        return outcomes[0][1]

    def check_same_rows(self, text: Path, parquet: Path, command: str) -> None:
        self.assertEqual(read_placements(text, self.columns), read_placements(parquet, self.columns), command)

    def check_commands(self, reports: list[str], splits: list[str]) -> None:
        for command in reports:
            self.assertNotEqual(self.run_both(command), "", command)
        for command in splits:
            self.run_both(f"{command} T > OUT")
            self.check_same_rows(Path("out" + self.suffix), Path("out.parquet"), command)

    def test_flat_tables_are_as_csv(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                self.prepare(flat_rows(rng), ".csv", rng)
                self.check_commands(FLAT_REPORTS, FLAT_SPLITS)
                for command in FOLDER_SPLITS:
                    self.run_both(f"{command} T -o parts")
                    texts, parquets = sorted(Path("parts").glob("*.csv")), sorted(Path("parts").glob("*.parquet"))
                    self.assertEqual([path.stem for path in texts], [path.stem for path in parquets])
                    for text, parquet in zip(texts, parquets):
                        self.check_same_rows(text, parquet, command)
                    self.output("rm -r parts")

    def test_decimals_and_codes_are_as_their_texts(self) -> None:
        """Within a list a value takes the plain way, as text."""
        for seed in SEEDS:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                columns = typed_columns(rng)
                lists = {name: pa.ListArray.from_arrays(range(3001), values) for name, values in columns.items()}
                pq.write_table(pa.table({**lists, "id": columns["id"]}), "lists.parquet")
                pq.write_table(
                    pa.table(columns),
                    "flat.parquet",
                    row_group_size=[3000, 170, 1000, 700][seed % 4],
                    dictionary_pagesize_limit=[20, 1 << 20][seed % 2],  # the first soon gives way to plain pages
                    data_page_size=rng.choice([50, 1 << 20]),
                    data_page_version=rng.choice(["1.0", "2.0"]),
                    write_batch_size=30,
                    store_decimal_as_integer=True,
                )
                score = f"STRATFOLD_CHUNK_BYTES={[1, 2000][seed // 2 % 2]} fold-score -q -j 3 --allow verbatim -m mean"
                commands = [f"{score} -p id -g id,{name}@ FILE" for name in ("small", "large", "name")]
                for name in ("double", "single", "small", "large", "money"):
                    commands.append(f"{score} -p {name}@ -g id --skip-bad --exact FILE")
                    commands.append(f"{score} -p {name}@ -g id --skip-bad --exact --on id --pred-file FILE flat.parquet")
                for command in commands:
                    flat = self.output(command.replace("@", "").replace("FILE", "flat.parquet"))
                    self.assertGreater(flat.count("\n"), 500, command)
                    plain = self.output(command.replace("@", ".0").replace("FILE", "lists.parquet"))
                    self.assertTrue(flat == plain, (command, set(flat.split("\n")) ^ set(plain.split("\n"))))

    def test_a_message_quotes_a_decimal_as_its_text(self) -> None:
        values = [pa.array([x]) for x in (-1.5, -2.0, -1200.0, -0.0001, -1e-05, -2.5e-10, -0.1 - 0.2, -1e16, -7)]
        for value in [*values, pa.array([Decimal("-0.050")], pa.decimal128(9, 3))]:
            table = pa.table({"a": [1], "p": value})
            pq.write_table(table, "t.parquet", store_decimal_as_integer=True)
            self.refused("fold-score -m log-loss -a a -p p --positive 1 t.parquet", f"...'{value[0].as_py()}'...")

    def test_the_first_bad_row_is_named_whichever_thread_reads_it(self) -> None:
        numbers = [float("inf") if row in (1234, 1300, 4000) else 0.5 for row in range(5000)]
        pq.write_table(pa.table({"p": numbers}), "t.parquet", row_group_size=100)
        self.refused("STRATFOLD_CHUNK_BYTES=1 fold-score -j 4 -m mean -p p t.parquet", "t.parquet:1235: ...")

    def test_nested_tables_are_as_json_lines(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                self.prepare(nested_rows(rng), ".jsonl", rng)
                self.check_commands(NESTED_REPORTS, NESTED_SPLITS)


if __name__ == "__main__":
    harness.main()
