; Puts a block in the slot at address 0, where the clock's interrupt has its jump and its count.
        include "../view.inc"
        include "coco3/hardware.inc"

; uint8_t _map_low(uint8_t block)
; Masks IRQ, and returns what CC was. Clobbers A. 25 cycles.
        routine __map_low,0
        tfr     cc,a
        orcc    #IRQ_MASK
        stb     GIME_MMU
        tfr     a,b
        rts
        .endfunc

; void _unmap_low(uint8_t cc)
; Clobbers A. 18 cycles.
        routine __unmap_low,0
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        tfr     b,cc
        rts
        .endfunc
