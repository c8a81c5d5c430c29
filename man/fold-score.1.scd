fold-score(1)

# NAME

fold-score - exact metrics of regression, classification and probabilities

# SYNOPSIS

*fold-score* *-p* _LIST_ *-a* _COL_ [*-m* _LIST_] [_OPTIONS_] [_FILE_...]++
*fold-score* *--pred-file* _FILE_ [*--on* _LIST_] [*-m* _LIST_] [_OPTIONS_] [_FILE_...]++
*fold-score* *-m mean* *-p* _LIST_ [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*fold-score* compares predictions with true values in one pass over a table. It
prints *group*, *fold*, *model* and *threshold*, where they apply, then *n*, the rows
with a known actual, and a column for each metric. The definitions are those of
scikit-learn and scipy. It has none for retrieval, such as nDCG: get those for
each query from trec_eval, and average or compare them here.

A row whose actual is missing is left out; a known actual with a missing
prediction is an error. A figure that is undefined prints as *NA*, with a
warning, and makes an *--unweighted* mean *NA* too. Within an average over
classes, a metric of labels counts it as 0, also with a warning.

An actual of *-1* beside other classes, or a fraction beside 0 and 1, may mark a
missing value. It is a doubt until *--na* or *--labels* says which it is.

With no _FILE_, or with *-*, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# METRICS

A run takes any metrics that fit its kind of prediction:

[[ *Prediction*
:[ *Given by*
:[ *Metrics*
|  a value
:  *-p*
:  of values
|  a label
:  *-p*
:  of labels
|  a score for one class
:  *-p*, *--positive*
:  of scores; with *--threshold*, also of labels
|  each class's probability
:  *--probs*
:  of scores and of labels
|  a set of labels
:  *-p*, *--multi*
:  accuracy, and those for one class
|  a column for each label
:  *-p*, *--multi-hot*
:  those of sets; auc, average-precision
|  a prediction interval
:  *--bounds*
:  coverage, width
|  a grade
:  *-p*, without *-a*
:  mean

*--exact* refuses *rmse*, *mape*, *smape*, *pearson*, *spearman*, *mcc* and
*average-precision*, which are right to any *--digits*; and *rmsle* and *log-loss*,
which are right to 12. *median-ae*, *spearman*, *auc*, *average-precision* and
*--threshold all* keep the values in memory; see MEMORY in *stratfold*(7).

## Of values

The error of a row is its prediction minus its actual.

*mae*
	The mean of the absolute errors.
*mse*
	The mean of the squared errors.
*rmse*
	The square root of that mean.
*r2*
	1 - (sum of squared errors) / (sum of the actuals' squared distances
	from their mean). Undefined if all actuals are equal.
*bias*
	The mean of the errors: positive when predictions run high.
*max-error*
	The largest absolute error. It takes no weights.
*mape*
	The mean of |error / actual|, as a share: 0.05 is five percent.
	Undefined if any actual is zero.
*wape*
	(Sum of |error|) / (sum of |actual|), also a share. Undefined if every
	actual is zero.
*median-ae*
	The median of the absolute errors. Where the rows or their weights halve
	exactly, it is the mean of the two neighbours.
*rmsle*
	The *rmse* of ln(1 + value). A value of -1 or less makes a bad row.
*smape*
	The mean of 2 |error| / (|actual| + |prediction|), with 0/0 as 0.
*pinball*
	The mean of |error| times _Q_ for a prediction that is too low, and times
	1 - _Q_ for one too high. It needs *--quantile*.
*pearson*
	The correlation of actuals and predictions. Undefined if either column is
	constant.
*spearman*
	That of their ranks, ties sharing their mean rank. It takes no weights.
*mean*
	The mean of the predictions themselves, for rows that are already graded.
	Alone, it needs no *-a*. Then every row counts, *true* and *false* are 1 and
	0, and *--positive* makes one label 1 and all others 0. With *--pred-file*
	and no _FILE_, the first such file also gives the rows.

## Of labels

The last five are figures for one class, and need *--average* or *--positive*.

*accuracy*
	The share of rows predicted correctly.
*balanced-accuracy*
	The mean recall of the classes that occur as actuals.
*kappa*
	Cohen's kappa. Undefined if both columns are all the same one class.
*quadratic-kappa*
	The same, with a mistake costing the square of its distance: in places of
	*--labels* or *--probs*, or else in numerical rank among the classes
	present. Labels that are not numbers must be listed.
*mcc*
	The Matthews correlation, for any number of classes. Undefined if either
	column holds only one class.
*precision*
	Of the rows predicted to be in the class, the share that are.
*recall*
	Of the rows in the class, the share predicted to be; also called sensitivity.
*specificity*
	Of the rows outside the class, the share predicted outside it. It has no
	average over *samples*.
*npv*
	Of the rows predicted outside the class, the share that are. It has none
	either.
*f1*
	2 · correct rows / (actual rows + predicted rows) of the class.

## Of scores

A score is higher for the class of *--positive*. Where each class has a column,
the first two metrics take each class against the rest: that of *--positive*, or
all by *--average*, which is *macro* unless given, and never *micro* or *samples*. One
undefined class makes that mean *NA*. The last two always see all classes, and a
value outside 0 to 1 makes a bad row.

*auc*
	The area under the ROC curve: the chance that a positive row outscores a
	negative one, a tie counting half. Undefined without rows of both kinds.
*average-precision*
	The mean, over the positive rows, of the precision among the rows that
	score at least as high. Undefined without positive rows.
*log-loss*
	The mean of -ln p, where p is the probability of the true class. A p under
	2^-52 counts as that, with a warning.
*brier*
	The mean squared distance of the probability from 1 for a positive row,
	and from 0 for another. Under *--probs* it is summed over the classes, and
	halved if there are two.

## Beside labels or scores

*positives*
	The actual rows of the class of *--positive*, or of each such class, added up:
	the events that the other figures rest on. Like *n* it is a whole number,
	whatever the weights, and has no interval. Not with *--unweighted*, *--spread*
	or *--average none*.

## Of prediction intervals

*coverage*
	The share of rows whose actual is from the low bound to the high one,
	inclusive.
*width*
	The mean of the high bound minus the low one.

# OPTIONS

; include scored-columns
*--probs* _LIST_
	In place of *-p*: a column of probabilities for each class. The classes
	are the columns' names, or *--labels* in the same order, and any other
	actual makes a bad row. The largest value, or the first of equals, gives
	the predicted label. Rows whose sum is over 0.01 from 1 are a doubt,
	unless values outside 0 to 1 show that they are logits.
*--multi* _SEP_
	Both columns hold sets of labels, between this character or, for *blank*,
	between blanks; or, for *list*, in arrays or in lists, sets and tuples as Python,
	numpy and psql print them. An empty field is the empty set. *accuracy* is the share
	of rows whose whole set is right.
*--multi-hot*
	*-a* and *-p* are lists that pair up, with a column for each label, named as
	in *-a*. Actuals are 0 or 1, and predictions too, unless they are scores.
	A missing actual leaves the row out of that label alone, with a warning, and
	its prediction may be missing too; but beside *accuracy* or *--average samples*
	the row is bad. *n* counts the rows that have some actual, or under one
	*--positive* that label's. Several models need *--pred-file*.
*--bounds* _LO_,_HI_
	In place of *-p*: the two ends of a prediction interval. _LO_ above _HI_ makes a
	bad row. The default metrics are then *coverage,width*. Several models need
	*--pred-file*.

; include pred-file

## Metrics

*-m*, *--metrics* _LIST_
	The metrics, in the order to print them. The default is *mae,rmse,r2*.
*--average* _HOW_
	Combine the classes' figures. *macro* weighs them alike, and *weighted* by
	their actual rows; *micro* pools their counts; *samples*, for sets, is the
	mean of each row's own figure; *none* prints a row for each class. The
	classes are those in either column, and any listed in *--labels*.
*--positive* _LABEL_
	Score this class against all others. The label must occur, be in
	*--labels*, or have a column. Metrics that are not for one class still see them all.
	Repeat it, with *--average*, to average over those classes alone, as *labels=*
	does in scikit-learn. The rows of other classes still count, as mistakes
	where they are predicted to be in one of these.
*--threshold* _T_
	A score of _T_ or more predicts the class of *--positive*. All other labels
	are one class, called *other* if there are several. *--average* may be given
	too, and then governs the metrics of labels. Under *--multi-hot* it cuts every
	column. Several thresholds, as *0.3,0.5* or repeated, get a row each; *0,5* is
	one number. *all* makes each distinct score of a group and model a threshold,
	the highest first, which gives the exact ROC and precision-recall curves. It
	does not work with *--multi-hot*, intervals, folds or shards.
*--quantile* _Q_
	The quantile for *pinball*, from 0 to 1.
*--missing-wrong*
	Count a missing prediction as a wrong label, *NA*, which takes no part in
	an average over classes; or as a grade of 0. A warning counts each model's
	absent keys and empty answers. Not for *quadratic-kappa*, or for other
	metrics of values or scores.
*--confusion*
	Instead of metrics, count each pair of actual and prediction that occurs,
	without weights. With *--pretty*, draw the matrix, of up to 4 million cells.
*--calibration* _N_
	Instead of metrics, cut 0 to 1 into _N_ equal bins, up to 1,000. For each that
	has rows, print *from*, *to*, *n*, the mean score as *predicted*, and the share
	of positive rows as *observed*. A bin holds its upper edge, and the first
	also 0. Under *--probs* without *--positive*, the score is a row's largest,
	and the row is positive if that label is right. It takes no weights or folds.

	A share that divides 100%, such as *10%*, makes bins of that share of the rows
	instead, like the bins of *strat-split*(1), and keeps the distinct scores in
	memory. *from* and *to* are then a bin's least and greatest scores. *--interval*
	adds Wilson's *observed-low* and *observed-high*, and takes no *--cluster*.

; include scoring

; include intervals

A scored column of only *true* and *false* has the same labels as one of only 1
and 0. One that mixes the two kinds is the doubt *spelling*; *--labels 0,1* merges them.

Give *-m*, *--confusion*, *--positive*, *--threshold*, *--quantile* and
*--missing-wrong* to both sides. The options that name columns, *--multi* and
*--multi-hot* go with *--partial* alone: the states record the models, classes and
weights. So give a merge of *--bounds* its metrics, as *-m coverage,width*. Shards
take one threshold, and no *--calibration*.

; include shared
; include labels
; include output
; include shards

; include status
*3*
	A test of *--require* failed.

# EXAMPLES

These run in the examples folder; see *stratfold*(7). Score a regression in each
city:

```
$ fold-score -p pred -a actual -g city predictions.csv
group   n       mae     rmse    r2
Kazan   8       3.1125  3.5740  0.8611
Lisbon  8       3.9375  4.2114  0.8032
Osaka   8       3.5375  3.9046  0.5236
```

Score a classifier, class by class, and see where it goes wrong:

```
$ fold-score -p guess -a status -m precision,recall,f1 \\
    --average none --pretty predictions.csv
label       n  precision                       recall      f1
cancelled   4     0.2857 ██████▌               0.5000  0.3636
delayed     8     0.8750 ████████████████████  0.8750  0.8750
delivered  12     0.7778 █████████████████▊    0.5833  0.6667
$ fold-score -p guess -a status --confusion --pretty predictions.csv
actual \\ pred  cancelled  delayed  delivered
cancelled              2        0          2
delayed                1        7          0
delivered              4        1          7
```

See how well a risk score finds the delayed orders, as it is and cut at 0.5:

```
$ fold-score -p risk -a status -m auc,log-loss,f1 \\
    --positive delayed --threshold 0.5 predictions.csv
n       auc     log-loss        f1
24      0.8281  0.4525  0.5000
```

Choose a threshold, and see whether a risk of 0.8 comes true eight times in ten:

```
$ fold-score -p risk -a status -m precision,recall --positive delayed \\
    --threshold 0.3,0.5,0.7 --pretty predictions.csv
threshold   n  precision                       recall
0.3        24     0.5333 ██████████▋           1.0000
0.5        24     0.5000 ██████████            0.5000
0.7        24     1.0000 ████████████████████  0.3750
$ fold-score -p risk -a status --positive delayed --calibration 3 \\
    --pretty predictions.csv
  from      to   n  predicted  observed
0.0000  0.3333  10     0.1700    0.0000
0.3333  0.6667  10     0.4660    0.4000 ████████
0.6667  1.0000   4     0.8000    1.0000 ████████████████████
```

Find the highest threshold that catches nine delays in ten:

```
$ fold-score -p risk -a status -m recall,specificity,positives \\
    --positive delayed --threshold all predictions.csv |
    awk 'NR == 1 || ($3 >= 0.9 && !found++)'
threshold       n       recall  specificity     positives
0.38    24      1.0000  0.6250  8
```

Put error bars on a model whose rows come in clusters:

```
$ fold-score -p new -a minutes -m mae,r2 --interval --cluster courier \\
    --digits 2 trial.csv
n       mae     mae-low mae-high        r2      r2-low  r2-high
30      2.19    1.70    2.81    0.94    0.84    0.98
```

Score answers that come in a file of their own, a line for each row:

```
$ cut -d, -f6 predictions.csv | fold-score -m accuracy \\
    -a status -p guess --pred-file - predictions.csv
n       accuracy
24      0.6667
```

# SEE ALSO

*fold-mae*(1), *fold-compare*(1), *strat-fold*(1), *stratfold-table*(5), *stratfold*(7)
