# EXIT STATUS

*0*
	Success, with or without warnings.
*1*
	The input is bad, or reading or writing failed.
*2*
	The command line is wrong.
