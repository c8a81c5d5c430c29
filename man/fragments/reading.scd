## Reading a table

Most files need none of these. *stratfold-table*(5) explains them.

*-d*, *--delimiter* _D_
	Separate fields by a character, *tab*, *blank* or *none*.
*-H*, *--header*
	The first row names the columns.
*--no-header*
	The first row is data.
*--row-names*
	Each row starts with a field that the header lacks.
*--skip* _N_
	Pass over _N_ lines at the top of each file.
*--comment* _C_
	Pass over the lines that start with the character _C_.
*--quotes*
	Follow CSV quoting, even between tabs or blanks.
*--no-quotes*
	Read quotes as ordinary characters.
*--encoding* _NAME_
	Read this encoding instead of UTF-8. Files from Japanese Windows need
	*cp932*, not *shift_jis*.
*--decimal-comma*
	Read *12,5* as twelve and a half.
*--ragged*
	Accept rows of any length that have the columns in use.
*--skip-bad*
	Count bad rows in a warning instead of stopping.
