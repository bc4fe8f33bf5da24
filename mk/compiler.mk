# The cc6809 command: the compiler, the assembler and the linker.
all: $(BUILD)/bin/cc6809

CC6809_OBJECTS := $(call objects,tools/cc6809 cg6809 compiler binutils formats target support)
CC6809_LIBRARIES := -lelf -lz -lb64 -lm

$(BUILD)/bin/cc6809: $(CC6809_OBJECTS)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(CC6809_LIBRARIES) -o $@

fuzz_seeds.assembler := tests/binutils/samples
fuzz_seeds.object := tests/binutils/version1
