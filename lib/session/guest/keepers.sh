# shellcheck shell=bash disable=SC1007,SC2034
# These keep the reader's shell alive, and list its state after a line.
# `exit` is not exported, so scripts keep the builtin. In the shell itself it ends the line and nothing more.
exit() {
  { builtin local code="${1-$?}"; } 2>/dev/null
  [[ $BASHPID == "$$" ]] || builtin exit "$code"
  { [[ $code =~ ^-?[0-9]+$ ]] || code=2; __kibble_abandon $((code & 255)); } 2>/dev/null
}
__kibble_done() {
  __kibble_watching= __kibble_tracing=${-//[!x]}
  builtin set +exv -m
  builtin trap - INT
  builtin printf '\0listing %s \n' "$1"
  if [[ $3 == list ]]; then
    builtin pwd
    builtin printf '\0cwd %s \n' "$1"
    builtin declare -p
    builtin printf '\0variables %s \n' "$1"
    builtin declare -f
    builtin alias -p
    builtin umask -p
    builtin printf '\0definitions %s \n' "$1"
  fi
  builtin printf '\0done %s %s\n' "$1" "${__kibble_status:-$2}"
}
