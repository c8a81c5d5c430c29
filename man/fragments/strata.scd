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
*--multi* _SEP_
	The one label column holds sets of labels, separated by the character
	_SEP_, or by runs of blanks if that is *blank*. Each label is a class, and
	a row may be of several. An empty field is the empty set, whose row takes
	part; the other missing marks stay missing. An array of JSON or Parquet
	is a set too. If _SEP_ is *list*, so is text as Python and numpy print a
	list: *[a, b]*, *['a', 'b']* or *[0 3]*. Cannot be combined with *--bins*.
*--multi-hot*
	The same for sets with a column to each label: the columns of *-c*. A
	row has the label where the value is 1 or *true*, and lacks it where the
	value is 0, *false* or missing, in any spelling, such as *1.0* or *TRUE*.
	Any other value makes a bad row.
