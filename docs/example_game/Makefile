# Needs Killtime installed. Under an unusual prefix, set PATH, PKG_CONFIG_PATH and LD_LIBRARY_PATH to find it.
CFLAGS ?= -O2 -Wall -Wextra

game: game.c bridge.inc
	$(CC) $(CFLAGS) $$(pkg-config --cflags killtime) game.c $(LDFLAGS) $$(pkg-config --libs killtime) -o $@

bridge.inc: bridge.yaml
	killtime emit bridge.yaml --name bridge -o $@

clean:
	rm -f game bridge.inc

.PHONY: clean
