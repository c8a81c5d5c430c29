## Shards

*--partial*
	Print the exact state of this piece of a table, not a report.
*--merge*
	Report on such states; see SHARDS in *stratfold*(7).
