name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install a bubblewrap that has overlays
        run: |
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/bwrap" --override-channels --channel conda-forge 'bubblewrap>=0.11'
          sudo ln -sf "$RUNNER_TEMP/bwrap/bin/bwrap" /usr/bin/bwrap
      # As root, because the tests start engines of their own and check the limits that those enforce.
      - run: sudo env "PATH=$PATH" "RUSTUP_HOME=$HOME/.rustup" scripts/test
