#!/bin/sh
# usage: make-page.sh SCDOC SOURCE
# Prints a man page. A line "; include NAME" in SOURCE stands for fragments/NAME.scd.
set -eu

fragments=$(dirname "$2")/fragments
text=$(
  while IFS= read -r line; do
    case $line in
      '; include '*) cat "$fragments/${line#; include }.scd" || exit ;;
      *) printf '%s\n' "$line" ;;
    esac
  done <"$2"
)
page=$(printf '%s\n' "$text" | "$1")

# groff's .TH turns hyphenation back on, which would break flags across lines.
printf '%s\n' "$page" | awk '{ print } /^\.TH / { print ".nr HY 0"; print ".nh" }'
