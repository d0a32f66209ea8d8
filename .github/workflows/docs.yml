name: Docs

on:
  push:
    branches: [main]
  pull_request:
  # Docs also break when nothing here changes, because images and packages do.
  schedule:
    - cron: 17 5 * * 1

permissions:
  contents: read

jobs:
  docs:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/check-docs
        env:
          KIBBLE_RUNTIME: docker
