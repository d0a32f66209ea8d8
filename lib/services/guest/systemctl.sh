#!/bin/bash
# Stands in for systemctl and service, for the database servers that kibble has installed.
verb='' units=()
for word; do
  case ${word%.service} in
    start | stop | restart | reload | status | enable) verb=$word ;;
    postgresql*) units+=(postgresql) ;;
    mysql | mysqld | mariadb) units+=(mariadb) ;;
    redis | redis-server) units+=(redis-server) ;;
    -*) ;;
    *) echo "${0##*/}: command not found" >&2 && exit 127 ;;
  esac
done
[[ $verb == enable ]] || for unit in "${units[@]}"; do "/etc/init.d/$unit" "$verb" || exit; done
