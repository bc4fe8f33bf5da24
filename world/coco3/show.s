; Takes the place of COLORLIB's __show_page in a program that has a world.
        include "../view.inc"
        include "coco3/hardware.inc"

; In: A = the page's high byte. Clobbers D, X. 50 cycles.
        routine __show_page,0
        alias   __show_world_page
        ldx     #__page_blocks
        ldb     a,x
        bmi     .Lscrolled
        aslb
        aslb
        clra
        stb     GIME_ADDRESS
        sta     GIME_ADDRESS+1
        sta     GIME_ACROSS
        rts
.Lscrolled
        ldx     #__shown+128
        leax    b,x
        ldd     ,x
        std     GIME_ADDRESS
        lda     2,x
        sta     GIME_ACROSS
        rts
        .endfunc
