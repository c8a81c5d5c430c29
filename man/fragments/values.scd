## Values

*--na* _LIST_
	Treat these values as missing, instead of the usual marks.
*--loose*
	Take *Yes* and *yes*, or *1* and *1.0*, for one name.
