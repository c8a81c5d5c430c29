## Output

Give at most one of the first four.

*--into* _NAME_
	Call the new column _NAME_. The table must not have that name already.
*--only* _LIST_
	Print the header and the rows of these parts, and add no column.
*--except* _LIST_
	The same for all other parts. Rows in no part are left out.
*-o*, *--output* _DIR_
	Write each part to a file in _DIR_, with the header and the input's
	extension, and uncompressed; rows in no part go to the file *unlabelled*.
	The files appear only once all are complete.
*--force*
	Let *-o* replace existing files. An input is never replaced. Even after a
	crash, old and new parts never stand together: the old ones are first moved
	to a hidden folder in _DIR_, which the next run names if it is still there.

	Numbered files that go on from those it replaces are removed with them, as
	*fold-4* and *fold-5* are when 5 folds become 3. Any other usual part that
	would be left, such as *test* or *unlabelled*, raises the doubt *stale*.
	*--allow stale* leaves them all.
