## Predictions in another file

*--pred-file* _FILE_
	Take the predictions from this file, and the actuals from the usual
	input. *-p* defaults to *-a*, and a file of one column needs neither.
	Repeat it for several models; *-p* is then one column. Any other column
	that is named is looked for among the actuals first; in JSON Lines, any
	row of theirs may have it.
*--on* _LIST_
	Match the rows by these key columns. A key may not be missing, or stand
	twice in a file. A known actual without a partner has a missing
	prediction, and predictions without one draw a warning. If no key matches
	at all, that is an error.

	Without this option rows match by position, and their counts must agree;
	so must a first column that both files call the same. Any other unscored
	column of both is the doubt *order* if it has the same values in another order,
	or differs and is named like _doc_id_. A column of only 0 and 1, or true and
	false, is taken for no id unless it is so named.
*--pred-on* _LIST_
	The key columns, if the prediction file calls them otherwise.

Each file has its own format, delimiter and header. A prediction file of one
column has a header only under *-H*, or if its first line is the name asked for,
and a blank line in it is a missing prediction. These options do not work in
shards.
