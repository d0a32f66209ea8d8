#!/bin/sh
# Installs a released kibble, if its checksum is the one that the release lists.
#
#     sh install.sh [VERSION [FOLDER]]      by default the latest, into ~/.local/bin
#
# KIBBLE_REPOSITORY (OWNER/NAME) says whose releases to take, or KIBBLE_RELEASES_URL names a mirror of them.
set -eu

# Filled in when a release is made.
home_repository=

refuse() {
  echo "Cannot install kibble: $*" >&2
  exit 1
}

release_url() {
  releases=${KIBBLE_RELEASES_URL:-}
  if [ -z "$releases" ]; then
    repository=${KIBBLE_REPOSITORY:-$home_repository}
    [ -n "$repository" ] || refuse "no repository is named; set KIBBLE_REPOSITORY to OWNER/NAME"
    releases=${GITHUB_SERVER_URL:-https://github.com}/$repository/releases
  fi
  case ${1#v} in
    latest) echo "${releases%/}/latest/download" ;;
    *[!0-9A-Za-z.-]* | *..*) refuse "the version must read like 1.2.3, or be 'latest'" ;;
    [0-9]*.[0-9]*.[0-9]*) echo "${releases%/}/download/v${1#v}" ;;
    *) refuse "the version must read like 1.2.3, or be 'latest'" ;;
  esac
}

target() {
  case $(uname -m) in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) refuse "there is no build for $(uname -m); use an x86-64 or ARM64 machine" ;;
  esac
  case $(uname -s) in
    Linux) echo "$processor-unknown-linux-gnu" ;;
    Darwin) echo "$processor-apple-darwin" ;;
    MINGW* | MSYS* | CYGWIN*) echo "$processor-pc-windows-msvc" ;;
    *) refuse "there is no build for $(uname -s); use Linux, macOS or Windows" ;;
  esac
}

download() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --output "$work/$1" --url "$url/$1" ||
    refuse "$url/$1 could not be downloaded; check that the release exists"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

main() {
  command -v curl >/dev/null || refuse "curl is missing; install it"
  url=$(release_url "${1:-latest}")
  folder=${2:-$HOME/.local/bin}
  archive=kibble-$(target).tar.gz
  program=kibble
  case $archive in *windows*) program=kibble.exe ;; esac

  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  download checksums.txt
  expected=$(awk -v name="$archive" '{ sub(/\r$/, "") } $2 == name { print $1 }' "$work/checksums.txt")
  [ -n "$expected" ] || refuse "checksums.txt has no line for $archive, so it cannot be verified; try another version"
  download "$archive"
  [ "$(sha256 "$work/$archive")" = "$expected" ] ||
    refuse "the checksum of $archive is not the one in checksums.txt; try again, and report it if it still differs"

  (cd "$work" && tar -xzof "$archive" "$program")
  staged=$folder/.new.$program
  # The rename replaces an older kibble in one step, even while that one runs.
  { mkdir -p "$folder" && install -m 755 "$work/$program" "$staged"; } ||
    refuse "$folder is not writable; name another folder"
  "$staged" --version >/dev/null || {
    rm -f "$staged"
    refuse "it does not start here; on Linux it needs glibc, which Alpine lacks, so use a system such as Debian"
  }
  mv -f "$staged" "$folder/$program"
  echo "Installed $folder/$program"
  case :$PATH: in *":$folder:"*) ;; *) echo "Add $folder to PATH to run it as kibble." ;; esac
}

# Last, so that a download of this script that was cut short does nothing.
main "$@"
