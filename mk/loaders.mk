# What cc6809 puts in front of a program that is packed, that is copied from a cartridge, or that
# BASIC cannot load. Each is a small program of its own.
LOADERS := $(LIBRARY)/load
UNPACKERS := $(addprefix $(LOADERS)/unpack,.bin _upper.bin _far.bin)
SEQUEL_MACHINES := coco dragon
LOADER_PARTS := $(wildcard runtime/*.inc runtime/coco/*.inc runtime/load/*) $(CC6809) $(HARDWARE)

all runtime: $(UNPACKERS) $(LOADERS)/cartridge.s19 \
    $(foreach machine,$(SEQUEL_MACHINES),$(addprefix $(LOADERS)/$(machine)_,disk.bin tape.bin))

$(LOADERS)/unpack_upper.bin: PARTS := -DUPPER_PARTS
$(LOADERS)/unpack_far.bin: PARTS := -DFAR_PARTS
$(UNPACKERS): runtime/load/unpacker.s $(LOADER_PARTS)
	@mkdir -p $(@D)
	$(call step,AS09,$@) $(CC6809) $(INCLUDES6809) $(PARTS) $< -o $@

$(LOADERS)/cartridge.s19: runtime/load/cartridge.s $(LOADER_PARTS)
	@mkdir -p $(@D)
	$(call step,AS09,$@) $(CC6809) $(INCLUDES6809) $< -o $@

define sequel_loaders
$(LOADERS)/$(1)_%.bin: runtime/load/sequel_%.c $(LOADER_PARTS) $(RUNTIME) \
    $(addprefix $(LIBRARY)/$(1)/,crt0.o libc.a libcolor.a libcwriter.a)
	@mkdir -p $$(@D)
	$$(call step,CC09,$$@) $(CC6809) --target=$(1) --org=E00 -Os -Wall $(INCLUDES6809) \
	    $$< runtime/load/sequel.c runtime/load/sequel_start.s -o $$@
endef
$(foreach machine,$(SEQUEL_MACHINES),$(eval $(call sequel_loaders,$(machine))))
