# Stands in for the Maven, Ruby and PHP images at once, with Debian's own builds, so that it is built only once.
ARG BASE
FROM $BASE
RUN mkdir -p /usr/share/man/man1 && apt-get update \
  && apt-get install -y --no-install-recommends default-jdk-headless maven ruby ruby-bundler php-cli \
  && rm -r /var/lib/apt/lists/*
