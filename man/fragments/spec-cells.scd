## Scores

A state of scores has more kinds of line:

*scored* _FORM_ _COUNT_ _MODEL_... _CLASS_...
	One goes with each shape. The form is *value*, *label*, *score*,
	*probabilities*, *set*, *multi-hot*, *bounds*, or *grade* for a *mean* without
	actuals, with *+weight* added if there are weights. The count is that of
	the models' names, and 0 for a single model. Only *probabilities* and
	*multi-hot* have classes, in the order of their columns.
*clipped* _COUNT_ _LEAST_, *unbalanced* _COUNT_ _LEAST_
	The predictions that gave the true class a probability under 2^-52, and
	those whose probabilities are over 0.01 from a sum of 1; then the least
	such probability or sum. They are kept for the warnings.
*masked* _COUNT_
	Under *--multi-hot*, the missing actuals in rows that are scored, if any.
*cell* _FORM_ _MODEL_ _STATISTIC_ _KEY_... _VALUE_...
	Models count from 1. The key starts as above, and goes on as given
	below. The first value is the rows. With weights the second is their sum,
	and each row's term is multiplied by its weight.

Each model has those of these statistics that the metrics need, in this order:

*errors*
	Those terms of the table below that the metrics need, in its order.
*distances*
	For *median-ae*. The last value is |e|, with a line for each distinct one.
*pairs*
	For labels. The key has the actual and the prediction, which under
	*--threshold* is 1 or 0, and which may be missing.
*sizes*, *members*
	For sets, also of *--multi-hot*. The key of the first has the size of the actual set, of the
	predicted one (*NA* if it is missing), and of what they share. That of the
	second has one label as it is in each set, or 0xFF where it is absent.
	A label whose actual is missing is never predicted, and is in the actual set
	as 0xFF and the number of its column, from 1.
*chosen-sizes*
	For sets under a repeated *--positive*: as *sizes*, of those labels alone.
*rmsle*, *smape*, *pinball*, *log-loss*, *brier*
	The sum of the rows' losses: for *rmsle* the squared differences of the
	logarithms, and for *smape* ratios rounded as for *mape*. The key of the last
	two has the actual.
*mean*
	The sum of the predictions. Under *--positive* the key has the label;
	otherwise, under *--missing-wrong*, it has 0, or 0xFF for missing grades.
*coverage*, *width*
	The rows that are covered, and the sum of the widths.
*actuals*, *rows*
	With *scores*: the first under *--probs*, with the actual in its key, and
	the second under *--multi-hot*. Neither has a weight.
*scores*
	For *auc* and *average-precision*. The key has the actual, and the last value
	is a score, with a line for each distinct one; a cell without rows has 0.
	Where each class has a column, the key has instead the column, from 1, and then 1 for the rows of its class or 0 for the
	others; with one *--positive*, only that class's column is kept. A row whose
	actual is missing is not in that column.
*products*
	For *pearson*. With p for the prediction: the sums of a, p, a^2, p^2 and
	a · p.
*values*
	For *spearman*. An actual and a prediction, with a line for each distinct
	pair. A cell without rows has 0 and 0.
*classes*
	For *positives*, without a weight. The key has the actual, or one label of the
	actual set. For sets, *rows* comes before it if nothing else does.

With weights, *distances* and *scores* leave out values of weight 0, and put all of
a cell's rows on its first line.

In the terms of *errors*, a is the actual, and e the prediction minus a.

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

## Version 1

Its lines start with *stratfold/1*, and have no field for a shard's name. Their
kinds are *open*, *shape*, *missing*, *skipped*, *cell* and *close*. A state of scores
holds one model without weights, of the form *value*, *label* or *score*, and so one
statistic: *errors*, *pairs* or *scores*. Its cells are *cell* _KEY_... _VALUE_....

## Logarithms

The logarithm of x is a whole number of units of 10^-17. Divisions round down.

. Cut x to its first 19 digits, as D · 10^E with 10^18 ≤ D < 10^19. Let M be
  D · 2^s, with 2^63 ≤ M < 2^64.
. Let F be 2^24 / (M / 2^55), rounded up, and z be (M · F / 2^15) modulo 2^64.
. Write t(v) for z · v / 2^64. Start with h = 2^64 / 7, and for n from 6 down to
  2 set h to 2^64 / n - t(h). Let S be z - t(t(h)).
. Round 2^80 · ln 10, 2^80 · ln 2 and 2^64 · ln(2^16 ÷ F) to the nearest whole
  numbers, T, W and R. Let B be (E · T + (63 - s) · W) / 2^16 + R + S.
. The result is (B · 10^17 + 2^63) / 2^64.

A row's log loss is minus that of the true class's probability, kept from 22 to
3604365338911715609 units; a probability of 0 gives the greater.

## Numbers

Rows, the weights of quotas and the counts of the other lines are plain decimal
integers. Terms, scores and their weights are in canonical form: *0*, or an optional minus sign, digits
that neither start nor end with 0, and *e* with the power of ten
unless that is 0.
So 12.50 is *125e-1* and 300 is *3e2*.

