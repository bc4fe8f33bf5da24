# Cavern, from one source for three machines.
#
#   make                     builds cavern.dsk, for a CoCo 1 or 2 with 64K
#   make TARGET=coco3        builds cavern3.dsk, for a CoCo 3 with 512K
#   make TARGET=dragon       builds cavern.vdk, for a Dragon 64
#   make run [TARGET=...]    starts it in the emulator
#   make page [TARGET=...]   builds cavern.html or the like, which plays it in a browser
#   make elf [TARGET=...]    builds work-TARGET/cavern.elf, for the debugger and the profiler
#
# Building onto a disk keeps its other files, and so the high scores. `make clean` keeps the disks.
TARGET = coco
OUT = .
WORK = $(OUT)/work-$(TARGET)
DISK = $(OUT)/$(if $(filter dragon,$(TARGET)),cavern.vdk,$(TARGET:coco%=cavern%.dsk))
PAGE = $(basename $(DISK)).html

CAVES = mine grotto ice forge
PICTURES = logo title ending
TUNES = $(CAVES) title ending onward over
# Each sheet of frames, with the size of a frame on a CoCo 3 and on the others. sprites.h has them
# in the same order.
SPRITES = hero:16x20:8x20 ouch:16x20:8x20 bat:16x10:8x10 crab:16x12:8x12 ember:12x14:6x14 \
          icicle:8x14:4x14 lift:32x6:16x6 puff:16x12:8x12 slime:16x12:8x12 spider:16x12:8x12
SHEETS = $(foreach sprite,$(SPRITES),$(firstword $(subst :, ,$(sprite))))

ifeq ($(TARGET),coco3)
MACHINE = --target=coco3
colours = --mode=320_16 --palette=$(1)-colours.png
SIZE_FIELD = 2
# The lower a note, the less time it takes from the game.
$(CAVES:%=$(WORK)/%.tun): PITCH = --transpose=-12
else
MACHINE = --target=$(TARGET) --ram=64
colours = --mode=cg6
SIZE_FIELD = 3
VDG = -vdg
# Code is compiled for each pixel of a byte, but to save room some sheets make do with less.
FORM = --compiled=world --compact
$(patsubst %,$(WORK)/%_art.h,bat crab icicle slime): FORM += --step=2
$(patsubst %,$(WORK)/%_art.h,ember puff spider): FORM += --step=4
$(WORK)/ouch_art.h: FORM =
endif
$(WORK)/hero_art.h: FORM += --mirror

HEADERS = $(addprefix $(WORK)/,$(CAVES:=.h) $(SHEETS:=_art.h) $(PICTURES:=_picture.h) \
                               status_art.h stomp.h)
OWN_FILES = $(TUNES:%=$(WORK)/%.tun) $(WORK)/sprites.art
# The other files for the disk are made along with their headers.
CAPITALS := $(shell echo $(CAVES) | tr a-z A-Z)
FILES = $(OWN_FILES) $(addprefix $(WORK)/,$(CAPITALS:=.TIL) $(CAPITALS:=.LVL) $(PICTURES:=.pic))

.PHONY: all page elf run clean
all: $(DISK)
page: $(PAGE)
elf: $(WORK)/cavern.elf

run: $(DISK)
	emu6809 $<

# An interrupted make must not delete the disk. COMPILER and CONVERTERS may name the tools' files,
# to build again when those change.
.PRECIOUS: $(DISK)
$(DISK) $(PAGE) $(WORK)/cavern.elf: $(wildcard *.[ch]) $(HEADERS) $(OWN_FILES) $(COMPILER)
	cc6809 $(MACHINE) -Os -g -Wall -I$(WORK) $(sort $(wildcard *.c)) $(FILES:%=--file=%) \
	    $(WORDS) -o $@

$(PAGE): WORDS = --title=Cavern --controls='The arrows run, Space jumps, and P pauses.'

$(HEADERS) $(OWN_FILES): Makefile $(wildcard */*-colours.png) $(CONVERTERS) | $(WORK)
$(WORK):
	mkdir -p $@

$(WORK)/%.h: levels/%.tmx levels/%.tsx levels/%$(VDG).png $(wildcard levels/*.t[ms]x)
	tmx2gph $(QUIET) $(call colours,levels/$*) --image=levels/$*$(VDG).png --packed --binary \
	    $(CAVES:%=--with=levels/%.tmx) $< -o $@

# Sprites use only the first eleven colours, which all the caves share.
$(WORK)/%_art.h: art/%$(VDG).png
	png2gph $(QUIET) $(call colours,levels/mine) $(FORM) --name=$* --binary=$(WORK)/$*.bin \
	    --frame=$(word $(SIZE_FIELD),$(subst :, ,$(filter $*:%,$(SPRITES)))) $< -o $@

$(WORK)/sprites.art: $(SHEETS:%=$(WORK)/%_art.h)
	cat $(SHEETS:%=$(WORK)/%.bin) > $@

$(WORK)/status_art.h: art/status$(VDG).png
	png2gph $(QUIET) $(call colours,levels/mine) --picture --name=status $< -o $@

$(WORK)/%_picture.h: art/%$(VDG).png
	png2gph $(QUIET) $(call colours,art/$(*:logo=title)) --picture --name=$* \
	    --binary=$(WORK)/$*.pic $< -o $@

$(WORK)/%.tun: sound/%.mid
	snd6809 $(QUIET) --melody=1 --bass=2 $(PITCH) --binary $< -o $@

$(WORK)/%.h: sound/%.wav
	snd6809 $(QUIET) $< -o $@

clean:
	rm -rf $(OUT)/work-*
