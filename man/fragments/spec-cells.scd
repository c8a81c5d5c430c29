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

