# DOUBTS

Where the right answer can be known, a tool gives it. Where an answer is right
but leaves something out, as it does missing values, the tool warns. Where it
would probably be wrong, the tool stops with status 1 before it writes anything.
That is a _doubt_, and its message gives its name and a cure.

*--allow* _LIST_
	The input is meant as it stands: go on without a word despite these
	doubts. No name stands for all. States do not record the flag: *--partial*
	raises the doubts of reading, and *--merge* those about names.

Of several doubts, the first in this table is raised. An odd label that only
predictions hold is just a wrong answer, unless such labels fill over a tenth of
the rows, or it is a fraction and the actuals are 0 and 1.

[[ *Name*
:< *The input*
|  *spelling*
:  Two names or keys look like one (see VALUES); a rare name is a common one with
   punctuation, as _female&\*_; *--loose* takes the lists _0,1_ and _0,10_ for one number;
   a scored column mixes _true_ and _false_ with 1 and 0.
|  *mark*
:  A label is _?_, or _-_ with no _+_, and *--na* is not given; a label is empty; -1 is the
   only negative among three or more actual classes, and never predicted, or
   among grades; a fraction stands among the actuals 0 and 1.
|  *totals*
:  The last row looks like totals; a label is a fence or rule of Markdown, or the
   row count of psql.
|  *decimal*
:  Between semicolons, points may group thousands: beside decimal commas, or where
   all numbers are like _1.200_ or _900_. Lines such as _1,9_ may each be one number.
|  *kind*
:  Predicted labels look like scores, or none is an actual; labels look like sets;
   under *--multi*, a label repeats in a row, text stands beside arrays, or sets are in
   brackets, braces or tuples.
|  *column*
:  The predictions are the actuals' column, or without *-p* a copy of it; a column is
   named after another class; probabilities do not add up to 1.
|  *order*
:  Rows are paired by position, but a column of both files is in another order, or
   holds ids that differ. Folders' columns and pandas' index count too; but beside Parquet,
   not an unnamed index of the predictions that is just 0, 1, 2...
|  *unscored*
:  The model that gives the rows lacks keys that another has; *--skip-bad* hides a
   prediction from *--require*.
|  *direction*
:  The tests of *fold-compare --require* would pass a far worse model. The status is 2.
|  *unchecked*
:  An audit could miss what it looks for; a _FILE_ has no value for *--keep-together* or
   *--cluster*.
|  *parted*
:  *--key* puts equal keys in different parts, or most rows have one key.
|  *ties*
:  Most classes have one row, so that names would choose the rows.
|  *empty*
:  A part gets no rows; two backtests are equal; no merged state has a scored row.
|  *dates*
:  Times that are read as numbers look like dates.
|  *zone*
:  Days are counted in UTC, where some row has another date than its own.
|  *short*
:  Less than half of the last span has data.
|  *stale*
:  *--force* would leave a part of an earlier split beside the new ones.
|  *id*
:  Stops nothing. If allowed, *--duplicates* compares identifiers too.
|  *verbatim*
:  If allowed, every value is taken as it is spelt. It stops only scores or grades, where a
   column has both _1_ and _true_, and one is the positive label.

