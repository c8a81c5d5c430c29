stratfold(7)

# NAME

stratfold - stratified splits and exact scores for tables, from the shell

# DESCRIPTION

Seven filters plan, make, audit and score the splits used to validate a model.

*strat-pct*(1), *strat-count*(1)
	How many rows of each class a hold-out takes.
*strat-split*(1), *strat-fold*(1)
	Put each row in a part, or in one of k folds.
*strat-check*(1)
	Audit a split for imbalance and leaks.
*fold-mae*(1), *fold-score*(1)
	Score predictions, by group and by fold.

They read tables as *stratfold-table*(5) describes. No result depends on
floating point, the locale, the CPU or the number of threads.

Two things are promised for all later releases: the same rows, options and seed
give the same assignment, and a state of format version 1 stays readable. The
last two sections specify both.

The examples in this manual run in a copy of the folder
_share/stratfold/examples_ under the install prefix, which is _man/examples_ in
the source. Their data is made up.

# QUOTAS

Of N labelled rows, a hold-out of p percent takes M = floor(N · p / 100). A class
of c rows has the exact share c · M / N. Each class gets the floor of its share,
and the rows left over go, one each, to the classes with the largest remainders.
Between equal remainders the name first in byte order wins, column by column;
the order of *--labels* does not count.

A larger hold-out can take fewer rows of a class. Here *a* gets a row when three
are held out, but none when four are:

```
$ printf '2 a\\n6 b\\n6 c\\n' |
    strat-count --uniq-c -m 3,4 --explain
size    label   count   quota   exact   extra
3       a       2       1       3/7     1
3       b       6       1       9/7     0
3       c       6       1       9/7     0
4       a       2       0       4/7     0
4       b       6       2       12/7    1
4       c       6       2       12/7    1
```

So a small hold-out is not always contained in a larger one.

# SCORES

A fold f with m(f) known actuals has MAE(f) = (sum of |pred - actual|) / m(f).
The fold-weighted error is

```
(sum of m(f) · MAE(f)) / (sum of m(f))
```

Each m(f) cancels, so this is simply the MAE of all rows pooled: the folds make
no difference. They matter to the plain mean that *--unweighted* prints:

```
$ fold-mae -p pred -a actual --plain predictions.csv
3.5292
$ fold-mae -p pred -a actual --plain -f fold predictions.csv
3.5292
$ fold-mae -p pred -a actual --plain -f fold --unweighted \\
    predictions.csv
3.6061
```

Every other metric is by default taken over the pooled rows too, which in
general is not a weighted mean of its folds. *fold-score*(1) defines them.

A figure is rounded once, when it is printed. A tie goes to the larger value, so
0.00005 prints as 0.0001 and -0.00005 as 0.0000. Roots come from integer square
roots. Two sums cannot be held exactly: the ratios in *mape*, and the folds'
roots in an unweighted *rmse* or *mcc*. Each of their terms is rounded up at 72
decimal places, which keeps an exact tie a tie and errs by less than 10^-72.

# EXAMPLES

## A cross-validation with awk and sort

Predict each order's minutes by its city's mean in the other folds, and list the
cities with the worst error first:

```
$ strat-fold -c status -k 5 orders.csv > folds.csv
$ awk -F, 'FNR == 1 { if (NR > 1) print $0 ",pred"; next }
    NR == FNR { s[$3] += $5; s[$3,$6] += $5
                n[$3]++; n[$3,$6]++; next }
    { print $0 "," (s[$3] - s[$3,$6]) / (n[$3] - n[$3,$6]) }
    ' folds.csv folds.csv > scored.csv
$ fold-mae -p pred -a minutes -g city -N scored.csv |
    sort -k3,3nr
Lisbon  15      9.3776
Osaka   8       9.1905
Kazan   17      6.5460
```

## Two models side by side with join

Reports are in byte order, which is what *join*(1) expects in the C locale.
Compare the predictions with a constant guess of 30 minutes:

```
$ fold-mae -p pred -a actual -g city -N predictions.csv > model.tsv
$ awk -F, 'NR > 1 { print $1, 30, $4 }' predictions.csv |
    fold-mae -g 1 -p 2 -a 3 -N > constant.tsv
$ LC_ALL=C join -o 0,1.3,2.3 model.tsv constant.tsv
Kazan 3.1125 7.5000
Lisbon 3.9375 6.8750
Osaka 3.5375 7.0000
```

# SHARDS

One run already uses every CPU. For data on several machines, *strat-pct*,
*strat-count*, *fold-mae* and *fold-score* print the state of a piece with
*--partial*, and make the report from such states with *--merge*. It is the
same, byte for byte, as that of a single run. Both flags together turn many
states into one.

Options that read the table go with *--partial*. Options that shape the report,
such as the sizes, *--per-fold* and *--average*, go with the last *--merge*. Give
*--metrics*, *--positive*, *--confusion*, *--labels* and *--loose* to both. Always
give *-d*, or each shard will guess its own delimiter.

*--merge* refuses a state whose shard failed, and any line that is lost, doubled
or damaged. Two mistakes are beyond it. A whole state given twice counts twice.
A shard that never started, or whose command line was refused, leaves no trace,
so *check the exit status of the engine* that runs the shards.

Both recipes cut the file at line ends, so fields must not hold line breaks.

## GNU parallel

The tiny blocks suit the example file; use, say, 100M for a real one.

```
$ parallel --pipepart -a predictions.csv --block 200 --header : \\
    fold-mae -d , -p pred -a actual -g city --partial > states &&
    fold-mae --merge states
group   n       mae
Kazan   8       3.1125
Lisbon  8       3.9375
Osaka   8       3.5375
$ grep -c open states
5
```

## Spark

_spark-mae.py_, in the examples folder, is a whole program that does the same
with PySpark. Its heart is:

```
states = rows.pipe(
    "fold-mae -d , --no-header -p 3 -a 4 -g 1 --partial",
    env={"PATH": os.environ["PATH"]}, checkCode=True)
```

It then collects the lines and feeds them to *fold-mae --merge*. Only one
partition would have the header, so that is dropped and columns go by number.
*RDD.pipe* starts its command with an empty environment, hence PATH, and ignores
a failure unless *checkCode* is set.

# COMING FROM SCIKIT-LEARN

No seed reproduces the rows that scikit-learn picks. Every score also needs *-p*
and *-a*: the tools fit no model.

```
train_test_split(stratify=y) strat-split -c y -p 25 --round up
ShuffleSplit(1, test_size=9) strat-split --no-strata -m 9
StratifiedKFold              strat-fold -c y
RepeatedStratifiedKFold      strat-fold -c y --repeats 10
KFold                        strat-fold --no-strata
StratifiedGroupKFold         strat-fold -c y --keep-together g
GroupKFold                   strat-fold --no-strata
                                 --keep-together g
mean_absolute_error          fold-mae
cross_val_score              fold-score -f fold --per-fold
cross_val_score().mean()     fold-score -f fold --unweighted
f1_score(average="macro")    fold-score -m f1 --average macro
classification_report        fold-score -m precision,recall,f1
                                 --average none
confusion_matrix             fold-score --confusion
roc_auc_score                fold-score -m auc --positive 1
```

The differences:

*Size*
	scikit-learn rounds a test share up, in floating point, so that 0.07 of
	100 rows is 8. Here the share is exact, and the default is down.
*Ties*
	scikit-learn breaks ties between classes at random, or by rounding
	error. The default here is by name; see *--ties*.
*Rare classes*
	A class of one row stops train_test_split. Here it draws a warning.
*Missing values*
	scikit-learn refuses a label or actual that is NaN. Here a score leaves
	the row out and a split gives it the part *NA*, with a warning.
*Order*
	Labels are text, so 10 comes before 2 unless *--labels* lists them.
*Folds*
	Folds are numbered from 1, and always shuffled. A score is pooled over
	them unless you ask for their mean, and errors are not negated.
*Undefined figures*
	Where scikit-learn substitutes a number, as for r2 on constant actuals,
	mape with a zero actual or mcc on one class, *NA* is printed. Within an
	average over classes, both count it as 0.

# MEMORY

Memory grows with the number of classes or groups, at about 90 bytes on each
thread for a class with a short name, but not with the rows. These are the
exceptions. The peaks are for a million rows on one thread, on x86-64, where a
plain split takes 4 MiB.

[[ *Option*
:[ *Bytes*
:[ *Peak*
|  *--key*
:  14 a row
:  17 MiB
|  *--keep-together* in a split
:  about 12 a row, 25 a key
:  35 MiB, all keys distinct
|  *--keep-together* in an audit
:  about 40 a key
:  39 MiB, all keys distinct
|  *--duplicates*
:  about 40 a distinct row
:  39 MiB
|  *--bins*, *auc*
:  16 to 32 a distinct value
:  26 MiB, all distinct

Each further repeat of *--key* or *--keep-together* adds 2 bytes a row, and both
take fewer than 2^32 rows. Values of more than 19 digits cost more.

# ENVIRONMENT

*TMPDIR*
	Where a split keeps its copy of piped input, which needs room for all of
	it. The default is _/tmp_. The file has no name, and vanishes with the
	process.
*STRATFOLD_KERNEL*
	The code that scans for delimiters: *avx512*, *avx2*, *sse2*, *neon*,
	*portable*, or *plain* for the simple reference parser. The default is
	the fastest that the CPU runs.
*STRATFOLD_CHUNK_BYTES*
	How much a thread reads at once, from 1 to 67108864. The default is
	262144.

The last two are for tests and tuning, and never change a result.

# EXIT STATUS

Every tool exits with 0 on success, 1 for bad input or a failed read or write,
and 2 for a wrong command line. *strat-check* exits with 3 when it finds a fault.
A tool whose output pipe is closed ends without a message.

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

The plan gives each class a quota in each part. *--keep-together* has none.

For folds, and with ties by seed (the default under *--bins*), first shuffle the
list of classes. The rest of this subsection uses that order in place of byte
order.

*Folds.* Shuffle the list of the K folds. A class of c rows has floor(c / K) in
every fold. Class by class, the c mod K spare rows go one each to the next folds
of the shuffled list, going round it, each class starting where the last
stopped.

*One hold-out.* Its quotas are those of QUOTAS above, ties going to the earlier
class. The rest has what is left.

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

# SPECIFICATION OF STATES

A state is ASCII text. Each line ends in a line feed and has fields separated by
tabs: *stratfold/1*, which gives the version, the line's kind, and its values.
In a name, the byte % and every byte outside 0x21 to 0x7E is written as % and
two lower-case hexadecimal digits.

```
$ fold-mae -p pred -a actual -g city --partial predictions.csv
stratfold/1     open    fold-mae        --metrics       mae
stratfold/1     shape   1       0
stratfold/1     cell    Kazan   8       249e-1
stratfold/1     cell    Lisbon  8       315e-1
stratfold/1     cell    Osaka   8       283e-1
stratfold/1     close   5       4c9bb1d956c42673
```

## Lines

*open* _TOOL_ _OPTION_...
	Written before any input is read. For a score the options start with
	*--confusion*, or with *--metrics* and the metrics' names in byte order.
	Then come, if given, *--positive* and its label, *--loose*, and
	*--labels* and the labels in byte order. Each word is a field.
*shape* _NAMES_ _FOLD_ [*comma*]
	The number of label or group columns, and 1 or 0 for whether there is a
	fold column. The word *comma* follows if the table was read with both
	*--loose* and *--decimal-comma*. An empty input has no shape.
*missing* _COUNT_ _MARK_
	The rows left out for this missing mark.
*skipped* _COUNT_
	The rows that *--skip-bad* left out, if any.
*cell* _KEY_... _VALUE_...
	The key is the labels or groups, then the fold, as the shape says. The
	remaining fields are given below. A missing fold or actual label is the
	byte 0xFF followed by its mark. A cell of 0 rows records a group that
	had no known actual.
*close* _LINES_ _CHECKSUM_
	Written on success. It counts the state's other lines, the opening one
	included. The checksum is the sum, modulo 2^64, of their 64-bit XXH3
	hashes (seed 0, without the line feed), in 16 hexadecimal digits.

## Cells

*Quotas*
	The class's rows, or its total weight.
*Classification*
	The actual label, the predicted label, and the rows.
*Ranking*
	The actual label, the rows, and their score: a line for each distinct
	score. A cell without rows has the score 0.
*Regression*
	The rows, then those of the following terms that the metrics need, in
	this order. Here a is the actual, and e the prediction minus a.

[[ *Term*
:[ *Needed by*
|  sum of |e|
:  mae, wape
|  sum of e
:  bias
|  sum of e^2
:  mse, rmse, r2
|  largest |e|
:  max-error
|  sum of |e / a| where a is not 0
:  mape
|  number of rows where a is 0
:  mape
|  sum of a
:  r2
|  sum of |a|
:  wape
|  sum of a^2
:  r2

Each ratio for *mape* is rounded up at 72 places before it is added.

## Numbers

Rows, weights and the counts of the other lines are plain decimal integers.
Terms and scores are in canonical form: *0*, or an optional minus sign, digits
that neither start nor end with 0, and *e* with the power of ten
unless that is 0.
So 12.50 is *125e-1* and 300 is *3e2*.

## Merging

Lines of any number of states may come in any order, in any number of files.
Empty lines are ignored. Cells with one key are added up, except that the
largest error is their maximum. A merge is refused unless:

- every opening line is the one that the merging command would write;
- the shapes agree, and every line is well formed;
- there are as many closing lines as opening ones, and no file is empty;
- the closing lines' counts and checksums add up to those of all other lines.

# SEE ALSO

*fold-mae*(1), *fold-score*(1), *strat-check*(1), *strat-count*(1),
*strat-fold*(1), *strat-pct*(1), *strat-split*(1), *stratfold-table*(5)
