# shellcheck shell=bash
# type.sh SCRIPT [PROMPT ANSWER]...: runs a script under a terminal, and types each answer when the program has stopped
# at its prompt. An empty PROMPT matches any. A prompt that has no answer gets the end of input.
script=$1
shift
screen=$(mktemp)

# What the program has printed since it last ended a line, without colours and cursor movements.
unfinished_line() {
  tail -c "+$((seen + 1))" "$screen" | tail -c 2000 | sed -z 's/\x1b\[[0-9;?]*[A-Za-z]//g; s/\x1b[78]//g; s/.*\n//; s/\r//g'
}

type_answers() {
  local seen=0 size=-1 before line at pairs=("$@")
  while sleep 0.15 && [[ -e $screen ]]; do
    before=$size size=$(wc -c <"$screen")
    ((size == before && size > seen)) && line=$(unfinished_line) && [[ $line ]] || continue
    for ((at = 0; at < ${#pairs[@]}; at += 2)); do [[ $line != *"${pairs[at]}"* ]] || break; done
    ((at < ${#pairs[@]})) || { [[ $line =~ []?:\>\)\$#]\ ?$ ]] && return || continue; }
    seen=$size
    printf '%s\r' "${pairs[at + 1]}"
    pairs=("${pairs[@]:at+2}")
  done
} 2>/dev/null

type_answers "$@" | {
  SHELL=$BASH script -qfec "$script" "$screen"
  code=$?
  rm -f "$screen"
  exit "$code"
}
