# SPECIFICATION OF ASSIGNMENTS

This section is for those who want to reproduce a split in another program.
Indexes start at 0.

## The generator

The generator is SplitMix64, on unsigned 64-bit words that wrap around.

```
mix(z):     z = (z xor (z >> 30)) * 0xbf58476d1ce4e5b9
            z = (z xor (z >> 27)) * 0x94d049bb133111eb
            return z xor (z >> 31)
next():     state = state + 0x9e3779b97f4a7c15
            return mix(state)
below(n):   repeat x = next() * n, a 128-bit product,
            until (x mod 2^64) >= (2^64 mod n)
            return x >> 64
shuffle(a): for i from length(a) down to 2:
                swap a[i - 1] and a[below(i)]
```

A first generator starts with the seed as its state. Its successive outputs are
the starting states of the streams: one stream for each repeat, and so just one
without *--repeats*. All draws below come from the repeat's stream, in the order
in which they are described.

## The hash

The digest of a list of values is the 128-bit XXH3 hash (xxHash 0.8, no seed) of
the values, each followed by the byte 0xFF. The values are unquoted, trimmed and
in UTF-8, form NFC. A key's digest is that of its columns, in the order listed.

Under *--loose*, a key's value that is a number, by the rule given for that flag
in *stratfold-table*(5), is put in the canonical form given under Numbers below.
Any other, a missing mark too, gets Unicode's full case folding, and then NFC
again.

## Classes and parts

Only the N rows that have a class take part. Classes are in byte order of their
labels, column by column; classes without rows are left out. Under *--loose* each
label goes by the spelling that sorts first in its column.

With *--bins* B, a value that s rows are below and e rows equal, among all N, is
in bin floor(B · (2s + e) / 2N). The bin's number in decimal replaces the first
label, and sorts as text: 10 comes before 2.

The parts of a split are the hold-outs, in the order given, and last the rest.
A share of N is made a size as *--round* says, and the rest has the rows left.
When the shares total 100%, the part that serves as the rest moves to the end.
Folds are in numerical order.

## The plan

The plan gives each class a quota in each part. *--keep-together* and
*--stable* have none.

For folds, and with ties by seed (the default under *--bins*), first shuffle the
list of classes. The rest of this subsection uses that order in place of byte
order.

*Folds.* Shuffle the list of the K folds. A class of c rows has floor(c / K) in
every fold. Class by class, the c mod K spare rows go one each to the next folds
of the shuffled list, going round it, each class starting where the last
stopped.

*One hold-out.* Its quotas are those of *strat-pct*(1) and *strat-count*(1), by
largest remainders, ties going to the earlier class.
The rest has what is left.

*Several hold-outs.* Classes of equal count form a tier, and tiers are in
descending order of count. A tier of n classes of c rows has the joint share
n · c · m / N in a part of size m. Each part, the rest included, has a debt that
starts at 0. Then:

. For each tier, add the fractional part of each joint share to that part's
  debt. These fractions total a whole number r. Of the parts where the fraction
  is not 0, take the r with the greatest debts, the earlier of equals. The tier
  is raised in those, and their debts fall by 1.
. For each part P in turn, while its debt is negative, search breadth first from
  P. To visit a part, take in order each tier that is raised there and is not
  yet used in this search. It reaches, in order, every part not yet reached,
  other than P, where it has a fraction and is not raised. Stop on reaching a
  part Q of positive debt. Along the path from P to Q, each tier moves its raise
  to the part that it reached. Add 1 to the debt of P, and take 1 from Q's.
. Each class gets floor(c · m / N) in each part. A tier's rows in a part are the
  floor of its joint share, plus 1 if it is raised there, which may leave some
  extra. List the tier's extra rows part by part; number i goes to the tier's
  class i mod n.

*With --at-least A.* Each class reserves A of its rows, or as many as it still
has, for the rest and then for each hold-out in turn. A plan for several
hold-outs that meets every reservation stands. Otherwise, and with one hold-out,
fill the hold-outs in turn. A class's lower bound is its reservation there. Its
upper bound is its rows not yet given, less its reservations for the later
hold-outs and the rest. Start from the floors of the exact shares c · m / N,
clamped to these bounds. Within them, while the part is short, add a row to the
class furthest under its share, the first of equals; while it is over, take one
from the class furthest over, the last of equals.

*With --per-class N.* The parts are the sample and the rest. A class of c rows
has min(c, N) in the sample; for *min*, N is the least c. Nothing is drawn.

## The default method

Take the rows in input order. For each, draw u = below(the rows of its class not
yet placed, this one included), even when that is 1. The row goes to the first
part at which the running total of the class's remaining quotas exceeds u, and
that quota falls by one. Every assignment that fits the plan is equally likely.

## The method of --key

Each row has a word h, at first the low 64 bits of its key's digest; a missing
mark is hashed like any value. After the plan, draw salt = next(), and replace
every h by mix(h xor salt). The next repeat goes on from these new words. Sort
each class's rows by ascending unsigned h, and equal ones by input order. The
parts, in order, take their quotas from the front.

## The method of --keep-together

Rows with the same key digest are a group. A row whose key columns are all
missing is a group alone. Its digest is that of all its fields, without a row
name or empty fields at the end and unaffected by *--loose*, with j added to the
low 64 bits, wrapping, if it is the jth such row with these fields, from 1.

The G groups are numbered in ascending order of digest, high half first. There
are C classes. The weight w(p) of a part is its size, or 1 for a fold, and W is
the sum of the weights. A cell is a class that occurs in a group. Division
rounds down, except in the cost, which is exact.

*Cost.* For each class and part, square (the class's rows in the part - the
class's rows · w(p) / W), and add these up. Then add (min(C, 32) / 32)^2 times
the same sum taken with all rows as one class.

*Deal.* Divide the weights by their greatest common divisor; T is the sum of the
results. Of the tickets 0 to T - 1, each part in turn owns as many as its
divided weight. The stride is the first integer from T · 618034 / 1000000 up
that is coprime to T. A group's main class is the one it has most rows of, the
first of equals. For each class in turn, list the groups whose main class it is,
by number, and shuffle that list; joined, the lists are the dealing order. Its
first group gets ticket below(T), each later one the previous ticket plus the
stride, modulo T, and each goes to its ticket's owner. Then each empty part of
positive weight, in turn, takes the first group in the dealing order that is not
alone in its part. If T is 1, this is the result.

*Sweep at heat h.* For each group g from 0 to G - 1, draw, in this order: a
part, the owner of ticket below(T); a partner, group
(g + 1 + below(min(G - 1, 256))) modulo G; and z, the number of trailing zero
bits of next(), 64 for 0. A change is allowed if it raises the cost by at most
z · h / (512 · W), compared exactly. Move g to the drawn part if that is allowed
and g is not alone in its own. Then, moved or not, exchange the parts of g and
the partner if that is allowed.

*Descent.* Let L be the number of cells plus 2 · G. Let D be 2^29 / (L · K),
where K is C clamped to 4..100; clamp D to 1..256. Make up to D sweeps at heat
zero. In the first min(4, D / 8) of them, a change that involves a group of more
than 8 · N / G rows is not allowed, though the draws are still made. Stop after
any later sweep that leaves the cost as it was. If L is more than 2^16, this is
the result.

*Annealing.* Let Q be the sum of the squares of the cells' rows, divided by G.
Make 4 rounds, each going on from where the last sweep ended. A round sets h to
4096 · W · Q and then, 32 times, makes min(4 · G, 2^16 / L) sweeps at heat h and
replaces h by h · 11 / 16. The result is the assignment of lowest cost, the
earliest of equals, among the one the descent left and those at the end of each
of these sweeps.

## The method of --stable

A row's digest is that of its key. If its key columns are all missing, it is
that of all its fields, as under *--keep-together* but with nothing added. Let k
be the digest's top 63 bits, as a number below 2^63.

A split draws salt = next(). Folds draw twice, and the salt is the second draw.
The row's position is u = mix(k xor salt) >> 1. With K folds the row goes to
fold floor(u · K / 2^63). In a split it goes to the first hold-out at which u is
less than floor(2^63 · S), S being the exact total of the shares so far, and
failing that to the rest. When the shares total 100% and no part has the rest's
name, the last part serves as the rest.

## The method of --multi and --multi-hot

The N rows that have a set, even an empty one, take part. The weights w(p) and W
are those of *--keep-together*, with these rows as one class. A label's total t
is the number of rows that have it; labels with none are left out, and the order
of the others does not matter. The search moves G items, which are rows or
groups. A cell is a label that occurs in an item.

*Start.* Without *--keep-together*, the items are the rows, in input order. They
start where the plan and the default method put them, taken as one class. With
it, the items are its groups, by its numbers, and start where its method puts
them, again with all rows as one class. There is then one more label, the size,
which every row has.

*Cost.* A label's factor is floor(2^40 / t). That of the size is multiplied by
the number of other labels, clamped to 1..2^16. For each label and part, square
(the label's rows in the part - t · w(p) / W), and multiply by the factor. The
cost is the exact sum of these.

*Sweep.* Take each item g from 0 to G - 1. If g is a multiple of 16, its partner
is g + 1 + below(G - 1); otherwise it is the last partner plus 1; both modulo G.
Go on to the next item if the two are in one part. A group moves to its
partner's part if that does not raise the cost and the group is not alone in its
own. Otherwise, and always for a row, the two exchange parts if that does not
raise the cost.

*Descent.* If G is 1, make no sweep. Let L be the number of cells plus 4 · G.
Make floor(2^27 / L) sweeps, clamped to 2..1024, but stop once 64 in succession
have left the cost as it was.
