# Builds the kernels once for each instruction set and lane width. `portable` is NEON on Arm, SIMD in WebAssembly, and
# plain C elsewhere. `wide` is the AVX-512 build's logic at its full width in plain C, for the tests on any processor.
KERNEL_SETS := portable $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),sse4 avx2 avx512)
LANE_WIDTHS := 1 2 4 8
portable_FLAGS := -DVECTOR_BYTES=16 -DUSE_X86=0
wide_FLAGS := -DVECTOR_BYTES=64 -DUSE_X86=0 -Wno-psabi
sse4_FLAGS := -DVECTOR_BYTES=16 -DUSE_X86=1 -msse4.2 -mpopcnt
avx2_FLAGS := -DVECTOR_BYTES=32 -DUSE_X86=1 -mavx2 -mbmi -mbmi2 -mpopcnt
avx512_FLAGS := -DVECTOR_BYTES=64 -DUSE_X86=1 -mavx512f -mavx512bw -mavx512vl -mavx512dq -mbmi -mbmi2 -mpopcnt \
	-mprefer-vector-width=512
KERNEL_TUNING := $(if $(SANITIZE),-O1 -g1,-O3)
# A column is read as vectors of more than one type.
COMPILE_KERNEL = $(COMPILE) $(SIM_FLAGS) $(KERNEL_TUNING) -fno-strict-aliasing

kernel_objects = $(foreach set,$(1),$(BUILD)/obj/kernel/words-$(set).o \
	$(foreach width,$(LANE_WIDTHS),$(BUILD)/obj/kernel/lanes-$(set)-$(width).o))
KERNEL_OBJECTS := $(call kernel_objects,$(KERNEL_SETS))
TEST_KERNEL_OBJECTS := $(call kernel_objects,wide)
$(TEST_KERNEL_OBJECTS): KERNEL_TUNING := -O1 -g1

words_flags = $($(1)_FLAGS) -DKERNELS=$(1)_kernels \
	$(foreach width,$(LANE_WIDTHS),-DLANES_$(width)=$(1)_lanes_$(width))
set_of = $(word 1,$(subst -, ,$(1)))
width_of = $(word 2,$(subst -, ,$(1)))
lanes_flags = $($(set_of)_FLAGS) -DKERNELS=$(set_of)_lanes_$(width_of) -DLANE_BYTES=$(width_of)

$(filter $(BUILD)/obj/kernel/words-%,$(KERNEL_OBJECTS) $(TEST_KERNEL_OBJECTS)): \
		$(BUILD)/obj/kernel/words-%.o: sim/engine/kernel/words.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE_KERNEL) $(call words_flags,$*) -c $< -o $@

$(filter $(BUILD)/obj/kernel/lanes-%,$(KERNEL_OBJECTS) $(TEST_KERNEL_OBJECTS)): \
		$(BUILD)/obj/kernel/lanes-%.o: sim/engine/kernel/lanes.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE_KERNEL) $(call lanes_flags,$*) -c $< -o $@

tidy-kernels/%: always
	@$(call tidy,sim/engine/kernel/words.c,$(call words_flags,$*))
	@$(call tidy,sim/engine/kernel/lanes.c,$(call lanes_flags,$*-1))
lint: $(addprefix tidy-kernels/,$(KERNEL_SETS))
