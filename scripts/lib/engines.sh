# Podman and Docker on private sockets, and bubblewrap. ENGINE is "podman" or "docker".

docker_bridge=kibble0
docker_bridge_address=02:42:0a:d5:4d:01
docker_subnet=10.213.77

socket_of() { echo "$run/$1.sock"; }

answers() { [[ -S $1 ]] && curl -sf --max-time 20 --unix-socket "$1" http://localhost/_ping >/dev/null; }

# engine ENGINE ARGUMENT...: the engine's own command line, whichever engine the environment names.
engine() {
  case $1 in
    podman) env -u CONTAINER_HOST CONTAINERS_CONF="$cache/containers.conf" podman "${@:2}" ;;
    docker) env -u DOCKER_CONTEXT DOCKER_BUILDKIT=0 docker --host "unix://$(socket_of docker)" "${@:2}" ;;
  esac
}

ensure_engine() {
  has curl || install_packages curl
  answers "$(socket_of "$1")" || locked "$1" start_engine "$1"
}

start_engine() {
  answers "$(socket_of "$1")" && return
  [[ $OSTYPE == linux* ]] || die "$1 can be set up only on Linux; start an engine of your own"
  "start_$1"
  local deadline=$((SECONDS + 60))
  until answers "$(socket_of "$1")"; do
    ((SECONDS < deadline)) || die "$1 did not start; $cache/$1.log ends:"$'\n'"$(tail -n 10 "$cache/$1.log")"
    sleep 0.1
  done
}

# detach ENGINE COMMAND...: outlives the calling shell, and holds none of its pipes or folders.
detach() {
  say "starting $1 on $(socket_of "$1")"
  (cd / && exec setsid -f "${@:2}" </dev/null >"$cache/$1.log" 2>&1)
}

start_podman() {
  has podman && has runc || install_packages podman runc netavark iptables uidmap slirp4netns
  # These also work inside a container or a small virtual machine, where crun, systemd and high ulimits do not.
  cat >"$cache/containers.conf" <<CONF
[containers]
default_ulimits = ["nofile=16384:16384", "nproc=16384:16384"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
helper_binaries_dir = ["$cache/podman-helpers", "/usr/local/libexec/podman", "/usr/local/lib/podman", "/usr/libexec/podman", "/usr/lib/podman"]
CONF
  wrap_netavark
  rm -f "$(socket_of podman)"
  detach podman env -u CONTAINER_HOST -u TMPDIR CONTAINERS_CONF="$cache/containers.conf" \
    podman system service --time=0 "unix://$(socket_of podman)"
}

# A bridge with no address of its own borrows one from a container, and the others lose their network when that changes.
# Only newer versions of netavark give it one.
wrap_netavark() {
  local real
  real=$(ls /usr/{,local/}lib{exec,}/podman/netavark 2>/dev/null | head -n 1) || true
  [[ $real && $EUID == 0 ]] || return 0
  has ip || install_packages iproute2
  mkdir -p "$cache/podman-helpers"
  cat >"$cache/podman-helpers/netavark" <<WRAPPER
#!/bin/sh
$real "\$@" || exit
case " \$* " in *" setup "*) read -r address </sys/class/net/podman0/address && ip link set podman0 address "\$address" ;; esac 2>/dev/null
exit 0
WRAPPER
  chmod +x "$cache/podman-helpers/netavark"
}

# Everything is its own (settings, data, bridge, firewall rules), so that another Docker on the machine is left alone.
start_docker() {
  local PATH=$PATH:/usr/sbin:/sbin
  has dockerd || install_packages docker.io runc
  has ip && has iptables || install_packages iproute2 iptables
  can_be_root || die "starting Docker needs root; run 'sudo -v' first"
  make_bridge
  echo '{}' >"$cache/daemon.json"
  local sudo=()
  [[ $EUID == 0 ]] || sudo=(sudo -n)
  detach docker "${sudo[@]}" env -u TMPDIR dockerd --config-file "$cache/daemon.json" \
    --host "unix://$(socket_of docker)" --group "$(id -gn)" \
    --data-root "$cache/docker" --exec-root "$run/docker" --pidfile "$run/docker.pid" \
    --containerd-namespace kibble-dev --containerd-plugins-namespace kibble-dev-plugins \
    --bridge "$docker_bridge" --iptables=false
}

make_bridge() {
  if ! ip link show "$docker_bridge" >/dev/null 2>&1; then
    as_root ip link add "$docker_bridge" address "$docker_bridge_address" type bridge
    as_root ip address add "$docker_subnet.1/24" dev "$docker_bridge"
    as_root ip link set "$docker_bridge" up
  fi
  add_rule nat POSTROUTING -s "$docker_subnet.0/24" ! -o "$docker_bridge" -j MASQUERADE
  add_rule filter FORWARD -i "$docker_bridge" -j ACCEPT
  add_rule filter FORWARD -o "$docker_bridge" -m conntrack --ctstate RELATED,ESTABLISHED -j ACCEPT
}

add_rule() {
  as_root iptables -w -t "$1" -C "${@:2}" 2>/dev/null || as_root iptables -w -t "$1" -A "${@:2}"
}

# Overlays came with version 0.11.
has_bubblewrap() { has bwrap && [[ $(bwrap --help 2>&1) == *--overlay-src* ]]; }

ensure_bubblewrap() {
  has_bubblewrap && return
  install_packages bubblewrap
  has_bubblewrap || die "this system's bubblewrap has no overlays; install version 0.11 or newer"
}
