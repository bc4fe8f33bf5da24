# The check of what the debugger shows in optimized code; docs/optimizer.md describes it.
$(BUILD)/tests/compare-values: $(call objects,tests/debugging/compare) \
    $(patsubst %,$(BUILD)/obj/%.a,emu6809 formats target support)
	@mkdir -p $(@D)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBRARIES) -o $@

test: $(BUILD)/tests/compare-values
