# Like buildpack-deps, this has autotools and archivers, but no sudo, jq, cmake, strace or pip.
ARG SCM
FROM $SCM
RUN apt-get update && apt-get install -y --no-install-recommends \
  autoconf automake bzip2 dpkg-dev file libtool patch unzip xz-utils \
  libbz2-dev libcurl4-openssl-dev libffi-dev liblzma-dev libncurses-dev libreadline-dev libsqlite3-dev libssl-dev \
  libyaml-dev zlib1g-dev \
  && rm -r /var/lib/apt/lists/*
