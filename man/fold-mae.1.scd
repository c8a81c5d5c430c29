fold-mae(1)

# NAME

fold-mae - mean absolute error per group, weighted by fold size

# SYNOPSIS

*fold-mae* *-p* _LIST_ *-a* _COL_ [*-g* _LIST_] [*-f* _COL_] [_OPTIONS_] [_FILE_...]++
*fold-mae* *--pred-file* _FILE_ [*--on* _LIST_] [_OPTIONS_] [_FILE_...]++
*fold-mae* [_OPTIONS_] [_BATCH-FILE_]

# DESCRIPTION

*fold-mae* prints the mean distance between predictions and true values, for a
whole table or for each group in it. The sums are exact, and the result is
rounded once, a tie going to the larger value.

The columns are *group*, *fold* and *model*, where they apply, then *n*, the rows
with a known actual, and *mae*. A row whose actual is missing is left out, and a
group with no other rows shows *0* and *NA*. A known actual with a missing
prediction is an error.

Weighting each fold's error by its size gives the error of all rows pooled, so
the default figure needs no fold column.

With no _FILE_, or with *-*, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# OPTIONS

; include scored-columns

; include scoring

; include shared
; include values
; include output
; include shards
Predictions in another file, and intervals
	*--pred-file*, *--on*, *--pred-on*, *--interval*, *--level* and *--cluster*; see
	*fold-score*(1).

# BATCH FORM

Without *--pred*, *--actual*, *--pred-file*, *--partial* or *--merge*, the input
carries its own query.
The first line has the number of records and the number of groups to
report. Each record is a line of five words: name, group, fold, prediction and
actual, which may be *NA*. The last line names the groups, and the answer is one
figure for each.

A batch is a single file. The options for columns and for reading a table are
refused, and so are *--query*, *--spread*, *--interval*, *--require* and *--loose*.

; include status
*3*
	A test of *--require* failed.

# EXAMPLES

These run in the examples folder; see *stratfold*(7). The error in each city,
and how far eight rows can be trusted:

```
$ fold-mae -p pred -a actual -g city --interval predictions.csv
group   n       mae     mae-low mae-high
Kazan   8       3.1125  1.7358  5.5811
Lisbon  8       3.9375  2.7290  5.6812
Osaka   8       3.5375  2.2552  5.5489
```

The error in each fold, as a fraction:

```
$ fold-mae -p pred -a actual -f fold --per-fold --exact \\
    predictions.csv
fold    n       mae
1       10      331/100
2       8       131/40
3       6       127/30
```

The mean and the spread over the folds, checked against a limit:

```
$ fold-mae -p pred -a actual -f fold --spread --require 'mae<4' \\
    predictions.csv
n       mae     mae-sd
24      3.6061  0.5435
```

Answer a batch:

```
$ cat mae-batch.txt
6 2
ada sprint 1 62 60
boris sprint 1 58 61
chen sprint 2 65 65
dara relay 1 240 NA
emil relay 2 251 244
farah relay 3 238 240
sprint relay
$ fold-mae mae-batch.txt
1.6667
4.5000
```

# SEE ALSO

*fold-score*(1), *fold-compare*(1), *strat-fold*(1), *stratfold-table*(5), *stratfold*(7)
