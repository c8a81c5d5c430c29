strat-fold(1)

# NAME

strat-fold - put each row in one of k folds, keeping the classes' proportions

# SYNOPSIS

*strat-fold* [*-k* _K_] [*-c* _LIST_] [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*strat-fold* copies a table and adds the column *fold*, a number from 1 to _K_,
for cross-validation. Except under *--keep-together* or *--stable*, the folds'
sizes differ by at most one row, and so do the counts of each class. The seed
decides which rows go where and which folds get the spare ones. A warning names
any class that some fold lacks.

In the options below a part is a fold, named by its number. The files of *-o*
are called *fold-1.csv* and so on.

; include label-sets

Rows keep their order and their bytes. A row with no label, or one that
*--skip-bad* passes over, stays in the output with the fold *NA*. See WHAT A
SPLIT COPIES in *stratfold-table*(5).

With no _FILE_, or with *-*, standard input is read. The input is read more than
once, so a pipe is first copied to a nameless file in *TMPDIR*. A _LIST_ is
separated by commas, and its flag may be repeated.

# OPTIONS

## Folds

*-k*, *--folds* _K_
	Make _K_ folds instead of 5: at least 2, and no more than the labelled
	rows or 10,000.
*--repeats* _R_
	Add _R_ independent columns, *fold1*, *fold2* and so on. The first is what a
	run without this option gives. More than one cannot be combined with
	*--only*, *--except* or *-o*. Over 16 may need a nameless file in
	*TMPDIR*, of 2 bytes for each row and repeat.

; include strata

; include method

; include destination

; include counts

; include shared
; include labels

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Make five folds, twice
over:

```
$ strat-fold -c status --repeats 2 orders.csv | head -n 4
id,customer,city,status,minutes,fold1,fold2
1,ivan,Osaka,delivered,19,4,2
2,kofi,Lisbon,delayed,59,2,2
3,ada,Kazan,delivered,32,2,3
```

Write the training and test rows of the first round:

```
$ strat-fold -c status --except 1 orders.csv > train.csv
$ strat-fold -c status --only 1 orders.csv > test.csv
$ grep -c delivered train.csv test.csv
train.csv:18
test.csv:5
```

Keep each customer's orders in one fold:

```
$ strat-fold -c status -k 3 --keep-together customer orders.csv |
    grep kofi
2,kofi,Lisbon,delayed,59,2
21,kofi,Lisbon,delivered,34,2
30,kofi,Lisbon,delivered,38,2
```

Fold rows that have several labels, or none:

```
$ (echo id,tags; echo 1,cat+dog; echo 2,cat; echo 3,dog; echo 4,) |
    strat-fold -c tags --multi + -k 2
id,tags,fold
1,cat+dog,1
2,cat,2
3,dog,2
4,,1
```

# SEE ALSO

*fold-score*(1), *strat-check*(1), *strat-split*(1), *time-fold*(1),
*stratfold-table*(5), *stratfold*(7) for the memory that each method needs, and
*stratfold-spec*(7), which specifies them.
