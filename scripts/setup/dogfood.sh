#!/usr/bin/env bash
# What the tests of `kibble dogfood` drive: a browser, its MCP server, and readers of schedule files.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

folder=$KIBBLE_TOOLS/dogfood
packages=(@playwright/mcp@0.0.86 plist@3.1.0)

has_tools() { [[ -f $folder/installed && $(<"$folder/installed") == "${packages[*]}" ]]; }

install_tools() {
  has_tools && return
  say "installing ${packages[*]}"
  mkdir -p "$folder"
  quietly npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund "${packages[@]}"
  echo "${packages[*]}" >"$folder/installed"
}

has chromium || install_packages chromium
has systemd-analyze || install_packages systemd
has xmllint || install_packages libxml2-utils
has_tools || locked dogfood-tools install_tools
