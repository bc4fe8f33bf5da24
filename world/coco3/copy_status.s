; Copies the status area to a page.
;
; The area is at the start of its block, and after it comes code that pages.c has written. That pushes
; the direct page onto U, from the top down, with an entry for each 32 bytes.
        include "../view.inc"
        include "coco3/hardware.inc"

PART_CODE       equ     48              ; bytes of it, for each 32

; void _copy_status(uint8_t *end, uint8_t block, unsigned size)
; The size is even. Clobbers D, X. 110 cycles, and 4.7 a byte.
PAGE    equ     0                       ; from S
SIZE    equ     9

        routine __copy_status,9
        pshs    cc,dp,y,u
        orcc    #IRQ_MASK
        tfr     d,u
        tfr     x,d
        stb     GIME_MMU
        ldx     SIZE-1,s
        bra     .Lenter
.Lodd   ldd     ,--x
        pshu    d
.Lenter tfr     x,d
        bitb    #31
        bne     .Lodd
        pshs    a
        tfr     a,dp
        comb
        lsrb
        lsrb
        lsrb
        lsrb
        lsrb
        incb                            ; the parts that the last page lacks
        lda     #PART_CODE
        mul
        addd    SIZE,s
        tfr     d,x
.Lpage  jsr     ,x
        ldx     SIZE,s
        dec     PAGE,s
        lda     PAGE,s
        tfr     a,dp
        bpl     .Lpage
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        puls    a
        puls    cc,dp,y,u,pc
        .endfunc
