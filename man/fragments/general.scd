## General

*--allow* _LIST_
	Go on despite these doubts, which *stratfold-table*(5) lists.
*-j*, *--threads* _N_
	Use _N_ threads instead of one for each CPU that the process's affinity
	and its container's quota allow. The result is the same.
*-q*, *--quiet*
	Show neither warnings nor progress.
*--list-columns*
	Print the names of the input's columns, and exit.
*--completion* _SHELL_
	Print the completion script for *bash*, *zsh* or *fish*, and exit.
*-h*, *--usage*
	Print the common options and an example, and exit.
*--help*
	Print every option, and exit.
*--version*
	Print the version, and exit.
