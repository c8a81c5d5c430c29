"""Every row of the benchmark, with its floor or budget. In a command, @NAME is an input of inputs.py,
and @NAME/ the folder itself in place of its files."""

from dataclasses import dataclass

MILLION = 1_000_000
POLARS, DUCKDB, TSV_SUMMARIZE = PEERS = ("polars", "DuckDB", "tsv-summarize")
ENGINES = (POLARS, DUCKDB)
RANKED_MB = 59  # 5% over what 0.1 takes for the auc of 3 million distinct scores


@dataclass(frozen=True)
class Race:
    """Against the fastest peer. Each does `job`, which is a name in peers.py and then its arguments."""

    title: str
    command: str
    job: str
    peers: tuple[str, ...]
    floor: float | None = None  # times faster
    goal: float | None = None
    memory_mb: int | None = 32
    new: bool = False  # 0.2 cannot do it
    rival: str | None = None  # the peer that the targets are against, if not the fastest
    rows: int | None = None  # if not those of its section


@dataclass(frozen=True)
class Ratio:
    """The time of a command, as a multiple of another's. PYTHON is that of the peers."""

    title: str
    command: str
    baseline: str
    rows: int
    limit: float
    goal: float | None = None
    memory_mb: int | None = 32


@dataclass(frozen=True)
class Spelling:
    """Processor time per byte on one thread, as a multiple of a clean table's."""

    title: str
    name: str
    limit: float | None = 2.5


@dataclass(frozen=True)
class Budget:
    """Without a peer. Unless `lines` says otherwise, it must print a header and every row."""

    command: str
    rows: int
    memory_mb: int | None = None
    seconds: float | None = None
    lines: int | None = None  # the least that it prints
    note: str = ""
    new: bool = False  # 0.2 cannot do it, or takes far too long
    refusal: str = ""  # it may instead refuse, with a message that holds this


COUNT = "strat-pct -p 20 -c status"
MAE = "fold-mae -p pred -a actual"
SPLIT = "strat-split -p 20 -c status"
SCORE = "fold-score -p p -a y --positive 1 @scores.csv -m"
MONTH = "time-split -t time --part valid=1month @sales.csv"
LAST_EVENT = "time-split -t time -g user -m 1 @events.csv"
LEAKS = "strat-check --keep-together text --leaks @seen.csv @unseen.csv"
JOINED = f"{MAE} @actuals.csv --pred-file"

MAIN = [
    Race("count four classes", f"{COUNT} @orders.csv", "count status", PEERS, 7),
    Race("the same, quoted", f"{COUNT} @quoted.csv", "count status", PEERS, 6, 10),
    # polars would gather the whole pipe in memory first.
    Race("the same, from a pipe", f"cat @orders.csv | {COUNT}", "count status", PEERS[1:], 3, 5),
    Race("the same, one thread", f"{COUNT} -j 1 @orders.csv", "count status", (TSV_SUMMARIZE,), 2),
    Race("a million classes", "strat-pct -p 20 -c customer @orders.csv", "count customer", PEERS, 2.5, 4, None),
    Race("MAE by group", f"{MAE} -g city @orders.csv", "mae city", ENGINES, 7, 10),
    Race("the same, 17 digits", f"{MAE} -g city @long.csv", "mae city", ENGINES, 6, 10),
    Race("split, all rows written", f"{SPLIT} @orders.csv", "split status", (POLARS,), 11, 20),
]
WIDE = [
    Race("count four classes", f"{COUNT} @wide.csv", "count status", PEERS),
    Race("MAE by group", f"{MAE} -g city @wide.csv", "mae city", ENGINES),
]
FILES = [Race("count four classes", f"{COUNT} @small-files", "count status", PEERS, 3, 5)]
FORMATS = [
    Race("gzip", f"{COUNT} @orders.csv.gz", "count status", ENGINES, 1.8),
    Race("zstd", f"{COUNT} @orders.csv.zst", "count status", ENGINES),
    Race("JSON Lines", f"{COUNT} @orders.jsonl", "count status", ENGINES, 2, 4),
]
LOGS = [Race("MAE by group", f"{MAE} -g city @logs.jsonl", "mae city", ENGINES, 4, 8)]
THRESHOLDS = ",".join(f"{step / 20 - 0.025:.3f}" for step in range(1, 21))
DISTINCT = "fold-score -p p -a a @distinct.csv -m"
CURVE = f"{SCORE} recall,precision --threshold all"
BOUNDS = "fold-score -a actual --bounds low,high -g city @forecasts.csv"
PER_ROW = f"{MAE} --per-row @orders.csv"
LEADERS = "fold-compare -m mean -p ok --model model --on task @long-form.csv"
SCORES = [
    # 64 bytes a row.
    Race("MAE, joined by id", f"{JOINED} @shuffled.csv --on id", "join", ENGINES, 1.5, None, 192),
    Race("MAE, joined by position", f"{JOINED} @preds.csv", "zip", ENGINES),
    Race("log-loss, 17 digits", f"{SCORE} log-loss", "log-loss", ENGINES, 3, 6),
    Race("auc, all scores distinct", f"{SCORE} auc", "auc", ENGINES, 2, None, RANKED_MB),
    Race("average-precision", f"{SCORE} average-precision", "precision", ENGINES, 2, None, RANKED_MB),
    Race("median-ae", "fold-score -p p -a y @scores.csv -m median-ae", "median", ENGINES, 2, None, RANKED_MB),
    Race("pearson", f"{DISTINCT} pearson", "pearson", ENGINES, 2, new=True),
    Race("spearman, all values distinct", f"{DISTINCT} spearman", "spearman", ENGINES, 1, None, 192, True),
    Race("`--calibration 10`", f"{SCORE.removesuffix('-m')} --calibration 10", "calibration", ENGINES, 2, new=True),
    Race("f1 at 20 thresholds", f"{SCORE} f1 --threshold {THRESHOLDS}", "thresholds", ENGINES, 2, new=True),
    Race("`--per-row`, mae, all rows written", PER_ROW, "per-row", ENGINES, 1.5, new=True),
    # 48 bytes a row.
    Race("`--threshold all`, recall and precision", CURVE, "curve", ENGINES, 1, None, 144, True),
    Race("`--bounds` by 50 groups", BOUNDS, "bounds city", ENGINES, 4, None, 16, True, rows=10 * MILLION),
]
SPLITS = [
    Race("the last month, all rows written", MONTH, "month store", (POLARS,), 4),
    Race("the last event of each of 100,000 users", LAST_EVENT, "last user", (POLARS,), 2, None, 96, True),
    Race("`--leaks`, keys of 100 bytes, 1% shared", LEAKS, "leaks", ENGINES, 1.5, None, None, True),
]


def _on_parquet(title: str, command: str, job: str, floor: float, goal: float, rows: int | None = None) -> Race:
    return Race(f"{title}, against DuckDB", command, job, ENGINES, floor, goal, 100, True, DUCKDB, rows)


PARQUET = [
    _on_parquet("count four classes", f"{COUNT} @orders.parquet", "count status", 0.8, 1.2),
    _on_parquet("MAE by group, from prices", f"{MAE} -g city @orders.parquet", "mae city", 0.75, 1.1),
    _on_parquet("the same, 17 digits", f"{MAE} -g city @long.parquet", "mae city", 0.4, 0.7),
    _on_parquet("MAE of 730 files of 2,000 rows", f"{MAE} @days.parquet", "mae-of-all", 0.7, 1.1, 730 * 2000),
    Race(
        "split into files, against polars",
        *(f"{SPLIT} -o OUT @orders.parquet", "parts status", ENGINES, 1.5, 3, 200, True, POLARS),
    ),
    Race(
        "split 5,000 images of 100 KB, against polars",
        f"{SPLIT} -o OUT @images.parquet",
        "parts status",
        ENGINES,
        floor=1.5,
        goal=3,
        memory_mb=300,
        new=True,
        rival=POLARS,
        rows=5000,
    ),
]

BY_CITY = f"{MAE} -g city @orders.csv"
SQUARES = "fold-score -p pred -a actual -m rmse,r2 @orders.csv"
AS_LINES = f"{COUNT} @orders.jsonl"
RATIOS = [
    Ratio("`--interval`, mae by 50 groups", f"{BY_CITY} --interval", BY_CITY, 10 * MILLION, 3, 1.3),
    Ratio(
        "`--interval`, rmse and r2, a million clusters",
        *(f"{SQUARES} --interval --cluster customer", SQUARES, 10 * MILLION, 3, 1.3),
    ),
    Ratio(
        "`--interval`, average-precision, against scipy's bootstrap",
        *(f"{SCORE} average-precision --interval", "PYTHON bootstrap_peer.py @scores.csv", 100_000, 1 / 30, 0.01),
    ),
    Ratio("a folder, against its 5,000 files", f"{COUNT} @small-files/", f"{COUNT} @small-files", 2 * MILLION, 1.2),
    Ratio("a JSON array on one line, against JSON Lines", f"{COUNT} @orders.json", AS_LINES, 5 * MILLION, 3),
    Ratio("the same, pretty-printed", f"{COUNT} @pretty.json", AS_LINES, 3 * MILLION, 3),
    Ratio("`--rank`, against `--base`", f"{LEADERS} --rank", f"{LEADERS} --base m0", MILLION, 2.5, memory_mb=52),
    Ratio("zstd, against `zstd -t`", f"{COUNT} @orders.csv.zst", "zstd -qt @orders.csv.zst", 3 * MILLION, 1.15),
]

# The first of each list is its clean table.
NUMBERS = [
    Spelling("17 digits", "17-digits.csv", None),
    Spelling("prices up to a billion, `%.2f`", "prices.csv"),
    Spelling("`%.6e`", "6e.csv"),
    Spelling("`%.18e`, numpy's default", "18e.csv"),
    Spelling("`%.20f`", "20f.csv"),
    Spelling("exponents spread over ±300", "exponents.csv", 10),
]
LAYOUTS = [
    Spelling("the orders", "orders.csv", None),
    Spelling("a blank line every 200 rows", "blank-lines.csv"),
    Spelling("a trailing comma on every row", "trailing-comma.csv"),
    Spelling('a bare `27"` in 1% of rows', "inches.csv"),
    Spelling("long quoted text with doubled quotes and line breaks", "reviews.csv"),
    Spelling(r"`\r\r\n` line ends", "crcrlf.csv", None),
    Spelling("UTF-16", "utf-16.csv", None),
    Spelling("files of 400 rows", "small-files", None),
]


def _product(command: str, rows: int, lines: int | None, note: str, refusal: str = "", new: bool = False) -> Budget:
    return Budget(command, rows, 200, 5, lines, note, new, refusal)


CLASSES = ",".join(f"c{number}" for number in range(1, 8001))
MEMBERS = ",".join(f"m{number}" for number in range(1960))
HOT = "fold-score -H --multi-hot -m f1 --average macro --interval"
MODELS = "fold-compare -q -m mean -p ok --model model --base m0 --on task @many-models.csv"
FOLDS = "fold-score -p p -a a -f f --unweighted"
COSTS = [
    _product("strat-fold -c y --keep-together k @missing-keys.csv", MILLION, None, "30% of keys missing"),
    _product(f"{FOLDS} -m f1 --average none @classes-folds.csv", 100_000, 1001, "1,000 classes, 1,000 folds"),
    _product(f"{FOLDS} -g g @groups-folds.csv", MILLION, 100_001, "100,000 groups of 10 folds"),
    _product("fold-score -p p -a a -g g @softmax.csv", MILLION, 100_001, "100,000 groups, scores to 1e-44"),
    _product("strat-fold -c y --repeats 1000 @labels.csv", 30_000, None, ""),
    _product("strat-fold -c y --repeats 10000 @labels.csv", 3_000, None, ""),
    _product("strat-pct -p 20 -H -c 1- @columns.csv", 30_000, 2, "that many columns, 10 rows"),
    _product("strat-pct -p 20 -H -c 1- @columns.csv", 100_000, 2, "that many columns, 10 rows"),
    _product(f"prlimit --as=1024000000 {SPLIT} -j 64 @orders.csv", MILLION, None, ""),
    _product("fold-score -p p -a a --confusion --pretty @many-labels.csv", 30_000, 2, "as many labels", "--pretty"),
    _product(f"{FOLDS} --exact -m r2 @many-folds.csv", 100_000, 2, "10,000 folds", "--exact"),
    _product("time-split -t t --part test=1000 @counter.csv", 2 * MILLION, None, "all times distinct", new=True),
    _product(f"fold-score -a y -m log-loss --probs {CLASSES} @probs.csv", 1, 2, "8,000 columns by name", new=True),
    _product("time-fold -t t -k 1000 --horizon 20rows --window 20rows -o OUT @counter.csv", MILLION, 0, "", new=True),
    _product(f"strat-fold --multi-hot -c {MEMBERS} @sparse.jsonl", 80_000, 80_000, "2 of 2,000 members", new=True),
    _product("strat-check --duplicates --in part @sparse.jsonl", 80_000, 2, "2 of 2,000 members", new=True),
    _product("fold-compare -p p,q -a a -g g @small-groups.csv", 200_000, 20_001, "20,000 groups", new=True),
    _product(
        "fold-score -m accuracy -a 1 -p 2- -H --labels-file @names.txt --allow kind @models.csv",
        *(20_000, 1001, "1,000 models"),
    ),
    Budget("fold-score -p p -a a -g g -m r2 --interval @hundreds.csv", MILLION, 300, 10, 10_001, "10,000 groups", True),
    Budget(f"{MODELS} -j 1", MILLION, 110, 5, 5000, "5,000 models", True),
    Budget(f"{MODELS} -j 4", MILLION, 150, 5, 5000, "5,000 models", True),
    Budget("strat-pct -p 20 -c u @uuids.parquet", 200_000, 400, 5, 6000, "7,000 distinct UUIDs", True),
    Budget("strat-pct -p 20 -c p @prompts.parquet", 100_000, 400, 5, 4, "three prompts of 20 KB", True),
    Budget("strat-fold -k 30 -c y -o OUT @category.parquet", 250_000, 400, 5, 0, "as many members", True),
    Budget("strat-check --duplicates --in part @columns.parquet", 8000, 400, 5, 3, "that many columns, 100 rows", True),
    Budget("fold-score -m log-loss -a y --probs 2- @probs.parquet", 4000, 400, 5, 2, "that many columns, 100 rows", True),
    Budget("strat-fold --multi-hot -c hot @long-arrays.jsonl", 40_000, 400, 5, 20, "that many elements, 20 rows", True),
    Budget(
        "time-fold -q -t t -g g -k 10000 --horizon 1row --valid 1 @series.csv",
        *(3 * MILLION, 400, 5, 2, "10,000 groups, of which one fills all folds", True),
    ),
    Budget("strat-fold -k 10 -c tags --multi '|' --allow kind @sets.csv", MILLION, 300, 10, None, "100 labels"),
    Budget(
        "strat-split -d , -c y -p 20 --counts @shard.counts --shard 500/1000 @shard.csv",
        *(1500, None, 1.5, None, "1,000 classes dealt to 1,000 shards"),
    ),
]

# Each is run on a tenth of its rows too.
GROWTH = [
    Budget(f"{SPLIT} @orders.csv", 10 * MILLION, 32),
    Budget(f"cat @orders.csv | {SPLIT}", 10 * MILLION, 32),
    Budget(f"{SPLIT} --key customer --allow parted @orders.csv", 10 * MILLION, 300, 10),
    Budget("strat-split -p 20 -c actual --bins 10 @orders.csv", 10 * MILLION, 300, 10),
    Budget(f"{SPLIT} --keep-together customer @orders.csv", 10 * MILLION, 300, 10),
    Budget("strat-split --part test=10%,valid=20% -c customer @orders.csv", 10 * MILLION),
    Budget("strat-fold -k 5 -c customer --into k @orders.csv", 10 * MILLION),
    Budget(
        "fold-score -p pred -a actual -g city -m mae,mse,rmse,r2,bias,max-error,mape,wape @orders.csv",
        *(10 * MILLION, 32, None, 51),
    ),
    Budget("fold-score -p p -a y -m accuracy,kappa,mcc,f1 --average macro @labels.csv", 10 * MILLION, 32, lines=2),
    Budget(f"{SPLIT} --stable --key id @orders.csv", 10 * MILLION, 32),
    Budget(f"{SPLIT} --stable --key customer @orders.csv", 10 * MILLION, 32),
    Budget("strat-split -c status --per-class 100 @orders.csv", 10 * MILLION, 32),
    Budget(f"{COUNT} @members.csv.gz", 30 * MILLION, 32, lines=5),
    Budget(f"{COUNT} @members.csv.zst", 30 * MILLION, 32, lines=5),
    Budget(f"{COUNT} @repeated.jsonl", 30 * MILLION, 32, lines=5),
    Budget(f"{COUNT} @tiny-files/", MILLION, 100, None, 5, "a folder of files of 10 rows", True),
    Budget(MONTH, 30 * MILLION, 32),
    Budget("time-split -t time -p 20 @sales.csv", 30 * MILLION),
    Budget("fold-compare -p p,q -a y -m mae @scores.csv", 3 * MILLION, 32, lines=2),
    Budget("fold-compare -p p,q -a y -m auc --positive 1 @scores.csv", 3 * MILLION, lines=2),
    Budget("fold-compare -p p,q -a y -m f1 --average macro @labels.csv", 10 * MILLION, 32, lines=2),
    Budget(f"{LEADERS} --base m0", MILLION, lines=100, new=True),
    Budget(f"{LEADERS} --rank", MILLION, lines=101, new=True),
    Budget(PER_ROW, 30 * MILLION, 32, new=True),
    Budget(f"{DISTINCT} pearson", 10 * MILLION, 32, lines=2, new=True),
    Budget(f"{DISTINCT} spearman", 10 * MILLION, 640, lines=2, new=True),
    Budget(f"{SCORE} f1 --threshold {THRESHOLDS}", 10 * MILLION, 32, lines=21, new=True),
    Budget(CURVE, 10 * MILLION, 480, lines=9 * MILLION, new=True),
    Budget(BOUNDS, 30 * MILLION, 16, lines=51, new=True),
    Budget(f"{HOT} -a 1-1000 -p 1001-2000 @dense-hot.csv", 5000, 120, 5, 2, "1,000 labels, half of them set", True),
    Budget(f"{HOT} -a 1-80 -p 81-160 @sparse-hot.csv", 100_000, 80, 5, 2, "80 labels, 6 to a row", True),
    Budget(LAST_EVENT, 10 * MILLION, 320, new=True),
    Budget(LEAKS, 10 * MILLION, lines=2, new=True),
]

# For each tool, a batch input of one record and the answer to it.
BATCHES = {
    "strat-pct": ("1\ndelayed\n1\n100\n", "0 1 0\n"),
    "strat-count": ("1 1\n7 фруктовое\n", "0 1 0\n"),
    "fold-mae": ("1 1\nanna sprint 1 12 10\nsprint\n", "2.0000\n"),
}
