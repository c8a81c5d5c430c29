strat-count(1)

# NAME

strat-count - how many rows of each class a hold-out of m rows takes

# SYNOPSIS

*strat-count* *-m* _LIST_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]++
*strat-count* [_OPTIONS_] [_BATCH-FILE_]

# DESCRIPTION

*strat-count* shares a hold-out of an exact number of rows among the classes of
a table, in proportion. It prints the columns *size*, *label*, *count* and
*quota*. To pick the rows themselves, use *strat-split*(1).

Each class first gets the whole part of its exact share. The rows still to be
placed go to the classes with the largest remainders, and between equals to the
name that comes first in byte order. Rows with a missing label are not counted.

With no _FILE_, or with *-*, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# OPTIONS

## Quotas

*-m*, *--size* _LIST_
	The sizes to report on, from 0 to the number of labelled rows.
*--round* _HOW_
	Accepted as in *strat-pct*(1), but a size in rows needs no rounding.
; include quotas

; include shared
; include labels
; include output
; include shards

# BATCH FORM

Without *-m*, *--partial* or *--merge*, the input carries its own query. The
first line has the number of records and the size of the hold-out. Each record
is a line with an identifier and a label. The labels are *сливочное*,
*фруктовое* and *шоколадное*, and *-* is missing; *--labels* and *--na* change
them. The answer is one line of quotas in the order of the labels.

A batch is a single file. The options for columns and for reading a table are
refused, and so is *--loose*.

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Hold out ten orders:

```
$ strat-count -m 10 -c city orders.csv
size    label   count   quota
10      Kazan   17      4
10      Lisbon  15      4
10      Osaka   8       2
```

Start from counts that another tool made:

```
$ tail -n +2 orders.csv | cut -d, -f3 | sort | uniq -c |
    strat-count --uniq-c -m 10 --json
{"size":10,"label":"Kazan","count":17,"quota":4}
{"size":10,"label":"Lisbon","count":15,"quota":4}
{"size":10,"label":"Osaka","count":8,"quota":2}
```

Answer a batch:

```
$ cat count-batch.txt
7 3
101 сливочное
102 шоколадное
103 -
104 сливочное
105 фруктовое
106 шоколадное
107 сливочное
$ strat-count count-batch.txt
2 0 1
```

# SEE ALSO

*strat-pct*(1), *strat-split*(1), *stratfold-table*(5), *stratfold*(7)
