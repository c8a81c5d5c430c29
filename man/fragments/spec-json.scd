# SPECIFICATION OF JSON KEYS

Where a key's value is an array or an object, its text is JSON in this canonical
form, and its digest is taken of that text like any other value's.

- There is no white space outside strings.
- Elements keep their order. Members are sorted by the UTF-8 bytes of their names,
  once those are decoded and in NFC. Members of one name keep their order.
- Numbers, *true*, *false*, *null*, *NaN* and the infinities are spelt as in the input,
  so *1.0* and *1* differ.
- A string, a name too, is decoded and put in NFC, but not trimmed. In it, only the
  quote, the backslash and U+0000 to U+001F are escaped: as *\\"*, *\\\\*, *\\b*, *\\f*,
  *\\n*, *\\r* and *\\t*, or else as *\\u00* and two hexadecimal digits in lower case. A
  string with an escape that stands for no character stays as it is written.

So *{"b": [1.0, "\\u0041\\/"], "a": null}* has the text *{"a":null,"b":[1.0,"A/"]}*.

# PARQUET VALUES

A Parquet value's text, as *stratfold-table*(5) gives it, is what a split takes for
its keys, classes and series and for the digest of a row, except that a duration
or a period is there its stored integer, in decimal. So it is as the time of a
split. A timestamp that has a zone is there in UTC and ends in Z; one of 96 bits
has no Z. The columns of a row are in the order of the table's first file, and a
range index of pandas is not among them.

