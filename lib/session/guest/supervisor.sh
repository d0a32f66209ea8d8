# shellcheck shell=bash disable=SC1007,SC2154,SC2034,SC2206,SC2211
# The supervisor's functions, which kibble's orders call. supervisor.ts sets token, private, mark_digits and text_bytes,
# and an order sets request.

# Carries one pipe to the stream. Text goes at once and costs no process. After $text_bytes bytes or a NUL it goes in slices,
# of which only both ends leave the sandbox. A flood ends a slice by its count, so `timeout` only stops an idle `dd`.
pump() {
  local stream=$1 line=$2 keep=$3 seconds=$4 LC_ALL=C first text most count=0
  exec 3>&- 4>&- 5>&- 6>&- 7>&-
  trap '' INT TERM HUP
  while IFS= read -r -d '' -n 1 first; do
    text= most=440
    [[ $first == $'\036' ]] && most=$mark_digits
    if [[ ! $first ]] || { ((count < text_bytes)) && IFS= read -r -d '' -n $most -t 0.003 text && ((${#text} < most)); }; then
      frame "$stream" "$line" "$first$text" '\0'
      count=$text_bytes
    else
      frame "$stream" "$line" "$first$text"
      ((count += 1 + ${#text}))
    fi
    ((count < text_bytes)) && continue
    frame sliced "$line"
    timeout --foreground -s KILL "$seconds" dd bs=65536 count=2048 |
      { head -c "$keep"; tail -c $((keep + 256)); } | encode "$stream" "$line"
  done
  frame closed "$line" "$stream"
}

# Finds the session's processes: those below the supervisor, those seen before, and orphans. In a process table of the
# sandbox's own every orphan counts; in a shared one, only an orphan that carries the session's token.
declare -A seen
read_stat() {
  local text=
  read -r -d '' text <"/proc/$1/stat"
  stat=(${text##*') '})
  [[ $text ]]
}
has_token() {
  local entry
  while read -r -d '' entry; do [[ $entry == "__kibble_session=$token" ]] && return; done <"/proc/$1/environ"
  return 1
}
find_own() {
  local pid up
  local -a parent=() facts=() root=()
  own=()
  for pid in /proc/[0-9]*; do
    pid=${pid#/proc/}
    read_stat "$pid" && [[ ${stat[0]} != Z ]] && ((stat[19] >= began)) || continue
    parent[pid]=${stat[1]}
    facts[pid]="$pid ${stat[1]} ${stat[2]} ${stat[19]} $((stat[11] + stat[12] + stat[13] + stat[14]))"
    if ((pid == $$ || (private && stat[1] == 1 && pid > $$))) || [[ ${seen[$pid]} == "${stat[19]}" ]]; then
      root[pid]=1
    elif ((!private)) && has_token "$pid"; then
      root[pid]=1
    fi
  done
  for pid in "${!parent[@]}"; do
    up=$pid
    while [[ ! ${root[up]} && ${parent[up]} ]]; do up=${parent[up]}; done
    [[ ${root[up]} ]] && ((pid != $$)) || continue
    own[pid]=${facts[pid]}
    set -- ${facts[pid]}
    seen[$pid]=$4
  done
}
is_idle() {
  local path
  ((private)) || return
  for path in /proc/[0-9]*; do [[ " $$ $keeper $pumps $1 " == *" ${path#/proc/} "* ]] || return; done
}
list_processes() {
  local facts
  find_own
  for facts in "${own[@]}"; do
    set -- $facts
    # The supervisor's helpers stay in its process group; the shell and all that it starts do not.
    (($3 == group)) || frame process "$request" "$facts"
  done
}
list_sockets() {
  local pid address state inode text _
  cat /proc/net/tcp /proc/net/tcp6 | while read -r _ address _ state _ _ _ _ _ inode _; do
    [[ $state == 0A ]] && frame listener "$request" "$inode $((16#${address##*:}))"
  done
  for pid; do [[ -e /proc/$pid/cwd ]] || frame opaque "$request" "$pid"; done
  set -- "${@/#//proc/}"
  QUOTING_STYLE=literal ls -ln "${@/%//fd}" /proc/$$/fd | while read -r text; do
    case $text in
      /proc/*/fd:) pid=${text//[!0-9]} ;;
      *' socket:['*) text=${text##*[}; frame socket "$request" "${text%]} $pid" ;;
      *' anon_inode:inotify') frame watcher "$request" "$pid" ;;
    esac
  done
}
signal() {
  local name=$1 pid
  shift
  for pid; do read_stat "$pid" && [[ ${seen[$pid]} == "${stat[19]}" ]] && kill -s "$name" "$pid"; done
}
end_all() {
  local round
  ((private)) && return
  for round in {1..20}; do
    find_own
    ((${#own[@]})) || break
    signal KILL "${!own[@]}"
  done
}

frame() {
  local text=${3//'\'/'\\'}
  printf '\0%s %s %s\n' "$1" "$2" "${text//$'\n'/'\n'}$4"
}
start_shell() {
  exec 3> >(
    exec 3>&- 4>&- 5>&- 6>&- 7>&-
    trap : TERM
    [[ $began ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || { frame died "$1" 126; exit; }
    set -m
    __kibble_session=$token __kibble_supervisor=$$ "$BASH" -c 'exec -a bash "$BASH" "$@"' bash \
      --norc --noprofile --noediting +H +o history -i 2>&1
    frame died "$1" $?
  )
  keeper=$!
}
encode() {
  local text
  base64 -w 0 | while read -r -N 960 text || [[ $text ]]; do printf '\0%s64 %s %s\n' "$1" "$2" "$text"; done
}
aside() {
  exec </dev/null 3>&- 4>&- 5>&-
  eval "$2" | encode out "$1"
  frame end "$1" "${PIPESTATUS[0]}"
}
tell() { printf '%s\n' "$1" >&3; }
parses() {
  local complaint
  complaint=$(exec 2>&1; printf '%s\n' "$2" | (exec -a bash "$BASH" --norc -O extglob -n))
  [[ $complaint ]] || return 0
  frame unparsed "$1" "${complaint:0:440}"
  return 1
}
report_kills() {
  local text
  read -r -d '' text <"$memory_events"
  [[ $text == *'oom_kill '* ]] && text=${text#*oom_kill } && frame kills "$1" "${text%%$'\n'*}"
}
open_pipes() {
  exec 4> >(pump out "$@")
  pumps=$!
  exec 5> >(pump err "$@")
  pumps+=" $!"
  read_stat $!
  frame opened "$1" "${stat[19]} $!"
}
feed() { eval "exec $1"'< <(exec 3>&- 4>&- 5>&- 6>&- 7>&-; printf %s "$2")'; }
end_line() {
  printf %s "$1" >&4
  printf %s "$1" >&5
  exec 6>&- 7>&-
}
close_pipes() { exec 4>&- 5>&-; }
memory_events=/sys/fs/cgroup/memory.events
[[ -e $memory_events ]] || memory_events=/sys/fs/cgroup/memory/memory.oom_control
trap : PIPE TERM
trap end_all EXIT
read_stat $$
began=${stat[19]} group=${stat[2]}
