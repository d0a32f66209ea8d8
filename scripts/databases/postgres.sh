#!/bin/bash
set -e
[[ $1 != -* ]] || set -- postgres "$@"
[[ $1 == postgres ]] || exec "$@"
if ((UID == 0)); then
  mkdir -p "$PGDATA" && chown postgres "$PGDATA"
  exec setpriv --reuid postgres --regid postgres --init-groups "$0" "$@"
fi
if [[ ! $POSTGRES_PASSWORD && $POSTGRES_HOST_AUTH_METHOD != trust ]]; then
  echo "Error: set POSTGRES_PASSWORD, or POSTGRES_HOST_AUTH_METHOD=trust" >&2
  exit 1
fi
export PGUSER=${POSTGRES_USER:-postgres}
export PGDATABASE=${POSTGRES_DB:-$PGUSER}
initdb --no-sync --encoding UTF8 --username "$PGUSER" --pwfile <(echo "${POSTGRES_PASSWORD:-unused}")
echo "host all all all ${POSTGRES_HOST_AUTH_METHOD:-scram-sha-256}" >>"$PGDATA/pg_hba.conf"
pg_ctl --wait --options "-c listen_addresses=''" start
[[ $PGDATABASE == postgres ]] || createdb
for file in /docker-entrypoint-initdb.d/*.sql; do [[ ! -e $file ]] || psql -v ON_ERROR_STOP=1 --file "$file"; done
pg_ctl --wait stop
exec "$@" -c 'listen_addresses=*'
