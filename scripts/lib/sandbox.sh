# Gives one run of kibble somewhere to run, with as little set-up as will do. The user's own choices always win.

# prepare_sandbox ARGUMENT...: takes kibble's own arguments.
prepare_sandbox() {
  local runtime=${KIBBLE_RUNTIME:-auto} no_fallback=${KIBBLE_NO_FALLBACK:-} own_image=${KIBBLE_IMAGE_BASE:-}
  local looks_only='' previous='' word
  case ${1:-} in
    scan | merge | dogfood | completion | help) return 0 ;;
    doctor) looks_only=1 ;;
  esac
  for word; do
    # Long flags take one dash or two.
    [[ $word != --?* ]] || word=${word#-}
    [[ $previous != -runtime ]] || runtime=$word
    case $word in
      --) break ;;
      -plan | -plan=true | -version | -help | -h | -V) return 0 ;;
      -runtime=*) runtime=${word#*=} ;;
      -strict | -strict=true) no_fallback=1 ;;
      -image | -image=*) own_image=1 ;;
    esac
    previous=$word
  done

  case $runtime in
    podman | docker) users_engine_will_do "$runtime" || use_our_engine "$runtime" ;;
    bubblewrap) attempt ensure_bubblewrap ;;
    auto) prepare_any ;;
  esac
}

prepare_any() {
  local name named=${CONTAINER_CONNECTION:-}${DOCKER_CONTEXT:-}${CONTAINERD_ADDRESS:-}
  for name in podman docker; do
    is_named "$name" || continue
    named=1
    # One of ours is named after `eval "$(scripts/env)"`, and may have stopped since.
    users_engine_will_do "$name" || use_our_engine "$name"
  done
  [[ -z $named ]] || return 0
  if users_engine_will_do podman; then
    return 0
  elif users_engine_will_do docker; then
    # kibble would try Podman first, and any Podman here has just been found wanting.
    if has podman; then export KIBBLE_RUNTIME=docker; fi
  elif [[ -f $images_note ]]; then
    if has podman; then use_our_engine podman; else use_our_engine docker; fi
  elif [[ -n $looks_only ]] || { has nerdctl && registry_resolves; }; then
    return 0
  elif [[ $no_fallback == 1 ]] || ! attempt_fallback; then
    use_our_engine podman
  fi
}

attempt_fallback() {
  (ensure_bubblewrap) || return 1
  # kibble would prefer this Podman, though it has no image and cannot pull one.
  if has podman; then
    say "Podman cannot pull images here, so using bubblewrap; scripts/env builds stand-in images"
    export KIBBLE_RUNTIME=bubblewrap KIBBLE_NETWORK=${KIBBLE_NETWORK:-none}
  fi
}

variable_of() { [[ $1 == podman ]] && echo CONTAINER_HOST || echo DOCKER_HOST; }

is_named() {
  local variable
  variable=$(variable_of "$1")
  [[ -n ${!variable:-} ]]
}

users_engine_will_do() {
  local variable
  variable=$(variable_of "$1")
  if is_named "$1"; then
    [[ ${!variable} != "unix://$(socket_of "$1")" ]]
  elif [[ $1 == podman ]]; then
    [[ -z ${CONTAINER_CONNECTION:-} ]] || return 0
    # A Podman that this project installed works only with the settings that came with it.
    [[ ! -f $cache/containers.conf ]] && has podman &&
      { [[ -n $own_image ]] || registry_resolves || [[ -n $(podman images --quiet 2>/dev/null) ]]; }
  else
    [[ -z ${DOCKER_CONTEXT:-} ]] || return 0
    # Installing Docker may have started a system daemon too, which is no use if it can pull nothing.
    { [[ ! -f $images_note || -n $own_image ]] || registry_resolves; } && users_docker_answers
  fi
}

users_docker_answers() {
  answers /var/run/docker.sock || answers "${XDG_RUNTIME_DIR:-}/docker.sock" ||
    grep -qs '"currentContext"' "${DOCKER_CONFIG:-$HOME/.docker}/config.json"
}

use_our_engine() {
  if ! answers "$(socket_of "$1")"; then
    [[ -n $looks_only && ! -f $images_note ]] || attempt ensure_engine "$1"
    answers "$(socket_of "$1")" || return 0
  fi
  export "$(variable_of "$1")=unix://$(socket_of "$1")"
  # Where there is a registry, kibble pulls what it needs by itself.
  if has_images "$1"; then
    [[ $(<"$images_note") == stand-in ]] || return 0
  else
    if [[ -n $looks_only || -n $own_image ]] || registry_resolves; then return 0; fi
    attempt ensure_images "$1"
    has_images "$1" || return 0
  fi
  local name value
  while IFS='=' read -r name value; do
    [[ -n ${!name:-} || -z $value ]] || export "$name=$value"
  done < <(image_variables)
}

# A failed set-up has said why, and kibble still runs: its own report of the missing runtime is what scripts expect.
attempt() {
  # Not `|| true`: bash ignores `set -e` inside anything whose status is tested.
  set +e
  (
    set -e
    "$@"
  )
  set -e
}
