## Shards

*--partial*
	Print the exact state of this piece of a table, not a report.
*--shard* _I_[/_N_]
	With *--partial*: name the state as shard _I_ of _N_, counting from 1, so
	that a merge can refuse a shard that is doubled or, with _N_, missing.
*--merge*
	Report on such states; see SHARDS in *stratfold-recipes*(7).
