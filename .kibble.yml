version: 1
examples:
  env:
    # The manual's own `kibble` lines run inside the sandbox, which has no engine.
    KIBBLE_RUNTIME: host
