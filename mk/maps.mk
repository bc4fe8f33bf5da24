# tmx2gph, which takes its pictures and colours from png2gph.
MAP_LIBRARIES := -lexpat -lz -lb64 -lpng -lm

$(BUILD)/bin/tmx2gph: $(call objects,tools/tmx2gph formats target support) \
                      $(patsubst %,$(BUILD)/obj/tools/png2gph/%.o,art_options palette picture sheet)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(MAP_LIBRARIES) -o $@

all games: $(BUILD)/bin/tmx2gph

$(BUILD)/tests/maps_fuzz: HOST_LIBRARIES += $(MAP_LIBRARIES)
fuzz_seeds.maps := tests/maps/seeds
