# What cc6809 --new copies: the sample project, with the headers of its art.
PROJECT := $(BUILD)/share/cc6809/examples/project
PROJECT_ART := $(PROJECT)/ball.h $(PROJECT)/bat.h
PROJECT_COPIES := $(patsubst examples/project/%,$(PROJECT)/%,$(wildcard \
    $(addprefix examples/project/,Makefile .gitignore .vscode/* *.c court.h *.png)))

all: $(PROJECT_COPIES) $(PROJECT_ART)

$(PROJECT_COPIES): $(PROJECT)/%: examples/project/%
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

$(PROJECT_ART): %.h: %.png $(BUILD)/bin/png2gph
	$(call step,MAKE) $(BUILD)/bin/png2gph --quiet --mode=cg3 --nearest $< -o $@
