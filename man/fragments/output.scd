Reports
	*--tsv*, *--plain*, *--json*, *--pretty*, *-N*, *--digits* and *--exact*; see
	*stratfold-table*(5).
