stratfold(7)

# NAME

stratfold - stratified splits and exact scores for tables, from the shell

# SYNOPSIS

*stratfold* [*--help* | *--version*]

# DESCRIPTION

Ten filters plan, make, audit and score the splits used to validate a model. Each
is a command of its own; *stratfold* only lists them.

*strat-pct*(1), *strat-count*(1)
	How many rows of each class a hold-out takes.
*strat-split*(1), *strat-fold*(1)
	Put each row in a part, or in one of k folds.
*time-split*(1), *time-fold*(1)
	Hold out the latest rows, or make rolling backtests.
*strat-check*(1)
	Audit a split for imbalance and leaks.
*fold-mae*(1), *fold-score*(1)
	Score predictions or graded rows, by group and by fold, with intervals.
*fold-compare*(1)
	Tell whether one model is better than another.

*stratfold-recipes*(7) puts them together, and *stratfold-table*(5) says how they
read tables. No result depends on hardware floating point, the locale, the CPU or
the number of threads; text is compared by the Unicode version of the build.

In every later release a script keeps working unless its result was wrong, and
the changelog gives each such step. The same rows, options and seed give the same
assignment, and a stored state stays readable; *stratfold-spec*(7) specifies both.

The examples in this manual run in a copy of the folder
_share/stratfold/examples_ under the install prefix, which is _man/examples_ in
the source. Their data is made up.

# OPTIONS

Every tool has these. Those for reading tables and printing reports are in
*stratfold-table*(5).

*--allow* _LIST_
	Go on despite these doubts, which *stratfold-table*(5) lists.
*-j*, *--threads* _N_
	Use _N_ threads instead of one for each CPU that the process's affinity
	and its container's quota allow. The result is the same.
*-q*, *--quiet*
	Show neither warnings nor progress.
*--list-columns*
	Print the names of the input's columns, and exit.
*--completion* _SHELL_
	Print the completion script for *bash*, *zsh* or *fish*, and exit.
*-h*, *--usage*
	Print the common options and an example, and exit.
*--help*
	Print every option, and exit.
*--version*
	Print the version, and exit.

The tools that count and score also have these:

*--partial*
	Print the exact state of this piece of a table, not a report.
*--shard* _I_[/_N_]
	With *--partial*: name the state as shard _I_ of _N_, counting from 1, so
	that a merge can refuse a shard that is doubled or, with _N_, missing.
*--merge*
	Report on such states; see SHARDS in *stratfold-recipes*(7).

# FOUR FLAGS THAT NAME ROWS

[[ *Flag*
:[ *Tools*
:[ *The question that it answers*
|  *--key*
:  splits
:  What identifies a row, so that its part does not depend on the order of
   the file?
|  *--keep-together*
:  splits, audits
:  Which rows must never be in different parts?
|  *--cluster*
:  scores
:  Which rows depend on each other, and so count as one in an interval?
|  *--on*
:  scores
:  Which prediction belongs to which row?

For visits of patients, the visit's id is the *--key* and the *--on*; the patient
is what to *--keep-together* and the *--cluster*.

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
roots. A few sums cannot be held exactly, such as the ratios in *mape* and the folds'
roots in an unweighted *rmse*. Each of their terms is rounded up at 72 decimal
places, which keeps an exact tie a tie and errs by less than 10^-72. A logarithm
is computed in integers, from its value alone, to within 10^-16.

Reports are in byte order, which is what *sort*(1) and *join*(1) expect under
*LC_ALL=C*. Give them the tab as their separator, since a group may hold a space:

```
$ fold-mae -p pred -a actual -g city -N predictions.csv |
    LC_ALL=C sort -t "$(printf '\\t')" -k3,3nr
Lisbon  8       3.9375
Osaka   8       3.5375
Kazan   8       3.1125
```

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
TimeSeriesSplit(gap=3)       time-fold -t date --gap 3rows
pearsonr, spearmanr (scipy)  fold-score -m pearson,spearman
mean_absolute_error          fold-mae
median_absolute_error        fold-score -m median-ae
root_mean_squared_log_error  fold-score -m rmsle
mean_pinball_loss(alpha=.9)  fold-score -m pinball --quantile 0.9
sample_weight=w              fold-score -w w
cross_val_score              fold-score -f fold --per-fold
cross_val_score().mean()     fold-score -f fold --unweighted
f1_score(average="macro")    fold-score -m f1 --average macro
classification_report        fold-score -m precision,recall,f1
                                 --average none
f1_score(labels=["a", "b"],  fold-score -m f1 --average macro
    average="macro")             --positive a --positive b
roc_curve                    fold-score -m recall,specificity
                                 --threshold all
confusion_matrix             fold-score --confusion
cohen_kappa_score(           fold-score -m quadratic-kappa
    weights="quadratic")
f1_score(average="samples")  fold-score -m f1 --average samples
                                 --multi ,
f1_score(indicator matrix)   fold-score -m f1 --multi-hot
calibration_curve(n_bins=9)  fold-score --calibration 9
                                 --positive 1
roc_auc_score                fold-score -m auc --positive 1
roc_auc_score(               fold-score -m auc --probs a,b,c
    multi_class="ovr")
average_precision_score      fold-score -m average-precision
                                 --positive 1
log_loss, brier_score_loss   fold-score -m log-loss,brier
                                 --positive 1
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
*Times*
	TimeSeriesSplit needs sorted rows, and may cut between two of one date.
	Here the order is free, and equal times stay together.
*Folds*
	Folds are numbered from 1, and always shuffled. A score is pooled over
	them unless you ask for their mean, and errors are not negated.
*Undefined figures*
	Where scikit-learn substitutes a number, as for r2 on constant actuals,
	mape with a zero actual or mcc on one class, *NA* is printed. *fold-score*(1)
	says what an average over classes does with such a figure.

# MEMORY

Memory grows with the number of classes or groups, at about 90 bytes on each
thread for a class with a short name, but not with the rows. These are the
exceptions. The peaks are for a million rows on one thread, on x86-64, where a
plain split takes 4 MiB.

[[ *Option*
:[ *Bytes*
:[ *Peak*
|  *--key*
:  16 a row, or 26 if keys repeat
:  21 MiB, all keys distinct
|  *--keep-together* in a split
:  about 12 a row, 25 a key
:  35 MiB, all keys distinct
|  *--keep-together* in an audit
:  about 40 a key
:  39 MiB, all keys distinct
|  *--duplicates*
:  about 40 a distinct row
:  39 MiB
|  *--bins*, *auc*, *average-precision*, *median-ae*, *--threshold all*
:  16 to 32 a distinct value
:  26 MiB, all distinct
|  *--on*
:  about 30 a prediction, and its text
:  about 50 MiB

*spearman* keeps about 60 bytes a row, and *auc* with *--interval* about 40. A test
of sets of labels, and an interval that is not Wilson's, keeps each distinct pair
of an actual and a predicted set: about 450 bytes for sets of six labels. *--model*
keeps the other models' rows as *--on* does, and about 5 KB a model on each
thread. *--cluster* keeps about 150 bytes a
cluster on each thread for a mean over rows, and nothing for other metrics. *-g*
in a split by time keeps about 16 bytes a row and 300 a group.

A split of label sets takes about 14 bytes a row, and 4 for each label in it. Such
a split, or one with *--key* or *--keep-together*, must have fewer than 2^32 rows;
each further repeat costs it 2 bytes a row, which go to a file in *TMPDIR* when
they grow large. Values of more than 19 digits cost more.

A key is watched for other spellings in about 10 MB. Under *--key* and
*--keep-together*, more than 100,000 keys that are not all plain whole numbers or
lower-case words cost one more pass, and about 48 bytes each while it lasts.

# ENVIRONMENT

*TMPDIR*
	Where piped input is copied when it must be read twice, as by a split or
	*--leaks*, or is Parquet. It needs room for all of it. The default is _/tmp_.
	The file has no name, and vanishes with the process.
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
and 2 for a wrong command line. The status is 3 when *strat-check* finds a fault,
or a test of *--require* fails.
A tool whose output pipe is closed ends without a message.

# SEE ALSO

*stratfold-recipes*(7), *stratfold-spec*(7), *stratfold-table*(5)
