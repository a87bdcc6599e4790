# make            builds build/killtime and libkilltime
# make setup      installs what the goals named beside it need: `make setup demo`, `make setup test`
# make demo       answers the sniper question, into results/ and plots/
# make workbench  writes Killtime as one web page, plots/workbench.html; WORKBENCH=0 builds the program without it
# make test       runs the tests; ONLY=engine runs one folder of them
# make bench      measures speed and memory
# make lint       clang-format, clang-tidy, flake8, mypy, ESLint and tsc; `make format` mends the layout
# make install    and uninstall, with PREFIX and DESTDIR; `make dist` makes a source archive
# make fuzz       fuzzes each reader
# make check-clang, make check-macos   compile with Clang, and against macOS's headers; any warning fails
# make check-arm  runs the cases on Arm, under QEMU, and compares their counts
#
# V=1 prints whole commands, and BUILD=DIR builds elsewhere. WERROR=1 makes warnings errors, SANITIZE=1 adds ASan and
# UBSan, MPI=0 leaves out Open MPI where it is installed, and HDF5=shared links HDF5's shared library on Debian 12 too.

BUILD ?= build
TOOLS ?= build/tools
SYSTEM := $(shell uname -s)
CFLAGS ?= -O2 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS)
endif

.PHONY: all setup demo test lint format clean check-clang
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

OTHER_GOALS := $(filter-out setup clean,$(MAKECMDGOALS))

clean:
	rm -rf $(BUILD)

setup: $(filter clean,$(MAKECMDGOALS))
	@TOOLS=$(TOOLS) sh sim/setup.sh $(OTHER_GOALS)

# Flags are read from the installed packages, so goals that follow `setup` or `clean` get a make of their own.
ifneq ($(filter setup clean,$(MAKECMDGOALS)),)
.PHONY: $(OTHER_GOALS) other-goals
$(OTHER_GOALS): other-goals ; @:
other-goals: $(filter setup clean,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory $(OTHER_GOALS)
else

system_headers = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1) 2>/dev/null))
PACKAGES := hdf5 yaml-0.1 libdeflate libxxhash minizip expat
MPI ?= $(shell pkg-config --exists ompi-c 2>/dev/null && echo 1)

# Constants are written as enums, which newer Clangs would forbid beside a double or one another.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wvla -Wundef -Wno-missing-field-initializers -Wno-enum-float-conversion -Wno-enum-enum-conversion \
	$(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
ifeq ($(SYSTEM),Darwin)
# Apple's Clang knows OpenMP but refuses its flag, and the library is Homebrew's.
OPENMP_DIR := $(shell brew --prefix libomp 2>/dev/null)
OPENMP_FLAGS := -Xpreprocessor -fopenmp -isystem $(OPENMP_DIR)/include
OPENMP_LIBS := -L$(OPENMP_DIR)/lib -lomp
SHARED_FLAGS := -fPIC
else
OPENMP_FLAGS := -fopenmp
OPENMP_LIBS := -fopenmp
SHARED_FLAGS := -fPIC -fno-semantic-interposition
endif
# Without contraction, floating point gives the same dice tables on every processor.
CORE_FLAGS := -std=c11 -ffp-contract=off -Icore
# Only POSIX is declared, so a call that needs glibc fails here too. macOS would hide flock without its own switch.
POSIX_FLAGS := -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Werror=implicit-function-declaration
SIM_FLAGS := $(CORE_FLAGS) $(POSIX_FLAGS) $(OPENMP_FLAGS) -Isim $(call system_headers,$(PACKAGES)) \
	$(if $(filter 1,$(MPI)),-DKILLTIME_MPI $(call system_headers,ompi-c))
TEST_FLAGS := $(SIM_FLAGS) -Itests -DREPOSITORY_DIR='"$(CURDIR)"' -DBUILD_DIR='"$(abspath $(BUILD))"'
HDF5 ?= auto
SIM_LIBS := $(OPENMP_LIBS) @$(BUILD)/hdf5_libs.txt -lm \
	$(shell pkg-config --libs $(filter-out hdf5,$(PACKAGES)) 2>/dev/null) \
	$(if $(filter 1,$(MPI)),$(shell pkg-config --libs ompi-c))

# A recipe's line that begins with $(call brief,VERB) prints the verb and the target, in place of itself.
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
short_name = $(patsubst $(BUILD)/obj/%,%,$@)
brief = $(if $(IS_SILENT)$(filter 1,$(V)),,@echo '  $(1) $(short_name)';)
COMPILER = $(CC) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) $(SANITIZERS) -MMD -MP
COMPILE = $(call brief,compile) $(COMPILER)
LINK = $(call brief,link) $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
sources_in = $(sort $(shell find $(1) -name '[!.]*.c'))
CORE_SOURCES := $(call sources_in,core)
SIM_SOURCES := $(filter-out sim/cli/% sim/engine/kernel/% sim/workbench/wasm/%,$(call sources_in,sim))
CLI_SOURCES := $(call sources_in,sim/cli)
EMBEDDED := $(sort $(wildcard configs/rulesets/*.yaml configs/starters/*.yaml configs/release-1/*.yaml \
	sim/*/*.css sim/*/*.js))
TEST_SOURCES := $(wildcard tests/support/*.c $(foreach folder,$(or $(ONLY),*),tests/$(folder)/test_*.c \
	tests/$(folder)/support_*.c))
LIBRARIES := $(BUILD)/libsim.a $(BUILD)/libkilltime.a

all: $(BUILD)/killtime $(BUILD)/libkilltime.a

include sim/engine/kernel/kernel.mk

# Rewritten only when its text changes, so that what depends on it is rebuilt just then.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@
.PHONY: always
$(BUILD)/flags.txt: always
	@pkg-config --exists $(PACKAGES) || { echo 'Some libraries are missing: run `make setup`.' >&2; exit 1; }
	$(call remember,$(COMPILER) $(SIM_FLAGS) $(CURDIR))
$(BUILD)/hdf5_choice.txt: always
	$(call remember,$(HDF5) $(shell pkg-config --modversion hdf5 2>/dev/null))
$(BUILD)/hdf5_libs.txt: sim/hdf5_libs.sh $(BUILD)/hdf5_choice.txt $(BUILD)/flags.txt
	@sh $< $(HDF5) $(CC) $(LDFLAGS) >$@
$(BUILD)/sources.txt: always
	$(call remember,$(CORE_SOURCES) $(SIM_SOURCES) $(CLI_SOURCES) $(EMBEDDED))
$(BUILD)/tests.txt: always
	$(call remember,$(TEST_SOURCES))

$(BUILD)/obj/core/%.o: core/%.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(CORE_FLAGS) $(SHARED_FLAGS) -c $< -o $@

$(BUILD)/obj/sim/%.o: sim/%.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(SIM_FLAGS) -c $< -o $@

$(BUILD)/obj/tests/%.o: tests/%.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_FLAGS) -O0 -c $< -o $@

$(BUILD)/obj/embedded_files.o: $(EMBEDDED) sim/base/embed.sh $(BUILD)/flags.txt $(BUILD)/sources.txt
	@mkdir -p $(@D)
	$(call brief,embed) sh sim/base/embed.sh $(EMBEDDED) >$(@:.o=.c)
	$(COMPILE) $(SIM_FLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/libkilltime.a: $(call objects,$(CORE_SOURCES))
$(BUILD)/libsim.a: $(call objects,$(SIM_SOURCES)) $(KERNEL_OBJECTS) $(BUILD)/obj/embedded_files.o \
	$(BUILD)/hdf5_libs.txt
$(LIBRARIES): $(BUILD)/sources.txt
	@rm -f $@
	$(call brief,archive) $(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/killtime: $(call objects,$(CLI_SOURCES)) $(LIBRARIES)
	$(LINK) $^ $(SIM_LIBS) -o $@

$(BUILD)/killtime-tests: $(call objects,$(TEST_SOURCES)) $(TEST_KERNEL_OBJECTS) $(LIBRARIES) $(BUILD)/tests.txt
	$(LINK) $(filter-out %.txt,$^) $(SIM_LIBS) $(shell pkg-config --libs criterion 2>/dev/null) -o $@

demo: $(BUILD)/killtime
	$(BUILD)/killtime run configs/sniper.yaml

# Without abort_on_error, Criterion passes a test that leaks.
test: $(BUILD)/killtime-tests $(BUILD)/killtime
	ASAN_OPTIONS=abort_on_error=1 $(BUILD)/killtime-tests --jobs $(JOBS) $(TEST_OPTIONS)

# Unoptimized, to be quick: Clang's warnings do not depend on it.
check-clang:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/clang CC=clang CFLAGS=-O0 KERNEL_TUNING=-O0 WERROR=1 all \
		$(BUILD)/clang/killtime-tests

# The baselines are yardsticks, and stay exactly as they were written.
own_files = $(shell find core sim tests bench docs -name '$(1)' -not -path 'bench/baselines/*')
TIDY_FILES ?= $(filter-out sim/engine/kernel/%,$(call own_files,*.c))
PYTHON ?= /usr/bin/python3
# The analyzer's own budget of paths for each function would make this take longer than all the tests.
ANALYZER_FLAGS ?= -Xclang -analyzer-config -Xclang max-nodes=20000
tidy = clang-tidy --quiet $(1) -- $(TEST_FLAGS) $(ANALYZER_FLAGS) $(2) 2>&1 | { ! grep -v ' generated\.$$'; }
tidy/%: always
	@$(call tidy,$*)

lint: $(addprefix tidy/,$(TIDY_FILES))
	@clang-format --dry-run --Werror $(call own_files,*.[ch])
	$(PYTHON) -m flake8 --max-line-length 110 $(call own_files,*.py)
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(call own_files,*.py))

format:
	@clang-format -i $(call own_files,*.[ch])

-include $(wildcard sim/*.mk bench/*.mk tests/*/*.mk) sim/workbench/workbench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
endif
