## Output

*--tsv*
	Print tab-separated columns under a header; the default for a table.
*--plain*
	Print the numbers alone.
*--json*
	Print one JSON object on each line.
*--pretty*
	Align the columns, and draw the first figure as a bar, or with its interval
	as a whisker. See *stratfold-table*(5).
*-N*, *--no-header-out*
	Leave out the header line.
*--digits* _N_
	Print _N_ decimal places, from 0 to 50, instead of 4.
*--exact*
	Print fractions instead of decimals.
