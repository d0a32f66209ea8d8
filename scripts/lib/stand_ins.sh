# Builds images laid out like the official ones, for a machine that reaches package registries but no image registry.

# build_stand_ins ENGINE...: builds `images`. Call it in a subshell, whose exit removes the working files.
build_stand_ins() {
  say "no image registry is in reach, so building stand-in images (a few minutes, once)"
  has mmdebstrap || install_packages mmdebstrap debian-archive-keyring
  work=$cache/build
  rm -rf "$work"
  trap 'rm -rf "$work"' EXIT
  mkdir -p "${toolchains[@]/#/$work/}"
  together gather_base gather_toolchains
  local name builds=()
  for name; do builds+=("build_in $name"); done
  together "${builds[@]}"
}

# together 'COMMAND WORD...'...: runs them at once, and fails if any does.
together() {
  local command job jobs=() failed=0
  for command; do
    $command &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job" || failed=1; done
  return $failed
}

build_in() {
  local index
  say "building ${images[0]} in $1"
  quietly engine "$1" import --change 'CMD ["bash"]' \
    --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' "$work/base/root.tar" "${images[0]}"
  for ((index = 1; index < ${#images[@]}; index++)); do
    say "building ${images[index]} in $1"
    cp "$root/scripts/images/${toolchains[index]}.Dockerfile" "$work/${toolchains[index]}/$1.Dockerfile"
    quietly engine "$1" build --build-arg "BASE=${images[0]}" --tag "${images[index]}" \
      --file "$work/${toolchains[index]}/$1.Dockerfile" "$work/${toolchains[index]}"
  done
}

gather_base() {
  quietly as_root mmdebstrap --variant=minbase --include="$(grep -v '^#' "$root/scripts/images/base.packages" | xargs)" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    bookworm "$work/base/root.tar"
}

gather_toolchains() {
  has go || die "the Go stand-in copies this machine's Go; install Go, then try again"
  cp -RL "$(go env GOROOT)" "$work/go/go"

  has rustup || die "the Rust stand-in copies this machine's Rust; install it with rustup, then try again"
  local sysroot
  sysroot=$(rustc --print sysroot)
  mkdir "$work/rust/toolchain"
  cp -R "$sysroot"/{bin,lib} "$work/rust/toolchain"
  cp -L "$(command -v rustup)" "$work/rust/rustup"

  has micromamba || die "the Node stand-in takes Node from conda-forge; install micromamba, then try again"
  quietly micromamba create --yes --no-rc --root-prefix "$work/mamba" --prefix "$work/node/node" \
    --relocate-prefix /opt/node --always-copy --channel conda-forge 'nodejs>=22,<25'
}
