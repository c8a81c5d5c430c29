# CUTS BY TIME

*time-split*(1) and *time-fold*(1) use no seed. A row's part depends only on its
time, the options, and the times of the N rows that have one. Times are compared
exactly, in UTC if they have offsets, on the Gregorian calendar carried back
before its time, with no leap seconds. A time at or after a cut is on its later
side.

## Measuring back

The span S before a time t starts at back(S, t):

*Rows*
	With g rows in S, the time of the gth latest row before t. That is t if g
	is 0, and before all times if there are fewer than g such rows. A share is
	that share of N, rounded down.
*s*, *min*, *h*, *day*, *week*, or a bare number
	t minus S. A day has 86,400 seconds.
*month*, *year*
	The same day and clock time so many months earlier, a year being twelve.
	If that month lacks the day, its last day.

## Cuts

There is one cut before each part of *time-split* but the first, and before each
fold's horizon.

*In rows*
	Let m be the sum of the sizes of all parts after the cut, each rounded
	down on its own. The cut is the time of the mth latest row. So ties go to
	the later part, and do not move the earlier cuts. The default horizon has
	N / (K + 1) rows, rounded down.
*In durations or numbers*
	The end is the first start of a whole unit that is later than the latest
	time. The unit is that of the last part: a day if that is in weeks, and 1
	for numbers. The last cut is back(S, end) for the last part's span S, and
	each earlier cut is back(S, later cut) for its own. Two steps of a month
	from 31 March 2024 thus lead to 29 February and 29 January.
*from:*
	The cut is the time given.

## Parts

A part of *time-split* runs from its cut up to back(gap, next cut). The first
has no start and the last no end.

Fold I of *time-fold* validates from cut I up to cut I + 1, or without end for
the last. With u = back(gap, cut I), it trains from back(window, u) up to u.
No gap is a gap of 0 rows, and no window has no start.

*strat-check*(1) measures a gap from a part's first time, as it does not know
the cut. Months can therefore fail its audit in one case: the cut is after
midnight, and both it and a first time on a later day step back to the last day
of a shorter month. A gap in days has no such case.

