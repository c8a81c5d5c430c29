# Offers the arguments after the first, which is "one", or "list" to offer them after a comma too. compadd
# quotes what it inserts, and evaluates nothing.
_stratfold_offer() {
  local expl
  [[ $1 == list ]] && compset -P '*[^\\],'
  _wanted values expl value compadd -- "${@:2}"
}

# Offers the columns of the first regular file. _arguments has put the options in `opt_args`, still quoted,
# and with one more backslash before each colon and backslash; its `line` lacks the files after the cursor.
_stratfold_columns() {
  local i file flag name only_files MATCH MBEGIN MEND
  local -a reading names
  for flag in -d --delimiter --skip --encoding --comment; do
    (( $+opt_args[$flag] )) && reading+=($flag "${(Q)${opt_args[$flag]//(#m)\\?/$MATCH[2]}}")
  done
  for (( i = 2; i <= $#words; i++ )); do
    file=${${(Q)words[i]}/#\~\//$HOME/}
    if [[ -n $only_files || $file != -* ]]; then
      [[ $file != - && ( -f $file || -d $file ) ]] && break
    elif [[ $file == -- ]]; then
      only_files=yes
    elif [[ $file == (-[@switches@]#[@letters@]|--(@names@)) ]]; then
      (( i++ ))
    fi
  done
  (( i <= $#words )) || return
  command ${${(Q)words[1]}/#\~\//$HOME/} --list-columns "$reading[@]" -- $file 2>/dev/null </dev/null |
    while IFS= read -r name; do
      [[ $name == (<->|<->-|-<->|<->-<->|name:*) ]] && name=name:$name
      names+=(${name//,/\\,})
    done
  _stratfold_offer $1 $names
}
