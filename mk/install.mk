# The build tree is laid out as the installed one, and cc6809 finds its files from its own path, so
# installing is copying.
.PHONY: install uninstall deb
PREFIX ?= /usr/local
COMMANDS := cc6809 emu6809 png2gph serio snd6809 tmx2gph
OWN_FOLDERS := lib/cc6809 share/cc6809 share/doc/cc6809
VERSION := $(shell sed -n 's/.*VERSION "\(.*\)"/\1/p' support/version.h)
MAN_PAGES := $(COMMANDS:%=$(BUILD)/share/man/man1/%.1)
DEMO_ART := $(patsubst examples/%,$(BUILD)/lib/cc6809/include/%,$(wildcard examples/demo_art/*.h))

all: $(MAN_PAGES) $(DEMO_ART)

# With its art among the headers, an example builds wherever its one C file is copied.
$(DEMO_ART): $(BUILD)/lib/cc6809/include/%: examples/%
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

# A man page takes its options from the command's --help, so that the two cannot differ.
$(BUILD)/share/man/man1/%.1: docs/man/options.awk docs/man/%.1 $(BUILD)/bin/%
	@mkdir -p $(@D)
	$(call step,MAN) $(BUILD)/bin/$* --help | awk -v version=$(VERSION) -f $< - docs/man/$*.1 > $@

# Through the environment, a path reaches the shell as text whatever it holds.
install uninstall: export TO := $(DESTDIR)$(patsubst ~%,$(HOME)%,$(PREFIX))

install: all
	install -d "$$TO/bin" "$$TO/share/man/man1" $(OWN_FOLDERS:%="$$TO/%")
	install $(COMMANDS:%=$(BUILD)/bin/%) "$$TO/bin"
	install -m 644 $(MAN_PAGES) $(COMPAT_MAN_PAGES) "$$TO/share/man/man1"
	cp -R $(BUILD)/lib/cc6809 "$$TO/lib"
	cp -R $(BUILD)/share/cc6809/dload $(BUILD)/share/cc6809/vscode examples "$$TO/share/cc6809"
	cp $(PROJECT_ART) "$$TO/share/cc6809/examples/project"
	cp -R $(wildcard README.md CHANGELOG.md LICENSE*) docs "$$TO/share/doc/cc6809"
	rm -r "$$TO/share/doc/cc6809/docs/man"
	chmod -R go=rX $(OWN_FOLDERS:%="$$TO/%")

uninstall:
	rm -f $(COMMANDS:%="$$TO/bin/%") $(COMMANDS:%="$$TO/share/man/man1/%.1")
	rm -f $(COMPAT_MAN_PAGES:$(BUILD)/%="$$TO/%")
	rm -rf $(OWN_FOLDERS:%="$$TO/%")

deb: all
	rm -rf $(BUILD)/package
	$(MAKE) install DESTDIR=$(BUILD)/package/debian/cc6809 PREFIX=/usr
	mk/build-deb $(BUILD)/package $(VERSION) $(BUILD)
