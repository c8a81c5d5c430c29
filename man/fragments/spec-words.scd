# SPECIFICATION OF WORDS AND LISTS

## The form of --words

Under *--words*, a key is hashed with each value in this form.

. Text between *[ ]* or *{ }* is cut into items: its strings in double quotes, and
  what else stands between brackets, braces, commas, colons and spaces. An item such as
  *7.00* becomes *7*, and *-0* becomes *0*; an ISO 8601 time is written as below.
. Text that is not ASCII gets Unicode's full case folding and NFKC, loses its
  default-ignorable characters, and has its spaces, dashes and quotes made ASCII
  as the option LUMP of utf8proc does. ASCII letters become small.
. Each run of white space becomes one space, and none stays at the ends. Other
  control characters are dropped.
. An ISO 8601 time is now _YYYY-MM-DD hh:mm:ss_, with any fraction but its final
  zeros. If it has an offset it is in UTC and ends in *z*; if not, a midnight is the
  date alone. A number is in canonical form. Text with no letter or digit stays as
  it is. For these three, that is all.
. Between two letters, a hyphen becomes a space, and *'* and *`* are dropped.
. Any other of *. , ; : ! ? " ' ` ( )* becomes a space, and so do the brackets,
  quotes, stops and commas beyond ASCII. But an ASCII one stays between two digits; a
  point stays before a digit, unless it follows a letter or a point; and *!* and *:*
  stay before *=*. Spaces are then made single again.
. If a number without a comma is left, it is put in canonical form.

## The sets of --multi list

A field is a list in square brackets, braces or parentheses; or it is *set()*, or
empty. Commas part its items; between quoted items, white space will do.
An item in single or double quotes has the
backslash escapes of Python and JSON, and any item may be wrapped as
*np.int64(*_ITEM_*)*. A list with neither commas nor quotes is divided at white space if
all its words are numbers, *True* or *False*, and is otherwise one item. Items are
trimmed, and empty ones dropped. A number without quotes loses a final point. A
nested list, a dictionary, or a list with the *...* of numpy makes a bad row.

