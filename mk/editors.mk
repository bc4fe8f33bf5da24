# The extension for VS Code, as the zip file that `code --install-extension` takes.
EXTENSION := $(BUILD)/share/cc6809/vscode/emu6809-debug.vsix
EXTENSION_TREE := $(BUILD)/obj/editors/vscode
with_version = sed 's/@VERSION@/$(VERSION)/' editors/vscode/$(1)

all: $(EXTENSION)

# Its files all get one date, so that the same sources give the same bytes.
$(EXTENSION): $(wildcard editors/vscode/*) support/version.h
	$(call step,ZIP) rm -rf $@ $(EXTENSION_TREE)
	$(Q)mkdir -p $(@D) $(EXTENSION_TREE)/extension
	$(Q)$(call with_version,extension.vsixmanifest) > $(EXTENSION_TREE)/extension.vsixmanifest
	$(Q)$(call with_version,package.json) > $(EXTENSION_TREE)/extension/package.json
	$(Q)cp editors/vscode/extension.js $(EXTENSION_TREE)/extension
	$(Q)cd $(EXTENSION_TREE) && touch -t 200001010000 extension.vsixmanifest extension/* && \
	    zip -qX all.zip extension.vsixmanifest extension/*
	$(Q)mv $(EXTENSION_TREE)/all.zip $@

# The outside client that tests/referee/test_dap.py debugs with.
DAP_CLIENT := $(BUILD)/referee/node_modules/@vscode/debugadapter-testsupport/package.json

referee: $(DAP_CLIENT)
$(DAP_CLIENT): mk/editors.mk
	$(call step,NPM,@vscode/debugadapter-testsupport) npm install --prefix $(BUILD)/referee \
	    --no-save --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error \
	    @vscode/debugadapter-testsupport@1.68.0 > /dev/null && touch $@
