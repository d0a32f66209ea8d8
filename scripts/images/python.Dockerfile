# As in the official image, Python is a build of its own under /usr/local, with pip and without setuptools.
# Debian's /usr/bin/python3 stays beside it, and neither sees the other's packages.
ARG BASE
FROM $BASE
ENV PATH=/usr/local/bin:$PATH
# Its libraries stay out of /usr/local/lib so that they hide none of the system's. The compiled modules find them
# relative to their own folder, which is therefore a link.
COPY python /opt/python
RUN cd /opt/python && name=$(readlink bin/python3) && mkdir "/usr/local/lib/$name" \
  && cp -a bin/python3 "bin/$name" bin/python3*-config bin/pydoc3* /usr/local/bin/ \
  && cp -a "include/$name" /usr/local/include/ \
  && find "lib/$name" -mindepth 1 -maxdepth 1 ! -name lib-dynload -exec mv -t "/usr/local/lib/$name" {} + \
  && ln -s "/opt/python/lib/$name/lib-dynload" "/usr/local/lib/$name/" \
  && ln -s /usr/lib/ssl /usr/local/ssl && ln -s /usr/share/zoneinfo /lib/terminfo /usr/local/share/ \
  && cd /usr/local/bin && python3 -m ensurepip \
  && for tool in pip3 pydoc3 python3 python3-config; do ln -s "$tool" "$(echo "$tool" | tr -d 3)"; done \
  && python -c 'import ctypes, sqlite3, ssl, sys; assert sys.prefix == "/usr/local"' && pip --version \
  && ! python -c 'import setuptools' 2>/dev/null
CMD ["python3"]
