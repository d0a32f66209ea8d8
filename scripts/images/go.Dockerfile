# The official image is not built on the full buildpack-deps, so it has no xz or bzip2.
ARG SCM
FROM $SCM
ENV GOTOOLCHAIN=local GOPATH=/go PATH=/go/bin:/usr/local/go/bin:$PATH
COPY go /usr/local/go
RUN mkdir -p /go/src /go/bin && chmod -R 1777 /go && go version
WORKDIR /go
