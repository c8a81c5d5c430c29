## General

*-j*, *--threads* _N_
	Use _N_ threads instead of every CPU. The result is the same.
*-q*, *--quiet*
	Show neither warnings nor progress.
*--list-columns*
	Print the names in the input's header, and exit.
*--completion* _SHELL_
	Print the completion script for *bash*, *zsh* or *fish*, and exit.
*-h*, *--help*
	Print a summary of the options, and exit.
*--version*
	Print the version, and exit.
