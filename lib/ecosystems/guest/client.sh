# shellcheck shell=bash
# Hands a request to an interpreter that stays between snippets, and starts one if need be. The folder and the
# variables go through a pipe with each request, so that they are the shell's current ones and no secret is on disk.
state=$1 seconds=$2 kernel=$3 program=$(type -P "${@:4}" | head -n 1)
[ -n "$program" ] || { printf '\n%s\n' 'kibble-snippet-report {"end":"absent"}' >&2; exit 127; }
alive() { [ -n "$pid" ] && read -r _ _ mode _ 2>/dev/null < "/proc/$pid/stat" && [ "$mode" != Z ]; }
stop() { kill -KILL -- "-$pid" 2>/dev/null; rm -f "$state/pid"; }
read -r pid running 2>/dev/null < "$state/pid"
# After a move to another container, the number may be another process's.
if ! alive || [ "$running" != "$program" ] || [ ! "/proc/$pid/fd/2" -ef "$state/output" ]; then
  rm -rf "$state" && mkdir -p "$state" && mkfifo "$state/request" "$state/reply" || exit
  pid=$(setsid "$program" "$kernel" "$state" < /dev/null >> "$state/output" 2>&1 & echo $!)
  echo "$pid $program" > "$state/pid"
fi
: > "$state/output"
rm -f "$state/report"
exec 3<> "$state/reply"
{ cat; printf '\0%s\0' "$PWD"; env -0; } | timeout "$((seconds + 10))" dd status=none of="$state/request"
SECONDS=0
until read -r -t 0.2 -u 3 code || [ -n "$code" ] || ! alive || [ "$SECONDS" -gt "$seconds" ]; do :; done
if [ -z "$code" ] && alive; then code=124; stop; fi
[[ $state != *-alone ]] || stop
if [ "$(wc -c < "$state/output")" -gt 65536 ]; then head -c 40000 "$state/output"; tail -c 40000 "$state/output"
else cat "$state/output"; fi
[ ! -s "$state/report" ] || printf '\n%s%s\n' 'kibble-snippet-report ' "$(< "$state/report")" >&2
exit "${code:-1}"
