fold-compare(1)

# NAME

fold-compare - test whether one model beats another on the same rows

# SYNOPSIS

*fold-compare* *-p* _BASE_,_MODEL_... *-a* _COL_ [*-m* _LIST_] [_OPTIONS_] [_FILE_...]

*fold-compare* *--pred-file* _BASE_ *--pred-file* _MODEL_... [_OPTIONS_] [_FILE_...]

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

To pass a model only if it is shown to be better, use *--require 'high<0'* for a
loss such as *mae*, and *--require 'low>0'* for a score such as *f1*.

No correction is made for many comparisons. Among twenty rows of equally good
models, expect one with *p* under 0.05; to allow for that, raise *--level*.

# TESTS

The flags and the metric choose the test. Each gives a standard error for
*diff*, whose square is written below as V.

*corrected-t*
	With *-f*, for any metric. *base* and *value* are then means over the J
	folds, and rows without a fold are left out. V is s² · (1/J + 1/(K - 1)),
	where s² is the sample variance of the folds' differences, and K is J or
	*--folds*; t has J - 1 degrees of freedom. This is Nadeau and Bengio's
	correction for training sets that overlap. It assumes k-fold training:
	that each fold was predicted by a model trained on all the others.
*paired-t*
	For a mean of the rows' losses: *mae*, *mse*, *bias*, *mape*, *smape*,
	*pinball*, *log-loss*, *brier* and *accuracy*. V is s² / n, where s² is the
	sample variance of the rows' differences d; t has n - 1 degrees of
	freedom.
*clustered-t*
	For the same metrics, with *--keep-together*, which makes G groups of
	rows. V is G / (G - 1) / n² times the sum of the squares of each group's
	total of d - *diff*; t has G - 1 degrees of freedom.
*jackknife*
	For the other metrics of labels. Each row is left out in turn, while each
	model's figure keeps the classes that it has in the group; in an average,
	one that is then undefined counts as 0. V is (n - 1) / n times the sum of the squared distances of those n
	differences from their mean; t has n - 1 degrees of freedom. If leaving
	out some row makes a figure undefined, so is the test.
*delong*
	For the *auc* of one class, given by *--positive*. V is that of DeLong,
	DeLong and Clarke-Pearson (1988), and the distribution is normal. It
	needs two rows of the class and two of the rest, and keeps every row's
	scores in memory.

Any other metric needs *-f*. In place of *rmse* and *r2* you can compare *mse*, which
ranks models alike. *paired-t*, *jackknife* and *delong* take the rows to be
independent, and the models as given: they do not say what training again would
do. In simulations with two equally good models, their 95% intervals and those of
*clustered-t* covered 0 in 94 to 97 trials of 100, but in only 65 where rows came
in groups and *--keep-together* was not given. *corrected-t* was cautious, at 98
to 99.

If V and *diff* are both 0, so are *low* and *high*, and *p* is 1. If V alone is 0, or
there are fewer than two folds, rows or groups, those three are *NA*, with a
warning. Where terms are rounded, what is within their rounding counts as 0: up to
10^-15 for *log-loss* and *rmsle*, and up to 10^-60 elsewhere. The distributions
are computed in a software float of 113 bits, so they too are the same on every
machine.

# OPTIONS

## Columns

*-p*, *--pred* _LIST_
	The predictions, by name or number: the base's column, then the others'.
	A row that is bad for one model is bad for all.
*-a*, *--actual* _COL_
	The true values.
*--probs* _LIST_
	In place of *-p*: a column of probabilities for each class. Each model
	then needs a *--pred-file* of its own.
*--multi* _SEP_
	The columns hold sets of labels, between this character or *blank*.

; include pred-file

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
	Count a missing prediction as a wrong label.

## Tests

*-f*, *--fold* _COL_
	The fold of a cross-validation in which each row was predicted.
*--folds* _K_
	For a repeated cross-validation: the folds in each repeat, 2 or more.
	Each repeat's folds need names of their own in the column of *-f*.
*--keep-together* _LIST_
	Rows that agree in these columns depend on each other, as one customer's
	do. A row whose key columns are all missing is on its own. Only for the
	metrics of *paired-t*, and not beside *-f*.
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
	*'high<0'*: a numeric column, one of *<*, *<=*, *>* and *>=*, and a number.
	Figures are judged before rounding, and *NA* fails. May be repeated.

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
$ fold-compare -p old,new -a minutes --keep-together courier \\
    --require 'high<0' --plain trial.csv && echo better
-2.6833 -4.3971 -0.9696 0.0101
better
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
