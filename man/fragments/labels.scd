Values
	*--na*, *--loose*, *--words*, *-l* and *--labels-file*; see *stratfold-table*(5).
