## Shared options

Reading
	*-d*, *-H*, *--no-header*, *--row-names*, *--skip*, *--comment*, *--quotes*, *--no-quotes*,
	*--encoding*, *--decimal-comma*, *--ragged* and *--skip-bad*. Most files need none;
	see *stratfold-table*(5).
General
	*--allow*, *-j*, *-q*, *--list-columns*, *--completion*, *-h*, *--help* and *--version*;
	see *stratfold*(7).
