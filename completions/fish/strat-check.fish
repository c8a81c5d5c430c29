# fish completion for strat-check. Do not edit: `strat-check --completion fish` writes it.

# The value at the cursor, without a flag in the same word.
function __strat_check_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[HNqh]*[cldj])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __strat_check_offer
    set -l start
    test $argv[1] = list; and set start (__strat_check_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __strat_check_peek, a condition of the rules below.
function __strat_check_words
    set -g __strat_check_seen
    complete -C &>/dev/null
    set -l words $__strat_check_seen
    set -e __strat_check_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __strat_check_peek
    set -q __strat_check_seen; and set __strat_check_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __strat_check_columns
    set -q __strat_check_seen; and return
    set -l words (__strat_check_words)
    set -l reading
    set -l files
    set -l flag
    set -l only_files
    for word in $words[2..-1]
        if set -q flag[1]
            string match -qr -- '^(-[HNqh]*d|--delimiter|--skip|--encoding)$' $flag; and set -a reading $flag $word
            set flag
        else if set -q only_files[1]; or not string match -q -- '-*' $word
            test "$word" != -; and test -f "$word"; and set -a files $word
        else if test "$word" = --
            set only_files yes
        else if string match -qr -- '^(-[HNqh]*d.|--(delimiter|skip|encoding)=)' $word
            set -a reading $word
        else if string match -qr -- '^(-[HNqh]*[cldj]|--(in|tolerance|keep-together|column|bins|na|labels|labels-file|delimiter|skip|encoding|digits|threads|completion))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __strat_check_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end

complete -c strat-check -n __strat_check_peek
complete -c strat-check -l in -n __strat_check_peek -x -a '(__strat_check_columns one)' -d 'each row\'s part (default: each FILE is a part)'
complete -c strat-check -l tolerance -n __strat_check_peek -x -d 'how far a count may be off (default: 5%)'
complete -c strat-check -l keep-together -n __strat_check_peek -x -a '(__strat_check_columns list)' -d 'these columns are a key that must stay in one part'
complete -c strat-check -l duplicates -d 'no row may be in two parts'
complete -c strat-check -s c -l column -n __strat_check_peek -x -a '(__strat_check_columns list)' -d 'the label columns, by name or number'
complete -c strat-check -l bins -n __strat_check_peek -x -d 'cut the first label column, a number, at B quantiles'
complete -c strat-check -l no-strata -d 'no label: all rows are one class'
complete -c strat-check -l na -n __strat_check_peek -x -d 'the values that mean missing'
complete -c strat-check -l loose -d 'merge names that differ only in letter case or in a number\'s spelling'
complete -c strat-check -s l -l labels -n __strat_check_peek -x -d 'the only labels there may be, in output order'
complete -c strat-check -l labels-file -n __strat_check_peek -r -F -d 'the same, one a line'
complete -c strat-check -s d -l delimiter -n __strat_check_peek -x -a '(__strat_check_offer one tab blank none , \\; \\|)' -d 'one character, tab, blank or none (default: detected)'
complete -c strat-check -s H -l header -d 'the first row is a header'
complete -c strat-check -l no-header -d 'the first row is data'
complete -c strat-check -l row-names -d 'rows start with a name that the header lacks, as R writes them'
complete -c strat-check -l skip -n __strat_check_peek -x -d 'ignore the first N lines of each file'
complete -c strat-check -l quotes -d 'RFC 4180 quoting, even between tabs or blanks'
complete -c strat-check -l no-quotes -d 'quotes are ordinary characters'
complete -c strat-check -l encoding -n __strat_check_peek -x -a '(__strat_check_offer one utf-8 utf-16 cp1251 cp1252 latin1 koi8-r shift_jis gb18030)' -d 'any iconv name (default: UTF-8)'
complete -c strat-check -l decimal-comma -d 'the comma is the decimal mark'
complete -c strat-check -l ragged -d 'accept any row that has the columns in use'
complete -c strat-check -l skip-bad -d 'skip rows with a bad field count, number or label'
complete -c strat-check -l tsv -d 'tab-separated, with a header (default for a table)'
complete -c strat-check -l plain -d 'bare numbers'
complete -c strat-check -l json -d 'one JSON object a line'
complete -c strat-check -l pretty -d 'aligned, with bars'
complete -c strat-check -s N -l no-header-out -d 'no header line'
complete -c strat-check -l digits -n __strat_check_peek -x -d 'decimal places, 0 to 50 (default: 4)'
complete -c strat-check -l exact -d 'fractions instead of decimals'
complete -c strat-check -s j -l threads -n __strat_check_peek -x -d 'use N threads (default: all CPUs)'
complete -c strat-check -s q -l quiet -d 'no warnings and no progress line'
complete -c strat-check -l list-columns -d 'print the names in the input\'s header, and exit'
complete -c strat-check -l completion -n __strat_check_peek -x -a '(__strat_check_offer one bash zsh fish)' -d 'print the completion script for bash, zsh or fish'
complete -c strat-check -s h -l help -d 'print this help'
complete -c strat-check -l version -d 'print the version'
