# snd6809, and the music library for each machine.
$(BUILD)/bin/snd6809: $(call objects,tools/snd6809 support)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(SOUND_LIBRARIES) -o $@

SOUND_LIBRARIES := -lsmf -lsndfile -lsamplerate -lm
SOUND_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags smf))
$(BUILD)/obj/tools/snd6809/%.o: HOST_FLAGS += $(SOUND_FLAGS)

MUSIC_SHARED := $(wildcard colorlib/music/*.[cs])
MUSIC_COCO := $(sort $(MUSIC_SHARED) $(wildcard colorlib/music/coco/*.[cs]))
MUSIC_COCO3 := $(sort $(MUSIC_SHARED) $(wildcard colorlib/music/coco3/*.[cs]))
MUSIC_HEADERS := $(LIBRARY)/include/music.h $(LIBRARY)/include/colorlib.h

all games: $(BUILD)/bin/snd6809 $(MUSIC_HEADERS) $(patsubst %,$(LIBRARY)/%/libmusic.a,coco coco3 dragon)

$(LIBRARY)/include/music.h: colorlib/music/music.h
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

$(eval $(call library,coco,libmusic.a,$(MUSIC_COCO),))
$(eval $(call library,coco3,libmusic.a,$(addprefix coco3/,$(MUSIC_COCO3)),))
$(call objects6809,$(MUSIC_COCO) $(addprefix coco3/,$(MUSIC_COCO3))): $(MUSIC_HEADERS)

# What counts cycles is built again for the 6309.
$(LIBRARY)/coco/libcolor6309.a: $(call objects6809,$(addprefix 6309/coco/music/,mixer.s coco/sampler.s))
$(LIBRARY)/dragon/libcolor6309.a: $(call objects6809,$(addprefix 6309/dragon/music/,mixer.s coco/sampler.s))
$(LIBRARY)/coco3/libcolor6309.a: $(call objects6809,$(addprefix 6309/coco3/music/,mixer.s coco3/timer.s))
