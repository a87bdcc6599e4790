# Results files deflate their own chunks.
SIM_LIBS += $(shell pkg-config --libs libdeflate 2>/dev/null)
