#!/usr/bin/env bash
# The Action's first step. Inputs arrive as variables, and are never read as shell code.
set -euo pipefail
action=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

if [[ -n $INPUT_VERSION ]]; then
  version=$INPUT_VERSION
elif [[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]]; then
  version=$ACTION_REF
else
  # A commit, a branch, or a tag such as v1, which each release moves: the version that this ref was cut at.
  version=$(sed -n 's/^  "version": "\([^"]*\)".*/\1/p' "$action/deno.json")
fi

folder=$(mktemp -d "$RUNNER_TEMP/kibble.XXXXXX")
PATH=$folder:$PATH sh "$action/scripts/ship/install.sh" "$version" "$folder"
"$folder/kibble" --version
echo "$folder" >>"$GITHUB_PATH"
echo "folder=$folder" >>"$GITHUB_OUTPUT"
