*-t*, *--time* _LIST_
	The column of times, by name or number. Several, such as a date and a
	clock time, are joined by a space; the time is missing if any is. A
	one-column input needs no *-t*.
*--time-format* _FORMAT_
	Read the times by the codes of *strptime*(3), instead of finding their
	form.
