# png2gph, and COLORLIB and cwriter for the CoCo.
$(BUILD)/bin/png2gph: $(call objects,tools/png2gph formats target support)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ -lpng -o $@

GAME_HEADERS := $(LIBRARY)/include/colorlib.h $(LIBRARY)/include/cwriter.h
GAME_HEADERS += $(LIBRARY)/include/stored_art.h
GAME_HEADERS += $(LIBRARY)/include/world.h
COLORLIB_SOURCES := $(sort $(wildcard colorlib/*.[cs]))
CWRITER_SOURCES := $(sort $(wildcard cwriter/*.[cs] world/*.[cs] world/vdg/*.[cs]))
GAME_OBJECTS := $(call objects6809,$(COLORLIB_SOURCES) $(CWRITER_SOURCES))

.PHONY: games
all games: $(BUILD)/bin/png2gph $(GAME_HEADERS) $(RUNTIME) \
           $(LIBRARY)/coco/libcolor.a $(LIBRARY)/coco/libcwriter.a

$(LIBRARY)/include/colorlib.h: colorlib/colorlib.h
$(LIBRARY)/include/stored_art.h: colorlib/stored_art.h
$(LIBRARY)/include/cwriter.h: cwriter/cwriter.h
$(LIBRARY)/include/world.h: world/world.h
$(GAME_HEADERS):
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

$(eval $(call library,coco,libcolor.a,$(COLORLIB_SOURCES),))
$(eval $(call library,coco,libcwriter.a,$(CWRITER_SOURCES),))
$(GAME_OBJECTS): $(GAME_HEADERS)

# What runs for every actor, point or byte is built for speed.
QUICK_SOURCES := $(patsubst %,colorlib/%.c,font line mode pages random) \
                 $(patsubst %,cwriter/%.c,collide cwriter list pass0 pass1 pass2 prcall tilemap) \
                 $(patsubst %,world/%.c,animate camera frame vdg/scroll)
$(call objects6809,$(QUICK_SOURCES)): FLAGS6809 := -O2

# These keep their IR, so that a program's constant modes, colours and keys fold away. The others
# must not: an interrupt runs sound.c, swap.s changes a constant of state.c, and the rest would make
# a program's own pointers look as if they might be a device's, or run for every actor.
MERGED_SOURCES := $(patsubst %,colorlib/%.c,box font keyboard line mode number point random \
                                            text tile)
$(call objects6809,$(MERGED_SOURCES)): FLAGS6809 += -flto
