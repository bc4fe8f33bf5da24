# The CoCo 3's start-up code and libraries. Its C library is the CoCo's, but for a few members that
# take the place of their namesakes.
COCO3 := $(LIBRARY)/coco3
coco3_objects = $(call objects6809,$(addprefix coco3/,$(1)))

all runtime: $(addprefix $(COCO3)/,crt0.o libc.a)

$(COCO3)/libc.a: $(LIBRARY)/coco/libc.a \
    $(call coco3_objects,runtime/coco3/heap.s runtime/coco/keyboard.c runtime/coco/screen.s) \
    $(call coco3_objects,runtime/disk/sector.s runtime/coco3/upper_bss.s runtime/overlay/from_blocks.s)
	@mkdir -p $(@D)
	@cp $< $@
	$(call step,AR) $(AR) rsD $@ $(filter %.o,$^)

# The game libraries are built again from the sources that ask for __COCO3__, or need not, and from
# their own folders.
COCO3_COLORLIB := $(wildcard colorlib/coco3/*.[cs]) $(addprefix colorlib/,block.s box.c clip.s \
    clock.s input.s keyboard.c line.c number.c random.c rate.s sound.c tile.c voice.s)
COCO3_COLORLIB += colorlib/picture.c colorlib/stored.c
COCO3_CWRITER := $(wildcard cwriter/*.[cs] cwriter/coco3/*.[cs] world/*.[cs] world/coco3/*.[cs])
COCO3_GAMES := $(call coco3_objects,$(COCO3_COLORLIB) $(COCO3_CWRITER))

all games: $(COCO3)/libcolor.a $(COCO3)/libcwriter.a
$(COCO3)/libcolor.a: $(call coco3_objects,$(sort $(COCO3_COLORLIB)))
$(COCO3)/libcwriter.a: $(call coco3_objects,$(sort $(COCO3_CWRITER)))
$(COCO3)/libcolor.a $(COCO3)/libcwriter.a:
	@mkdir -p $(@D)
	@rm -f $@
	$(call step,AR) $(AR) rcsD $@ $^

$(COCO3_GAMES): $(addprefix $(LIBRARY)/include/,colorlib.h cwriter.h stored_art.h world.h)
# What runs for every actor, point or byte is built for speed.
COCO3_SMALL := $(patsubst %,colorlib/%.c,keyboard sound stored tile) \
               $(patsubst %,colorlib/coco3/%.c,bands blocks console mode palette text) \
               $(patsubst %,world/%.c,box level places status tiles) \
               $(patsubst %,world/coco3/%.c,keep pages tile_blocks)
$(filter-out $(call coco3_objects,$(COCO3_SMALL)),$(COCO3_GAMES)): FLAGS6809 := -O2

$(BUILD)/obj6809/coco3/%.o: % $(CC6809) | $(RUNTIME_HEADERS) $(HARDWARE)
	@mkdir -p $(@D)
	$(call step,CC09,$<) $(CC6809) --target=coco3 -Os -fno-lto --standard-library -Wall \
	    $(INCLUDES6809) $(FLAGS6809) -MD -MP -MF $(@:.o=.d) -c $< -o $@
