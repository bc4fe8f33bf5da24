# What cc6809 makes a page of: the emulator's core as WebAssembly, and the form that it fills in.
# WEB=no leaves them out, for a system whose clang cannot make WebAssembly.
WEB_CC ?= clang
WEB_CFLAGS ?= -O2 $(filter -Werror,$(CFLAGS))
WEB_OBJ ?= $(BUILD)/obj/wasm
WEB_LIB := $(BUILD)/lib/cc6809/web
WEB_COMPILE = $(WEB_CC) --target=wasm32-wasi -mbulk-memory $(WEB_CFLAGS)

ifneq ($(WEB),no)
all: $(WEB_LIB)/core.wasm $(WEB_LIB)/page.html
endif

WEB_SOURCES := $(EMU6809_CORE) $(call sources,emu6809/play emu6809/web) support/arena.c \
    $(patsubst %,formats/%.c,bundle directory disk_basic disk_image dragon_dos image volume)
WEB_ROMS := $(ROM_OBJECTS:%.o=%.wasm.o)

# `make sanitize` shares these objects, so they may lie outside its own folder.
-include $(wildcard $(WEB_SOURCES:%.c=$(WEB_OBJ)/%.d))

$(WEB_OBJ)/%.o: %.c
	@mkdir -p $(@D)
	$(call step,WASM,$<) $(WEB_COMPILE) $(HOST_FLAGS) $(CLANG_WARNINGS) -MMD -MP -c $< -o $@

$(WEB_ROMS): %.wasm.o: %.c
	$(call step,WASM,$<) $(WEB_COMPILE) -c $< -o $@

$(WEB_LIB)/core.wasm: $(WEB_SOURCES:%.c=$(WEB_OBJ)/%.o) $(WEB_ROMS)
	@mkdir -p $(@D)
	$(call step,LINK) $(WEB_CC) --target=wasm32-wasi -mexec-model=reactor $^ -o $@ \
	    -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=1048576
	@chmod a-x $@

$(WEB_LIB)/page.html: emu6809/web/gather.awk emu6809/web/page.html \
                      $(wildcard emu6809/web/*.js emu6809/web/*.css)
	@mkdir -p $(@D)
	$(call step,MAKE) awk -v folder=emu6809/web -f $< emu6809/web/page.html > $@
