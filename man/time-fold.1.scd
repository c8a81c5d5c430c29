time-fold(1)

# NAME

time-fold - make rolling backtests

# SYNOPSIS

*time-fold* *-t* _LIST_ [*-k* _K_] [*--horizon* _SPAN_] [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*time-fold* validates on the last _K_ spans of a table, one after another, and
trains each time on what comes before. Fold 1 is the earliest. It copies the
table and adds the columns *fold1* to *fold*_K_, which hold *train*, *valid* or
*NA*. It can instead print one side of one fold, write a file for each, or show
the plan.

The rows may come in any order, and rows with equal times are never parted, so a
panel of stores or cities is cut between dates. Where all times differ, the folds
are those of scikit-learn's *TimeSeriesSplit*: *--horizon*, *--gap* and *--window*
in rows are its *test_size*, *gap* and *max_train_size*. A fold with nothing to
train or to validate on is an error.

Rows are read and copied as by *time-split*(1), whose sections TIMES and SPANS
hold here too. A _SPAN_ is rows (*500rows*, *20%*), a duration (*28days*,
*3months*), or a bare number where the times are numbers.

# OPTIONS

## Times

; include times

## Folds

*-k*, *--folds* _K_
	Make _K_ folds, from 1 to 10,000, instead of 5.
*--horizon* _SPAN_
	Validate on this span in each fold. The default is one in _K_ + 1 of the
	rows that have a time, rounded down.
*--step* _SPAN_
	End each fold this long before the next one ends, instead of one horizon
	before. Folds overlap if it is shorter than the horizon. Both are in
	rows, or neither is. Two equal folds raise the doubt *empty*.
*--gap* _SPAN_
	Do not train on the span just before the validation.
*--window* _SPAN_
	Train only on this span before the gap, instead of on all the past.

## Output

*--into* _NAME_
	Call the new columns _NAME_*1* and so on.
*--train* _I_
	Print just the rows that fold _I_ trains on.
*--valid* _I_
	Print just the rows that fold _I_ validates on.
*-o*, *--output* _DIR_
	Write *train-1*, *valid-1* and so on in _DIR_, with the input's extension,
	and no other file. None appears unless all were written.
*--force*
	Replace files that exist.

; include plan

; include shared
; include values

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Plan three backtests of
four weeks, each made a week ahead from half a year of sales:

```
$ time-fold -t date -k 3 --horizon 4weeks --gap 1week \\
    --window 26weeks --plan sales.csv | expand -t 12
fold        part        n           first       last
1           train       52          2024-04-07  2024-09-29
1           valid       8           2024-10-13  2024-11-03
2           train       52          2024-05-05  2024-10-27
2           valid       8           2024-11-10  2024-12-01
3           train       52          2024-06-02  2024-11-24
3           valid       8           2024-12-08  2024-12-29
```

Validate on eight weeks, starting every two:

```
$ time-fold -t date -k 3 --horizon 8weeks --step 2weeks --plan \\
    sales.csv | grep valid | expand -t 12
1           valid       16          2024-10-13  2024-12-01
2           valid       16          2024-10-27  2024-12-15
3           valid       16          2024-11-10  2024-12-29
```

Mark the rows:

```
$ time-fold -t date -k 2 --horizon 1week sales.csv |
    cut -d, -f1,2,4- | tail -n 3
2024-12-15,south,train,train
2024-12-22,south,valid,train
2024-12-29,south,NA,valid
```

Write a pair of files for each fold, and audit every pair:

```
$ time-fold -t date -k 2 --horizon 1month -o backtests sales.csv
$ grep -c north backtests/*
backtests/train-1.csv:43
backtests/train-2.csv:47
backtests/valid-1.csv:4
backtests/valid-2.csv:5
$ strat-check -t date backtests/* > report.tsv; echo $?
0
```

# SEE ALSO

*time-split*(1), *strat-check*(1), *strat-fold*(1), *stratfold-spec*(7),
*stratfold*(7)
