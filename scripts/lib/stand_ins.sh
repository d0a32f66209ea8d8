# Builds images laid out like the official ones, for a machine that reaches package registries but no image registry.

# build_stand_ins ENGINE...: builds `images`. Call it in a subshell, whose exit removes the working files.
build_stand_ins() {
  say "no image registry is in reach, so building stand-in images (a few minutes, once)"
  has mmdebstrap || install_packages mmdebstrap debian-archive-keyring
  work=$cache/build
  rm -rf "$work"
  trap 'rm -rf "$work"' EXIT
  mkdir -p "${toolchains[@]/#/$work/}"
  together gather_scm gather_toolchains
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
  local index scm=${images[0]/-base:/-scm:}
  quietly engine "$1" import --change 'CMD ["bash"]' \
    --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' "$work/scm.tar" "$scm"
  for index in "${!images[@]}"; do
    say "building ${images[index]} in $1"
    cp "$root/scripts/images/${toolchains[index]}.Dockerfile" "$work/${toolchains[index]}/$1.Dockerfile"
    quietly engine "$1" build --build-arg "SCM=$scm" --build-arg "BASE=${images[0]}" --tag "${images[index]}" \
      --file "$work/${toolchains[index]}/$1.Dockerfile" "$work/${toolchains[index]}"
  done
}

gather_scm() {
  quietly as_root mmdebstrap --variant=minbase --include="$(grep -v '^#' "$root/scripts/images/scm.packages" | xargs)" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    bookworm "$work/scm.tar"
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

  has micromamba || die "the stand-ins take Node, Python, .NET and Gradle from conda-forge; install micromamba, then try again"
  from_conda_forge node /opt/node 'nodejs>=22,<25'
  from_conda_forge python /usr/local 'python=3.13.*=*_cp313'
  # The image installs the pip that comes with Python, as the official one does.
  rm -rf "$work"/python/python/lib/python3.13/site-packages/*
  from_conda_forge dotnet /opt/dotnet dotnet-sdk=10
  from_conda_forge debian /opt/gradle gradle=9 --no-deps

  has npm || die "the Node stand-in takes Yarn from npm; install Node, then try again"
  quietly npm install --prefix "$work/node/yarn" --ignore-scripts --no-audit --no-fund yarn@1.22.22
}

# from_conda_forge TOOLCHAIN PREFIX PACKAGE [FLAG]: unpacks it among that image's files, to be run from PREFIX.
from_conda_forge() {
  quietly micromamba create --yes --no-rc --root-prefix "$work/mamba" --prefix "$work/$1/$1" \
    --relocate-prefix "$2" --always-copy --no-pyc --channel conda-forge "${@:3}"
}
