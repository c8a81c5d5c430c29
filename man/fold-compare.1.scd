fold-compare(1)

# NAME

fold-compare - test whether one model beats another on the same rows

# SYNOPSIS

*fold-compare* *-p* _BASE_,_MODEL_... *-a* _COL_ [*-m* _LIST_] [_OPTIONS_] [_FILE_...]++
*fold-compare* *--pred-file* _BASE_ *--pred-file* _MODEL_... [_OPTIONS_] [_FILE_...]++
*fold-compare* *-p* _COL_ *--model* _COL_ *--base* _NAME_ *--on* _LIST_ [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*fold-compare* scores two or more models as *fold-score*(1) does, and says how
much of the difference could be chance. The first model is the base. There is a
row for each group, metric and other model, in that order, with these columns:

*metric*, *model*, *n*
	What is compared with the base, and on how many rows.
*base*, *value*, *diff*
	The base's figure, the model's, and the second minus the first.
*low*, *high*
	A confidence interval for *diff*, at *--level*.
*p*
	The two-sided p-value for a true difference of 0.
*test*
	Which of the tests below gave those three.

To pass a model only if it is shown to be better, use *--require 'gain>0'*. The
gain, which is not printed, is the least improvement that the interval allows:
*low* for a score such as *f1*, and minus *high* for a loss such as *mae*. *bias* and
*mean* have no better direction, so test their *low* or *high*.

No correction is made for many comparisons. Among twenty rows of equally good
models, expect one with *p* under 0.05; to allow for that, raise *--level*.

# TESTS

The first test below that applies is used, here and for the intervals of
*fold-score*(1) and *fold-mae*(1). For those two, read the model's own figure for
*diff*. V is the square of its standard error.

*corrected-t*
	For *fold-compare -f*, and any metric. *base* and *value* are then means over
	the J folds, and rows without a fold are left out. V is
	s² · (1/J + 1/(K - 1)), where s² is the sample variance of the folds'
	differences, and K is J or *--folds*; t has J - 1 degrees of freedom. This
	is Nadeau and Bengio's correction for training sets that overlap, so it is
	only for folds that were each predicted by a model trained on the others.
*wilson*
	For one model's share of rows, without weights or clusters: *accuracy*; one
	class's *precision*, *recall* or *specificity*; and a *mean* of only 0 and 1.
	It is Wilson's score interval, uncorrected, and needs only one row.
*paired-t*
	For a mean over rows, without weights: *mae*, *mse*, *bias*, *mape*, *smape*,
	*pinball*, *log-loss*, *brier*, *accuracy* and *mean*. V is s² / n, where s² is
	the sample variance of the rows' differences d; t has n - 1 degrees of
	freedom. If the values are all 0 or 1, at most 50 rows differ, and the
	exact sign test (McNemar's) gives the other verdict, a warning says so.
*clustered-t*
	The same, with the G clusters of *--cluster*. V is G / (G - 1) / n² times
	the sum of the squares of each cluster's total of d - *diff*; t has G - 1
	degrees of freedom.
*jackknife*
	For the other metrics of labels, without weights or clusters. Each of the J
	rows is left out in turn, while each model keeps its classes; in an
	average, one that is then undefined counts as 0. V is (J - 1) / J times the
	sum of the squared distances of those J differences from their mean; t has
	J - 1 degrees of freedom. If one of them is undefined, so is the test.
*delong*
	For the *auc* of one class, without weights or clusters. V is that of DeLong,
	DeLong and Clarke-Pearson (1988), and the distribution is normal. It
	needs two rows of the class and two of the rest, and keeps every row's
	scores in memory.
*block-jackknife*
	For all else. The rows are dealt to 100 blocks, a cluster going whole, and
	the J blocks that have rows are left out in turn, as the *jackknife* leaves
	out rows. Without *--cluster* the deal goes by a row's number, so the
	interval, but never the figure, depends on the order of the rows.

*median-ae* and *max-error* have no test without folds: the jackknife's interval for
a median is far too short.

All but the first take the models as given, and do not say what training again
would do. They take rows to be independent unless you give *--cluster*.

In simulations, 95% intervals on 1,000 rows cover the truth about as often as
they should. They are far too short where rows come in clusters that are not
named, and cover it two times in three. One model's are also too short, covering
it 80 to 90 times in 100, with a handful of clusters, and for *auc* and
*average-precision* with about ten positives. *corrected-t* is on the long side.

One model's interval is clipped to the range of its metric, with a warning. It is
*NA*, also with a warning, where V is 0 or there are fewer than two folds, rows,
clusters or blocks. So is a comparison's, except that if V and *diff* are both 0,
so are *low* and *high*, and *p* is 1. Where terms are rounded, what is within their
rounding counts as 0: up to 10^-15 for *log-loss*, *rmsle* and *average-precision*,
and up to 10^-60 elsewhere. The distributions are computed in a software float
of 113 bits, so they too are the same on every machine.

# OPTIONS

## Columns

*-p*, *--pred* _LIST_
	The predictions, by name or number: the base's column, then the others'.
	A row that is bad for one model is bad for all.
*-a*, *--actual* _COL_
	The true values. *-m mean* needs none.
*-w*, *--weight* _COL_
	Let each row count as much as this decimal, which must be 0 or more.
*--probs* _LIST_
	In place of *-p*: a column of probabilities for each class. Each model
	then needs a *--pred-file* or rows of its own.
*--multi* _SEP_
	The columns hold sets of labels, between this character or *blank*.
*--multi-hot*
	*-a* and *-p* are lists that pair up, with a column for each label. Each
	model then needs a *--pred-file* or rows of its own.

; include pred-file

## Models in one table

*--model* _COL_
	Each value of this column is a model, and *-p* is one column. *@file* makes
	each _FILE_ a model. *--on* pairs their rows, as it does those of a
	*--pred-file*; two rows of one key must have the same actual.
*--base* _NAME_
	The model that the others, in byte order, are compared with. Its rows give
	the actuals, groups, folds, weights and clusters.

## Metrics

These are as in *fold-score*(1), which defines the metrics.

*-m*, *--metrics* _LIST_
	The metrics to compare. The default is *mae*.
*--average* _HOW_
	Combine the classes' figures: *macro*, *weighted*, *micro* or *samples*.
*--positive* _LABEL_
	Score this class against all others.
*--threshold* _T_
	A score of _T_ or more predicts the class of *--positive*.
*--quantile* _Q_
	The quantile for *pinball*.
*--missing-wrong*
	Count a missing prediction as a wrong label, or a grade of 0.

## Tests

*-f*, *--fold* _COL_
	The fold of a cross-validation in which each row was predicted.
*--folds* _K_
	For a repeated cross-validation: the folds in each repeat, 2 or more.
	Each repeat's folds need names of their own in the column of *-f*.
*--cluster* _LIST_
	Rows that agree in these columns depend on each other, as one customer's
	do. A row whose columns are all missing is on its own. Not beside *-f*.
*--keep-together* _LIST_
	The same as *--cluster*.
*--level* _P_
	The intervals' confidence in percent, above 0 and below 100. The default
	is 95.

## Groups and checks

*-g*, *--group-by* _LIST_
	Compare apart for each value, or combination of values, of these columns.
*--query* _LIST_
	Print only these groups of a single *-g* column, in this order.
*--require* _TEST_
	Print the report, but exit with 3 unless every row passes a test such as
	*'gain>0'*: *gain* or a numeric column, one of *<*, *<=*, *>* and *>=*, and a
	number. Figures are judged before rounding, and *NA* fails. May be repeated.

; include values
; include labels

; include reading

## Output

*--tsv*
	Print tab-separated columns under a header; the default.
*--plain*
	Print *diff*, *low*, *high* and *p* alone.
*--json*
	Print one JSON object on each line.
*--pretty*
	Align the columns.
*-N*, *--no-header-out*
	Leave out the header line.
*--digits* _N_
	Print _N_ decimal places, from 0 to 12, instead of 4.

; include general

; include status
*3*
	A figure failed *--require*.

# EXAMPLES

The new model is off by 2.7 minutes less, and that is hardly chance:

```
$ fold-compare -p old,new -a minutes --digits 3 trial.csv
metric  model   n       base    value   diff    low     high    p       test
mae     new     30      4.870   2.187   -2.683  -4.177  -1.190  0.001   paired-t
```

Stop a release unless that still holds when each courier's orders count together:

```
$ fold-compare -p old,new -a minutes --cluster courier \\
    --require 'gain>0' --plain trial.csv && echo better
-2.6833 -4.3971 -0.9696 0.0101
better
```

To let each courier count once, however many orders they have, score the couriers
and compare those scores. The same serves for users or days:

```
$ fold-score -p old,new -a minutes -m mae -g courier --digits 8 trial.csv |
    fold-compare -m mean -p mae --model model --base old --on group --pretty
metric  model  n    base   value     diff      low     high       p  test
mean    new    6  5.1138  2.1673  -2.9465  -4.2718  -1.6211  0.0023  paired-t
```

Five folds are weaker evidence, since their training sets overlap:

```
$ fold-compare -p old,new -a minutes -m mae,r2 -f fold --pretty trial.csv
metric  model   n    base   value     diff      low    high       p  test
mae     new    30  4.8700  2.1867  -2.6833  -6.1373  0.7707  0.0972  corrected-t
r2      new    30  0.6684  0.9311   0.2627  -0.1309  0.6563  0.1375  corrected-t
```

Thirty rows cannot tell these two classifiers apart:

```
$ fold-compare -p old_risk,new_risk -a status --positive delayed \\
    --threshold 0.5 -m auc,log-loss,f1 --digits 2 --pretty trial.csv
metric    model      n  base  value   diff    low  high     p  test
auc       new_risk  30  0.81   0.92   0.11  -0.12  0.34  0.36  delong
log-loss  new_risk  30  0.55   0.46  -0.08  -0.37  0.21  0.57  paired-t
f1        new_risk  30  0.64   0.82   0.18  -0.09  0.45  0.18  jackknife
```

# SEE ALSO

*fold-score*(1), *fold-mae*(1), *strat-fold*(1), *stratfold-table*(5), *stratfold*(7)
