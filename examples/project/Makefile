#   make              builds the game, as an ELF file for the emulator
#   make run          plays it. It starts again each time that you build it
#   make debug        stops it at the debugger's prompt
#   make disk         builds a disk for a real machine
#   make page         builds a web page that plays it
#   make bounce.wav   builds a tape; likewise .cas, .bin, .ccc and .s19
#
# Each .c file here is a part of the game, and each of the ART has a .png that becomes a header.

NAME = bounce
# coco, coco3 or dragon
TARGET = coco
ART = ball bat

CC = cc6809 --target=$(TARGET)
CFLAGS = -O2 -g -Wall
CPPFLAGS = -MMD -MP
# Set even while empty, so that the environment's flags for another compiler stay out.
LDFLAGS =
PAGE_FLAGS = --controls='The left and right arrows move the bat, and Space serves.'

ifeq ($(TARGET),coco3)
ART_FLAGS = --mode=256_4 --palette=palette.png
else
ART_FLAGS = --mode=cg3 --nearest
endif

OBJECTS = $(patsubst %.c,%.o,$(wildcard *.c))
ART_HEADERS = $(ART:%=%.h)
PROGRAMS = $(addprefix $(NAME),.elf .dsk .vdk .html .wav .cas .bin .ccc .s19)

.PHONY: all run debug disk page clean
.DELETE_ON_ERROR:

all: $(NAME).elf compile_flags.txt
disk: $(NAME)$(if $(filter dragon,$(TARGET)),.vdk,.dsk)
page: $(NAME).html

run: all
	emu6809 $(NAME).elf

debug: all
	emu6809 --debug $(NAME).elf

# make's own rule turns each .c into a .o. The program is still optimized as a whole, when linked.
$(PROGRAMS): $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(OBJECTS) -o $@

$(NAME).html: LDFLAGS += $(PAGE_FLAGS)

$(OBJECTS): .built-for-$(TARGET) | $(ART_HEADERS)

$(ART_HEADERS): %.h: %.png palette.png .built-for-$(TARGET)
	png2gph $(ART_FLAGS) --compiled=cwriter $< -o $@

# This tells clangd, and so your editor, where the headers are.
compile_flags.txt: .built-for-$(TARGET)
	$(CC) --print-clang-flags > $@

# Everything is built again for another machine, or after a change to this file.
.built-for-$(TARGET): Makefile
	rm -f .built-for-*
	touch $@

# A disk stays, since it may hold saved games.
clean:
	rm -f $(filter-out %.dsk %.vdk,$(PROGRAMS)) $(ART_HEADERS) *.o *.d .built-for-*

-include $(wildcard *.d)
