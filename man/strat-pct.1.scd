strat-pct(1)

# NAME

strat-pct - how many rows of each class a hold-out of p percent takes

# SYNOPSIS

*strat-pct* *-p* _LIST_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]++
*strat-pct* [_OPTIONS_] [_BATCH-FILE_]

# DESCRIPTION

*strat-pct* counts the rows of each class in a table and shares a hold-out among
the classes in proportion. It prints the columns *percent*, *label*, *count* and
*quota*. To pick the rows themselves, use *strat-split*(1).

Each class first gets the whole part of its exact share. The rows still to be
placed go to the classes with the largest remainders, and between equals to the
name that comes first in byte order. Rows with a missing label are not counted.

With no _FILE_, or with *-*, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# OPTIONS

## Quotas

*-p*, *--percent* _LIST_
	The sizes to report on: percentages such as *20*, *12.5* or *20%*, or
	shares such as *1/3*. A bare *0.2* could mean two things and is refused;
	write *20* or *0.2%*.
*--round* _HOW_
	Round the hold-out to whole rows *down* (the default), *up*, or to the
	*nearest*, where a half goes up.
; include quotas

; include shared
; include labels
; include output
; include shards

# BATCH FORM

Without *-p*, *--partial* or *--merge*, the input carries its own queries. It
has, one to a line: the number of records, that many labels, the number of
queries, and that many percentages. The labels are *cancelled*, *delayed* and
*delivered*, and *NA* is missing; *--labels* and *--na* change them. Each query
is answered by a line of quotas in the order of the labels.

A batch is a single file. The options for columns and for reading a table are
refused, and so is *--loose*.

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Hold out a fifth of the
orders:

```
$ strat-pct -p 20 -c status --pretty orders.csv
percent  status     count  quota
     20  cancelled      6      1 ████
     20  delayed       11      2 ████████
     20  delivered     23      5 ████████████████████
```

Give the rarest class a place in a small hold-out:

```
$ strat-pct -p 7.5 -c status --at-least 1 --pretty orders.csv
percent  status     count  quota
    7.5  cancelled      6      1 ████████████████████
    7.5  delayed       11      1 ████████████████████
    7.5  delivered     23      1 ████████████████████
```

Answer a batch, which asks for 30 and 75 percent:

```
$ cat pct-batch.txt
8
delivered
delayed
delivered
NA
cancelled
delivered
delayed
delivered
2
30
75
$ strat-pct pct-batch.txt
0 1 1
1 1 3
```

# SEE ALSO

*strat-count*(1), *strat-split*(1), *stratfold-table*(5), *stratfold*(7)
