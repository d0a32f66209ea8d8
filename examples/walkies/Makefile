PREFIX ?= /usr/local

.PHONY: install
install:
	mkdir -p $(PREFIX)/bin
	install -m 755 walkies $(PREFIX)/bin/walkies
