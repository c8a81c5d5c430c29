## Classes

*-c*, *--column* _LIST_
	The label column, by name or number. With several, each combination of
	their values is a class. A one-column input needs no *-c*.
*--bins* _B_
	The first label column holds numbers: cut it at its quantiles into _B_
	classes, numbered from 0. Equal values share a bin, so some bins may
	stay empty.
*--no-strata*
	Use no label. All rows form one class, called *all*.
