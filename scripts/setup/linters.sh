#!/usr/bin/env bash
# ruff, for the Python that runs inside a sandbox.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

install_ruff() {
  has ruff && return
  say "installing ruff"
  quietly python3 -m pip install --target "$KIBBLE_TOOLS/ruff" ruff
  ln -sf ../ruff/bin/ruff "$KIBBLE_TOOLS/bin/"
}

has ruff || locked ruff install_ruff
