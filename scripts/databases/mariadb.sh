#!/bin/bash
set -e
[[ $1 != -* ]] || set -- mariadbd "$@"
[[ $1 == mariadbd || $1 == mysqld ]] || exec "$@"

# The official image reads each variable under both prefixes.
setting() {
  local own=MARIADB_$1 old=MYSQL_$1
  echo "${!own:-${!old}}"
}
root_password=$(setting ROOT_PASSWORD) database=$(setting DATABASE) user=$(setting USER)
[[ ! $(setting RANDOM_ROOT_PASSWORD) ]] || root_password=$(openssl rand -hex 16)
if [[ ! $root_password$MARIADB_ALLOW_EMPTY_ROOT_PASSWORD$MYSQL_ALLOW_EMPTY_PASSWORD ]]; then
  echo "Error: set MARIADB_ROOT_PASSWORD, MARIADB_ALLOW_EMPTY_ROOT_PASSWORD or MARIADB_RANDOM_ROOT_PASSWORD" >&2
  exit 1
fi
install -d -o mysql /var/lib/mysql /run/mysqld
mariadb-install-db --user=mysql --auth-root-authentication-method=normal --skip-test-db --skip-name-resolve >/dev/null
mariadbd --user=mysql --skip-networking &
until mariadb -e '' 2>/dev/null; do kill -0 $! && sleep 0.1 || exit; done
[[ ! $database ]] || mariadb -e "CREATE DATABASE \`$database\`"
[[ ! $user ]] || mariadb -e "CREATE USER '$user'@'%' IDENTIFIED BY '$(setting PASSWORD)'"
[[ ! $user || ! $database ]] || mariadb -e "GRANT ALL ON \`$database\`.* TO '$user'@'%'"
for file in /docker-entrypoint-initdb.d/*.sql; do [[ ! -e $file ]] || mariadb ${database:+"$database"} <"$file"; done
mariadb -e "DROP USER IF EXISTS root@'127.0.0.1', root@'::1';
  GRANT ALL ON *.* TO root@'%' IDENTIFIED BY '$root_password' WITH GRANT OPTION;
  ALTER USER root@localhost IDENTIFIED BY '$root_password'; SHUTDOWN"
wait
exec "$@" --user=mysql --bind-address=0.0.0.0
