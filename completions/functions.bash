# shellcheck shell=bash

# These functions share the local variables of _stratfold_complete. Text from a file or from the command line
# never reaches eval or compgen -W, which would run any $(...) in it.

# Cuts the line into `words`, without their quotes; COMP_WORDS will not do, being cut at = and : too. Of the
# word at the cursor: `at` is its index, `typed` its text so far, `open` its unclosed quote, and `kept` the
# length of what comes before $1, the piece that readline will replace.
_stratfold_split() {
  local i char word='' started='' quote='' escaped=''
  for ((i = 0; i <= ${#COMP_LINE}; i++)); do
    ((i == COMP_POINT - ${#1})) && kept=${#word}
    ((i == COMP_POINT)) && at=${#words[@]} typed=$word open=$quote started=1
    char=${COMP_LINE:i:1}
    if [[ $escaped ]]; then
      [[ $quote && $char != [\"\$\`\\] ]] && word+=\\
      word+=$char escaped=''
    elif [[ $char == \\ && $quote != \' ]]; then
      escaped=1 started=1
    elif [[ $quote ]]; then
      if [[ $char == "$quote" ]]; then quote=''; else word+=$char; fi
    elif [[ $char == [\'\"] ]]; then
      quote=$char started=1
    elif [[ $char == [[:space:]] ]]; then
      [[ $started ]] && words+=("$word")
      word='' started=''
    elif [[ $char == '~' && ! $started && ${COMP_LINE:i+1:1} == / ]]; then
      word=$HOME started=1
    else
      word+=$char started=1
    fi
  done
  [[ $started ]] && words+=("$word")
}

# If the word $1 is an option that takes a value, sets `flag`, and `lead` to what stands before a value in the
# same word: --column= or -qc. It is empty if the value is the next word.
_stratfold_option() {
  local i
  flag='' lead=''
  if [[ $1 == --* ]]; then
    [[ $valued == *" ${1%%=*} "* ]] && flag=${1%%=*}
    [[ $1 == *=* ]] && lead=${1%%=*}=
  elif [[ $1 == -* ]]; then
    for ((i = 1; i < ${#1}; i++)); do
      [[ $valued == *" -${1:i:1} "* ]] || continue
      flag=-${1:i:1}
      ((i + 1 < ${#1})) && lead=${1:0:i+1}
      break
    done
  fi
  [[ $flag ]]
}

# Finds the first regular `file`, the options for `reading` it, and what the cursor is on: `wanted` is the
# flag whose value it is, or "flag", or "file".
_stratfold_scan() {
  local i flag lead value only_files=''
  for ((i = 1; i < ${#words[@]}; i++)); do
    if [[ ${words[i]} =~ ^[0-9\&]?[\<\>]+$ ]]; then
      ((i++))
    elif [[ $only_files || ${words[i]} != -* ]]; then
      ((i != at)) && [[ ! $file && ${words[i]} != - && ( -f ${words[i]} || -d ${words[i]} ) ]] && file=${words[i]}
    elif _stratfold_option "${words[i]}"; then
      if [[ $lead ]]; then
        value=${words[i]:${#lead}}
      else
        ((i++ == at)) && wanted=flag
        value=${words[i]-}
      fi
      ((i == at)) && wanted=$flag head=$lead
      case $flag in -d | --delimiter | --skip | --encoding | --comment) reading+=("$flag" "$value") ;; esac
    elif ((i == at)); then
      wanted=flag
    elif [[ ${words[i]} == -- ]]; then
      only_files=1
    fi
  done
}

# Adds $1 to the replies, quoted to suit the place where it will land.
_stratfold_reply() {
  local i char reply=''
  for ((i = kept; i < ${#1}; i++)); do
    char=${1:i:1}
    case $open$char in
      \'\' | \"!) reply+=$open\\$char$open ;;
      \"[\"\$\`\\] | [][\ \!\"\#\$\&\'\(\)\*\;\<\>\?\\^\`\{\|\}~]) reply+=\\$char ;;
      *) reply+=$char ;;
    esac
  done
  # Readline takes a quote at either end for the one that opens or closes the word.
  [[ $open && $reply == "$open"* ]] && reply=$open$reply
  [[ $open && $reply == *"$open" ]] && reply+=$open
  COMPREPLY+=("$reply")
}

# Offers the arguments after the first, which is "one", or "list" to offer them after a comma too.
_stratfold_offer() {
  local item start=$head items='^(.*[^\\],)'
  [[ $1 == list && $typed =~ $items ]] && start=${BASH_REMATCH[1]}
  for item in "${@:2}"; do
    [[ $start$item == "$typed"* ]] && _stratfold_reply "$start$item"
  done
}

_stratfold_columns() {
  local name names=() ambiguous='^([0-9]+-?[0-9]*|-[0-9]+|name:.*)$'
  [[ $file ]] || return
  while IFS= read -r name; do
    [[ $name =~ $ambiguous ]] && name=name:$name
    [[ $name ]] && names+=("${name//,/\\,}")
  done < <(command "${words[0]}" --list-columns "${reading[@]}" -- "$file" 2>/dev/null </dev/null)
  _stratfold_offer "$1" "${names[@]}"
}

# $1 is the tool's function that offers what is wanted, $2 its flags that take a value, and $3 the piece that
# readline will replace.
_stratfold_complete() {
  local valued=" $2 " words=() at=0 typed='' open='' kept=0 wanted=file head='' file='' reading=()
  COMPREPLY=()
  _stratfold_split "$3"
  _stratfold_scan
  "$1" "$wanted"
  return 0
}
