# Puts Deno on PATH: the user's own if it is new enough, else the pinned one from npm.

[[ $(<"$root/package.json") =~ \"deno\":\ *\"([0-9.]+)\" ]] || die "package.json pins no version of Deno"
deno_version=${BASH_REMATCH[1]}
deno_folder=$cache/deno-$deno_version

use_deno() {
  if [[ -x $deno_folder/bin/deno ]] || ! own_deno_will_do; then
    [[ -x $deno_folder/bin/deno ]] || locked deno install_deno
    [[ $PATH == "$deno_folder/bin:"* ]] || PATH=$deno_folder/bin:$PATH
  fi
  export PATH DENO_NO_UPDATE_CHECK=1 DENO_TLS_CA_STORE=${DENO_TLS_CA_STORE:-mozilla,system}
}

own_deno_will_do() {
  has deno && [[ $(deno --version 2>/dev/null) =~ ^deno\ ([0-9]+)\.([0-9]+) ]] || return 1
  local major minor
  IFS=. read -r major minor _ <<<"$deno_version"
  ((BASH_REMATCH[1] > major || BASH_REMATCH[1] == major && BASH_REMATCH[2] >= minor))
}

install_deno() {
  [[ -x $deno_folder/bin/deno ]] && return
  has npm || die "Deno is missing, and so is npm to fetch it; install Deno $deno_version or newer (see deno.com)"
  say "installing Deno $deno_version into $deno_folder"
  mkdir -p "$deno_folder/bin"
  quietly npm install --prefix "$deno_folder" --ignore-scripts --no-audit --no-fund "deno@$deno_version"
  # The package's own launcher starts Node first, which would slow every run.
  local program=("$deno_folder"/node_modules/@deno/*/deno)
  [[ -f ${program[0]} ]] || die "npm has no Deno for this system; install Deno $deno_version or newer (see deno.com)"
  chmod +x "${program[0]}"
  ln -sf "${program[0]}" "$deno_folder/bin/deno"
}
