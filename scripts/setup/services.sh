#!/usr/bin/env bash
# PostgreSQL's image in both engines, and the real Compose, which kibble's reading of Compose files is held against.
set -euo pipefail
for part in common engines; do source "$(dirname "${BASH_SOURCE[0]}")/../lib/$part.sh"; done

image=docker.io/library/postgres:17

get_postgres() {
  local name
  for name in podman docker; do
    engine "$name" image inspect "$image" &>/dev/null && continue
    say "getting $image for $name"
    if [[ $KIBBLE_IMAGE_BASE == localhost/* ]]; then
      quietly engine "$name" build --build-arg "BASE=$KIBBLE_IMAGE_BASE" --tag "$image" "$root/scripts/postgres"
    else
      quietly engine "$name" pull "$image"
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
locked postgres get_postgres
