strat-check(1)

# NAME

strat-check - audit a split for imbalance and leaks

# SYNOPSIS

*strat-check* *-c* _LIST_ *--in* _COL_ [_OPTIONS_] [_FILE_...]++
*strat-check* *-c* _LIST_ [_OPTIONS_] _PART-FILE_ _PART-FILE_...++
*strat-check* *--keep-together* _LIST_ [*--leaks*] [_OPTIONS_] _PART-FILE_ _PART-FILE_...++
*strat-check* *-t* _LIST_ [*--gap* _SPAN_] [*-g* _LIST_] [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*strat-check* tells whether a split, made by any program, keeps the classes'
proportions and keeps its parts apart, by key, by row or in time. The parts are
the values of a column, or else the files named. There must be at least two. One
file under two names draws a warning. Part files may differ in format, and need
share only the columns in use, if you give those by name.

Without *-c*, an audit of times has no classes, and nor has one of keys or
duplicates, unless the table has only one column.

For every class in every part it prints *part*, *label*, *count* and *expected*,
which is the class's rows times the part's share of all rows. Faults go to
standard error, with their number and the first five of each kind. With sets of
labels, each label is a class, and a row counts once in its part's size, whether
it has many labels or none.

A row with a missing label is not counted, but can still leak. A row with a
missing part is not audited, nor is a part file called *unlabelled*, with any
extension. A part in which no row has the key or the time cannot be seen to
leak, and draws a warning; a part file of JSON Lines that never has the member is
an error.

Each distinct key or compared row takes about 40 bytes,
and a key such as *007* or *7.0* twice that, unless you pass *--loose*.

With *--in* and no _FILE_, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# OPTIONS

## Audit

*--in* _COL_
	The column that names each row's part.
*--tolerance* _P_
	A count is a fault if it is off by at least 2 rows and by more than this
	percentage of the expected count. The default is *5%*. Widen it for a
	split of whole groups, one that guarantees rare classes a place, or a
	column that the split did not balance.
*--keep-together* _LIST_
	These columns are a key, and a key found in two parts is a fault. A key
	whose columns are all missing is ignored. Keys are text: *101* is not
	*101.0* or *0101* unless you pass *--loose*. Such a pair in two parts draws
	a warning, as does a key that a spreadsheet has rounded to *1.23457E+17*.
*--duplicates*
	A row found in two parts is a fault. Rows are compared by their values
	as spelt, even with *--loose*, without the part column or a row name. In JSON,
	blanks, escapes and the order of members make no difference. Headers must
	agree, and a member that only some files have draws a warning. A column
	of unique identifiers hides copies: make the others a key, as
	*--keep-together 2-* does. A first column without a name, which is how pandas
	and R write an index, draws a warning.
*--leaks*
	With one of those two options: in place of the counts, print every row that
	leaks, in input order. The columns are *leak*, which numbers the shared keys
	or contents from 1, *part*, *file*, *line* and, for a key, its values. The input
	is read twice, and those rows are held in memory.

## Times

*-t*, *--time* _LIST_
	The column of times, read as by *time-split*(1). The parts are put in
	order of their first times, and it is a fault if one does not start later
	than the one before ends. A row without a time is audited in all other
	ways, with a warning.

	Parts whose names hold *train*, *val* and *test*, in any case, must come in
	that order. The word *dev* stands for *val*. Of a file, only the base name
	counts. A name with several of them goes by the first in that order, but one
	that every name has, as *contest-train* and *contest-test* do, is passed over.

	Files that are all called *train-*_I_ and *valid-*_I_, as *time-fold*(1) writes
	them, are backtests: every check, and *expected*, is then within one pair.
*-g*, *--group-by* _LIST_
	Check the order of the parts within each series or user, by these columns.
*--time-format* _FORMAT_
	Read the times by the codes of *strptime*(3).
*--gap* _SPAN_
	A part's first time less this must still be later than the last time of
	the one before. It is a duration, such as *7days*, or a bare number where
	the times are numbers.

; include strata

; include values
; include labels

; include reading

; include output

; include general

; include status
*3*
	The audit found a fault.

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Audit a split by its
column:

```
$ strat-split -c status -p 20 orders.csv |
    strat-check -c status --in split --pretty
part   label      count                       expected
train  cancelled      5 █████▌                  4.8000
train  delayed        9 ██████████              8.8000
train  delivered     18 ████████████████████   18.4000
valid  cancelled      1 █▏                      1.2000
valid  delayed        2 ██▎                     2.2000
valid  delivered      5 █████▌                  4.6000
```

Audit two files, and find that they share cities:

```
$ strat-split -c status -p 20 -o p orders.csv
$ strat-check -c status --keep-together city p/*.csv \\
    > report.tsv; echo $?
strat-check: 3 keys are in more than one part:
strat-check:   'Lisbon' is at p/train.csv:3 and at p/valid.csv:2
strat-check:   'Kazan' is at p/train.csv:4 and at p/valid.csv:5
strat-check:   'Osaka' is at p/train.csv:2 and at p/valid.csv:7
3
$ strat-check --keep-together city --leaks p/*.csv 2> /dev/null | sed -n 1,4p
leak    part    file    line    key
1       p/train.csv     p/train.csv     2       Osaka
2       p/train.csv     p/train.csv     3       Lisbon
3       p/train.csv     p/train.csv     4       Kazan
```

Find that a random split lets a forecast see the future:

```
$ strat-split -c store -p 20 sales.csv |
    strat-check -t date --in split > report.tsv; echo $?
strat-check: 1 part starts no later than the one before ends:
strat-check:   'valid' starts at 2024-01-14 (<stdin>:55), and 'train' ends at 2024-12-29 (<stdin>:53)
3
```

# SEE ALSO

*strat-fold*(1), *strat-split*(1), *time-split*(1), *stratfold-table*(5),
*stratfold*(7)
