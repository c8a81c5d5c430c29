## Method

*--seed* _N_
	Choose another assignment: 0, the default, to 2^64 - 1. The same rows,
	options and seed give the same result on any machine and in any later
	release.
*--key* _LIST_
	Choose rows by a seeded hash of these columns. The counts are the same
	as without it. If the keys are unique, the order of the rows no longer
	matters, and few rows of a large class move when the data grows. Rows
	with equal keys go by position. If that parts them, or if most rows
	have one key, it raises the doubt *parted*.
*--keep-together* _LIST_
	Never part rows that agree in these columns, such as one customer's
	orders. A row whose key columns are all missing is on its own. Whole
	groups cannot meet the counts exactly, so a search gets close, and warns
	if *strat-check*(1) would object or a part misses its size by over a
	quarter. There must be at least as many groups as parts, even parts of
	size 0. Cannot be combined with *--key*.

	With either flag, two spellings of one key, such as *7* and *7.0* or *Ann*
	and *ann*, raise the doubt *spelling*; *--loose* or *--words* merges them.
*--stable*
	With *--key* or *--keep-together*: let a row's part follow from its key,
	the seed and the shares alone. No row then moves when others are added,
	removed or reordered, and separate pieces of a table can be split apart
	from each other. Equal keys share a part; a row whose key columns are all
	missing goes by its whole content. Memory does not grow with the rows.

	Sizes and classes are right only on average. The warnings are those of
	*--keep-together*, over the first 16 repeats. A part that stays empty is one
	more, or the doubt *empty* if ten keys were expected in it. A part can be
	folded with the same seed, but to split a part again, or fold some folds
	again, give another *--seed*. Cannot be combined with *--bins* or label sets.

	Two spellings of a key are looked for only among 100,000 keys, those whose
	forms under *--words* have the least digests. With more keys, audit the
	split with *strat-check*(1). Mend such a pair in the data: to add *--loose*
	or *--words* later would move other rows.
