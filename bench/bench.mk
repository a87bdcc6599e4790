# SECTIONS='speed stop' runs only those, and AGAINST=COMMIT times that commit's build beside this one.
# BENCH_OPTIONS='--simd avx2 --repeats 3' picks the kernels and the repeats; see `bench/bench.py --help`.
# BENCH_OPTIONS='--only sweep' races only the scenarios with that in their names.
.PHONY: bench bench-other-build
OTHER_COMMIT = $(or $(shell git rev-parse -q --verify --short '$(AGAINST)^{commit}'),\
	$(error AGAINST=$(AGAINST) is not a commit of this repository))
OTHER_TREE = $(BUILD)/against/$(OTHER_COMMIT)

LOOPS := $(patsubst bench/baselines/%.c,$(BUILD)/bench/%,$(wildcard bench/baselines/*_loop.c))

bench: $(BUILD)/killtime $(LOOPS) $(BUILD)/bench/probe $(if $(AGAINST),bench-other-build)
	$(PYTHON) -B bench/bench.py --build $(BUILD) $(if $(AGAINST),--against $(OTHER_TREE)/build) \
		$(if $(WORKBENCH_PAGE),--module $(WORKBENCH_BUILD)/engine.wasm) $(BENCH_OPTIONS) $(SECTIONS)

# Its Makefile may not know this compiler's warnings.
bench-other-build:
	@mkdir -p $(OTHER_TREE)
	@git archive $(OTHER_COMMIT) | tar -x -C $(OTHER_TREE)
	@$(MAKE) -s -C $(OTHER_TREE) BUILD=build WERROR= AGAINST= build/killtime build/bench/probe

$(BUILD)/bench/%_loop: bench/baselines/%_loop.c always
	@mkdir -p $(@D)
	$(call brief,compile) $(CC) -O3 -march=native $< -lm -o $@

$(BUILD)/obj/bench/%.o: bench/%.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(SIM_FLAGS) -c $< -o $@

$(BUILD)/bench/probe: $(BUILD)/obj/bench/probe.o $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(SIM_LIBS) -o $@

.PHONY: lint-bench
lint: lint-bench
lint-bench: $(BUILD)/script-tools/eslint.config.mjs
	$(SCRIPT_TOOLS)/node_modules/.bin/eslint --config $< --max-warnings 0 bench/in_node.mjs
	$(SCRIPT_TOOLS)/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022 \
		--module es2022 --typeRoots $(SCRIPT_TOOLS)/node_modules/@types bench/in_node.mjs
