# fish completion for fold-mae. Do not edit: `fold-mae --completion fish` writes it.

# The value at the cursor, without a flag in the same word.
function __fold_mae_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[HNqh]*[pagfdj])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __fold_mae_offer
    set -l start
    test $argv[1] = list; and set start (__fold_mae_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __fold_mae_peek, a condition of the rules below.
function __fold_mae_words
    set -g __fold_mae_seen
    complete -C &>/dev/null
    set -l words $__fold_mae_seen
    set -e __fold_mae_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __fold_mae_peek
    set -q __fold_mae_seen; and set __fold_mae_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __fold_mae_columns
    set -q __fold_mae_seen; and return
    set -l words (__fold_mae_words)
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
        else if string match -qr -- '^(-[HNqh]*[pagfdj]|--(pred|actual|group-by|fold|query|na|delimiter|skip|encoding|digits|threads|completion))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __fold_mae_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end

complete -c fold-mae -n __fold_mae_peek
complete -c fold-mae -s p -l pred -n __fold_mae_peek -x -a '(__fold_mae_columns one)' -d 'the predictions, by name or number'
complete -c fold-mae -s a -l actual -n __fold_mae_peek -x -a '(__fold_mae_columns one)' -d 'the true values'
complete -c fold-mae -s g -l group-by -n __fold_mae_peek -x -a '(__fold_mae_columns list)' -d 'a row for each value of these columns'
complete -c fold-mae -s f -l fold -n __fold_mae_peek -x -a '(__fold_mae_columns one)' -d 'each row\'s fold'
complete -c fold-mae -l per-fold -d 'a row for each fold'
complete -c fold-mae -l unweighted -d 'the plain mean of the folds\' figures'
complete -c fold-mae -l query -n __fold_mae_peek -x -d 'only these groups, in this order'
complete -c fold-mae -l na -n __fold_mae_peek -x -d 'the values that mean missing'
complete -c fold-mae -l loose -d 'merge names that differ only in letter case or in a number\'s spelling'
complete -c fold-mae -s d -l delimiter -n __fold_mae_peek -x -a '(__fold_mae_offer one tab blank none , \\; \\|)' -d 'one character, tab, blank or none (default: detected)'
complete -c fold-mae -s H -l header -d 'the first row is a header'
complete -c fold-mae -l no-header -d 'the first row is data'
complete -c fold-mae -l row-names -d 'rows start with a name that the header lacks, as R writes them'
complete -c fold-mae -l skip -n __fold_mae_peek -x -d 'ignore the first N lines of each file'
complete -c fold-mae -l quotes -d 'RFC 4180 quoting, even between tabs or blanks'
complete -c fold-mae -l no-quotes -d 'quotes are ordinary characters'
complete -c fold-mae -l encoding -n __fold_mae_peek -x -a '(__fold_mae_offer one utf-8 utf-16 cp1251 cp1252 latin1 koi8-r shift_jis gb18030)' -d 'any iconv name (default: UTF-8)'
complete -c fold-mae -l decimal-comma -d 'the comma is the decimal mark'
complete -c fold-mae -l ragged -d 'accept any row that has the columns in use'
complete -c fold-mae -l skip-bad -d 'skip rows with a bad field count, number or label'
complete -c fold-mae -l tsv -d 'tab-separated, with a header (default for a table)'
complete -c fold-mae -l plain -d 'bare numbers'
complete -c fold-mae -l json -d 'one JSON object a line'
complete -c fold-mae -l pretty -d 'aligned, with bars'
complete -c fold-mae -s N -l no-header-out -d 'no header line'
complete -c fold-mae -l digits -n __fold_mae_peek -x -d 'decimal places, 0 to 50 (default: 4)'
complete -c fold-mae -l exact -d 'fractions instead of decimals'
complete -c fold-mae -l partial -d 'print the exact state instead of the report'
complete -c fold-mae -l merge -d 'read such states instead of a table'
complete -c fold-mae -s j -l threads -n __fold_mae_peek -x -d 'use N threads (default: all CPUs)'
complete -c fold-mae -s q -l quiet -d 'no warnings and no progress line'
complete -c fold-mae -l list-columns -d 'print the names in the input\'s header, and exit'
complete -c fold-mae -l completion -n __fold_mae_peek -x -a '(__fold_mae_offer one bash zsh fish)' -d 'print the completion script for bash, zsh or fish'
complete -c fold-mae -s h -l help -d 'print this help'
complete -c fold-mae -l version -d 'print the version'
