# The optimizer's own checks; docs/optimizer.md describes them.
$(BUILD)/tests/ir-run: $(call objects,tests/ir cg6809 compiler formats target support)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

test: $(BUILD)/tests/ir-run

.PHONY: fuzz
FIRST ?= 1
LAST ?= $(shell expr $(FIRST) + 99)
CACHE ?= $(BUILD)/csmith
JOBS ?= $(shell nproc)

fuzz: all $(BUILD)/tests/compare-values
	BUILD=$(BUILD) $(PYTHON) tests/referee/csmith.py $(FIRST) $(LAST) --cache=$(CACHE) --jobs=$(JOBS)
	BUILD=$(BUILD) $(PYTHON) tests/loops/fuzz.py loops $(FIRST) $(LAST)
	BUILD=$(BUILD) $(PYTHON) tests/loops/fuzz.py longs $(FIRST) $(LAST)
	BUILD=$(BUILD) $(PYTHON) tests/loops/fuzz.py fields $(FIRST) $(LAST)
	BUILD=$(BUILD) $(PYTHON) tests/debugging/fuzz.py csmith $(FIRST) $(LAST)
