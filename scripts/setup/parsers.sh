#!/usr/bin/env bash
# Builds the program of tests/fixtures/parsers with each real parser, as $KIBBLE_TOOLS/parsers/PARSER/shelf.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.sh"

sources=$root/tests/fixtures/parsers
built=$KIBBLE_TOOLS/parsers
stamp=$(cd "$sources" && find . -type f -print0 | sort -z | xargs -0 cat "$root/scripts/setup/parsers.sh" | cksum)

is_current() { [[ -f $built/stamp && $(<"$built/stamp") == "$stamp" ]]; }

# launcher PARSER COMMAND...
launcher() {
  mkdir -p "$built/$1"
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$built/$1/shelf"
  chmod +x "$built/$1/shelf"
}

build() {
  is_current && return
  local program parser python
  for program in go cargo npm python3; do
    has "$program" || die "the tests of help screens need $program; install it, then try again"
  done
  say "building a program with each command-line parser"
  rm -rf "$built"
  mkdir -p "$built/clap"
  # Builds happen in a copy, so that they leave nothing in the work tree.
  cp -R "$sources" "$built/src"
  cd "$built/src"

  for parser in flag cobra urfave; do
    quietly go build -C go -buildvcs=false -o "$built/$parser/shelf" "./$parser"
  done

  CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback \
    quietly cargo build --manifest-path clap/Cargo.toml --target-dir "$cache/parsers-target"
  cp "$cache/parsers-target/debug/shelf" "$built/clap/"

  # A version manager's shim would take longer to start than the program.
  python=$(python3 -c 'import sys; print(sys.executable)')
  quietly "$python" -m pip install --target python --requirement python/requirements.txt
  for parser in argparse click typer; do launcher "$parser" "$python" -S "$PWD/python/with_$parser.py"; done

  quietly npm install --prefix node --ignore-scripts --no-audit --no-fund
  for parser in commander yargs; do launcher "$parser" "$(node -p process.execPath)" "$PWD/node/with_$parser.mjs"; done

  echo "$stamp" >"$built/stamp"
}

is_current || locked parsers build
