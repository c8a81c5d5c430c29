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
|  UUID
:  hexadecimal, with hyphens
|  string, binary
:  itself if it is UTF-8; else its XXH3-128 digest, in 32 hexadecimal digits

So *--keep-together image.bytes* finds copied images.

A split of Parquet writes Parquet, to *-o* or to standard output, which may not
be a terminal. Its files must all be Parquet, with one schema. The schema, every
value, and the first file's key-value metadata and codecs stay as they are, and
so do the order and the unused members of a category. Row groups over 32 MiB are
cut, statistics are computed afresh, and Bloom filters and page checksums are
not written.

A new column comes last. It holds text, or a 32-bit integer for a fold, and null
for no part. It is added to the schema that Arrow keeps among the metadata, but
not to Spark's: to see it in a file that Spark wrote, give Spark the schema, or
split with *-o*.

Memory grows with the largest page of each column that is read, and with the
footers, but not with the rows. A split also holds up to 32 MiB of rows, and up
to 1,024 columns of parts at a time; more parts than that take further readings
of each row group. Each part's footer stays in memory until the end, at about
1 KB for each column of each row group. In *TMPDIR* a split keeps two bytes for
each row and each repeat or fold in time, and what it will print.

A file that is cut, damaged or encrypted is an error, and nothing is written.
Damage within a value shows only if the file has page checksums. These limits
stop a small file that would expand hugely: 64 MiB for the text of one value in
use; 512 MiB and 16 times the file's size in memory at once; and 1 GiB and
100,000 times its size in all.
