# The toolchain images: the official ones where they can be pulled, else stand-ins built from scripts/images.

toolchains=(base go rust node python dotnet debian)

# Holds "official" or "stand-in" once an engine has them all.
images_note=$cache/images

# A "no" is remembered for a day, since a name that does not resolve can take seconds to say so.
registry_resolves() {
  [[ -z $(find "$cache/no-image-registry" -mtime -1 2>/dev/null) ]] || return 1
  timeout 3 getent hosts registry-1.docker.io >/dev/null && return
  mkdir -p "$cache" && touch "$cache/no-image-registry"
  return 1
}

# name_images SOURCE: sets `images`, in the order of `toolchains`.
name_images() {
  if [[ $1 == official ]]; then
    images=(docker.io/library/{buildpack-deps:trixie,golang:1,rust:1,node:24,python:3.13} mcr.microsoft.com/dotnet/sdk:10.0
      docker.io/library/{maven:3-eclipse-temurin-21,ruby:3,php:8-cli})
  else
    # A changed recipe gives a new tag, and so a new build.
    local tag toolchain
    read -r tag _ < <(cat "$root"/scripts/images/* | cksum)
    images=()
    for toolchain in "${toolchains[@]}"; do images+=("localhost/kibble-$toolchain:$tag"); done
  fi
}

# has_images ENGINE...: whether each has all that the note names.
has_images() {
  [[ -f $images_note ]] || return 1
  name_images "$(<"$images_note")"
  local name image urls=()
  for image in "${images[@]}"; do urls+=("http://localhost/images/$image/json"); done
  for name; do
    curl -sf --fail-early --unix-socket "$(socket_of "$name")" "${urls[@]}" >/dev/null || return 1
  done
}

# ensure_images ENGINE...: also sets `images`.
ensure_images() {
  has_images "$@" && return
  locked images get_images "$@"
  name_images "$(<"$images_note")"
}

get_images() {
  local name lacking=()
  for name; do has_images "$name" || lacking+=("$name"); done
  ((${#lacking[@]})) || return 0
  if registry_resolves && pull_official "${lacking[@]}"; then
    echo official >"$images_note"
  else
    name_images stand-in
    source "$root/scripts/lib/stand_ins.sh"
    build_stand_ins "${lacking[@]}"
    echo stand-in >"$images_note"
  fi
}

pull_official() {
  local name image
  name_images official
  for name; do
    for image in "${images[@]}"; do
      say "pulling $image into $name"
      engine "$name" pull --quiet "$image" || return 1
    done
  done
}

# Prints NAME=VALUE for each variable that tells kibble about `images`. The last stand-in serves for the last three.
image_variables() {
  local index names=(BASE GO RUST NODE PYTHON DOTNET JVM RUBY PHP)
  for index in "${!names[@]}"; do echo "KIBBLE_IMAGE_${names[index]}=${images[index]-${images[-1]}}"; done
  echo KIBBLE_PULL=never
  echo "KIBBLE_CA_CERT=$(ca_bundle)"
}
