## Scoring

*-p*, *--pred* _COL_
	The column of predictions, by name or number.
*-a*, *--actual* _COL_
	The column of true values.
*-g*, *--group-by* _LIST_
	Score each value, or combination of values, of these columns apart.
*-f*, *--fold* _COL_
	The column of folds, for the next two options. Without one of them, a
	group's folds are pooled.
*--per-fold*
	Print a row for each fold that has a known actual.
*--unweighted*
	Print the plain mean of those folds' figures, so that a small fold
	counts as much as a large one. This and *--per-fold* leave out rows
	whose fold is missing.
*--query* _LIST_
	Print only these groups of a single *-g* column, in this order. Each
	must have a known actual.
