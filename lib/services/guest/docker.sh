#!/bin/bash
# Stands in for docker and podman. It tells kibble its words, and then runs what kibble asks for in this folder and
# environment: "ask" to send the output back, and "end" to print the result and exit. No engine is in reach from here.
exec 9<>"/dev/tcp/127.0.0.1/$KIBBLE_RELAY_PORT" || exit 125
answer() { printf 'said '; base64 -w0; echo; }
printf '%s\0' "${0##*/}" "$@" | answer >&9
while read -r verb script <&9; do
  script=$(base64 -d <<<"$script")
  [[ $verb == ask ]] || eval "$script"
  (eval "$script") 2>/dev/null | answer >&9
done
exit 125
