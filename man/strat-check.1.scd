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
the values of a column, or else the files and folders named. Shards called
_NAME_-00000-of-00004 are one part, and a folder that is the only _FILE_ stands for
what is directly in it. There must be at least two parts.
Part files may differ in format, and need
share only the columns in use, if you give those by name.

Without *-c*, an audit of times, keys or duplicates has no classes.

Keys, series and rows are compared as *--words* compares names, so *7* is *7.0*
and *Top-up?* is *top up*. *--allow spelling* merges only the spellings of one
value, and *--allow verbatim* none; see *stratfold-table*(5).

For every class in every part it prints *part*, *label*, *count* and *expected*,
which is the class's rows times the part's share of all rows. Faults go to
standard error, with their number and the first five of each kind. With sets of
labels, each label is a class, and a row counts once in its part's size, whether
it has many labels or none.

A row with a missing label is not counted, but can still leak. A row with a
missing part is not audited, nor is a part file called *unlabelled*, with any
extension.

An audit that could miss a leak stops with the doubt *unchecked*. That is so if
a part has no rows, or a part or file no keys or times; if no series is in two
parts; if a spreadsheet has rounded a key to *1.23457E+17*; if only some files
have a compared member; and if a compared column is all numbers, or all ISO
times, in the first 1,000 rows of one file, and none in those of another, or
is written like *1,200* in only one. A part file of JSON Lines that never has the
key or the time is an error.

Each distinct key or compared row takes about 40 bytes.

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
	whose columns are all missing is ignored.
*--duplicates*
	A row found in two parts is a fault. Its values are compared under their
	columns' names, in any order and format, without the part column or a row
	name, and all missing marks are one. A first row that looks like a header
	in the first part file, and that the others have too, is the header.

	Identifiers would hide copies, so they are left out, with a warning: an
	index of pandas or R; a column called *id*, *idx*, *index* or *uuid*, in
	any case; and the first other column, if it alone has *id* as the last word
	of its name, as *PassengerId* has. It is enough that one _FILE_ has the column
	so. *--allow id* keeps them. So does a list of
	ids and labels, which has nothing else but the columns of *-c*, or one column
	whose values mostly repeat in the first 1,000 rows of the first file. To
	leave out any other column, give the rest to *--keep-together*.
*--leaks*
	With one of those two options: in place of the counts, print every row that
	leaks, in input order. The columns are *leak*, which numbers the shared keys
	or contents from 1, *part*, *file*, *line* and, for a key, its values. The input
	is read twice, and those rows are held in memory.
*--summary*
	In place of the counts, print *check*, *part*, *n* and *faults*: a row for
	each part under each check that was made. *n* is the part's rows, with or
	without a label. Under *balance*, which needs classes, the faults are its
	classes that are off. Under *keys* and *duplicates* they are its rows that
	*--leaks* would list, and under *time* those that come too soon after the
	part before, in their series. The input is read twice.

## Times

*-t*, *--time* _LIST_
	The column of times, read as by *time-split*(1). The parts are put in
	order of their first times, and it is a fault if one does not start later
	than the one before ends. A row without a time is audited in all other
	ways, with a warning.

	Parts whose names hold *train*, *val* and *test*, in any case, must come in
	that order. The word *dev* stands for *val*, and *holdout* for *test*. Of a
	file, only the base name counts.
	A name with several of them goes by the first in that order, but one
	that every name has, as *contest-train* and *contest-test* do, is passed over.

	Files that are all called *train-*_I_ and *valid-*_I_, as *time-fold*(1) writes
	them, are backtests: every check, and *expected*, is then within one pair.
*-g*, *--group-by* _LIST_
	Check the order of the parts within each series or user, by these columns.
*--time-format* _FORMAT_
	Read the times by the codes of *strptime*(3).
*--local-time*
	Read each time on its own clock, as the split did if it had this flag.
*--gap* _SPAN_
	A part's first time less this must still be later than the last time of
	the one before. It is a duration, such as *7days*, or a bare number where
	the times are numbers.

; include strata

; include shared
; include labels
; include output

; include status
*3*
	The audit found a fault.

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Audit a split by its
column:

```
$ strat-split -c status -p 20 orders.csv |
    strat-check -c status --in split --pretty
part   status     count                       expected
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
$ strat-check -c status --keep-together city --summary p/*.csv 2> /dev/null |
    expand -t 14
check         part          n             faults
balance       p/train.csv   32            0
balance       p/valid.csv   8             0
keys          p/train.csv   32            32
keys          p/valid.csv   8             8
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
