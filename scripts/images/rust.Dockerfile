ARG BASE
FROM $BASE
ENV RUSTUP_HOME=/usr/local/rustup CARGO_HOME=/usr/local/cargo PATH=/usr/local/cargo/bin:$PATH
COPY toolchain /usr/local/rustup/stand-in
COPY rustup /usr/local/cargo/bin/rustup
RUN for proxy in cargo rustc rustdoc; do ln -s rustup "$CARGO_HOME/bin/$proxy"; done \
  && rustup toolchain link stand-in "$RUSTUP_HOME/stand-in" && rustup default stand-in && cargo --version
