## Shards

*--shard* _I_[/_N_]
	The input is shard _I_ of a larger table. Needs *--counts*.
*--counts* _FILE_
	The states of all the table's shards, as *strat-pct*(1) writes them. Over
	all shards, each
	class then has exactly the counts of a single run with this seed; see
	SHARDS in *stratfold-recipes*(7). Cannot be combined with *--bins*, *--no-strata*,
	label sets or a key: to split shards by a key, use *--stable* alone.
