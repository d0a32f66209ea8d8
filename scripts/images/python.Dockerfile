ARG BASE
FROM $BASE
ENV PATH=/usr/local/bin:$PATH LANG=C.UTF-8
RUN apt-get update && apt-get install -y --no-install-recommends python3-dev python3-pip python3-venv \
  && rm -r /var/lib/apt/lists/* /usr/lib/python3*/EXTERNALLY-MANAGED \
  && for name in python python3; do ln -s /usr/bin/python3 "/usr/local/bin/$name"; done \
  && for name in pip pip3; do cp /usr/bin/pip3 "/usr/local/bin/$name"; done
CMD ["python3"]
