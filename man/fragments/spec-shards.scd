## The method of --counts

Add up the shards' states, and make the plan for those classes as above. Then
draw A = next() and B = next(). Shard I takes its share of each class's quotas as
below, and assigns its rows by the default method, from a generator whose state
is mix(B + I).

The class with index j in byte order is dealt with a generator whose state is
mix(A + j). It has c rows. Its quotas q are those above 0, in order of part, and
its shards are those that hold some of its rows, in order of number.

. Shuffle the list of its shards. Shards with equal rows form a _tier_, in which
  they keep that order. Tiers go from most rows a shard to fewest.
. Make a table with a row for each tier and a column for each quota. A tier of t
  rows in all has the entry (t · q) mod c. An entry is _open_ unless it is 0 or c.
. While there is an open entry, start at the first row that has one, and walk:
  from a row to a column, or from a column to a row, always through the first
  open entry other than the one just passed. Stop on meeting a row or column
  again. The entries passed since leaving it are a cycle, numbered from 0. Let U
  be the most that can be added to the even entries and taken from the odd ones,
  all staying within 0 to c, and D the most the other way round. If
  below(U + D) < D, make the first change, else the second.
. A tier gets floor(t · q / c) of each quota, and one more where its entry is c.
. A shard of r rows gets floor(r · q / c). What that leaves of its tier's amount
  goes one row each to the tier's shards in turn, going round them, each quota
  starting where the last stopped.

Step 3 is the dependent rounding of Gandhi, Khuller, Parthasarathy and Srinivasan
(2006). Over all seeds a shard gets exactly r · q / c, so a row's chance of a part
does not depend on its shard.

