# These tests also draw on the engine's random matchups.
$(BUILD)/killtime-tests: $(call objects,tests/engine/support_matchups.c)

# The example game includes a file that the program writes.
tidy/docs/example_game/game.c: TEST_FLAGS += -I$(BUILD)/example_game
tidy/docs/example_game/game.c: $(BUILD)/example_game/bridge.inc
$(BUILD)/example_game/bridge.inc: docs/example_game/bridge.yaml $(BUILD)/killtime
	$(BUILD)/killtime emit $< --name bridge -o $@
