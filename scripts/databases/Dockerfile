# Stands in for the official PostgreSQL, MariaDB and Redis images with Debian's servers, and keeps those images' variables.
# Each is a target.
ARG BASE

FROM $BASE AS postgres
RUN mkdir -p /etc/postgresql-common && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf \
  && apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql \
  && rm -r /var/lib/apt/lists/* && ln -s /usr/lib/postgresql/*/bin/* /usr/local/bin/
COPY postgres.sh /usr/local/bin/docker-entrypoint.sh
ENV PGDATA=/var/lib/postgresql/data
VOLUME /var/lib/postgresql/data
EXPOSE 5432
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]

# One install for both is quicker than two.
FROM $BASE AS others
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends mariadb-server redis-server \
  && rm -r /var/lib/apt/lists/* /var/lib/mysql
ENTRYPOINT ["docker-entrypoint.sh"]

FROM others AS mariadb
COPY mariadb.sh /usr/local/bin/docker-entrypoint.sh
EXPOSE 3306
CMD ["mariadbd"]

FROM others AS redis
COPY redis.sh /usr/local/bin/docker-entrypoint.sh
WORKDIR /data
EXPOSE 6379
CMD ["redis-server"]
