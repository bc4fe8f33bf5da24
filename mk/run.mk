# Seeing it work: in a window or, with no display, in a screenshot.
.PHONY: run dload-demo
SHOOT := $(BUILD)/shoot.s19
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)

# The options that make emu6809 do without a display after $(1) fields, and what to say then.
headless = $(if $(HAS_DISPLAY),,--headless --frames $(1) --screenshot $(BUILD)/$@.png)
say_where = $(if $(HAS_DISPLAY),,@echo "There is no display, so the picture is in $(BUILD)/$@.png")

$(SHOOT): examples/shoot.c all
	$(call step,MAKE) $(BUILD)/bin/cc6809 $< -o $@

run: all
	$(BUILD)/bin/emu6809 $(call headless,1500) $(BUILD)/examples/cavern3.dsk
	$(say_where)

# Without a display to pace it, the emulator spends about a field on each eight characters.
dload-demo: $(SHOOT)
	runtime/dload/demo $(BUILD) $< $(call headless,$$(($$(wc -c < $<) / 8 + 400)))
	$(say_where)
