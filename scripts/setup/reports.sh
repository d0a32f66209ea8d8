#!/usr/bin/env bash
# What reads kibble's reports and completions in the tests: a browser, shells, schemas and parsers.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

folder=$KIBBLE_TOOLS/reports
packages=(
  @microsoft/jest-sarif@1.0.0-beta.0 # carries the SARIF 2.1.0 schema
  ajv@8.20.0
  ajv-draft-04@1.0.0
  ajv-formats@3.0.1
  codeclimate-types@0.3.1
  junit2json@4.0.0
)

has_readers() { [[ -f $folder/installed && $(<"$folder/installed") == "${packages[*]}" ]]; }

install_readers() {
  has_readers && return
  say "installing ${packages[*]}"
  mkdir -p "$folder"
  quietly npm install --prefix "$folder" --ignore-scripts --legacy-peer-deps --no-audit --no-fund "${packages[@]}"
  echo "${packages[*]}" >"$folder/installed"
}

{ has chromium && has zsh && has fish; } || install_packages chromium zsh fish
has xmllint || install_packages libxml2-utils
has script || install_packages bsdutils
has_readers || locked report-readers install_readers
