all: $(BUILD)/bin/emu6809

SDL_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2))

$(BUILD)/obj/emu6809/host/%.o: HOST_FLAGS += $(SDL_FLAGS)
$(BUILD)/obj/tests/unit/host_test.o: HOST_FLAGS += $(SDL_FLAGS)
$(BUILD)/tests/host_test: HOST_LIBRARIES += $(shell pkg-config --libs sdl2)

# The ROMs that stand in for BASIC are assembled by cc6809, and linked in as arrays.
ROM_OBJECTS := $(patsubst %,$(BUILD)/obj/emu6809/rom/%.o,coco coco3 dragon)

$(ROM_OBJECTS:.o=.s19): $(BUILD)/obj/%.s19: %.asm $(wildcard emu6809/rom/*) $(BUILD)/bin/cc6809
	@mkdir -p $(@D)
	$(call step,AS09,$<) $(BUILD)/bin/cc6809 --target=sim $< -o $@

$(ROM_OBJECTS:.o=.c): %.c: emu6809/rom/image.awk %.s19
	$(call step,MAKE) awk -v name=$(*F) -f $^ > $@

$(ROM_OBJECTS): %.o: %.c
	$(call step,CC) $(CC) $(CFLAGS) -c $< -o $@

$(BUILD)/obj/emu6809.a $(BUILD)/tests/emu6809-core.o: $(ROM_OBJECTS)

EMU6809_OBJECTS := $(filter-out $(call objects,emu6809/web),\
                       $(call objects,emu6809 formats target support)) $(ROM_OBJECTS)
EMU6809_LIBRARIES = $(shell pkg-config --libs sdl2) -ldw -lelf -lpng -lgif -ljansson -lb64

$(BUILD)/bin/emu6809: $(EMU6809_OBJECTS)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(EMU6809_LIBRARIES) -o $@

# The core is all that a player needs, and uses no file, clock or library. It is linked alone for
# tests/emulator/test_layers.py, which looks at what it leaves undefined.
EMU6809_CORE := $(call sources,emu6809/cpu emu6809/chips emu6809/boards) \
                $(addprefix emu6809/session/,session.c script.c cable.c) \
                target/machine.c target/machines.c support/buffer.c support/vector.c

test: $(BUILD)/tests/emu6809-core.o
$(BUILD)/tests/emu6809-core.o: $(EMU6809_CORE:%.c=$(BUILD)/obj/%.o)
	@mkdir -p $(@D)
	$(call step,LINK) $(LD) -r $^ -o $@

fuzz_seeds.emulator := tests/emulator/fixtures
