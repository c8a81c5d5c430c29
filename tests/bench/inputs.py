"""The benchmark's inputs: a shell command for each, run once and kept in the work folder."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def _made(header: str, row: str, start: str = "", rows: str = "n") -> str:
    """A table whose row i of n is printed by the awk statement `row`. r(k) is a whole number below k."""
    program = f'function r(k) {{ return int(rand() * k) }} BEGIN {{ srand(1); {start}; print "{header}"; '
    program += f"for (i = 0; i < {rows}; i++) {{ {row} }} }}"
    return f"mawk -v n=$N {shlex.quote(program)}"


def _numbers(spelling: str, value: str = "rand() * 100") -> str:
    return _made("pred,actual", f'printf "{spelling},{spelling}\\n", {value}, {value}')


def _texts(rows: str, number: str) -> str:
    """Each number stands for a text of 100 bytes."""
    row = f'printf "%d,%010d%s\\n", i, {number}, filler'
    return _made("id,text", row, 'while (length(filler) < 90) filler = filler " and so on"', rows)


def _small_files(table: str, rows: int = 400) -> str:
    suffix = Path(table).suffix
    deal = f'NR == 1 {{ h = $0; next }} NR % {rows} == 2 {{ close(f); f = NR "{suffix}"; print h > f }} {{ print > f }}'
    return f"rm $OUT; mkdir $OUT; cd $OUT; {_edited(deal, table)}"


def _edited(program: str, table: str = "orders.csv") -> str:
    return f"mawk -F, -v OFS=, {shlex.quote(program)} @{table}"


def _ten_members(compress: str) -> str:
    """Ten times a table of N / 10 rows, as joined members: compressing all of it would take minutes."""
    body = f"$GENERATE --rows $((N / 10)) | tail -n +2 | {compress} >$OUT.body"
    members = f"$GENERATE --rows 0 | {compress}; for i in $(seq 10); do cat $OUT.body; done"
    return f"{body}; {members}; rm $OUT.body"


def _parquet(frame: str, group_rows: int, argument: str) -> str:
    program = f"import random, sys, polars as pl; random.seed(1); {frame}"
    program += f".write_parquet(sys.stdout.buffer, compression='snappy', row_group_size={group_rows})"
    return f"$PYTHON -c {shlex.quote(program)} {argument}"


def _hot(labels: int, share: float) -> str:
    """A column of actuals for each label, and then one of predictions. Each is 1 in that share of the rows."""
    row = f's = rand() < {share}; for (k = 1; k < {2 * labels}; k++) s = s "," (rand() < {share}); print s'
    header = f"echo $(seq -s, -f l%g {labels}),$(seq -s, -f p_l%g {labels})"
    return f"{header}; {_made('', row)} | tail -n +2"


def _pyarrow(columns: str) -> str:
    """A table of n rows, or of n columns, written with pyarrow's defaults."""
    program = "import random, sys, uuid, pyarrow as pa, pyarrow.parquet as pq; random.seed(1); n = int(sys.argv[1]); "
    program += f"pq.write_table(pa.table({columns}), sys.stdout.buffer)"
    return f"$PYTHON -c {shlex.quote(program)} $N"


_IMAGES = (
    "pl.DataFrame([{'status': random.choice('abcd'), 'image': {'bytes': random.randbytes(100_000), 'path': f'{i}.jpg'}}"
    " for i in range(int(sys.argv[1]))])"
)
_DAYS = (
    "import sys, polars as pl, pyarrow.parquet as pq\n"
    "for day, rows in enumerate(pl.read_csv(sys.argv[1]).iter_slices(2000)):\n"
    "    pq.write_table(rows.to_arrow(), f'{sys.argv[2]}/{day:03}.parquet')"
)
_LONG_ARRAYS = (
    r'BEGIN { srand(1); for (i = 0; i < 20; i++) { printf "{\"hot\":[1"; '
    r'for (k = 1; k < n; k++) printf ",%d", rand() < .1; print "]}" } }'
)
_FINE = "rand() + rand() / 2^31"
_JSON = '{"id":%s,"customer":"%s","city":"%s","status":"%s","fold":%s,"pred":%s,"actual":%s}\\n'
_AS_JSON = 'NR > 1 { printf "' + _JSON.replace('"', '\\"') + '", $1, $2, $3, $4, $5, $6, $7 }'
_SPARSE = (
    r'BEGIN { for (i = 0; i < n; i++) printf "{\"part\":%d,\"m%d\":1,\"m%d\":1}\n", '
    "i % 2, i % 1000, 1000 + int(i / 1000) * 12 + i % 12 }"
)
_REVIEW = r'"\"She said \"\"" $2 "\"\", and left.\nIt came late, the box was open, and nobody answered.\n' + (
    r'I would not order from " $3 " again, whatever the \"\"offer\"\" may be.\""'
)

# Each prints the input of $N rows, or fills the folder $OUT. @NAME is another input of the same size.
RECIPES = {
    "orders.csv": "$GENERATE --rows $N",
    "orders.tsv": "$GENERATE --rows $N --tsv",
    "quoted.csv": "$GENERATE --rows $N --quoted",
    "long.csv": "$GENERATE --rows $N --long-pred",
    "wide.csv": "$GENERATE --rows $N --wide",
    "wide.tsv": "$GENERATE --rows $N --wide --tsv",
    "orders.csv.gz": "gzip <@orders.csv",
    "orders.csv.zst": "zstd -q <@orders.csv",
    "orders.jsonl": _edited(_AS_JSON),
    "orders.json": "printf [; sed '$!s/$/,/' @orders.jsonl | tr -d '\\n'; echo ]",
    "pretty.json": r"""echo [; sed '$!s/$/,/; s/[{,]"/\n    &/g; s/":/": /g' @orders.jsonl; echo ]""",
    "members.csv.gz": _ten_members("gzip -1"),
    "members.csv.zst": _ten_members("zstd -q"),
    "repeated.jsonl": f"$GENERATE --rows $((N / 10)) | mawk -F, {shlex.quote(_AS_JSON)} >$OUT.body; "
    "for i in $(seq 10); do cat $OUT.body; done; rm $OUT.body",
    "logs.jsonl": _edited(
        'BEGIN { while (length(text) < 3000) text = text "The model was asked, and answered at length. " } '
        + _AS_JSON.replace(r'}\n"', r',\"text\":\"%s\"}\n"').replace("$7 }", "$7, text }")
    ),
    "orders.parquet": _parquet("pl.read_csv(sys.argv[1])", 1 << 20, "@orders.csv"),
    "long.parquet": _parquet("pl.read_csv(sys.argv[1])", 1 << 20, "@long.csv"),
    "days.parquet": f"rm $OUT; mkdir $OUT; $PYTHON -c {shlex.quote(_DAYS)} @orders.csv $OUT",
    # In row groups of 100, as Hugging Face writes images.
    "images.parquet": _parquet(_IMAGES, 100, "$N"),
    "uuids.parquet": _pyarrow("{'u': sorted(random.choices([str(uuid.UUID(bytes=random.randbytes(16))) for _ in range(7000)], k=n))}"),
    "prompts.parquet": _pyarrow(
        "{'p': pa.DictionaryArray.from_arrays([i % 3 for i in range(n)], [random.randbytes(10_000).hex() for _ in range(3)])}"
    ),
    "category.parquet": _pyarrow("{'y': [i % 2 for i in range(n)], 'c': pa.array([f'member-{i:07d}' for i in range(n)]).dictionary_encode()}"),
    "columns.parquet": _pyarrow(
        "{'part': ['train', 'test'] * 50, **{f'c{i}': [random.random() for _ in range(100)] for i in range(n)}}"
    ),
    "probs.parquet": _pyarrow("{'y': ['c0'] * 100, **{f'c{i}': [1 / n] * 100 for i in range(n)}}"),
    # Scores
    "distinct.csv": _made("a,p", f'a = {_FINE}; printf "%.12f,%.12f\\n", a, a + {_FINE}'),
    "long-form.csv": _made("model,task,ok", 'print "m" i % 100 ",t" int(i / 100) "," r(2)'),
    "actuals.csv": "cut -d, -f1,7 @orders.csv",
    "preds.csv": "cut -d, -f1,6 @orders.csv",
    "shuffled.csv": "head -n 1 @preds.csv; tail -n +2 @preds.csv | shuf --random-source=@orders.csv",
    "scores.csv": _made(
        "y,p,q", 'p = (rand() + rand() / 2^31) * .998 + .001; printf "%d,%.17g,%.4f\\n", rand() < p, p, rand()'
    ),
    "forecasts.csv": _made(
        "city,actual,low,high",
        'a = r(9999); low = a - r(999) + 99; printf "c%d,%.2f,%.2f,%.2f\\n", r(50), a / 100, low / 100, '
        "(low + r(1999)) / 100",
    ),
    "labels.csv": _made("y,p,q", 'y = r(10); print y "," (r(4) ? y : r(10)) "," (r(5) ? y : r(10))'),
    # Times and label sets
    "sales.csv": _made(
        "time,store,amount",
        'printf "%d-%02d-%02dT%02d:%02d:%02d,s%d,%d\\n", 2020 + r(5), 1 + r(12), 1 + r(28), r(24), r(60), r(60), '
        "r(50), r(9999)",
    ),
    "events.csv": _made("time,user,amount", 'print 1600000000 + i ",u" r(100000) "," r(9999)'),
    "seen.csv": _texts("n * .8", "i"),
    "unseen.csv": _texts("n * .2", "(i % 20 ? n + i : i)"),
    "sets.csv": _made(
        "id,tags", 's = "t" r(100); for (k = r(5); k; k--) s = s "|t" int(100 * rand() ^ 3); print i "," s'
    ),
    "shard.csv": _made("y", 'print "c" i % 1000'),
    "shard.counts": "for i in $(seq 1000); do strat-pct -d , -c y --partial --shard $i/1000 @shard.csv; done",
    # Odd spellings
    "17-digits.csv": _numbers("%.17g"),
    "prices.csv": _numbers("%.2f", "rand() * 1e9"),
    "6e.csv": _numbers("%.6e"),
    "18e.csv": _numbers("%.18e"),
    "20f.csv": _numbers("%.20f"),
    "exponents.csv": _numbers("%.17g", "rand() * 10 ^ (r(601) - 300)"),
    "blank-lines.csv": _edited('{ print } NR % 200 == 0 { print "" }'),
    "trailing-comma.csv": "sed '2,$s/$/,/' @orders.csv",
    "inches.csv": _edited(r'NR % 100 == 0 { $2 = $2 " 27\"" } { print }'),
    "reviews.csv": _edited(f'{{ print $0, (NR == 1 ? "review" : {_REVIEW}) }}'),
    "crcrlf.csv": r"sed 's/$/\r\r/' @orders.csv",
    "utf-16.csv": "iconv -f UTF-8 -t UTF-16 @orders.csv",
    "small-files": _small_files("orders.csv"),
    "tiny-files": _small_files("orders.csv", 10),
    "small-tsv-files": _small_files("orders.tsv"),
    # Products of two counts
    "missing-keys.csv": _made("k,y", 'print (r(10) < 3 ? "" : "k" i) "," r(2)'),
    "classes-folds.csv": _made("f,p,a", 'a = r(1000); print r(1000) "," (r(2) ? a : r(1000)) "," a'),
    "groups-folds.csv": _made("g,f,p,a", 'print "g" int(i / 10) "," i % 10 "," r(9999) / 100 "," r(9999) / 100'),
    "softmax.csv": _made("g,p,a", 'printf "g%d,%.8g,%d\\n", i % (n / 10), 10 ^ (-44 * rand()), r(2)'),
    "columns.csv": "seq -s, -f c%g $N; for i in $(seq 10); do seq $i $((N + i - 1)) | cut -c1 | paste -sd,; done",
    "counter.csv": _made("t,y", 'print i "," r(9)'),
    "probs.csv": "echo y,$(seq -s, -f c%g 8000); echo c1,1$(printf ',0%.0s' $(seq 2 8000))",
    "sparse.jsonl": "mawk -v n=$N " + shlex.quote(_SPARSE),
    "long-arrays.jsonl": "mawk -v n=$N " + shlex.quote(_LONG_ARRAYS),
    "series.csv": _made("g,t", 'print "g" (i < n ? i % 9999 : "z") "," i', rows="n + 10001"),
    "small-groups.csv": _made("g,p,q,a", 'print "g" int(i / 10) "," r(9999) / 100 "," r(9999) / 100 "," r(99)'),
    "hundreds.csv": _made("g,p,a", 'print "g" int(i / 100) "," r(9999) / 100 "," r(9999) / 100'),
    "names.txt": "seq -f c%g $N",
    "models.csv": "echo y,$(seq -s, -f m%g 1000); for i in $(seq 10); do seq -s, -f c%g $i $((i + 1000)); done",
    "dense-hot.csv": _hot(1000, 0.5),
    "sparse-hot.csv": _hot(80, 0.08),
    "many-models.csv": _made("model,task,ok", 'print "m" int(i / 200) ",t" i % 200 "," r(2)'),
    "many-labels.csv": _made("p,a", 'print "c" r(n) ",c" i'),
    "many-folds.csv": _made("f,p,a", 'print i % (n / 10) "," r(9999) / 100 "," r(9999) / 100'),
}


class Inputs:
    def __init__(self, folder: Path, tools: Path, python: str) -> None:
        self._python = python
        self._folder = folder
        self._tools = tools

    def path(self, name: str, rows: int) -> Path:
        """The file is named after its recipe too, so that a changed one is run again."""
        recipe = re.sub(r"@([\w.-]+)", lambda m: shlex.quote(str(self.path(m[1], rows))), RECIPES[name])
        path = self._folder / f"{rows}-{hashlib.sha256(recipe.encode()).hexdigest()[:6]}-{name}"
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            unfinished = self._folder / "unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            variables = {"N": str(rows), "OUT": "unfinished", "GENERATE": self._generator()}
            variables["PYTHON"] = self._python
            variables["PATH"] = f"{self._tools}:{os.environ['PATH']}"
            with unfinished.open("wb") as file:
                command = ["bash", "-e", "-o", "pipefail", "-c", recipe]
                subprocess.run(command, stdout=file, cwd=self._folder, env=os.environ | variables, check=True)
                os.fsync(file.fileno())  # or the kernel writes it back during a timed run
            unfinished.rename(path)
        return path

    def files(self, name: str, rows: int) -> list[Path]:
        """The input's file, or those of its folder."""
        path = self.path(name, rows)
        return sorted(path.iterdir()) if path.is_dir() else [path]

    def _generator(self) -> str:
        if not (self._folder / "generate").exists():
            source = Path(__file__).with_name("generate.cpp")
            subprocess.run(["c++", "-std=c++20", "-O2", source, "-o", self._folder / "generate"], check=True)
        return "./generate"
