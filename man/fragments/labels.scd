*-l*, *--labels* _LIST_
	Accept only these labels. A report lists them all, in this order.
*--labels-file* _FILE_
	The same, from a file with one label on each line.
