# SHARDS

One run already uses every CPU. For data on several machines, *strat-pct*,
*strat-count*, *fold-mae* and *fold-score* print the state of a piece with
*--partial*, and make the report from such states with *--merge*. It is the
same, byte for byte, as that of a single run. Both flags together turn many
states into one.

Options that read the table go with *--partial*. Options that shape the report,
such as the sizes, *--per-fold* and *--average*, go with the last *--merge*. Give
*--metrics*, *--positive*, *--confusion*, *--labels* and *--loose* to both. Always
give *-d*, or each shard will guess its own delimiter.

*--merge* refuses a state whose shard failed, and any line that is lost, doubled
or damaged. Two mistakes are beyond it. A whole state given twice counts twice.
A shard that never started, or whose command line was refused, leaves no trace,
so *check the exit status of the engine* that runs the shards.

Both recipes cut the file at line ends, so fields must not hold line breaks.

## GNU parallel

The tiny blocks suit the example file; use, say, 100M for a real one.

```
$ parallel --pipepart -a predictions.csv --block 200 --header : \\
    fold-mae -d , -p pred -a actual -g city --partial > states &&
    fold-mae --merge states
group   n       mae
Kazan   8       3.1125
Lisbon  8       3.9375
Osaka   8       3.5375
$ grep -c open states
5
```

## Spark

_spark-mae.py_, in the examples folder, is a whole program that does the same
with PySpark. Its heart is:

```
states = rows.pipe(
    "fold-mae -d , --no-header -p 3 -a 4 -g 1 --partial",
    env={"PATH": os.environ["PATH"]}, checkCode=True)
```

It then collects the lines and feeds them to *fold-mae --merge*. Only one
partition would have the header, so that is dropped and columns go by number.
*RDD.pipe* starts its command with an empty environment, hence PATH, and ignores
a failure unless *checkCode* is set.

