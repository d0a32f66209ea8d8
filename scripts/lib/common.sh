# What every set-up script needs. Standard output belongs to the caller, so all messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Shared by every clone on the machine, so that they use one set of engines and images.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kibble-dev

# Sockets and locks. A socket's path may hold only about 100 bytes, and Docker nests its own below this one.
if [[ $EUID == 0 && -w /run ]]; then
  run=/run/kibble-dev
else
  run=${XDG_RUNTIME_DIR:-$cache}/kibble-dev
fi

say() { echo "set-up: $*" >&2; }

die() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo -n "$@"; fi
}

can_be_root() { as_root true 2>/dev/null; }

# locked NAME COMMAND...: one at a time on this machine. The command should look again whether it is still needed.
locked() {
  mkdir -p "$run" "$cache"
  (
    if has flock; then
      flock -n 9 || { say "waiting for another set-up ($1)" && flock 9; }
    fi
    "${@:2}" 9>&-
  ) 9>"$run/$1.lock" >&2
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || die "$* failed:"$'\n'"$(tail -n 30 <<<"$output")"
}

install_packages() {
  { has apt-get && can_be_root; } || die "cannot install packages here; install these, then try again: $*"
  say "installing $*"
  locked apt run_apt "$@"
}

run_apt() {
  # One unreachable source fails the update, though the others may be all that is needed.
  as_root apt-get update -qq >/dev/null 2>&1 || true
  quietly as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 -o Dpkg::Options::=--force-unsafe-io "$@"
}

# Programs that only the tests need go into an ignored folder of this clone.
use_tools() {
  export KIBBLE_TOOLS=$root/.tools
  mkdir -p "$KIBBLE_TOOLS/bin"
  [[ :$PATH: == *":$KIBBLE_TOOLS/bin:"* ]] || PATH=$KIBBLE_TOOLS/bin:$PATH
}

# The certificates that this machine trusts, which may include a private authority's.
ca_bundle() {
  local file
  for file in "${SSL_CERT_FILE:-}" /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt; do
    if [[ -f $file ]]; then
      echo "$file"
      return
    fi
  done
}
