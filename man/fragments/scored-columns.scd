## Columns

*-p*, *--pred* _LIST_
	The predictions, by name or number: a column for each model. All models
	are scored on the same rows, so a row that is bad for one is bad for all.
*-a*, *--actual* _COL_
	The true values.
*-w*, *--weight* _COL_
	Let each row count as much as this decimal, which must be 0 or more. *n*
	still counts rows. Where the weights add up to 0, the figures are *NA*.
