## Intervals

*--interval*
	After each metric, print _METRIC_*-low* and _METRIC_*-high*: a confidence
	interval, by the method that TESTS in *fold-compare*(1) gives it. Not with
	*--unweighted*, *--spread*, *--exact*, over 12 digits, or shards. For sets
	of labels, all but a share of rows keep each distinct pair of an actual and
	a predicted set, so their memory may grow with the rows.
*--level* _P_
	The intervals' confidence in percent. The default is 95.
*--cluster* _LIST_
	With *--interval*: rows that agree in these columns depend on each other,
	as one patient's do, or several answers to one question. Without it their
	interval is too short. A row whose columns are all missing is on its own.
