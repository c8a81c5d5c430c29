time-split(1)

# NAME

time-split - hold out the latest rows

# SYNOPSIS

*time-split* *-t* _LIST_ *-p* _P_ [_OPTIONS_] [_FILE_...]++
*time-split* *-t* _LIST_ *-m* _M_ [_OPTIONS_] [_FILE_...]++
*time-split* *-t* _LIST_ *--part* _LIST_ [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*time-split* cuts a table by time, so that a forecast is judged on rows that are
later than all it was trained on. It copies the table and adds the column
*split*, which names each row's part. It can instead print some of the parts,
write a file for each, or show the plan.

The rows may come in any order, and keep their order and their bytes; see WHAT A
SPLIT COPIES in *stratfold-table*(5). Rows with equal times are never parted. A
row without a time, or in a gap, has the part *NA*. A part that would be empty
is an error.

With no _FILE_, or with *-*, standard input is read. The input is read more than
once, so a pipe is first copied to a nameless file in *TMPDIR*. A _LIST_ is
separated by commas, and its flag may be repeated.

Durations and *from:* keep nothing for each row. Spans in rows cost up to three
more passes, usually one, and about 100 bytes for each distinct time near a cut:
within a 500th of the range of all times. One time far from the others, such as
9999-12-31, can bring them all that near, as can hundreds of cuts. *-g* keeps
about 15 bytes for each row, 200 for each group, and 32 more for each row of the
largest groups.

# OPTIONS

## Times

; include times

## Parts

*-p*, *--percent* _P_
	Hold out the latest rows as *valid*: a percentage such as *20* or
	*12.5%*, or a share such as *1/3*.
*-m*, *--size* _M_
	Hold out the latest _M_ rows as *valid*, and any that tie with them.
*--part* _LIST_
	Hold out parts given as _NAME_=_SPAN_, the earliest first; see SPANS. Or
	give each cut itself, as _NAME_=*from:*_TIME_, in ISO 8601 or as a number.
	All parts are of one kind: rows, durations, or *from:*, which *-g*
	refuses. If shares total 100%, the first part takes all that the others
	leave. Names are as for *strat-split*(1).
*--rest* _NAME_
	Call the earliest part _NAME_ instead of *train*.
*--gap* _SPAN_
	Put the span before each cut in no part, as when a forecast is made some
	time ahead, or features look back. It may be of another kind than the
	parts.

; include destination

; include plan

; include shared
; include values

# TIMES

These forms need no flag:

[[ *Form*
:[ *Examples*
|  ISO 8601
:  2024-03, 2024-03-05, 2024-03-05T14:30:00.5+01:00
|  year first
:  2024/03/05
|  eight digits
:  20240305, 20240305T143000Z
|  points, day first
:  05.03.2024
|  slashes
:  5/3/2024
|  dashes
:  5-3-2024
|  month by name
:  5 Mar 2024, or 05-Mar-2024, or March 5, 2024
|  quarters, read as their first days
:  2020Q3, 2020-Q3, 2020 Q3
|  plain numbers
:  17, -0.25, 1.7e9

Months have their English names, in any case, and years have four digits. A date
may be followed, after a *T* or a space, by a clock time of 24 hours or with
*AM* or *PM*, to the nanosecond, and then by *Z*, *UTC*, *GMT* or an offset such
as *+01*, *+0100* or *+01:00*. Second 60, a leap second, is the last instant of
its minute. A plain number may have 27 digits before its point and 45 after it.

Any other value makes a bad row, as does a date that the calendar lacks, or the
name of a zone, such as *PDT*: write its offset instead. For a form such as
*3/5/24*, which does not show its year, the error offers the *--time-format* for
each way to read it.

The whole column decides how it is read, never a sample, the locale or *TZ*:

- It has one form. Under *--skip-bad*, that is the form of most rows.
- With slashes or dashes, some value must show whether the day or the month
  comes first, as 29/2/2024 does, and none may show the opposite.
- Eight digits are dates only if all are valid ones. Numbers that all look
  like dates, such as 31012024, 311224, 11.2024 or 202403, raise the doubt
  *dates* if dates would be cut otherwise. So does one that is no date among
  many that are.
- Either all times have an offset, or none has, and that holds for *from:* too.
- Offsets are converted to UTC, whose days and months then count, and a day has
  24 hours. If that moves a row to another date, and could change a cut or span
  of days or more, it raises the doubt *zone*. *--local-time* counts on the
  times' own clocks instead, also across a change to summer time.

*--time-format* must fit the whole value. It also takes *%f* for the digits of a
fraction, *%s* for seconds since 1970, *%z* or *%Z* for an offset as above, and
*%G* or *%g* with *%V* for ISO weeks. A field that it leaves out is the least
possible, so *'%Y %m'* reads the first of each month. *%y* and *%g* stand for
1969 to 2068. Where codes touch, as in *%d%m%Y*, a value that has lost a leading
zero is a bad row if it could be two times, as *1032024* could.

# SPANS

*500rows*, *20%*, *1/5*
	Rows: a number, or a share of those that have a time, rounded down. Rows
	that tie at a cut go to its later side, so a part may be off that size.
*90s*, *15min*, *6h*, *7days*, *2weeks*, *3months*, *2quarters*, *1year*
	A duration: a whole number and its unit. Quarters start in January,
	April, July and October.
*10*, *0.5*
	A difference, for times that are plain numbers, and only for those.

Durations are laid back from the end of the last part's unit: *3months* is the
last three calendar months that the data reaches, and *2weeks* its last fourteen
days. A warning says when the data stops short of that end by more than its
largest step, as when *1year* meets seven months. If less than half of the span
is then full, in most groups under *-g*, it is the doubt *short* instead.
*stratfold-spec*(7) gives the exact rules.

; include status

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Two stores have a row for
each week of 2024. See how the last two quarters would be held out:

```
$ time-split -t date --part valid=3months,test=3months \\
    --gap 7days --plan sales.csv | expand -t 12
part        n           first       last
train       50          2024-01-07  2024-06-23
valid       24          2024-07-07  2024-09-22
test        26          2024-10-06  2024-12-29
```

Ask for three rows, and get both rows of the last two weeks:

```
$ time-split -t date -m 3 --only valid sales.csv | cut -d, -f1,2
date,store
2024-12-22,north
2024-12-29,north
2024-12-22,south
2024-12-29,south
```

Hold out the last week of each store:

```
$ time-split -t date -g store -m 1 --only valid sales.csv | cut -d, -f1,2
date,store
2024-12-29,north
2024-12-29,south
```

Cut at a date, write the parts, and audit them:

```
$ time-split -t date --part test=from:2024-11-01 -o year sales.csv
$ strat-check --time date year/*.csv | expand -t 16
part            label           count           expected
year/test.csv   all             18              18.0000
year/train.csv  all             86              86.0000
```

# SEE ALSO

*time-fold*(1), *strat-check*(1), *strat-split*(1), *stratfold-table*(5),
*stratfold-spec*(7), *stratfold*(7)
