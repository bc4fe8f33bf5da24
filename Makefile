# `make` builds the commands into build/bin and the 6809 libraries into build/lib/cc6809.
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
            -Wwrite-strings -Wundef -Wvla -Wformat=2
# Unlike gcc, clang also objects to the fields that a table's rows leave zero.
CLANG_WARNINGS := $(WARNINGS) -Wno-missing-field-initializers
ifneq ($(findstring clang,$(shell $(CC) --version 2>/dev/null)),)
WARNINGS := $(CLANG_WARNINGS)
endif
HOST_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -I.

# The C files under some folders, and their objects.
sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(1)))

# A step prints one short line, or with V=1 its commands. `make -s` prints neither.
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
ifeq ($(V),1)
Q :=
step :=
else
Q := @
step = @$(if $(IS_SILENT),,printf '  %-5s %s\n' $(1) '$(or $(2),$@)';)
endif

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
all:

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(call step,CC,$<) $(CC) $(HOST_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

clean:
	$(call step,CLEAN,$(BUILD)) rm -rf $(BUILD)

ifeq ($(filter deps,$(MAKECMDGOALS)),)
# The other parts use the rules for 6809 libraries, so those come first.
include mk/runtime.mk $(filter-out mk/runtime.mk,$(sort $(wildcard mk/*.mk)))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
else
# The rules ask pkg-config about libraries, so a new make reads them once those are installed.
LATER_GOALS := $(filter-out deps clean,$(MAKECMDGOALS))
.PHONY: deps $(LATER_GOALS)
$(LATER_GOALS): deps ; @:
deps:
	@mk/install-packages
	@$(if $(LATER_GOALS),$(MAKE) --no-print-directory $(PARALLEL) $(LATER_GOALS))
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
endif
