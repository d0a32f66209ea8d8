name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version deno.json)"
      # The runner has no Deno, so the script installs the one that package.json pins.
      - run: scripts/ship/compile
      - run: scripts/ship/archive "$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          if-no-files-found: error

  try:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      matrix:
        runtime: [docker, podman, nerdctl]
    env:
      RUNTIME: ${{ matrix.runtime }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: ${{ runner.temp }}/releases/latest/download
      - name: Install the archive as a user would
        run: KIBBLE_RELEASES_URL="file://$RUNNER_TEMP/releases" sh scripts/ship/install.sh latest "$RUNNER_TEMP/bin"
      - name: Install nerdctl
        if: matrix.runtime == 'nerdctl'
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v2.3.0 --repo containerd/nerdctl --pattern 'nerdctl-full-*-linux-amd64.tar.gz' --pattern SHA256SUMS
          sha256sum --check --ignore-missing SHA256SUMS
          sudo tar -xzf nerdctl-full-*.tar.gz -C /usr/local bin/nerdctl libexec/cni
      # Podman runs rootless, as the runner's own user. nerdctl uses the runner's containerd, which is root's.
      - name: Check that one sample passes and the other is caught
        run: |
          cp -R examples "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          kibble=(env -u GITHUB_ACTIONS bin/kibble --strict --runtime "$RUNTIME")
          if [[ $RUNTIME == nerdctl ]]; then kibble=(sudo "${kibble[@]}"); fi
          "${kibble[@]}" examples/ration
          { "${kibble[@]}" --json examples/walkies || true; } | jq --exit-status 'any(.checks[].findings[]; .reason == "unknown-flag")'

  publish:
    needs: [test, try]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist/release
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
      - name: Move the major tag, so that the Action pinned to it follows this release
        run: git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
