# SHARDS

One run already uses every CPU. For data on several machines, *strat-pct*,
*strat-count*, *fold-mae* and *fold-score* print the state of a piece with
*--partial*, and make the report from such states with *--merge*. It is the
same, byte for byte, as that of a single run, but that *--pretty* does not know the
names of the key columns. Both flags together turn many
states into one.

Options that read the table go with *--partial*. Options that shape the report,
such as the sizes, *--per-fold* and *--average*, go with the last *--merge*. Give
*--metrics*, *--positive*, *--confusion*, *--labels* and *--loose* to both. For
delimited text give *-d*, or each shard will guess its own delimiter; JSON Lines and
Parquet need none. A shard in which no row has a member in use, as when Spark has
left out its nulls, counts as rows with missing values and draws a warning.

*--merge* refuses a state whose shard failed, and any line that is lost, doubled
or damaged. With *--shard* _I_ it also refuses a whole state given twice, and with
*--shard* _I_/_N_ a shard that left no trace, because it never started or its
command line was refused. Without _N_, *check the exit status of the engine* that
runs the shards.

*strat-split* and *strat-fold* take two rounds, and move no rows between machines.
First *strat-pct --partial --shard* counts each shard. Then each shard is split
with *--counts*, the file of all those states. Over all shards, each class has
exactly the counts of a single run with that seed; within a shard it has its
share of them, rounded down or up. Which rows are chosen depends on how the table
is cut. Both rounds need the same shards, and the same *-c*, *--labels*, *--loose*
and reading flags: a shard whose classes differ from its state is refused. Under
*--stable*, one round without counts is enough.

The recipes that cut a file do so at line ends, so fields must not hold line breaks.

## GNU parallel

The tiny blocks suit the example file; use, say, 100M for a real one.

```
$ parallel -q --pipepart -a predictions.csv --block 200 --header : \\
    fold-mae -d , -p pred -a actual -g city --partial --shard {#} > states &&
    fold-mae --merge states
group   n       mae
Kazan   8       3.1125
Lisbon  8       3.9375
Osaka   8       3.5375
$ grep -c open states
5
```

A split, with a folder of parts for each shard:

```
$ parallel -q --pipepart -a orders.csv --block 400 --header : \\
    strat-pct -d , -c status --partial --shard {#} > counts &&
  parallel -q --pipepart -a orders.csv --block 400 --header : \\
    strat-split -d , -c status -p 25 --counts counts --shard {#} -o shards/{#}
$ ls shards
1
2
3
$ strat-pct -c status -p 100 --plain shards/?/valid.csv
1 3 6
$ strat-pct -c status -p 25 --plain orders.csv
1 3 6
```

A contamination check needs no states, and memory for only one shard: audit each
against the benchmark. Status 3 is a leak, and any other failure fails the job.
Several shards may hold one row of the benchmark, so count each line once:

```
$ parallel -k 'strat-check --keep-together "question|text" --leaks \\
    {} exam.csv || [ $? = 3 ]' ::: corpus/* > leaks.tsv 2> audit.log &&
  awk -F '\\t' '$2 == "exam.csv" && !seen[$4]++' leaks.tsv | cut -f 4,5
3       Where is my refund?
5       Why was I charged twice?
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

_spark-split.py_ makes both rounds of a split. *RDD.pipe* cannot tell a command
its partition's number, so it runs the tools from *mapPartitionsWithIndex*, and
sends the counts to the workers with *addFile*. Its input must give the same
partitions both times, as a text file does.

