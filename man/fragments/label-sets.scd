With *--multi* or *--multi-hot*, the parts have exactly the sizes that
*--no-strata* gives them. A seeded search then brings each label, however rare,
as near to its share of each part as it can, and warns if *strat-check*(1) would
object. With *--keep-together* the sizes too are only as near as whole groups
allow. *--key* is refused.
