# The shared library, `make install`, `make uninstall` and `make dist`.
PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
LIBDIR = $(PREFIX)/lib
INCLUDEDIR = $(PREFIX)/include
DATADIR = $(PREFIX)/share

VERSION := $(shell sed -n 's/^.define KT_VERSION "\(.*\)"$$/\1/p' core/killtime.h)
SONAME := libkilltime.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := libkilltime.so.$(VERSION)

.PHONY: install uninstall dist test-install
all: $(BUILD)/$(SHARED_LIBRARY)

$(BUILD)/$(SHARED_LIBRARY): $(call objects,$(CORE_SOURCES)) sim/libkilltime.map $(BUILD)/sources.txt
	$(LINK) -shared -static-libgcc -Wl,-soname,$(SONAME),--version-script=sim/libkilltime.map $(filter %.o,$^) -o $@

# The folders go through the environment, so that no character in them needs quoting.
install uninstall: export DESTDIR := $(DESTDIR)
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export BINDIR := $(BINDIR)
install uninstall: export LIBDIR := $(LIBDIR)
install uninstall: export INCLUDEDIR := $(INCLUDEDIR)
install uninstall: export DATADIR := $(DATADIR)
install: all
install uninstall:
	@sh sim/install.sh $@ $(BUILD) $(VERSION)

dist:
	@sh sim/dist.sh killtime-$(VERSION)

test-install:
	bash tests/game/install.sh
