# fish completion for strat-pct. Do not edit: `strat-pct --completion fish` writes it.

# The value at the cursor, without a flag in the same word.
function __strat_pct_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[HNqh]*[pcwldj])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __strat_pct_offer
    set -l start
    test $argv[1] = list; and set start (__strat_pct_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __strat_pct_peek, a condition of the rules below.
function __strat_pct_words
    set -g __strat_pct_seen
    complete -C &>/dev/null
    set -l words $__strat_pct_seen
    set -e __strat_pct_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __strat_pct_peek
    set -q __strat_pct_seen; and set __strat_pct_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __strat_pct_columns
    set -q __strat_pct_seen; and return
    set -l words (__strat_pct_words)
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
        else if string match -qr -- '^(-[HNqh]*[pcwldj]|--(percent|round|at-least|column|weight|na|labels|labels-file|delimiter|skip|encoding|digits|threads|completion))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __strat_pct_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end

complete -c strat-pct -n __strat_pct_peek
complete -c strat-pct -s p -l percent -n __strat_pct_peek -x -d 'the hold-out\'s size: 20, 12.5%, or a share such as 1/3'
complete -c strat-pct -l round -n __strat_pct_peek -x -a '(__strat_pct_offer one down nearest up)' -d 'round a size down (default), to the nearest, or up'
complete -c strat-pct -l at-least -n __strat_pct_peek -x -d 'keep A rows of each class on every side'
complete -c strat-pct -l explain -d 'add each exact share, and the rows above its floor'
complete -c strat-pct -s c -l column -n __strat_pct_peek -x -a '(__strat_pct_columns list)' -d 'the label columns, by name or number'
complete -c strat-pct -s w -l weight -n __strat_pct_peek -x -a '(__strat_pct_columns one)' -d 'each row counts as this many'
complete -c strat-pct -l uniq-c -d 'the input is what uniq -c prints'
complete -c strat-pct -l na -n __strat_pct_peek -x -d 'the values that mean missing'
complete -c strat-pct -l loose -d 'merge names that differ only in letter case or in a number\'s spelling'
complete -c strat-pct -s l -l labels -n __strat_pct_peek -x -d 'the only labels there may be, in output order'
complete -c strat-pct -l labels-file -n __strat_pct_peek -r -F -d 'the same, one a line'
complete -c strat-pct -s d -l delimiter -n __strat_pct_peek -x -a '(__strat_pct_offer one tab blank none , \\; \\|)' -d 'one character, tab, blank or none (default: detected)'
complete -c strat-pct -s H -l header -d 'the first row is a header'
complete -c strat-pct -l no-header -d 'the first row is data'
complete -c strat-pct -l row-names -d 'rows start with a name that the header lacks, as R writes them'
complete -c strat-pct -l skip -n __strat_pct_peek -x -d 'ignore the first N lines of each file'
complete -c strat-pct -l quotes -d 'RFC 4180 quoting, even between tabs or blanks'
complete -c strat-pct -l no-quotes -d 'quotes are ordinary characters'
complete -c strat-pct -l encoding -n __strat_pct_peek -x -a '(__strat_pct_offer one utf-8 utf-16 cp1251 cp1252 latin1 koi8-r shift_jis gb18030)' -d 'any iconv name (default: UTF-8)'
complete -c strat-pct -l decimal-comma -d 'the comma is the decimal mark'
complete -c strat-pct -l ragged -d 'accept any row that has the columns in use'
complete -c strat-pct -l skip-bad -d 'skip rows with a bad field count, number or label'
complete -c strat-pct -l tsv -d 'tab-separated, with a header (default for a table)'
complete -c strat-pct -l plain -d 'bare numbers'
complete -c strat-pct -l json -d 'one JSON object a line'
complete -c strat-pct -l pretty -d 'aligned, with bars'
complete -c strat-pct -s N -l no-header-out -d 'no header line'
complete -c strat-pct -l digits -n __strat_pct_peek -x -d 'decimal places, 0 to 50 (default: 4)'
complete -c strat-pct -l exact -d 'fractions instead of decimals'
complete -c strat-pct -l partial -d 'print the exact state instead of the report'
complete -c strat-pct -l merge -d 'read such states instead of a table'
complete -c strat-pct -s j -l threads -n __strat_pct_peek -x -d 'use N threads (default: all CPUs)'
complete -c strat-pct -s q -l quiet -d 'no warnings and no progress line'
complete -c strat-pct -l list-columns -d 'print the names in the input\'s header, and exit'
complete -c strat-pct -l completion -n __strat_pct_peek -x -a '(__strat_pct_offer one bash zsh fish)' -d 'print the completion script for bash, zsh or fish'
complete -c strat-pct -s h -l help -d 'print this help'
complete -c strat-pct -l version -d 'print the version'
