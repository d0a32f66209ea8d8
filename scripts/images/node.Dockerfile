ARG BASE
FROM $BASE
# Node brings libraries of its own, which stay out of /usr/local/lib so that they hide none of the system's.
COPY node /opt/node
RUN mkdir -p /usr/local/lib/node_modules && cp -R /opt/node/lib/node_modules/npm /usr/local/lib/node_modules/ \
  && echo prefix=/usr/local >/usr/local/lib/node_modules/npm/npmrc \
  && ln -s /opt/node/bin/node /usr/local/bin/node \
  && for name in npm npx; do ln -s "../lib/node_modules/npm/bin/$name-cli.js" "/usr/local/bin/$name"; done \
  && useradd --uid 1000 --create-home --shell /bin/bash node && test "$(npm prefix --global)" = /usr/local
# As in the official image, Yarn is linked by hand, so npm does not know these links as its own.
COPY yarn/node_modules/yarn /opt/yarn-v1.22.22
RUN ln -s /opt/yarn-v1.22.22/bin/yarn /opt/yarn-v1.22.22/bin/yarnpkg /usr/local/bin/ && yarn --version && rm -rf /tmp/*
CMD ["node"]
