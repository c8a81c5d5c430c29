# CUTS BY TIME

*time-split*(1) and *time-fold*(1) use no seed. A row's part depends only on its
time, the options, and the times of the N rows that have one. Times are compared
exactly, in UTC if they have offsets, on the Gregorian calendar carried back
before its time, with no leap seconds: all of second 60 is read as 59.999999999.
A time at or after a cut is on its later side.

Under *--local-time* a time is the date and clock time that are written, as if
it had no offset. All that follows applies to those times. So a day runs from
midnight to midnight even when the offset changes, and in an hour that comes
twice, 02:15+01:00 is before 02:30+02:00. Seconds since 1970 stay in UTC.

## Measuring back

The span S before a time t starts at back(S, t):

*Rows*
	With g rows in S, the time of the gth latest row before t. That is t if g
	is 0, and before all times if there are fewer than g such rows. A share is
	that share of N, rounded down.
*s*, *min*, *h*, *day*, *week*, or a bare number
	t minus S. A day has 86,400 seconds.
*month*, *quarter*, *year*
	The same day and clock time so many months earlier, a quarter being three
	and a year twelve. If that month lacks the day, its last day.

## Cuts of time-split

There is one cut before each part but the first.

*In rows*
	Let m be the sum of the sizes of all parts after the cut, each rounded
	down on its own. The cut is the time of the mth latest row. So ties go to
	the later part, and do not move the earlier cuts.
*In durations or numbers*
	The end is the first start of a whole unit that is later than the latest
	time. The unit is that of the last part: a day if that is in weeks, and 1
	for numbers. Quarters start in January, April, July and October. The last cut is back(S, end) for the last part's span S, and
	each earlier cut is back(S, later cut) for its own. Two steps of a month
	from 31 March 2024 thus lead to 29 February and 29 January.
*from:*
	The cut is the time given.

A part runs from its cut up to back(gap, next cut). The first has no start and
the last no end.

## Folds of time-fold

There are K folds, numbered I from 1. The default horizon has N / (K + 1) rows,
rounded down, and the default step is the horizon. Fold I validates from its cut
up to its end, except that the last fold validates on all that follows its cut.

*In rows*
	With h rows in the horizon and s in the step, the cut is the time of the
	(h + (K - I) · s)th latest row, and the end that of the ((K - I) · s)th.
	The 0th is after all times, and any beyond the Nth is before them.
*In durations or numbers*
	The last fold's end is found as above, by the unit of the horizon. Each
	earlier end is back(step, next end), and each cut is back(horizon, end).

With u = back(gap, cut), a fold trains from back(window, u) up to u. No gap is a
gap of 0 rows, and no window has no start.

## Groups

Under *-g*, all of this holds for each group on its own: N, the latest time and
the rows that are counted back are the group's. If a part then has none of the
group's rows, they are all in no part of that split, or of that fold.

## Audits

*strat-check*(1) measures a gap from a part's first time, as it does not know
the cut. Months can therefore fail its audit in one case: the cut is after
midnight, and both it and a first time on a later day step back to the last day
of a shorter month. A gap in days has no such case.

