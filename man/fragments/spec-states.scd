# SPECIFICATION OF STATES

A state is ASCII text. Each line ends in a line feed and has fields separated by
tabs: *stratfold/2*, which gives the version; the line's kind; the name from
*--shard*, as _I_ or _I_/_N_ without leading zeros, or *-* if there is none; and its values.
States of version 1 are still read, and merge with these; see below.

In a name, the byte % and every byte outside 0x21 to 0x7E is written as % and
two lower-case hexadecimal digits.

```
$ fold-mae -p pred -a actual -g city --partial predictions.csv
stratfold/2     open    -       fold-mae        --metrics       mae
stratfold/2     shape   -       1       0
stratfold/2     scored  -       value   0
stratfold/2     cell    -       value   1       errors  Kazan   8       249e-1
stratfold/2     cell    -       value   1       errors  Lisbon  8       315e-1
stratfold/2     cell    -       value   1       errors  Osaka   8       283e-1
stratfold/2     close   -       6       80dab6cd5bc89507
```

## Lines

*open* _TOOL_ _OPTION_...
	Written before any input is read. For a score the options start with
	*--confusion*, or with *--metrics* and the metrics' names in byte order.
	Then come, if given, *--quantile* and *--threshold*, each with its number
	in canonical form, *--missing-wrong*, *--positive* and its label, for each
	label in byte order, *--loose* or *--words*, and *--labels* and the labels in byte order. Each word is a field. Under
	*--probs* and *--multi-hot* the labels are left out.
*shape* _NAMES_ _FOLD_ [*comma*]
	The number of label or group columns, and 1 or 0 for whether there is a
	fold column. The word *comma* follows if the table was read with both
	*--decimal-comma* and either of those two. An empty input has no shape.
*missing* _COUNT_ _MARK_
	The rows left out for this missing mark.
*skipped* _COUNT_
	The rows that *--skip-bad* left out, if any.
*group* _KEY_...
	Under *-g @file*, a file that has no rows.
*note* _WORD_...
	A merge counts the line and ignores its words. A named
	state of *strat-pct* or *strat-count* has the note *weighted* if its cells
	are sums of weights, which *--counts* refuses.
*cell* _KEY_... _VALUE_
	For quotas: the class's rows, or its total weight. Scores have the longer
	form below. The key is the labels or groups, then the fold, as the shape says.
	A missing fold or actual label is the
	byte 0xFF followed by its mark. A cell of 0 rows records a group that
	had no known actual. Labels are spelt as in the input, but that of
	*--positive* as it was given.
*close* _LINES_ _CHECKSUM_
	Written on success. It counts the state's other lines, the opening one
	included. The checksum is the sum, modulo 2^64, of their 64-bit XXH3
	hashes (seed 0, without the line feed), in 16 hexadecimal digits.

## Merging

Lines of any number of states may come in any order, in any number of files.
Empty lines are ignored. Cells with one key are added up, except that the
largest error is their maximum. A merge is refused unless:

- every opening line is the one that the merging command would write;
- the shapes agree, as do the *scored* lines, and every line is well formed;
- there are as many closing lines as opening ones, and no file is empty;
- the closing lines' counts and checksums add up to those of all other lines;
- either no state is named, or all are, each name stands once, and its own lines
  add up;
- where some name gives _N_, no other gives another, and the shards are 1 to _N_.

