# `make check-arm` builds the model and the engine for 64-bit Arm, runs the cases there under QEMU, and compares
# their counts with this processor's. libyaml's source is the one that the workbench fetches.
ARM_CC ?= aarch64-linux-gnu-gcc
ARM_BUILD := $(BUILD)/arm
ARM_SCENARIOS := $(wildcard tests/cases/*.yaml tests/cases/fights/*.yaml) $(addprefix bench/cases/,$(addsuffix .yaml,\
	attrition bench-party d20_party d20_trolls duel live melee melee_squads pellets shooter squads ss13 wolf_pack))
ARM_SOURCES = $(filter-out sim/sheet/workbook/%,$(filter $(addsuffix /%,$(addprefix sim/,\
	base config sheet model engine)),$(SIM_SOURCES)))
ARM_YAML = $(TOOLS)/workbench/libyaml

$(BUILD)/digests: $(BUILD)/obj/tests/arm/digests.o $(LIBRARIES)
	$(LINK) $^ $(SIM_LIBS) -o $@

$(BUILD)/digests-alone: $(call objects,tests/arm/digests.c $(ARM_SOURCES) $(CORE_SOURCES)) $(KERNEL_OBJECTS) \
		$(BUILD)/obj/embedded_files.o
	$(LINK) -static -w -Wl,--gc-sections $^ -I$(ARM_YAML)/include -DYAML_VERSION_STRING='""' \
		$(foreach part,MAJOR MINOR PATCH,-DYAML_VERSION_$(part)=0) \
		$(addprefix $(ARM_YAML)/src/,api.c reader.c scanner.c parser.c) -lm -o $@

.PHONY: check-arm
check-arm: $(BUILD)/digests
	@mkdir -p $(ARM_BUILD)/include
	@cp "$$(pkg-config --variable=includedir libxxhash)/xxhash.h" $(ARM_YAML)/include/yaml.h $(ARM_BUILD)/include
	@$(MAKE) --no-print-directory BUILD=$(ARM_BUILD) CC=$(ARM_CC) CFLAGS='-O0 -ffunction-sections' MPI=0 \
		CPPFLAGS='-DXXH_INLINE_ALL -isystem $(ARM_BUILD)/include' $(ARM_BUILD)/digests-alone
	@$< $(ARM_SCENARIOS) >$(ARM_BUILD)/native.txt
	@qemu-aarch64 $(ARM_BUILD)/digests-alone $(ARM_SCENARIOS) >$(ARM_BUILD)/arm.txt
	@diff $(ARM_BUILD)/native.txt $(ARM_BUILD)/arm.txt
	@echo "Arm gives the same counts in $$(wc -l <$(ARM_BUILD)/arm.txt) scenarios."
