# libtape.a, with which fopen reads the files that follow a program on its tape.
$(eval $(call library,coco,libtape.a,runtime/tape/block.s runtime/tape/stored.c,))
all runtime: $(foreach target,coco coco3 dragon,$(LIBRARY)/$(target)/libtape.a)

$(LIBRARY)/coco3/libtape.a: $(call objects6809,coco3/runtime/tape/block.s runtime/tape/stored.c)
	@mkdir -p $(@D)
	@rm -f $@
	$(call step,AR) $(AR) rcsD $@ $^
