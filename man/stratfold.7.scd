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

; include recipes-shards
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

# SEE ALSO

*fold-mae*(1), *fold-score*(1), *strat-check*(1), *strat-count*(1),
*strat-fold*(1), *strat-pct*(1), *strat-split*(1), *stratfold-table*(5)
