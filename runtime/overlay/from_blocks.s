; Overlays in a CoCo 3's blocks. The table has the address of the window's first register and the
; number of them; then each overlay's first block and how many it reaches into; then two zeros.
        include "overlay/enter.inc"

OVERLAY_ROWS equ __overlay_table+3

        enter_overlay __enter_from_blocks

; 50 cycles, and 15 for each block beyond the first.
        section .text.bring
        .func   bring
bring   ldx     #OVERLAY_ROWS-2
        abx
        abx
        lda     ,x
        ldx     __overlay_table
        ldb     __overlay_table+2
slot@   sta     ,x+
        inca
        decb
        bne     slot@
        rts
        .endfunc

; Keeps COLORLIB from handing those blocks out.
        section .init.32
        weak    __is_block_taken
        ldu     #OVERLAY_ROWS
row@    ldx     #__is_block_taken
        beq     marked@
        ldd     ,u++
        beq     marked@
        leax    a,x
        lda     #1
block@  sta     ,x+
        decb
        bne     block@
        bra     row@
marked@
