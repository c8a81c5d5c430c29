*--at-least* _A_
	Leave _A_ rows of each class for training and, where the class has more,
	hold out _A_ too. The total stays the same, so other classes make up the
	difference. If that cannot be done, the error gives the sizes that work.
*--explain*
	Add the columns *exact*, the class's share as a fraction, and *extra*,
	the quota less the whole part of that share.

## Classes

*-c*, *--column* _LIST_
	The label column, by name or number. With several, each combination of
	their values is a class. A one-column input needs no *-c*.
*-w*, *--weight* _COL_
	Count each row as many times as this column says: a whole number, 0 or
	more.
*--uniq-c*
	Read lines of a count and a label, as *uniq*(1) prints them.
