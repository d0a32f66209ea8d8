#!/usr/bin/env bash
# What the runtime tests need beyond Podman, Docker and bubblewrap: a registry, containerd with nerdctl, an ssh
# server and an ordinary user. The tests start and stop the servers themselves, on loopback.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"
PATH=$PATH:/usr/sbin:/sbin

nerdctl_version=v2.0.5
nerdctl=$cache/nerdctl-$nerdctl_version/nerdctl
user=kibble-test

packages=()
services=()
has docker-registry || { packages+=(docker-registry) && services+=(docker-registry.service); }
has sshd || { packages+=(openssh-server) && services+=(ssh.socket ssh.service); }
has ssh || packages+=(openssh-client)
has containerd || packages+=(containerd)
has newuidmap || packages+=(uidmap)
has openssl || packages+=(openssl)
[[ -x /usr/lib/cni/bridge ]] || packages+=(containernetworking-plugins)
((${#packages[@]} == 0)) || install_packages "${packages[@]}"
# Installing a server must not leave it listening on the developer's machine.
if [[ -d /run/systemd/system ]] && ((${#services[@]})); then
  as_root systemctl disable --now "${services[@]}" || true
fi
[[ -d /run/sshd ]] || as_root mkdir -p /run/sshd

# useradd also hands out the subordinate ids that rootless Podman needs.
add_user() { id "$user" >/dev/null 2>&1 || useradd --no-create-home --shell /usr/sbin/nologin "$user"; }
if [[ $EUID == 0 ]]; then locked user add_user; fi

# No distribution packages it. Without the optimiser it builds faster.
build_nerdctl() {
  [[ -x $nerdctl ]] && return
  has go || die "building nerdctl needs Go; install it, then try again"
  say "building nerdctl $nerdctl_version, once"
  cd /
  # Its go.mod has a replace directive, so `go install` refuses it.
  local module=github.com/containerd/nerdctl/v2@$nerdctl_version
  quietly go mod download "$module"
  quietly env CGO_ENABLED=0 nice go build -C "$(go env GOMODCACHE)/$module" -o "$nerdctl" \
    -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' ./cmd/nerdctl
}
[[ -x $nerdctl ]] || locked nerdctl build_nerdctl

# In a folder of its own, so that no other test finds it on the PATH. containerd's socket is root's.
mkdir -p "$KIBBLE_TOOLS/nerdctl"
if [[ $EUID == 0 ]]; then
  ln -sfn "$nerdctl" "$KIBBLE_TOOLS/nerdctl/nerdctl"
else
  printf '#!/bin/bash\nexec sudo -nE %q "$@"\n' "$nerdctl" >"$KIBBLE_TOOLS/nerdctl/nerdctl"
  chmod +x "$KIBBLE_TOOLS/nerdctl/nerdctl"
fi
