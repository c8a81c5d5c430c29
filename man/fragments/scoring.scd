## Groups, folds and checks

*-g*, *--group-by* _LIST_
	Score each value, or combination of values, of these columns apart.
*--query* _LIST_
	Print only these groups of a single *-g* column, in this order. Each
	must have a known actual.
*--per-row*
	Print each scored row's own figures, in input order, after the *file* and
	*line* of its actual. This is for the metrics that are means over rows, which
	are those of *paired-t* in *fold-compare*(1), *accuracy*, *coverage* and averages
	over *samples*. The columns of *-g* are only shown, as they are spelt. It
	takes no weights, folds, intervals, shards, *--require* or second threshold,
	and reads the input twice.
*-f*, *--fold* _COL_
	The column of folds, for the next three options, which leave out rows
	whose fold is missing. Without one of them, a group's folds are pooled.
*--per-fold*
	Print a row for each fold that has a known actual.
*--unweighted*
	Print the plain mean of those folds' figures, so that a small fold
	counts as much as a large one.
*--spread*
	The same, and after each metric a column _METRIC_*-sd*: the folds'
	standard deviation, with n - 1. It is *NA* for one fold, and refuses
	*--exact*.
*--require* _TEST_
	Print the report, but exit with 3 unless every row passes a test such as
	*'mae<=0.5'*: a numeric column, one of *<*, *<=*, *>* and *>=*, and a
	number. Figures are judged before rounding. *NA* fails, and so does a
	report without rows. May be repeated.
