# The workbench's page, which is built into the program once `make setup workbench` has fetched what it needs.
# WORKBENCH=0 leaves it out. It does not depend on the native flags, so all builds share one.
WORKBENCH_TOOLS := $(TOOLS)/workbench
WORKBENCH_BUILD := $(WORKBENCH_TOOLS)/build
WORKBENCH ?= $(if $(wildcard $(WORKBENCH_TOOLS)/ready),1)
WORKBENCH_PAGE := $(if $(filter 1,$(WORKBENCH)),$(WORKBENCH_BUILD)/page.html)
WASM_CC ?= clang

# The model, the engine and the analysis whole, and of the rest what needs no disk, thread or other program.
# The linker drops whatever the page does not call.
WASM_SOURCES := $(CORE_SOURCES) $(call sources_in,sim/workbench/wasm) sim/workbench/outline.c sim/builds/goal.c \
	$(filter-out sim/base/latch.c sim/base/gang.c sim/sheet/workbook/%,$(filter $(addsuffix /%,$(addprefix sim/,\
		base config sheet model engine analysis replay)),$(SIM_SOURCES))) \
	$(shell grep -L -E '(h5|header|backlog|chunks|writer|seal|workbook)\.h' sim/store/*.c) \
	$(filter-out $(addprefix sim/plot/,process.c gnuplot.c),$(wildcard sim/plot/*.c)) \
	$(filter-out sim/report/report.c,$(wildcard sim/report/*.c)) \
	$(addprefix sim/run/,block.c estimate.c footprint.c packing.c plan.c possible.c spans.c survey.c tile.c)
WASM_YAML := $(addprefix $(WORKBENCH_BUILD)/libyaml/,api.o reader.o scanner.o parser.o)
WASM_LANES := $(foreach width,$(LANE_WIDTHS),$(WORKBENCH_BUILD)/kernel/lanes-portable-$(width).o)
WASM_OBJECTS := $(patsubst %.c,$(WORKBENCH_BUILD)/%.o,$(WASM_SOURCES)) $(WASM_YAML) $(WASM_LANES) \
	$(WORKBENCH_BUILD)/kernel/words-portable.o $(WORKBENCH_BUILD)/embedded_files.o
WASM_EMBEDDED := $(filter configs/%,$(EMBEDDED))

WASM_TUNING = $(if $(filter core/% sim/engine/%,$<),-O2,-Os)
WASM_COMPILE = $(call brief,compile) $(WASM_CC) --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint \
	-msign-ext -ftls-model=local-exec -fno-stack-protector -fvisibility=hidden $(WASM_TUNING) -MMD -MP
# Left to itself, xxHash 0.8.3 takes WebAssembly for NEON, which only Emscripten can stand in for.
WASM_FLAGS := $(CORE_FLAGS) $(POSIX_FLAGS) -Isim -Isim/workbench/wasm/include -include stand_ins.h -DXXH_INLINE_ALL \
	-DXXH_VECTOR=0 -D_WASI_EMULATED_GETPID \
	-isystem $(WORKBENCH_TOOLS)/libyaml/include -isystem $(WORKBENCH_BUILD)/include

$(WORKBENCH_TOOLS)/ready: sim/workbench/package-lock.json
	sh sim/workbench/fetch.sh $(@D) && touch $@

# Only this header is borrowed, so that none of the system's can stand in for one that the browser's libc lacks.
$(WORKBENCH_BUILD)/include/xxhash.h:
	@mkdir -p $(@D)
	@cp "$$(pkg-config --variable=includedir libxxhash)/xxhash.h" $@
$(WASM_OBJECTS): | $(WORKBENCH_BUILD)/include/xxhash.h $(WORKBENCH_TOOLS)/ready

$(WORKBENCH_BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WASM_FLAGS) -c $< -o $@

$(WASM_LANES): $(WORKBENCH_BUILD)/kernel/lanes-%.o: sim/engine/kernel/lanes.c
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WASM_FLAGS) -O3 -fno-strict-aliasing $(call lanes_flags,$*) -c $< -o $@

$(WORKBENCH_BUILD)/kernel/words-portable.o: sim/engine/kernel/words.c
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(WASM_FLAGS) -O3 -fno-strict-aliasing $(call words_flags,portable) -c $< -o $@

$(WASM_YAML): $(WORKBENCH_BUILD)/libyaml/%.o:
	@mkdir -p $(@D)
	$(WASM_COMPILE) -w -I$(WORKBENCH_TOOLS)/libyaml/include -DYAML_VERSION_STRING='""' \
		$(foreach part,MAJOR MINOR PATCH,-DYAML_VERSION_$(part)=0) -c $(WORKBENCH_TOOLS)/libyaml/src/$*.c -o $@

$(WORKBENCH_BUILD)/embedded_files.o: $(WASM_EMBEDDED) sim/base/embed.sh
	@sh sim/base/embed.sh $(WASM_EMBEDDED) >$(@:.o=.c)
	$(WASM_COMPILE) $(WASM_FLAGS) -c $(@:.o=.c) -o $@

# The stack comes first, so that running off its end is a trap. Pointers stay below 2 GiB, where JavaScript sees them
# as positive.
$(WORKBENCH_BUILD)/engine.wasm: $(WASM_OBJECTS)
	$(call brief,link) $(WASM_CC) --target=wasm32-wasi -mexec-model=reactor $^ -lc-printscan-long-double \
		-Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=4194304,--max-memory=2147418112 -o $@

WORKBENCH_EXAMPLES := $(wildcard configs/*.yaml configs/*.csv)
$(WORKBENCH_BUILD)/page.html: sim/workbench/bundle.mjs $(WORKBENCH_BUILD)/engine.wasm $(WORKBENCH_TOOLS)/ready \
		$(wildcard sim/workbench/page/* sim/draw/*.js) sim/report/page.css $(WORKBENCH_EXAMPLES)
	$(call brief,bundle) node $< $(WORKBENCH_TOOLS) $(WORKBENCH_BUILD)/engine.wasm $(WORKBENCH_EXAMPLES) >$@

$(BUILD)/workbench_choice.txt: always
	$(call remember,$(WORKBENCH_PAGE))
$(BUILD)/obj/workbench_files.o: $(WORKBENCH_PAGE) $(BUILD)/workbench_choice.txt $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(call brief,embed) sh sim/base/embed.sh $(WORKBENCH_PAGE) | sed s/EMBEDDED_FILES/WORKBENCH_FILES/ >$(@:.o=.c)
	$(COMPILE) $(SIM_FLAGS) -c $(@:.o=.c) -o $@
$(BUILD)/libsim.a: $(BUILD)/obj/workbench_files.o

.PHONY: workbench lint-workbench
workbench: $(BUILD)/killtime
	@mkdir -p plots
	$(BUILD)/killtime workbench -o plots/workbench.html
demo: $(if $(WORKBENCH_PAGE),workbench)

# The page's counts again, in Firefox.
.PHONY: test-firefox
test-firefox: export KILLTIME := $(abspath $(BUILD))/killtime
test-firefox: export GECKODRIVER := $(firstword $(abspath $(wildcard $(TOOLS)/geckodriver/bin/geckodriver)) geckodriver)
test-firefox: $(BUILD)/killtime
	@rm -rf $(BUILD)/firefox && mkdir $(BUILD)/firefox
	cd $(BUILD)/firefox && $(PYTHON) -B $(CURDIR)/tests/workbench/check_workbench.py counts_

# The checker finds the editor's types only from a project that lies beside them.
lint: lint-workbench
lint-workbench: $(SCRIPT_TOOLS)/eslint.config.mjs
	$(SCRIPT_TOOLS)/node_modules/.bin/eslint --config $< --max-warnings 0 sim/workbench/page sim/workbench/bundle.mjs
	@mkdir -p $(SCRIPT_TOOLS)/workbench && cp sim/workbench/package*.json $(SCRIPT_TOOLS)/workbench
	@cd $(SCRIPT_TOOLS)/workbench && { cmp -s package-lock.json installed || \
		{ npm ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error && cp package-lock.json installed; }; }
	@echo '{"extends": "$(CURDIR)/sim/jsconfig.json", "include": ["$(CURDIR)/sim/workbench/page/*.js"],' \
		'"compilerOptions": {"maxNodeModuleJsDepth": 0, "paths": {"*": ["./node_modules/*"],' \
		'"yaml": ["./node_modules/yaml/dist/index.d.ts"]}}}' >$(SCRIPT_TOOLS)/workbench/jsconfig.json
	$(SCRIPT_TOOLS)/node_modules/.bin/tsc --project $(SCRIPT_TOOLS)/workbench/jsconfig.json

-include $(if $(WORKBENCH_PAGE),$(WASM_OBJECTS:.o=.d))
