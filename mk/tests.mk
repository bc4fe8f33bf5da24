# The checks; docs/testing.md describes them. ONLY=PATH... narrows each to some files or folders.
.PHONY: test referee sanitize sanitize-quick lint print-host-flags
PYTHON ?= python3
RUN_TESTS = BUILD=$(BUILD) $(PYTHON) tests/run.py

# A unit test is linked with the modules whose headers it includes, and with those under them.
linked_with.support := support
linked_with.target := target support
linked_with.formats := formats target support
linked_with.binutils := binutils formats target support
linked_with.compiler := compiler formats target support
linked_with.cg6809 := cg6809 compiler binutils formats target support
linked_with.emu6809 := emu6809 formats target support
linked_with.tools := tools cg6809 compiler binutils formats target support
HOST_MODULES := tools emu6809 cg6809 compiler binutils formats target support
HOST_LIBRARIES := -ldw -lelf -lpng -lgif -ljansson -lz -lb64 -lm

included_by = $(shell sed -n 's|^.include "\([a-z0-9]*\)/.*|\1|p' $(1))
modules_of = $(filter $(foreach top,$(call included_by,$(1)),$(linked_with.$(top))),$(HOST_MODULES))
archives_of = $(patsubst %,$(BUILD)/obj/%.a,$(call modules_of,$(1)))

$(foreach module,$(HOST_MODULES),$(eval $(BUILD)/obj/$(module).a: $(call objects,$(module))))
$(HOST_MODULES:%=$(BUILD)/obj/%.a):
	@rm -f $@
	$(call step,AR) $(AR) qcs $@ $^

UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
UNIT_TESTS := $(UNIT_SOURCES:tests/unit/%.c=$(BUILD)/tests/%)
FUZZ_SOURCES := $(wildcard tests/fuzz/*_fuzz.c)
FUZZERS := $(FUZZ_SOURCES:tests/fuzz/%.c=$(BUILD)/tests/%)

$(foreach source,$(UNIT_SOURCES) $(FUZZ_SOURCES),\
    $(eval $(BUILD)/tests/$(basename $(notdir $(source))): $(call archives_of,$(source))))

$(foreach test,$(UNIT_TESTS),$(eval $(test): $(call objects,tests/unit/$(notdir $(test:_test=)))))

$(UNIT_TESTS): $(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/obj/tests/unit/main.o
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) -lcunit $(HOST_LIBRARIES) -o $@

$(FUZZERS): $(BUILD)/tests/%: $(BUILD)/obj/tests/fuzz/%.o
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(HOST_LIBRARIES) -o $@

# cc6809 and emu6809 again, with the rows of more_machines.inc in their table and no other change.
MORE_MACHINES := $(BUILD)/obj/tests/target/machines
with_more_machines = $(filter-out %/target/machines.o,$(1)) $(MORE_MACHINES).o

$(MORE_MACHINES).o: target/machines.c tests/target/more_machines.inc $(BUILD)/obj/target/machines.o
	@mkdir -p $(@D)
	@awk '$$0 == "    {0}," { print "#include \"$(word 2,$^)\"" } { print }' $< > $(MORE_MACHINES).c
	$(call step,CC) $(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -c $(MORE_MACHINES).c -o $@

$(BUILD)/tests/cc6809: $(call with_more_machines,$(CC6809_OBJECTS))
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(CC6809_LIBRARIES) -o $@

$(BUILD)/tests/emu6809: $(call with_more_machines,$(EMU6809_OBJECTS))
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(EMU6809_LIBRARIES) -o $@

test: all $(UNIT_TESTS) $(BUILD)/tests/cc6809 $(BUILD)/tests/emu6809
	$(call step,TEST,$(or $(ONLY),tests)) $(RUN_TESTS) $(ONLY)

referee: all
	$(call step,TEST,$(or $(ONLY),tests/referee)) $(RUN_TESTS) $(or $(ONLY),tests/referee)

SANITIZED := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer \
    -DHAS_SANITIZER

# The tests start thousands of short processes, each of which would relocate megabytes of the
# sanitizers' tables.
QUICK_TO_START := -no-pie -static-libasan -static-libubsan

# The status keeps a sanitizer's report from passing for the refusal that a test expects.
sanitize:
	$(Q)ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize WEB_OBJ=$(WEB_OBJ) \
	    CFLAGS='$(SANITIZED) -fno-pie' LDFLAGS='$(SANITIZED) $(QUICK_TO_START)' test

# The tests of the commands themselves. The rest run 6809 code at length, or many generated
# programs, and take three times as long.
QUICK_TESTS := $(addprefix tests/,unit programs front codegen ir/test_passes.py ir/test_text.py \
    loops/test_passes.py binutils room packing emulator debugging disk maps music/test_converter.py \
    web)
sanitize-quick:
	$(Q)$(MAKE) --no-print-directory sanitize ONLY='$(QUICK_TESTS)' CAVERN_MACHINES=

# libfuzzer-NAME runs tests/fuzz/NAME_fuzz.c, from the folders in fuzz_seeds.NAME and with
# tests/fuzz/NAME.dict, if there are such. What it finds stays in $(BUILD)/libfuzzer.
FUZZ_SECONDS ?= 600
libfuzzer-%:
	$(MAKE) BUILD=$(BUILD)/libfuzzer CC=clang CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link' \
	    $(BUILD)/libfuzzer/tests/$*_fuzz
	@mkdir -p $(BUILD)/libfuzzer/$*
	$(BUILD)/libfuzzer/tests/$*_fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=4096 \
	    -artifact_prefix=$(BUILD)/libfuzzer/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    $(BUILD)/libfuzzer/$* $(fuzz_seeds.$*)

lint:
	@MAKEFLAGS= $(PYTHON) tests/lint.py $(ONLY)

print-host-flags:
	@echo $(HOST_FLAGS) $(CLANG_WARNINGS) $(SDL_FLAGS) $(SOUND_FLAGS)
