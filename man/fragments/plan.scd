## Plan

*--plan*
	Print, instead of the rows, how many each part has and its first and last
	time. Times print as numbers, as *2024-03-05* if all are midnights, or as
	*2024-03-05T14:30:00* with any fraction, and *Z* if they have offsets.
	Under *-g*, the column *group* comes first.
*--tsv*
	Print the plan in tab-separated columns; the default.
*--json*
	Print it as one JSON object on each line.
*--pretty*
	Align its columns and draw bars.
*-N*, *--no-header-out*
	Leave out its header line.
