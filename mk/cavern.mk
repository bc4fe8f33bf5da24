# The disks of examples/cavern, and beside them ELF files for the tests. Its own Makefile builds them,
# with our commands, whenever those or the libraries have changed.
.PHONY: cavern cavern-routes cavern-coco cavern-coco3 cavern-dragon
CAVERN_MACHINES := coco coco3 dragon
all cavern: $(CAVERN_MACHINES:%=cavern-%)

# A relative path keeps out of its rules whatever the checkout's own path holds.
from_cavern = $(foreach path,$(1),$(if $(filter /%,$(path)),,../../)$(path))

cavern-coco cavern-coco3 cavern-dragon: cavern-%: games runtime
	$(Q)PATH="$$(cd $(BUILD)/bin && pwd):$$PATH" $(MAKE) -s -C examples/cavern all elf \
	    TARGET=$* QUIET=--quiet OUT=$(call from_cavern,$(BUILD)/examples) \
	    CONVERTERS='$(call from_cavern,$(addprefix $(BUILD)/bin/,png2gph tmx2gph snd6809))' \
	    COMPILER='$(call from_cavern,$(CC6809) $(GAME_HEADERS) $(LIBRARY)/$*/*.[ao])'

# tests/cavern/playing.py says what the routes are for.
cavern-routes: cavern $(BUILD)/bin/emu6809 $(BUILD)/tests/explore
	BUILD=$(BUILD) $(PYTHON) tests/cavern/find_routes.py

$(BUILD)/tests/explore: $(BUILD)/obj/tests/cavern/explore_host.o \
                        $(patsubst %,$(BUILD)/obj/%.a,emu6809 formats target support)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(EMU6809_LIBRARIES) -o $@
