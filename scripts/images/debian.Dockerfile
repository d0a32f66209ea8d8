# Stands in for the Maven, Ruby and PHP images at once, with Debian's own builds, so that it is built only once.
ARG BASE
FROM $BASE
RUN mkdir -p /usr/share/man/man1 && apt-get update \
  && apt-get install -y --no-install-recommends default-jdk-headless maven ruby ruby-bundler php-cli \
  && rm -r /var/lib/apt/lists/*
# The Maven image has no Gradle. kibble would download it, from a site that is out of reach where stand-ins are needed.
COPY debian /opt/gradle
RUN ln -s /opt/gradle/bin/gradle /usr/local/bin/ && gradle --version && rm -r /root/.gradle
