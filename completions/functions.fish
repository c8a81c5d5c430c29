# The value at the cursor, without a flag in the same word.
function __@tool@_typed
    commandline -ct | string replace -r -- '^(--[^=]*=|-[@switches@]*[@letters@])' ''
end

# Prints the arguments after the first, which is "one", or "list" to put the items already typed before each.
# fish quotes what it inserts, and does not evaluate what a function prints.
function __@tool@_offer
    set -l start
    test $argv[1] = list; and set start (__@tool@_typed | string unescape | string match -r -- '^.*[^\\\\],')
    for item in $argv[2..-1]
        printf '%s%s\n' "$start" $item
    end
end

# Prints the command's words. fish 3 hides those after the cursor from a completion, but a bare `complete -C`
# completes the end of the whole line, and so shows them to __@tool@_peek, a condition of the rules below.
function __@tool@_words
    set -g __@tool@_seen
    complete -C &>/dev/null
    set -l words $__@tool@_seen
    set -e __@tool@_seen
    # The end of the line may belong to another command.
    set -l before (commandline -opc)
    set -l count (count $before)
    test "$words[1..$count]" = "$before"; or set words (commandline -op)
    string replace -r -- '^~/' "$HOME/" $words
end

function __@tool@_peek
    set -q __@tool@_seen; and set __@tool@_seen (commandline -op)
    return 0
end

# Offers the columns of the first regular file. fish would insert a leading ~ unquoted, so that gets name: too.
function __@tool@_columns
    set -q __@tool@_seen; and return
    set -l words (__@tool@_words)
    set -l reading
    set -l files
    set -l flag
    set -l only_files
    for word in $words[2..-1]
        if set -q flag[1]
            string match -qr -- '^(-[@switches@]*d|--delimiter|--skip|--encoding|--comment)$' $flag; and set -a reading $flag $word
            set flag
        else if set -q only_files[1]; or not string match -q -- '-*' $word
            test "$word" != -; and test -f "$word" -o -d "$word"; and set -a files $word
        else if test "$word" = --
            set only_files yes
        else if string match -qr -- '^(-[@switches@]*d.|--(delimiter|skip|encoding|comment)=)' $word
            set -a reading $word
        else if string match -qr -- '^(-[@switches@]*[@letters@]|--(@names@))$' $word
            set flag $word
        end
    end
    set -q files[1]; and command -q $words[1]; or return
    __@tool@_offer $argv[1] (command $words[1] --list-columns $reading -- $files[1] 2>/dev/null </dev/null |
        string match -r -- '.+' |
        string replace -r -- '^([0-9]+-?[0-9]*|-[0-9]+|name:.*|~.*)$' 'name:$1' |
        string replace -a -- , '\\,')
end
