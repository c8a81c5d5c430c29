Shards
	*--partial*, *--shard* and *--merge*; see *stratfold*(7).
