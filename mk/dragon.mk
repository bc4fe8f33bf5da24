# The Dragon's start-up code and libraries. Each library is the CoCo's, but for the few members whose
# sources ask for __DRAGON__: those are built again, and take the place of their namesakes.
DRAGON := $(LIBRARY)/dragon
dragon_objects = $(call objects6809,$(addprefix dragon/,$(1)))

all runtime: $(addprefix $(DRAGON)/,crt0.o libc.a cmoc_start.o libcmoc.a)
all games: $(addprefix $(DRAGON)/,libcolor.a libcwriter.a)

$(DRAGON)/libc.a: $(call dragon_objects,runtime/coco/timer.s runtime/coco/joined_ram.s runtime/disk/motor.s runtime/disk/sector.s)
$(DRAGON)/libcolor.a: $(call dragon_objects,colorlib/input.s colorlib/video.s)

# DragonDOS takes the place of Disk BASIC. With IR, the code for writing would be in every link.
DRAGON_FILES := $(call dragon_objects,$(addprefix runtime/disk/,name.c dragon/change.c dragon/open.s))
$(DRAGON)/libc.a: $(DRAGON_FILES)
$(DRAGON_FILES): FLAGS6809 := -fno-lto

DRAGON_CMOC := $(call dragon_objects,$(addprefix runtime/cmoc/coco/,basic.s input.c system.c timer.s))
$(DRAGON)/libcmoc.a: $(DRAGON_CMOC)
$(DRAGON_CMOC): FLAGS6809 := $(CMOC_FLAGS)
$(DRAGON_CMOC): | $(CMOC_EQUATES)
# Files and sectors need Disk BASIC.
$(DRAGON)/libcmoc.a: LEFT_OUT := directory.c.o file.c.o sector.c.o standalone.s.o

$(DRAGON)/%.a: $(LIBRARY)/coco/%.a
	@mkdir -p $(@D)
	@cp $< $@
	$(call step,AR) $(AR) rsD $@ $(filter %.o,$^) && $(AR) dsD $@ $(LEFT_OUT)

$(DRAGON)/cmoc_start.o: $(LIBRARY)/coco/cmoc_start.o
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

$(BUILD)/obj6809/dragon/%.o: % $(CC6809) | $(RUNTIME_HEADERS) $(CMOC_HEADERS) $(HARDWARE)
	@mkdir -p $(@D)
	$(call step,CC09,$<) $(CC6809) --target=dragon -Os --standard-library -Wall $(INCLUDES6809) \
	    $(FLAGS6809) -MD -MP -MF $(@:.o=.d) -c $< -o $@
