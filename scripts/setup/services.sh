#!/usr/bin/env bash
# The database servers' images, and the real Compose, which kibble's reading of Compose files is held against.
set -euo pipefail
for part in common engines; do source "$(dirname "${BASH_SOURCE[0]}")/../lib/$part.sh"; done

# get_databases ENGINE NAME:TAG...
get_databases() {
  local name image
  for name in "${@:2}"; do
    image=docker.io/library/$name
    engine "$1" image inspect "$image" &>/dev/null && continue
    say "getting $image for $1"
    if [[ $KIBBLE_IMAGE_BASE == localhost/* ]]; then
      quietly engine "$1" build --build-arg "BASE=$KIBBLE_IMAGE_BASE" --target "${name%:*}" --tag "$image" "$root/scripts/databases"
    else
      quietly engine "$1" pull "$image"
    fi
  done
}

install_compose() {
  has docker-compose && return
  say "installing Compose"
  quietly micromamba create --yes --no-rc --root-prefix "$cache/compose-mamba" --prefix "$KIBBLE_TOOLS/compose" \
    --channel conda-forge --no-deps docker-compose
  ln -sf "$(find "$KIBBLE_TOOLS/compose" -type f -name docker-compose | head -n 1)" "$KIBBLE_TOOLS/bin/"
}

has docker-compose || locked compose install_compose
eval "$("$root/scripts/env")"
locked podman-databases get_databases podman postgres:17 &
locked docker-databases get_databases docker postgres:17 mariadb:11 redis:7
wait $!
