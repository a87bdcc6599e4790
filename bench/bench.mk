# BENCH_OPTIONS='--simd avx2 speed' picks the kernels and the sections; see `bench/bench.py --help`.
.PHONY: bench
bench: $(BUILD)/killtime $(BUILD)/bench/plain_loop $(BUILD)/bench/probe
	$(PYTHON) -B bench/bench.py --build $(BUILD) $(BENCH_OPTIONS)

$(BUILD)/bench/plain_loop: bench/baselines/plain_loop.c always
	@mkdir -p $(@D)
	$(CC) -O3 -march=native $< -o $@

$(BUILD)/obj/bench/%.o: bench/%.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(SIM_FLAGS) -c $< -o $@

$(BUILD)/bench/probe: $(BUILD)/obj/bench/probe.o $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(SIM_LIBS) -o $@
