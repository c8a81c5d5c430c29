*-t*, *--time* _LIST_
	The column of times, by name or number. Several, such as a date and a
	clock time, are joined by a space; the time is missing if any is. A
	one-column input needs no *-t*.
*--time-format* _FORMAT_
	Read the times by the codes of *strptime*(3), instead of finding their
	form.
*--local-time*
	Read each time on its own clock: drop its offset, or take a Parquet
	timestamp in its column's zone. Times with and without offsets may then
	be mixed, and *from:* takes none.
*-g*, *--group-by* _LIST_
	Cut each series or user, as these columns name them, as if it were the
	whole table. A group that would leave a part empty is in no part of that
	split or fold, and one warning counts such groups. It is an error if no
	group remains. The whole column still decides the form of the times.
