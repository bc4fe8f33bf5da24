# The 6809 side: the headers, and crt0.o and libc.a for each target.
LIBRARY := $(BUILD)/lib/cc6809
CC6809 := $(BUILD)/bin/cc6809
RUNTIME_HEADERS := $(patsubst runtime/%,$(LIBRARY)/%,$(wildcard runtime/include/*.h))
# A link assembles printf's core again, with the parts that the program needs.
RUNTIME_SOURCES := $(LIBRARY)/libc/format.s $(LIBRARY)/routine.inc
RUNTIME := $(RUNTIME_HEADERS) $(RUNTIME_SOURCES) \
           $(foreach target,coco sim,$(addprefix $(LIBRARY)/$(target)/,crt0.o libc.a))

.PHONY: runtime runtime-headers
all runtime: $(RUNTIME)
runtime-headers: $(RUNTIME_HEADERS)

$(RUNTIME_HEADERS) $(RUNTIME_SOURCES): $(LIBRARY)/%: runtime/%
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

# Library objects are the same for both targets. Most hold no IR, which keeps links quick.
objects6809 = $(patsubst %,$(BUILD)/obj6809/%.o,$(1))

# Assembly gets each machine's hardware.h as equates, and the headers about disks.
HARDWARE := $(patsubst runtime/%.h,$(BUILD)/obj6809/%.inc,$(wildcard runtime/*/hardware.h \
    runtime/include/errno.h runtime/disk/file.h runtime/disk/sector.h runtime/disk/*/layout.h))
INCLUDES6809 := -Iruntime -I$(BUILD)/obj6809

$(BUILD)/obj6809/%.inc: runtime/%.h
	@mkdir -p $(@D)
	$(call step,MAKE) awk '$$1 == "#define" && NF > 2 && $$2 ~ /^[A-Z0-9_]+$$/ { print $$2, "equ", $$3 }' $< > $@

$(BUILD)/obj6809/%.c.o: %.c $(CC6809) | $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	$(call step,CC09,$<) $(CC6809) -Os -fno-lto --standard-library -Wall $(INCLUDES6809) $(FLAGS6809) \
	    -MD -MP -MF $(@:.o=.d) -c $< -o $@

$(BUILD)/obj6809/%.s.o: %.s $(CC6809) | $(HARDWARE)
	@mkdir -p $(@D)
	$(call step,AS09,$<) $(CC6809) --standard-library $(INCLUDES6809) $(FLAGS6809) \
	    -MD -MP -MF $(@:.o=.d) -c $< -o $@

# $(eval $(call library,TARGET,NAME.a,SOURCES,FLAGS)) builds $(LIBRARY)/TARGET/NAME.a from C and
# assembly. FLAGS come after the defaults, so they may change them.
define library
$(call objects6809,$(3)): FLAGS6809 := $(4)
$(LIBRARY)/$(1)/$(2): $(call objects6809,$(3))
	@mkdir -p $$(@D)
	@rm -f $$@
	$$(call step,AR) $$(AR) rcsD $$@ $$^
endef

runtime_sources = $(filter-out %/crt0.s,$(sort $(wildcard \
    $(foreach folder,$(1) run6809 libc math,runtime/$(folder)/*.s runtime/$(folder)/*.c))))
$(eval $(call library,coco,libc.a,$(call runtime_sources,coco disk disk/basic) \
    runtime/overlay/from_cartridge.s runtime/overlay/from_disk.s,))
$(eval $(call library,sim,libc.a,$(call runtime_sources,sim),))

# Functions that cost less than a call of them keep their IR, so that the link can inline them.
# So does fopen, for a reason that it gives.
INLINED_SOURCES := $(patsubst %,runtime/libc/%.c,arithmetic ctype fopen)
$(call objects6809,$(INLINED_SOURCES)): FLAGS6809 := -flto

$(LIBRARY)/%/crt0.o: $(BUILD)/obj6809/runtime/%/crt0.s.o
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

-include $(shell find $(BUILD)/obj6809 -name '*.d' 2>/dev/null)
