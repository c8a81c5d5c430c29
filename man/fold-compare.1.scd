fold-compare(1)

# NAME

fold-compare - test whether one model beats another on the same rows

# SYNOPSIS

*fold-compare* *-p* _BASE_,_MODEL_... *-a* _COL_ [*-m* _LIST_] [_OPTIONS_] [_FILE_...]++
*fold-compare* *-p* _COL_ *--on* _LIST_ [_OPTIONS_] _BASE_ _MODEL_...++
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

Among twenty rows of equally good models, expect one with *p* under 0.05. Only
*--rank* corrects for that; elsewhere, raise *--level*.

# TESTS

The first test below that applies is used, here and for the intervals of
*fold-score*(1) and *fold-mae*(1). θ is *diff*, or for those two the model's own
figure, and V is the square of its standard error. The metric ranges from L to H,
and a *mean* of only 0 and 1 from 0 to 1. z is the normal quantile of *--level*.

*corrected-t*
	For *fold-compare -f*, and any metric. *base* and *value* are then means over
	the J folds, and rows without a fold are left out. The interval is θ ± t√V.
	V is s² · (1/J + 1/(K - 1)), where s² is the sample variance of the folds'
	differences, and K is J or *--folds*; t has J - 1 degrees of freedom. This
	is Nadeau and Bengio's correction for training sets that overlap, so it is
	only for folds that were each predicted by a model trained on the others.
	If V is 0 the result is *NA*, but for a *diff* of 0 it is 0 to 0, with *p* 1.
*wilson*
	For one model's share of rows, without weights or clusters: *accuracy*;
	*coverage*; one class's *precision*, *recall*, *specificity* or *npv*; and a *mean*
	of only 0 and 1. It is Wilson's score interval, uncorrected, and needs only one row.
*tango*
	For two models' shares of the same rows: those of *wilson*, but for
	*precision* and *npv*. It is Tango's score interval (1998), corrected by half a row. If
	b rows count only for the model and c only for the base, *p* is that of the
	normal statistic (|b - c| - ½) / √(b + c), or 1 if b is c.
*paired-t*
	For a mean over rows, without weights or clusters: *mae*, *mse*, *bias*, *mape*,
	*smape*, *pinball*, *log-loss*, *brier*, *mean* and *width*. The units are the rows, so V is
	s² / n. A comparison has n - 1 degrees of freedom, as in any textbook.
*clustered-t*
	For those, *accuracy* and *coverage*, under *--cluster*. The units are the clusters.
*jackknife*
	For the other metrics of labels, without weights or clusters. The units are
	the rows. Each model keeps its classes when one is left out; in an average,
	a class that is then undefined counts as 0.
*delong*
	For the *auc* of one class, without weights or clusters. The units are all
	the rows, and a row's share is that of its placement in the mean placement
	of its class, so V is that of DeLong, DeLong and Clarke-Pearson (1988). It
	needs two rows of the class and two of the rest, and keeps every row's
	scores in memory.
*block-jackknife*
	For all else. The units are blocks. Up to 100 rows, or clusters, are each a
	block. More are dealt to 100 blocks, by a cluster's name or else by a row's
	number, so that the interval, but never the figure, depends on those. Rows
	of weight 0 count nowhere.

*median-ae* and *max-error* can be compared only over folds. One model's *median-ae*,
without weights or clusters, lies between the kth least error and the kth
greatest, for the largest k at which fewer than k heads in n tosses have a chance
of at most half of 1 - level. With no such k, as for 5 rows at 95%, it is *NA*.

## From units to an interval

The last five tests leave out each of their J units in turn. A unit's share u of
the standard error is √((J - 1) / J) times the distance of θ without it from the
mean of those J figures, and V is Σu². With fewer than two units, or if one of the
figures is undefined, the result is *NA*. Otherwise three rules apply.

. t has 1 + ⌊V² / Σu⁴ + 10⁻⁹⌋ degrees of freedom, and at most J - 1. So an error
  that comes from a few units counts as that of a small sample.
. A difference has θ ± t√V, within ±(H - L), and the *p* of that t. One model has
  Wilson's shape, which stays in the range: its ends are θ + x, for the two x at
  which x² = t²V · (1 + x / (θ - L)) · (1 - x / (H - θ)). An infinite end's factor
  is 1.
. A _counted_ metric allows for rows that the sample happens to lack. Its interval
  reaches at least (mθ + z²L) / (m + z²) and (mθ + z²) / (m + z²), which z² more
  rows would give, all wrong or all right. A difference takes -1 for L, and the
  smaller m of the two models. Its *low* above 0, or *high* below 0, stays as it
  is, unless a model's figure is L or H; *p* is then at least that of the normal
  statistic √(m · |θ|).

These are the counted metrics. m is in rows, whatever their weights, and the first
line that fits gives it.

An average over a repeated *--positive*
	The actual rows of those classes.
*accuracy*; *coverage*; a *mean* of only 0 and 1; *micro* and *weighted* averages; any average under *--multi* or *--multi-hot*
	n.
One class's *recall*, *f1* or *average-precision*
	The rows of that class.
One class's *precision*, *specificity* or *npv*
	The rows that it is a share of.
*auc*, *kappa*, *quadratic-kappa*, *mcc*, *balanced-accuracy*; *macro* averages
	n - Σc² / n, where c is the rows of each actual class, or n if there is only
	one. For one class's *auc*, all the others are a second class.

Where V is 0, or one model's θ is L or H, a counted metric has the third rule
alone, with its *p*, and under *--cluster* m is at most J. So a perfect score on few
clusters has a wider interval than a nearly perfect one. Any other metric is then
*NA*, but a *diff* of 0 on 30 or more units is 0 to 0, with *p* 1. Each *NA* draws a
warning.

Where terms are rounded, what is within their rounding counts as 0: up to 10^-15
for *log-loss*, *rmsle* and *average-precision*, and up to 10^-60 elsewhere. The
distributions are computed in a software float of 113 bits, so they too are the
same on every machine.

## What to expect

All but *corrected-t* take the models as given, and do not say what training again
would do.

A comparison by *paired-t* is scipy's *ttest_rel*, unless it is cut at ±(H - L).
One model's interval for a mean differs from scipy's by the first two rules.
*delong* has pROC's V, but all three rules, so its interval is wider than pROC's on
few positives, and lopsided near 1.

In simulations of 30 to 1,000 rows, 95% intervals cover the truth 93 times in 100
or more, and on small samples they are often longer than they need be. There are
three exceptions. No rule mends errors with heavy tails, above all when they are
squared, since a sample mostly lacks the rows that matter: for *mse* of lognormal
errors it is 84 to 90 times. Nor does any mend clusters that are not named, where
it is two times in three: without *--cluster*, rows are taken to be independent.
And on a handful of clusters, *auc* and *average-precision* are often *NA*.

# OPTIONS

## Columns

*-p*, *--pred* _LIST_
	The predictions, by name or number: the base's column, then the others'.
	A row that is bad for one model is bad for all.
*-a*, *--actual* _COL_
	The true values. *-m mean* needs none.
*-w*, *--weight* _COL_
	Let each row count as much as this decimal, which must be 0 or more.
*--bounds* _LO_,_HI_
	In place of *-p*: a prediction interval, as in *fold-score*(1).
*--probs* _LIST_
	In place of *-p*: a column of probabilities for each class. Each model
	then needs a *--pred-file* or rows of its own.
*--multi* _SEP_
	The columns hold sets of labels, between this character or *blank*; or, for
	*list*, in arrays or printed lists.
*--multi-hot*
	*-a* and *-p* are lists that pair up, with a column for each label. Each
	model then needs a *--pred-file* or rows of its own.

; include pred-file

## Models in one table

With *--on*, one column of *-p* and two or more _FILEs_, each _FILE_ is a model, in
the order typed, and the first is the base. They need share only the columns in
use, if those are given by name. Otherwise:

*--model* _COL_
	Each value of this column is a model, and *-p* is one column. *@file* makes
	each _FILE_ one. *--on* pairs their rows, as it does those of a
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
*--level* _P_
	The intervals' confidence in percent, above 0 and below 100. The default
	is 95.

## Rows and checks

*-g*, *--group-by* _LIST_
	Compare apart for each value, or combination of values, of these columns.
*--query* _LIST_
	Print only these groups of a single *-g* column, in this order.
*--rank*
	Print a leaderboard of one metric, which has a better direction or is *mean*.
	Every model has a row: the best first, which for *mean* is the largest;
	equals in byte order; and *NA* last. The best is the base, and has no test.
	The column *p-holm* is Holm's adjustment of the others' *p*, in which *NA*
	counts as 1. The first model still gives the rows; under *--model*, the first
	in byte order. It takes no *--base*, *-g* or *--require*, and may read the input
	twice.
*--per-row*
	In place of the tests, print each row's *file* and *line*, and its own *base*,
	*value* and *diff*, for each metric and model. It is as in *fold-score*(1).
*--require* _TEST_
	Print the report, but exit with 3 unless every row passes a test such as
	*'gain>0'*: *gain* or a numeric column, one of *<*, *<=*, *>* and *>=*, and a
	number. Figures are judged before rounding, and *NA* fails. May be repeated.
	Tests of *p*, *low* or *high* are the doubt *direction*, with status 2, if a
	model that is far worse would pass them all. For *bias* and *mean*, any
	test of *value*, *diff*, *low* or *high* shows which way you mean.

## Output

*--tsv*
	Print tab-separated columns under a header; the default.
*--plain*
	Print *diff*, *low*, *high*, *p* and any *p-holm* alone.
*--json*
	Print one JSON object on each line.
*--pretty*
	Align the columns, and draw each *diff* as a whisker, with a line at 0.
*-N*, *--no-header-out*
	Leave out the header line.
*--digits* _N_
	Print _N_ decimal places, from 0 to 12, instead of 4.

; include shared
; include labels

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

Stop a release unless that still holds when each courier's orders count together.
Six couriers are too few to show it:

```
$ fold-compare -p old,new -a minutes --cluster courier \\
    --require 'gain>0' --plain trial.csv || echo held back
-2.6833 -5.8750 0.5084 0.0686
fold-compare: the requirement 'gain>0' is not met: it is -0.508356 (metric mae, model 'new')
held back
```

To let each courier count once, however many orders they have, score the couriers
and compare those scores. The same serves for users or days:

```
$ fold-score -p old,new -a minutes -m mae -g courier --digits 8 trial.csv |
    fold-compare -m mean -p mae --model model --base old --on group --pretty
metric    base   value     diff                             low     high       p
mean    5.1138  2.1673  -2.9465 ├──────●─────┤       │  -4.2718  -1.6211  0.0023
(model new, n 6, test paired-t)
```

Five folds are weaker evidence, since their training sets overlap:

```
$ fold-compare -p old,new -a minutes -m mae,r2 -f fold --pretty trial.csv
metric    base   value     diff                              low    high       p
mae     4.8700  2.1867  -2.6833 ├──────────●────────┼─┤  -6.1373  0.7707  0.0972
r2      0.6684  0.9311   0.2627                    ├●─┤  -0.1309  0.6563  0.1375
(model new, n 30, test corrected-t)
```

Thirty rows cannot tell these two classifiers apart:

```
$ fold-compare -p old_risk,new_risk -a status --positive delayed \\
    --threshold 0.5 -m auc,log-loss,f1 --digits 2 --pretty trial.csv
metric    base  value   diff                          low  high     p  test
auc       0.81   0.92   0.11      ├───┼─●──────┤    -0.17  0.38  0.39  delong
log-loss  0.55   0.46  -0.08 ├──────●─┼────┤        -0.37  0.21  0.57  paired-t
f1        0.64   0.82   0.18      ├───┼───●──────┤  -0.15  0.48  0.21  jackknife
(model new_risk, n 30)
```

Rank three runs of a benchmark, and list answers that the second release lost:

```
$ fold-compare -m mean -p correct --on question,try --cluster question \\
    --rank --pretty run-*.jsonl
model             value     diff                    low     high       p  p-holm
run-v2.jsonl     0.6500   0.0000             ●       NA       NA      NA      NA
run-v1.jsonl     0.4167  -0.2333 ├───●───┤   │  -0.3559  -0.1108  0.0010  0.0014
run-rival.jsonl  0.4083  -0.2417 ├───●───┤   │  -0.3598  -0.1235  0.0007  0.0014
(metric mean, n 120, base 0.6500, test clustered-t)
$ fold-compare -m mean -p correct --on question,try --per-row -g question \\
    --digits 0 run-v1.jsonl run-v2.jsonl | awk 'NR == 1 || $NF < 0' |
    cut -f 1,4- | head -n 3
group   file    line    base    value   diff
q3      run-v1.jsonl    7       1       0       -1
q3      run-v1.jsonl    9       1       0       -1
```

# SEE ALSO

*fold-score*(1), *fold-mae*(1), *strat-fold*(1), *stratfold-table*(5), *stratfold*(7)
