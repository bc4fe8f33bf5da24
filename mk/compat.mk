# The folder that stands in for other toolchains' commands. Each is cc6809 under another name.
COMPAT_COMMANDS := cmoc lwar lwasm
COMPAT := $(LIBRARY)/compat
COMPAT_MAN_PAGES := $(patsubst docs/man/%,$(BUILD)/share/man/man1/%,$(wildcard docs/man/cc6809-*.1))

all: $(COMPAT_COMMANDS:%=$(COMPAT)/%) $(BUILD)/compat $(COMPAT_MAN_PAGES)

$(COMPAT_COMMANDS:%=$(COMPAT)/%): | $(CC6809)
	@mkdir -p $(@D)
	$(call step,LN) ln -sf ../../../bin/cc6809 $@

$(BUILD)/compat: | $(COMPAT_COMMANDS:%=$(COMPAT)/%)
	$(call step,LN) rm -f $@ && ln -s lib/cc6809/compat $@

# The pages have names of their own, so that they hide none of the real commands'.
$(COMPAT_MAN_PAGES): $(BUILD)/share/man/man1/cc6809-%.1: docs/man/options.awk docs/man/cc6809-%.1 \
        $(CC6809) | $(COMPAT)/%
	@mkdir -p $(@D)
	$(call step,MAN) $(COMPAT)/$* --help | awk -v version=$(VERSION) -f $< - $(word 2,$^) > $@
