strat-split(1)

# NAME

strat-split - put each row in a part, keeping the classes' proportions

# SYNOPSIS

*strat-split* *-p* _P_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]++
*strat-split* *-m* _M_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]++
*strat-split* *--part* _LIST_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]++
*strat-split* *--per-class* _N_ [*-c* _LIST_] [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*strat-split* copies a table and adds the column *split*, which names each row's
part. It can instead print some of the parts, or write a file for each.

Except under *--keep-together* or *--stable*, every part has exactly the size
asked for. A single hold-out takes the quotas that *strat-pct*(1) and *strat-count*(1)
report. With more parts, each class's count in each part is its exact share,
rounded down or up. The seed decides which rows go where, and a warning names
any class that some part lacks. A part that rounding leaves empty raises the
doubt *empty*.

; include label-sets

Under *--stable* every size is a share, and a part added at the end of *--part*
takes rows from the rest only. *--at-least*, *--round* and *--ties* are refused.

Rows keep their order and their bytes. A row with no label, or one that
*--skip-bad* passes over, stays in the output with the part *NA*. See WHAT A
SPLIT COPIES in *stratfold-table*(5).

With no _FILE_, or with *-*, standard input is read. The input is read more than
once, so a pipe is first copied to a nameless file in *TMPDIR*. A _LIST_ is
separated by commas, and its flag may be repeated.

# OPTIONS

## Parts

*-p*, *--percent* _P_
	Hold out a part called *valid*: a percentage such as *20* or *12.5%*, or
	a share such as *1/3*.
*-m*, *--size* _M_
	Hold out _M_ rows as *valid*.
*--part* _LIST_
	Hold out parts given as _NAME_=_SIZE_. A size needs its unit: *10%*,
	*1/10* or *500rows*. A name is made of ASCII letters, digits, \_ and -,
	and is neither *unlabelled* nor a missing mark such as *NA*.
*--per-class* _N_
	Make a part called *sample* of _N_ rows from each class, and call the
	remaining rows *rest*. A smaller class gives all that it has, with a
	warning. If _N_ is *min*, it is the size of the smallest class that has
	rows. This goes with *--key*, *--bins*, *--rest* and *--counts*, but with
	no other option for sizes, classes or methods.
*--rest* _NAME_
	Call the remaining rows _NAME_ instead of *train*. If the shares total
	100%, the part of that name takes what the rounding of the others leaves;
	without this option and a part called *train*, the first part does, or
	under *--stable* the last.
*--ties* _HOW_
	Decide between classes with an equal claim to a row by *name* or by
	*seed*. Names favour the same classes under every seed, which shows when
	many classes have one size. The default is *name*, or *seed* with *--bins*.
	If names decide by default and most classes have one row, that raises the
	doubt *ties*.
*--round* _HOW_
	Round each share to whole rows *down* (the default), *up*, or to the
	*nearest*, where a half goes up.
*--at-least* _A_
	Put _A_ rows of each class in every part, even against proportion. A
	class with too few serves the remaining rows first, then the parts in
	the order given. *--keep-together* and label sets refuse this, and ties by
	*name*.

; include strata

; include method

; include destination

; include counts

; include shared
; include labels

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Mark a fifth of the orders
for validation:

```
$ strat-split -c status -p 20 orders.csv | head -n 5
id,customer,city,status,minutes,split
1,ivan,Osaka,delivered,19,train
2,kofi,Lisbon,delayed,59,train
3,ada,Kazan,delivered,32,train
4,boris,Lisbon,delayed,55,train
```

Write three files:

```
$ strat-split -c status --part test=10rows,valid=20% \\
    -o parts orders.csv
$ grep -c delayed parts/*.csv
parts/test.csv:2
parts/train.csv:6
parts/valid.csv:3
```

Draw four orders that span the range of delivery times, whatever the order of
the rows:

```
$ strat-split -c minutes --bins 4 -m 4 --key id \\
    --only valid orders.csv
id,customer,city,status,minutes
2,kofi,Lisbon,delayed,59
18,gus,Kazan,delivered,23
23,emil,Lisbon,cancelled,35
33,lena,Osaka,delivered,28
```

Take two orders of each status:

```
$ strat-split -c status --per-class 2 --only sample orders.csv
id,customer,city,status,minutes
12,boris,Lisbon,delayed,56
13,boris,Lisbon,delivered,30
20,dara,Kazan,cancelled,34
27,ada,Kazan,cancelled,22
34,chen,Osaka,delayed,44
39,ada,Kazan,delivered,25
```

Give each customer one chance in four of being held out, for good. However the
file grows, nobody will change sides:

```
$ strat-split -q --no-strata -p 25 --keep-together customer --stable \\
    --only valid orders.csv | sed 1d | cut -d, -f2 | sort -u | xargs
ada chen emil gus ivan nils
```

# SEE ALSO

*strat-check*(1), *strat-fold*(1), *time-split*(1), *stratfold-table*(5),
*stratfold*(7) for the memory that each method needs, and *stratfold-spec*(7),
which specifies them.
