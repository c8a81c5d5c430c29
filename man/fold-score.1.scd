fold-score(1)

# NAME

fold-score - exact regression, classification and ranking metrics

# SYNOPSIS

*fold-score* *-p* _COL_ *-a* _COL_ [*-m* _LIST_] [_OPTIONS_] [_FILE_...]

# DESCRIPTION

*fold-score* compares predictions with true values in one pass over a table. It
prints *group* and *fold*, where they apply, then *n*, the rows with a known
actual, and a column for each metric.

A row whose actual is missing is left out; a known actual with a missing
prediction is an error. A figure that is undefined prints as *NA*, with a
warning, and makes an *--unweighted* mean *NA* too. Within an average over
classes it counts as 0, also with a warning.

With no _FILE_, or with *-*, standard input is read. A _LIST_ is separated by
commas, and its flag may be repeated.

# METRICS

One run takes metrics of one family. *--exact* refuses *rmse*, *mcc* and *mape*.

## Regression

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
	The largest absolute error.
*mape*
	The mean of |error / actual|, as a share: 0.05 is five percent.
	Undefined if any actual is zero.
*wape*
	(Sum of |error|) / (sum of |actual|), also a share. Undefined if every
	actual is zero.

## Classification

Both columns hold labels. The last three metrics are figures for one class, and
need *--average* or *--positive*.

*accuracy*
	The share of rows predicted correctly.
*balanced-accuracy*
	The mean recall of the classes that occur as actuals.
*kappa*
	Cohen's kappa. Undefined if both columns are all the same one class.
*mcc*
	The Matthews correlation, for any number of classes. Undefined if either
	column holds only one class.
*precision*
	Of the rows predicted to be in the class, the share that are.
*recall*
	Of the rows in the class, the share predicted to be.
*f1*
	2 · correct rows / (actual rows + predicted rows) of the class.

## Ranking

The prediction is a score, higher for the class named by *--positive*.

*auc*
	The area under the ROC curve: the chance that a positive row outscores a
	negative one, a tie counting half. Undefined without rows of both kinds.
	It keeps every distinct score in memory; see *stratfold*(7).

# OPTIONS

; include scoring

## Metrics

*-m*, *--metrics* _LIST_
	The metrics, in the order to print them. The default is *mae,rmse,r2*.
*--average* _HOW_
	Combine the classes' precision, recall or f1: *macro* weighs them alike,
	*weighted* by their actual rows, and *none* prints a row for each. The
	classes are those in either column, and any listed in *--labels*.
*--positive* _LABEL_
	Take precision, recall, f1 or auc for this class against all others. The
	label must occur. The other metrics still see every class.
*--confusion*
	Instead of metrics, count each pair of actual and prediction that
	occurs. With *--pretty*, draw the matrix.

; include values
; include labels

; include reading

; include output

; include shards

; include general

; include status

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

See how well a risk score finds the delayed orders:

```
$ fold-score -p risk -a status -m auc --positive delayed \\
    predictions.csv
n       auc
24      0.8281
```

# SEE ALSO

*fold-mae*(1), *strat-fold*(1), *stratfold-table*(5), *stratfold*(7)
