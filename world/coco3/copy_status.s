; Copies the status area to a page.
        include "../view.inc"
        include "coco3/hardware.inc"

four    macro                           ; OFFSET
        pulu    d,y
        std     \1,x
        sty     \1+2,x
        endm

; void _copy_status(uint8_t *to, uint8_t block, unsigned size)
; The size is a multiple of 8, and not 0. Clobbers D, X. 80 cycles, and 5.9 a byte.
STATUS_SIZE     equ     7               ; from S

        routine __copy_status,5
        pshs    cc,y,u
        orcc    #IRQ_MASK
        exg     d,x
        stb     GIME_MMU
        ldu     #0
        bra     .Lenter
.Leight four    0
        four    4
        leax    8,x
.Lenter tfr     u,d
        subb    STATUS_SIZE+1,s
        andb    #31
        bne     .Leight
        bra     .Ltest
.Lmany  four    0
        four    4
        four    8
        four    12
        four    16
        four    20
        four    24
        four    28
        leax    32,x
.Ltest  cmpu    STATUS_SIZE,s
        bne     .Lmany
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        puls    cc,y,u,pc
        .endfunc
