#!/usr/bin/env bash
# The Action's second step. Inputs arrive as variables, and are never read as shell code.
set -euo pipefail

if [[ -z $INPUT_SOURCE ]]; then
  case $GITHUB_EVENT_NAME in
    pull_request | pull_request_target | merge_group) INPUT_SOURCE=checkout ;;
    *) INPUT_SOURCE=auto ;;
  esac
fi
report=$FOLDER/report.json
words=("--source=$INPUT_SOURCE" --report "json=$report")

if [[ -n ${INPUT_BASE-} ]]; then
  tree=$INPUT_REPO
  [[ -d $tree ]] || tree=$(dirname -- "$tree")
  fetch() { git -C "$tree" fetch --quiet --no-tags "$@"; }
  # Only the history of the commit that is checked out leads to the merge base. If a fetch fails, kibble says what is missing.
  if [[ $(git -C "$tree" rev-parse --is-shallow-repository) == true ]]; then
    fetch --unshallow -- origin "$(git -C "$tree" rev-parse HEAD)" || fetch --unshallow -- origin || true
  fi
  # A name such as HEAD~1 is for this clone to read, and the remote's HEAD is another commit.
  if [[ $INPUT_BASE != HEAD && $INPUT_BASE != *[~^:]* ]] && fetch -- origin "${INPUT_BASE#origin/}"; then
    INPUT_BASE=$(git -C "$tree" rev-parse FETCH_HEAD)
  fi
  words+=("--base=$INPUT_BASE")
fi

# Hosted runners have both engines, and the images of earlier steps are Docker's.
if [[ -z ${KIBBLE_RUNTIME-} ]] && docker version >/dev/null 2>&1; then export KIBBLE_RUNTIME=docker; fi

# xargs honours quotes as a shell does, and expands nothing.
if [[ $INPUT_ARGS == *[![:space:]]* ]]; then
  if ! printf '%s\n' "$INPUT_ARGS" | xargs printf '%s\0' >"$FOLDER/args" 2>/dev/null; then
    echo "::error::Cannot read the args input: a quote is not closed on its line"
    exit 2
  fi
  while IFS= read -r -d '' word; do words+=("$word"); done <"$FOLDER/args"
fi

# With ./ in front, a path cannot be taken for a flag or a command.
case $INPUT_REPO in
  /* | [A-Za-z]:[/\\]* | . | ./*) words+=("$INPUT_REPO") ;;
  *) words+=("./$INPUT_REPO") ;;
esac

status=0
KIBBLE_NO_FALLBACK=1 "$FOLDER/kibble" "${words[@]}" || status=$?
echo "exit-code=$status" >>"$GITHUB_OUTPUT"

if [[ -s $report ]]; then
  echo "report=$report" >>"$GITHUB_OUTPUT"
  if command -v jq >/dev/null; then
    jq --raw-output '
      [.checks[].steps[]?.lines[].status] as $lines
      | [.checks[].findings[] | select(.baselined | not) | .status | IN("ERROR", "FAIL")] as $broken
      | "verified=\($lines | map(select(. == "PASS")) | length)",
        "skipped=\($lines | map(select(. == "SKIP")) | length)",
        "failed=\($broken | map(select(.)) | length)",
        "suspects=\([.checks[].findings[] | select(.status == "SUSPECT" and (.baselined | not))] | length)",
        "warnings=\($broken | map(select(not)) | length)"
    ' "$report" >>"$GITHUB_OUTPUT"
  else
    echo "::warning::The counts are not set because this runner has no jq; install it, or read the report"
  fi
fi
exit "$status"
