# fish completion for strat-count. Do not edit: `strat-count --completion fish` writes it.

# The value at the cursor, without a flag in the same word.
function __strat_count_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[HNqh]*[mcwldj])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __strat_count_offer
    set -l start
    test $argv[1] = list; and set start (__strat_count_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __strat_count_peek, a condition of the rules below.
function __strat_count_words
    set -g __strat_count_seen
    complete -C &>/dev/null
    set -l words $__strat_count_seen
    set -e __strat_count_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __strat_count_peek
    set -q __strat_count_seen; and set __strat_count_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __strat_count_columns
    set -q __strat_count_seen; and return
    set -l words (__strat_count_words)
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
        else if string match -qr -- '^(-[HNqh]*[mcwldj]|--(size|round|at-least|column|weight|na|labels|labels-file|delimiter|skip|encoding|digits|threads|completion))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __strat_count_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end

complete -c strat-count -n __strat_count_peek
complete -c strat-count -s m -l size -n __strat_count_peek -x -d 'the hold-out\'s size in rows'
complete -c strat-count -l round -n __strat_count_peek -x -a '(__strat_count_offer one down nearest up)' -d 'round a size down (default), to the nearest, or up'
complete -c strat-count -l at-least -n __strat_count_peek -x -d 'keep A rows of each class on every side'
complete -c strat-count -l explain -d 'add each exact share, and the rows above its floor'
complete -c strat-count -s c -l column -n __strat_count_peek -x -a '(__strat_count_columns list)' -d 'the label columns, by name or number'
complete -c strat-count -s w -l weight -n __strat_count_peek -x -a '(__strat_count_columns one)' -d 'each row counts as this many'
complete -c strat-count -l uniq-c -d 'the input is what uniq -c prints'
complete -c strat-count -l na -n __strat_count_peek -x -d 'the values that mean missing'
complete -c strat-count -l loose -d 'merge names that differ only in letter case or in a number\'s spelling'
complete -c strat-count -s l -l labels -n __strat_count_peek -x -d 'the only labels there may be, in output order'
complete -c strat-count -l labels-file -n __strat_count_peek -r -F -d 'the same, one a line'
complete -c strat-count -s d -l delimiter -n __strat_count_peek -x -a '(__strat_count_offer one tab blank none , \\; \\|)' -d 'one character, tab, blank or none (default: detected)'
complete -c strat-count -s H -l header -d 'the first row is a header'
complete -c strat-count -l no-header -d 'the first row is data'
complete -c strat-count -l row-names -d 'rows start with a name that the header lacks, as R writes them'
complete -c strat-count -l skip -n __strat_count_peek -x -d 'ignore the first N lines of each file'
complete -c strat-count -l quotes -d 'RFC 4180 quoting, even between tabs or blanks'
complete -c strat-count -l no-quotes -d 'quotes are ordinary characters'
complete -c strat-count -l encoding -n __strat_count_peek -x -a '(__strat_count_offer one utf-8 utf-16 cp1251 cp1252 latin1 koi8-r shift_jis gb18030)' -d 'any iconv name (default: UTF-8)'
complete -c strat-count -l decimal-comma -d 'the comma is the decimal mark'
complete -c strat-count -l ragged -d 'accept any row that has the columns in use'
complete -c strat-count -l skip-bad -d 'skip rows with a bad field count, number or label'
complete -c strat-count -l tsv -d 'tab-separated, with a header (default for a table)'
complete -c strat-count -l plain -d 'bare numbers'
complete -c strat-count -l json -d 'one JSON object a line'
complete -c strat-count -l pretty -d 'aligned, with bars'
complete -c strat-count -s N -l no-header-out -d 'no header line'
complete -c strat-count -l digits -n __strat_count_peek -x -d 'decimal places, 0 to 50 (default: 4)'
complete -c strat-count -l exact -d 'fractions instead of decimals'
complete -c strat-count -l partial -d 'print the exact state instead of the report'
complete -c strat-count -l merge -d 'read such states instead of a table'
complete -c strat-count -s j -l threads -n __strat_count_peek -x -d 'use N threads (default: all CPUs)'
complete -c strat-count -s q -l quiet -d 'no warnings and no progress line'
complete -c strat-count -l list-columns -d 'print the names in the input\'s header, and exit'
complete -c strat-count -l completion -n __strat_count_peek -x -a '(__strat_count_offer one bash zsh fish)' -d 'print the completion script for bash, zsh or fish'
complete -c strat-count -s h -l help -d 'print this help'
complete -c strat-count -l version -d 'print the version'
