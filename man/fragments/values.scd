## Values

*--na* _LIST_
	Treat these values as missing, instead of the usual marks.
*--loose*
	Take *Yes* and *yes*, or *3.1* and *3.10*, for one name.
*--words*
	Also take *Win now!* and *win  now* for one.
