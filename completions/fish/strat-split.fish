# fish completion for strat-split. Do not edit: `strat-split --completion fish` writes it.

# The value at the cursor, without a flag in the same word.
function __strat_split_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[Hqh]*[pmcoldj])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __strat_split_offer
    set -l start
    test $argv[1] = list; and set start (__strat_split_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __strat_split_peek, a condition of the rules below.
function __strat_split_words
    set -g __strat_split_seen
    complete -C &>/dev/null
    set -l words $__strat_split_seen
    set -e __strat_split_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __strat_split_peek
    set -q __strat_split_seen; and set __strat_split_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __strat_split_columns
    set -q __strat_split_seen; and return
    set -l words (__strat_split_words)
    set -l reading
    set -l files
    set -l flag
    set -l only_files
    for word in $words[2..-1]
        if set -q flag[1]
            string match -qr -- '^(-[Hqh]*d|--delimiter|--skip|--encoding)$' $flag; and set -a reading $flag $word
            set flag
        else if set -q only_files[1]; or not string match -q -- '-*' $word
            test "$word" != -; and test -f "$word"; and set -a files $word
        else if test "$word" = --
            set only_files yes
        else if string match -qr -- '^(-[Hqh]*d.|--(delimiter|skip|encoding)=)' $word
            set -a reading $word
        else if string match -qr -- '^(-[Hqh]*[pmcoldj]|--(percent|size|part|rest|ties|round|at-least|column|bins|seed|key|keep-together|into|only|except|output|na|labels|labels-file|delimiter|skip|encoding|threads|completion))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __strat_split_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end

complete -c strat-split -n __strat_split_peek
complete -c strat-split -s p -l percent -n __strat_split_peek -x -d 'hold out P percent as valid'
complete -c strat-split -s m -l size -n __strat_split_peek -x -d 'hold out M rows as valid'
complete -c strat-split -l part -n __strat_split_peek -x -d 'parts as NAME=SIZE: test=10%, test=1/10 or test=500rows'
complete -c strat-split -l rest -n __strat_split_peek -x -d 'the part of the remaining rows (default: train)'
complete -c strat-split -l ties -n __strat_split_peek -x -a '(__strat_split_offer one name seed)' -d 'break ties between classes by name or by seed'
complete -c strat-split -l round -n __strat_split_peek -x -a '(__strat_split_offer one down nearest up)' -d 'round a size down (default), to the nearest, or up'
complete -c strat-split -l at-least -n __strat_split_peek -x -d 'keep A rows of each class on every side'
complete -c strat-split -s c -l column -n __strat_split_peek -x -a '(__strat_split_columns list)' -d 'the label columns, by name or number'
complete -c strat-split -l bins -n __strat_split_peek -x -d 'cut the first label column, a number, at B quantiles'
complete -c strat-split -l no-strata -d 'no label: all rows are one class'
complete -c strat-split -l seed -n __strat_split_peek -x -d 'the same seed gives the same split (default: 0)'
complete -c strat-split -l key -n __strat_split_peek -x -a '(__strat_split_columns list)' -d 'rank rows by a hash of these columns, so that row order does not matter'
complete -c strat-split -l keep-together -n __strat_split_peek -x -a '(__strat_split_columns list)' -d 'rows that share these columns stay in one part'
complete -c strat-split -l into -n __strat_split_peek -x -d 'the new column\'s name'
complete -c strat-split -l only -n __strat_split_peek -x -d 'print just these parts\' rows'
complete -c strat-split -l except -n __strat_split_peek -x -d 'print just the other parts\' rows'
complete -c strat-split -s o -l output -n __strat_split_peek -x -a '(__fish_complete_directories (__strat_split_typed))' -d 'write a file for each part'
complete -c strat-split -l force -d 'replace existing files'
complete -c strat-split -l na -n __strat_split_peek -x -d 'the values that mean missing'
complete -c strat-split -l loose -d 'merge names that differ only in letter case or in a number\'s spelling'
complete -c strat-split -s l -l labels -n __strat_split_peek -x -d 'the only labels there may be, in output order'
complete -c strat-split -l labels-file -n __strat_split_peek -r -F -d 'the same, one a line'
complete -c strat-split -s d -l delimiter -n __strat_split_peek -x -a '(__strat_split_offer one tab blank none , \\; \\|)' -d 'one character, tab, blank or none (default: detected)'
complete -c strat-split -s H -l header -d 'the first row is a header'
complete -c strat-split -l no-header -d 'the first row is data'
complete -c strat-split -l row-names -d 'rows start with a name that the header lacks, as R writes them'
complete -c strat-split -l skip -n __strat_split_peek -x -d 'ignore the first N lines of each file'
complete -c strat-split -l quotes -d 'RFC 4180 quoting, even between tabs or blanks'
complete -c strat-split -l no-quotes -d 'quotes are ordinary characters'
complete -c strat-split -l encoding -n __strat_split_peek -x -a '(__strat_split_offer one utf-8 utf-16 cp1251 cp1252 latin1 koi8-r shift_jis gb18030)' -d 'any iconv name (default: UTF-8)'
complete -c strat-split -l decimal-comma -d 'the comma is the decimal mark'
complete -c strat-split -l ragged -d 'accept any row that has the columns in use'
complete -c strat-split -l skip-bad -d 'skip rows with a bad field count, number or label'
complete -c strat-split -s j -l threads -n __strat_split_peek -x -d 'use N threads (default: all CPUs)'
complete -c strat-split -s q -l quiet -d 'no warnings and no progress line'
complete -c strat-split -l list-columns -d 'print the names in the input\'s header, and exit'
complete -c strat-split -l completion -n __strat_split_peek -x -a '(__strat_split_offer one bash zsh fish)' -d 'print the completion script for bash, zsh or fish'
complete -c strat-split -s h -l help -d 'print this help'
complete -c strat-split -l version -d 'print the version'
