# These tests also draw on the engine's random matchups. That object comes last, so the libraries follow again.
ifneq ($(filter tests/game/%,$(TEST_SOURCES)),)
$(BUILD)/killtime-tests: $(call objects,tests/engine/support_matchups.c)
$(BUILD)/killtime-tests: private SIM_LIBS := $(LIBRARIES) $(SIM_LIBS)
endif

# The example game includes a file that the program writes.
tidy/docs/example_game/game.c: TEST_FLAGS += -I$(BUILD)/example_game
tidy/docs/example_game/game.c: $(BUILD)/example_game/bridge.inc
$(BUILD)/example_game/bridge.inc: docs/example_game/bridge.yaml $(BUILD)/killtime
	$(BUILD)/killtime emit $< --name bridge -o $@
