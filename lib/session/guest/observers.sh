# shellcheck shell=bash disable=SC1007,SC2034
# These observe a line in the reader's shell, and report on descriptor 199.
# The status 147 is 128 + SIGSTOP: the session has just moved the foreground job to the background.
__kibble_say() {
  builtin local text="${2:0:440}"
  text=${text//'\'/'\\'}
  builtin printf '\0%s %s %s\n' "$1" "${__kibble_line-0}" "${text//$'\n'/'\n'}" >&199
}
__kibble_abandon() {
  __kibble_status=$1 __kibble_watching=
  builtin set +e
  builtin trap - INT
  builtin kill -INT $$
}
__kibble_step() {
  [[ ${__kibble_watching-} ]] || builtin return 0
  if [[ ${!-} != "$__kibble_job" ]]; then
    __kibble_job=$!
    __kibble_say background "$!"
  fi
  builtin local IFS=' '
  builtin local stages="${*:2:$#-2}" previous="${__kibble_command-}"
  __kibble_command=$1
  [[ $stages != "$__kibble_stages" ]] || builtin return 0
  __kibble_stages=${previous:+$stages}
  if [[ " $stages " == *' 147 '* && $- == *i* ]]; then __kibble_abandon 147
  elif [[ $# -gt 3 && $stages == *[1-9]* ]]; then __kibble_say pipeline "$stages"
  elif [[ $stages == [1-9]* && $previous ]]; then __kibble_say status "$stages - $previous"
  fi
}
__kibble_failed() {
  [[ ${__kibble_watching-} ]] || builtin return 0
  if [[ $1 != 147 && ${#FUNCNAME[@]} == 1 && $2 == 0 ]]; then __kibble_say failure "$1 $3"
  elif [[ $1 != 147 && ${#FUNCNAME[@]} == 2 ]]; then __kibble_say status "$1 ${FUNCNAME[1]} $3"
  fi
  if [[ $BASHPID == "$$" && $- == *i* && ($- == *e* || $1 == 147) ]]; then __kibble_abandon "$1"; fi
}
__kibble_begin() {
  __kibble_stages= __kibble_command= __kibble_job=${!-} __kibble_status= __kibble_watching=1
  builtin set -E ${__kibble_tracing:+"-$__kibble_tracing"}
  builtin return "$1"
}
__kibble_end() {
  __kibble_status=$1 __kibble_argument=$2 __kibble_watching=
  builtin set +e
}
command_not_found_handle() {
  { builtin printf '\0missing %s %s\n' "${__kibble_line-0}" "${1:0:440}" >&199 || builtin :; } 2>/dev/null
  if [[ $- == *i* || ! ${BASH_SOURCE[1]-} ]]; then builtin printf 'bash: %s: command not found\n' "$1"
  else builtin printf '%s: line %s: %s: command not found\n' "${BASH_SOURCE[1]}" "${BASH_LINENO[0]}" "$1"
  fi >&2
  builtin return 127
}
builtin export -f command_not_found_handle
