# PARQUET

Parquet is recognised by its first bytes, wherever a table is taken. Only the
columns in use are read. A pipe is first copied to *TMPDIR*. The flags for text,
such as *-d*, *--skip* and *--encoding*, are ignored, and a message gives the
row's number, from 1, in place of a line. Reports and audits may mix Parquet with
delimited files that have the same header.

It needs a helper program, which is built where Apache Arrow's libparquet is
found. Without it, a tool says how to get it.

Columns go by name or number. *a.b* reaches into a struct or a map, and *a.0*
into a list. These are as objects and arrays are in JSON Lines. Nulls and NaN
are missing. Any other value is its text, to which *--na* applies, so scores and
assignments are those of a CSV with the same texts:

[[ *Type*
:[ *Text*
|  float
:  the shortest decimal that gives it back at the column's own width, as Python
   spells it: 2.0, 1e-05, inf
|  decimal
:  with all its places: 1.50
|  boolean
:  true or false
|  date, time, timestamp
:  2024-03-01T12:00:00.5; a timestamp in UTC ends in Z
|  duration
:  its seconds: 90, -0.25
|  period of pandas
:  the timestamp at which it starts
|  UUID
:  hexadecimal, with hyphens
|  string, binary
:  itself if it is UTF-8; else its XXH3-128 digest, in 32 hexadecimal digits

So *--keep-together image.bytes* finds copied images. A split takes a duration
or a period as its stored integer; *-t month.day* reads periods as dates.

As a time, a timestamp has the offset that its column's zone then had, by the
system's zone data. The 96-bit times that Spark writes are then in UTC.

*label.name* is the name of a Hugging Face *ClassLabel*, also in a list or a
struct, and is missing for -1. A range index of pandas goes by its name, or else
as *\_\_index_level_0\_\_*. It has no number, and is no part of a whole row;
but to *--duplicates* a named one is an identifier, as a stored index is.

Files are one table even if they differ in the order of their columns, which is
then the first file's. Except in a split, only some of them may have a stored
index of pandas. A split also joins files that differ in what may be
null, in field ids, in the names around a list's items, or in the type of a
column of only nulls. It is an error if a column that is used, compared or copied has
other class names, other members of a polars enum, or durations or periods of
other units; between the actuals and a *--pred-file* too.

A split of Parquet writes Parquet, to *-o* or to standard output, which may not
be a terminal. Its files must all be Parquet. Every value stays as it is, and so
do the first file's schema, metadata and codecs, and the order and the unused
members of a category of text. Row groups over 32 MiB are cut, statistics are
computed afresh, and Bloom filters and page checksums are not written. A range
index becomes a stored index if it has a name or is not 0, 1, 2..., and is
otherwise dropped.

A new column comes last. It holds text, or a 32-bit integer for a fold, and null
for no part. It is added to the schemas that Arrow and Spark keep among the
metadata. If pandas had labelled the columns by numbers, dates or tuples, it now
reads those labels as text.

Memory grows with the largest page of each column that is read, and with the
footers, but not with the rows. A table of 64 or more small files is read by up
to four helpers. A split also holds up to 32 MiB of rows, and up
to 1,024 columns of parts and 128 MiB of their categories at a time; more parts
than that take further readings of each row group. Each part's footer stays in
memory until the end, at about 1 KB for each column of each row group. In
*TMPDIR* a split keeps two bytes for each row and each repeat or fold in time,
and what it will print.

A file that is cut, damaged or encrypted is an error, and nothing is written.
So is a dataset's *\_metadata*, and a map whose keys may be null. A split cannot
copy a logical type that Arrow does not know, nor the 128-bit integers of polars,
which are read only as keys. Arrow loses the units and zones of a file that has
such integers: its durations are read as stored, and its times are in UTC.
Damage within a value shows only if the file has page checksums. These limits
stop a small file that would expand hugely: 64 MiB for the text of one value in
use; 512 MiB and 16 times the file's size in memory at once; and 4 GiB and
100,000 times its size in all.
