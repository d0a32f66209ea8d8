#!/bin/bash
[[ $1 != -* && $1 != *.conf ]] || set -- redis-server "$@"
[[ $1 == redis-server ]] || exec "$@"
# The official image is built with protected mode off.
exec "$@" --protected-mode no
