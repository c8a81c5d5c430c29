## Method

*--seed* _N_
	Choose another assignment: 0, the default, to 2^64 - 1. The same rows,
	options and seed give the same result on any machine and in any later
	release.
*--key* _LIST_
	Choose rows by a seeded hash of these columns. The counts are the same
	as without it. If the keys are unique, the order of the rows no longer
	matters, and few rows of a large class move when the data grows. Rows
	with equal keys go by position, and may still be parted.
*--keep-together* _LIST_
	Never part rows that agree in these columns, such as one customer's
	orders. A row whose key columns are all missing is on its own. Whole
	groups cannot meet the counts exactly, so a search gets close, and warns
	if *strat-check*(1) would object or a part misses its size by over a
	quarter. There must be at least as many groups as parts, even parts of
	size 0. Cannot be combined with *--key*.

## Output

Give at most one of the first four.

*--into* _NAME_
	Call the new column _NAME_. The header must not have that name already.
*--only* _LIST_
	Print the header and the rows of these parts, and add no column.
*--except* _LIST_
	The same for all other parts. Rows without a label are left out.
*-o*, *--output* _DIR_
	Write each part to a file in _DIR_, with the header and the input's
	extension; rows in no part go to the file *unlabelled*. The files appear
	only once all are complete. Any other file there with that extension
	draws a warning, since it may be left from an older split.
*--force*
	Let *-o* replace existing files. An input is never replaced.
