Values
	*--na*, *--loose* and *--words*; see *stratfold-table*(5).
