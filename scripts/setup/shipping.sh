#!/usr/bin/env bash
# What the tests of the Action, the workflows and the scripts need.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

actionlint_version=1.7.12

install_actionlint() {
  has actionlint && return
  say "installing actionlint"
  if has micromamba; then
    quietly micromamba create --yes --no-rc --root-prefix "$cache/mamba" --prefix "$KIBBLE_TOOLS/actionlint" \
      --channel conda-forge --no-deps "actionlint>=$actionlint_version"
    ln -sf ../actionlint/bin/actionlint "$KIBBLE_TOOLS/bin/"
  else
    GOBIN=$KIBBLE_TOOLS/bin quietly go install "github.com/rhysd/actionlint/cmd/actionlint@v$actionlint_version"
  fi
}

{ has jq && has shellcheck; } || install_packages jq shellcheck
has actionlint || locked actionlint install_actionlint
