stratfold-table(5)

# NAME

stratfold-table - how the stratfold tools read tables and print reports

# DESCRIPTION

All the tools read CSV, TSV, blank-separated columns, plain lists, JSON
and Parquet in the same way, and most files need no flag. Where a file could be misread, a
tool stops, and its message names the flag that settles the matter.
Several files are read as one table, and must have the same format and header;
only the parts of an audit, and files that are models, may differ. No file may be named twice.

[[ *The file came from*
:[ *It needs*
|  Excel, as CSV UTF-8 or Unicode text
:  nothing
|  Excel, as plain CSV
:  *--encoding cp1252*; in Russia *cp1251*, in Japan *cp932*
|  Excel, with 1 234,5
:  *--decimal-comma*
|  R: write.csv, write.csv2
:  nothing
|  R: write.table
:  *--row-names*; and sep="\\t" in R if there are date-times
|  pandas: to_csv, to_json with lines
:  nothing; *-H* if the columns have no names
|  numpy: savetxt
:  nothing
|  psql: CSV format, COPY as CSV
:  nothing
|  psql: COPY as text
:  *-d tab --no-quotes*; its escapes stay as they are
|  psql: unaligned format
:  *--no-quotes*; and the footer turned off in psql
|  awk
:  nothing; give columns by number

In a CSV of one column psql writes NULL as a blank line, which is no row, and is
not counted as missing.

Input compressed by gzip or zstd is recognised by its first bytes, in a file or
a pipe. Joined streams are one. A stream that is cut short or damaged is an
error. A zip, xlsx or ARFF file is refused, with advice on converting it.

# FOLDERS

A folder, as a _FILE_ or a *--pred-file*, is one table: the files below it in byte order
of their paths, without files and folders whose names start with *.* or *\_*. They must
have one extension, *.gz* and *.zst* aside. Messages and *file* columns name the real
file. Any file below a folder that holds *\_delta_log*, *.hoodie* or
*metadata/\*.metadata.json* is refused: it is part of a Delta, Hudi or Iceberg table,
whose log alone says whether it is live. Export the table, or use standard input.

Each folder _name_=_value_ in a file's path gives the file a column, unless it has one of
that name. Codes such as *%20* are decoded, and *\_\_HIVE_DEFAULT_PARTITION\_\_* is
missing. Such a column is in no range and no digest of a row. To name it implies no
header, but a first row that looks like one is then taken for one. A split writes, as text and before its own new column, those that lie below
a folder that you name or that differ among the files; one that is called as the
new column is left out.

# COLUMNS

A column is given by its name in the header or by its number, from 1. Digits
always mean a number; write *name:2024* for a column called 2024. A name that
matches nothing exactly is tried again without regard to case and outer blanks.
*--list-columns* prints the names.

A list is separated by commas, with *\\,* for a comma inside an item. A list of
columns may hold ranges: *2-4*, *3-* or *-2*.

_A_|_B_ is, in each file, the first of those columns that it has. If all columns are
given by name, the files of a report then need not have the same header.

_COL_*.year*, *.quarter*, *.month*, *.week*, *.day* and *.hour* are parts of an ISO 8601 or
Parquet time, on its own clock: *2024*, *2024-Q1*, *2024-03*, *2024-W10*, *2024-03-05* and
*2024-03-05T14*. Weeks are ISO's. Any other value that is not missing makes a bad
row. A column or member whose own name looks like one of these forms comes first.

Every table also has the column *@file*, unless one of its own has that name. It
holds the row's _FILE_ or folder as you typed it, or *-* for standard input; under
*--pred-file* that is the file of the actuals. A file without rows is a group too.
Use it for a group, fold, class,
part, cluster or model. It implies no header, and is never in a range, in
*--list-columns* or in the digest of a whole row.

*-H*, *--header*, *--no-header*
	Naming any column implies a header. If columns are given only by number,
	the first row is data unless *-H* is given. Should it look like a header
	all the same, the tool stops until one of these flags decides; *--partial*
	only warns. So it does at a first row *0,1,2*, as pandas names columns, if
	every column in use has fractions below it. The header that numpy starts with *#* and a space is read
	without them, unless it fits the rows as it stands.
*--row-names*
	Each row starts with one more field than the header names. Column
	numbers follow the header, so column 1 is the field after the row name.
	Without this flag a row may have one extra field only if it is empty.
*--skip* _N_
	Ignore the first _N_ lines of every file. Title lines above a header
	whose columns you name, and a header of several columns that recurs
	further down, are skipped without it, with a warning. A header that
	recurs with its names in another order is an error.
*--comment* _C_
	Ignore every line that starts with _C_, outside quoted fields.

# FIELDS AND ROWS

*-d*, *--delimiter* _D_
	One character; *tab* or *\\t*; *blank* for runs of spaces and tabs; or
	*none* to take each line as one field.

	Without *-d*, an opening line such as *sep=;* decides. Otherwise the
	first 64 KiB, or the first two rows if they are longer, are searched for a tab, semicolon, comma or bar that most
	rows have outside quotes. The one that gives the most rows of equal
	length wins, and then the earliest in that list. If there is none, the
	fields are separated by blanks when a flag gives a column and the first
	row has several words; else each line is one label.
*--quotes*, *--no-quotes*
	A field in double quotes may hold delimiters, line breaks and doubled
	quotes, as in RFC 4180. A quote within an unquoted field is plain text.
	Files separated by tabs or blanks often have stray quotes, so there a
	row is always one line, and only a properly quoted field loses its
	quotes. *--quotes* applies the full rules to these too; *--no-quotes*
	turns quoting off.

	A TSV gets the full rules unasked if, line by line, its first 64 KiB hold a
	row of the wrong width, but by those rules are faultless and have two or
	more fields with line breaks. In any other TSV, a quote that a later line
	closes is an error until one of these flags decides, unless it is a whole
	field before a tab, as in CoNLL.

	A backslash escapes nothing. If values hold quotes, have them doubled:
	give *qmethod="double"* to R's write.table, or *escape='"'* to Spark.
*--ragged*
	A row with the wrong number of fields is normally an error. Accept it if
	it reaches the columns in use.
*--skip-bad*
	Leave out rows with the wrong number of fields, a bad number or a label
	outside *--labels*. A warning gives their count and the first one's
	line. An unclosed quote or a wrong encoding still stops the run.

Lines may end in LF, CRLF or CR. Blank lines and rows of nothing but delimiters
are not counted.

# JSON LINES

Input is JSON Lines if its first line that is not blank is one JSON object, and
none of *-d*, *--quotes* and *--no-quotes* is given. There are two exceptions, unless
a flag names a member of that object: a table under such a title, and a sound list
of one column, where a tool reads the only column or one given by number. *-H*,
*--no-header*, *--row-names*, *--ragged* and *--decimal-comma* do not apply.

One JSON array of objects is read as their JSON Lines, in constant memory, and an
object's number stands for its line. A split writes each object on a line, without
the white space between its tokens, and *-o* names its files *.jsonl*.

Columns are members, in any order, given by their exact names and never by
number. *a.b* is the member *b* of the object *a*, and *a.0* is the first element of the
array *a*, unless a member is itself called so. Paths go on, as in
*choices.0.text*. A name that no row has is an error. But Spark leaves out nulls,
so in a shard it draws only a warning, and its values are missing.

A string is its decoded text. A number, *true* and *false* are the text written, so
numbers stay exact. *null*, Python's *NaN*, an absent member and an element past the
end are missing, whatever *--na* says. An array or object can be read in three ways:

- Under *--multi list*, an array is a set of labels.
- For *--probs* and *--multi-hot*, one member that holds arrays stands for its
  elements. They are named by *--labels*, or else 0, 1 and so on. Every array must
  be as long as the first.
- As a key, it is its canonical text, which *stratfold-spec*(7) defines. So blanks,
  escapes and the order of members make no difference, nor do they to
  *--duplicates*.

A key's string with an escape that stands for no character, such as half of a
surrogate pair, stays as it is written. Any other array or object in use, a member in use that stands twice, and a line
that is not one whole object are bad rows. The values of other members are skipped
unread, but their brackets and quotes must close, and no string may hold a raw
tab or other control character.

A table gets the same assignment as CSV and as JSON Lines. Where that depends on
a whole row, its members are taken in the order of the first 64 KiB, and under
*--stable* in the line's own.

; include parquet

# VALUES

Values are trimmed of outer blanks and compared in Unicode form NFC. That form
and letter case follow the Unicode version of the utf8proc library, so machines
can differ over a character that only the newer one knows.

Some spellings are one value: a whole number with or without a point and zeros, as
_7_ and _7.0_; _true_, _True_ and _TRUE_; and the ISO 8601 spellings of one time. Counts,
scores, joins and audits merge them, also within an array or an object, and with the values of *--labels*, *--positive*
and *--query*, and show the spelling first in byte order. A split stops at them,
since merging would move rows. Whatever else *--words* would merge stops every tool
but an audit, which merges it in keys and rows. Labels that *--labels* lists stay
apart. Under *--stable* and *--cluster*, keys are compared among 100,000 of them; to
be sure of more, audit them with *strat-check*(1).

*--encoding* _NAME_
	Any name known to *iconv*(1). The default is UTF-8, or UTF-16 after its
	byte order mark. Files from Japanese Windows need *cp932*, not *shift_jis*.
	Columns that are not in use need not be valid UTF-8.
*--na* _LIST_
	Replace the marks of a missing value. They are the empty field, *NA*,
	*N/A*, *n/a*, *#N/A*, *NaN*, *nan*, *NULL*, *null*, *\\N* and *<NA>*, and
	among numbers also *-*, *?*, *.* and *None*. A number given here matches
	any spelling of it in a column of numbers, but never a score or a probability.

	Rows with a missing label or actual are left out, and one warning counts
	them. A group is never missing, nor is a label listed in *--labels*. A
	key of several columns is missing only when all of them are.
*--loose*
	Merge labels, groups and keys that differ only in letter case or in the
	spelling of a number. The spelling first in byte order is shown.

	Under *--decimal-comma* a name is first tried as such a number, so *1.500*
	is *1500*. Otherwise, whatever the delimiter, its decimal mark may be a
	point, or a comma: *1,5* is *1.5*. But a comma with some text before it
	and just three characters after it makes no number, so *1,500* is text.
*--words*
	Merge all that *--loose* does, and the spellings of one value; and ignore the
	width of letters, invisible characters, the amount of white space, the
	punctuation of sentences, and a hyphen between letters. So _Top-up now!_ is
	_top up now_, but _A-_, _C++_ and _1.5_ are not _A_, _C_ and _15_.
*-l*, *--labels* _LIST_
	Accept only these labels. A report lists them all, in this order.
*--labels-file* _FILE_
	The same, from a file with one label on each line.
*--decimal-comma*
	The comma is the decimal mark, and is not tried as the delimiter. Points
	and spaces may group digits in threes, so *1.234,5* is a number and
	*12.5* is not. In a file separated by semicolons, a simple *12,5* is
	understood without this flag.

Numbers are decimal, with an optional sign and exponent, and are read without
rounding. The minus may be U+2212. Anything else, such as *inf* or *12 kg*, is an
error.

; include doubts
# WHAT A SPLIT COPIES

*strat-split*(1) and *strat-fold*(1) copy rows of text byte for byte, in the input's
encoding, and so do the tools that split by time. A byte order mark and a *sep=*
line are copied too, and the last row gets a line end if it had none. Blank lines,
comments, titles, repeated headers and the lines of *--skip* are dropped. Output is
never compressed: _data.csv.gz_ gives _train.csv_.

The new column is joined by the input's delimiter: a space for blanks, a tab if
the input has one column. A short row is padded so that the column lines up. A
row longer than the header is an error, and so, without a header, is one longer
than all in the first 64 KiB. *-o* and *--only* add no column, and can copy it.

In JSON Lines the new member goes before the closing brace, as *,"split":"train"*
or *,"fold":3*, or with *null* for no part. A line that has the member already is an
error.

# REPORTS

The other tools print tab-separated columns under a header. Within a value, a
tab, line feed, carriage return or backslash is written *\\t*, *\\n*, *\\r* or
*\\\\*. Input is never unescaped. On a terminal, other control characters are escaped
too.

The key columns are called *label* or *group*, with a number if there are
several, whatever the input calls them. They sort in byte order, and folds sort
as numbers if all are integers.

*--tsv*
	Print tab-separated columns under a header; the default for a table.
*--plain*
	Print the numbers alone.
*--json*
	Print one JSON object on each line, with the same names. Labels and fractions
	are strings, and *NA* is null.
*--pretty*
	Align the columns, and draw the first figure as a bar, or with its interval
	as a whisker.
*-N*, *--no-header-out*
	Leave out the header line.
*--digits* _N_
	Print _N_ decimal places, from 0 to 50, instead of 4.
*--exact*
	Print fractions instead of decimals.

*--pretty* is meant for reading, not parsing. Key columns have the input's names,
except after *--merge*; groups that are all numbers are in their order; and a p too
small to show is *<0.0001*. Bars are scaled to the largest figure, and shaded if negative. The
first figure that has an interval is a whisker instead, *├──●───┤*, on one axis
for all rows; a line marks 0 in a comparison, and *predicted* in a calibration. To
fit 80 columns, what is the same in every row may move to a note below. A table that
still does not fit is printed wider.

# LIMITS

A last row of totals is noticed only in delimited text. In JSON and Parquet it is data.

A row may have 64 MiB, once decompressed, and 1,000,000 columns. A number may have
1,000 digits and an exponent from -1,000 to 1,000. There may be 10,000 folds or
parts. A member in use may be 100 objects or arrays deep; what is skipped may nest without
limit. A zstd window may be 2 GiB, and takes as much memory as the stream asks for.

# EXIT STATUS

A table that cannot be read ends the tool with status 1, no report, and a
message that gives the file, the line, the fault and a cure. Warnings leave the
status at 0.

# EXAMPLES

A spreadsheet's semicolons and decimal commas:

```
$ printf 'pred;actual\\n1,5;2\\n4;3,75\\n' |
    fold-mae -p pred -a actual
n       mae
2       0.3750
```

A table from R, whose first named column is number 1:

```
$ printf '"y" "x"\\n"1" "cat" 7\\n"2" "dog" 9\\n"3" "cat" 4\\n' |
    strat-count -m 2 -c 1 --row-names
size    label   count   quota
2       cat     2       1
2       dog     1       1
```

Compressed JSON Lines, with a member inside another:

```
$ printf '{"y": 2, "out": {"p": 1.5}}\\n' | gzip |
    fold-mae -p out.p -a y
n       mae
1       0.5000
```

The first of each row's answers, by file:

```
$ printf '{"y": "a", "out": [{"text": "a"}]}\\n' |
    fold-score -m accuracy -a y -p out.0.text -g @file
group   n       accuracy
-       1       1.0000
```

Labels typed in different ways, and a mark of your own:

```
$ printf 'Yes\\nyes\\nno\\n?\\nNO\\n' |
    strat-pct -p 50 --loose --na '?' -q
percent label   count   quota
50      NO      2       1
50      Yes     2       1
```

# SEE ALSO

*stratfold*(7)
