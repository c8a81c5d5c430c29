"""Every row of the benchmark, with its floor or budget. In a command, @NAME is an input of inputs.py."""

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
    new: bool = False  # 0.1 cannot do it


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
    new: bool = False  # 0.1 cannot do it, or takes far too long
    refusal: str = ""  # it may instead refuse, with a message that holds this


COUNT = "strat-pct -p 20 -c status"
MAE = "fold-mae -p pred -a actual"
SPLIT = "strat-split -p 20 -c status"
SCORE = "fold-score -p p -a y --positive 1 @scores.csv -m"
MONTH = "time-split -t time --part valid=1month @sales.csv"
JOINED = f"{MAE} @actuals.csv --pred-file"

MAIN = [
    Race("count four classes", f"{COUNT} @orders.csv", "count status", PEERS, 7, 10),
    Race("the same, quoted", f"{COUNT} @quoted.csv", "count status", PEERS, 6, 10),
    # polars would gather the whole pipe in memory first.
    Race("the same, from a pipe", f"cat @orders.csv | {COUNT}", "count status", PEERS[1:], 3, 5),
    Race("the same, one thread", f"{COUNT} -j 1 @orders.csv", "count status", (TSV_SUMMARIZE,), 2),
    Race("a million classes", "strat-pct -p 20 -c customer @orders.csv", "count customer", PEERS, 2.5, 4, None),
    Race("MAE by group", f"{MAE} -g city @orders.csv", "mae city", ENGINES, 7, 10),
    Race("the same, 17 digits", f"{MAE} -g city @long.csv", "mae city", ENGINES, 6, 10),
    Race("split, all rows written", f"{SPLIT} @orders.csv", "split status", (POLARS,), 11, 15),
]
WIDE = [
    Race("count four classes", f"{COUNT} @wide.csv", "count status", PEERS),
    Race("MAE by group", f"{MAE} -g city @wide.csv", "mae city", ENGINES),
]
FORMATS = [
    Race("gzip", f"{COUNT} @orders.csv.gz", "count status", ENGINES, 1.8, new=True),
    Race("zstd", f"{COUNT} @orders.csv.zst", "count status", ENGINES, 1.5, new=True),
    Race("JSON Lines", f"{COUNT} @orders.jsonl", "count status", ENGINES, 2, new=True),
]
SCORES = [
    # 64 bytes a row.
    Race("MAE, joined by id", f"{JOINED} @shuffled.csv --on id", "join", ENGINES, 1.5, None, 192, new=True),
    Race("MAE, joined by position", f"{JOINED} @preds.csv", "zip", ENGINES, new=True),
    Race("log-loss, 17 digits", f"{SCORE} log-loss", "log-loss", ENGINES, 3, new=True),
    Race("auc, all scores distinct", f"{SCORE} auc", "auc", ENGINES, 2, None, RANKED_MB),
    Race("average-precision", f"{SCORE} average-precision", "precision", ENGINES, 2, None, RANKED_MB, True),
    Race("median-ae", "fold-score -p p -a y @scores.csv -m median-ae", "median", ENGINES, 2, None, RANKED_MB, True),
]
TIMES = [Race("the last month, all rows written", MONTH, "month store", (POLARS,), 4, new=True)]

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


def _product(command: str, rows: int, lines: int | None, note: str, refusal: str = "") -> Budget:
    return Budget(command, rows, 200, 5, lines, note, True, refusal)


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
    Budget("strat-fold -k 10 -c tags --multi '|' @sets.csv", MILLION, 300, 10, None, "100 labels", True),
    Budget(
        "strat-split -d , -c y -p 20 --counts @shard.counts --shard 500/1000 @shard.csv",
        *(1500, None, 1.5, None, "1,000 classes dealt to 1,000 shards", True),
    ),
]

# Each is run on a tenth of its rows too.
GROWTH = [
    Budget(f"{SPLIT} @orders.csv", 10 * MILLION, 32),
    Budget(f"cat @orders.csv | {SPLIT}", 10 * MILLION, 32),
    Budget(f"{SPLIT} --key customer @orders.csv", 10 * MILLION, 300, 10),
    Budget("strat-split -p 20 -c actual --bins 10 @orders.csv", 10 * MILLION, 300, 10),
    Budget(f"{SPLIT} --keep-together customer @orders.csv", 10 * MILLION, 300, 10),
    Budget("strat-split --part test=10%,valid=20% -c customer @orders.csv", 10 * MILLION),
    Budget("strat-fold -k 5 -c customer --into k @orders.csv", 10 * MILLION),
    Budget(
        "fold-score -p pred -a actual -g city -m mae,mse,rmse,r2,bias,max-error,mape,wape @orders.csv",
        *(10 * MILLION, 32, None, 51),
    ),
    Budget("fold-score -p p -a y -m accuracy,kappa,mcc,f1 --average macro @labels.csv", 10 * MILLION, 32, lines=2),
    Budget(f"{SPLIT} --stable --key id @orders.csv", 10 * MILLION, 32, new=True),
    Budget("strat-split -c status --per-class 100 @orders.csv", 10 * MILLION, 32, new=True),
    Budget(f"{COUNT} @members.csv.gz", 30 * MILLION, 32, lines=5, new=True),
    Budget(f"{COUNT} @members.csv.zst", 30 * MILLION, 32, lines=5, new=True),
    Budget(f"{COUNT} @repeated.jsonl", 30 * MILLION, 32, lines=5, new=True),
    Budget(MONTH, 30 * MILLION, 32, new=True),
    Budget("time-split -t time -p 20 @sales.csv", 30 * MILLION, new=True),
    Budget("fold-compare -p p,q -a y -m mae @scores.csv", 3 * MILLION, 32, lines=2, new=True),
    Budget("fold-compare -p p,q -a y -m auc --positive 1 @scores.csv", 3 * MILLION, lines=2, new=True),
    Budget("fold-compare -p p,q -a y -m f1 --average macro @labels.csv", 10 * MILLION, 32, lines=2, new=True),
]

# For each tool, a batch input of one record and the answer to it.
BATCHES = {
    "strat-pct": ("1\ndelayed\n1\n100\n", "0 1 0\n"),
    "strat-count": ("1 1\n7 фруктовое\n", "0 1 0\n"),
    "fold-mae": ("1 1\nanna sprint 1 12 10\nsprint\n", "2.0000\n"),
}
