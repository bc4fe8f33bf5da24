; The GIME: which page is shown, and which is in the window.
        include "routine.inc"
        include "../colorlib.inc"
        include "coco3/hardware.inc"

        section .bss.pending_page
        export  __pending_page
__pending_page  rmb     1               ; the high byte of the page to show next, with bit 0 set

; A program that has a world gets another.
; In: A = the page's high byte. Clobbers D, X. 30 cycles.
        routine __show_page,0
        weak    __show_page
        ldx     #__page_blocks
        lda     a,x
        asla
        asla
        clrb
        std     GIME_ADDRESS
        rts
        .endfunc

; uint8_t *_reach(unsigned offset)
; Clobbers X. 61 cycles.
        routine __reach,2
        pshs    d
        lsra
        lsra
        lsra
        lsra
        lsra
        ldx     #__page_blocks
        ldb     _video+VIDEO_PAGE
        adda    b,x
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
        ldd     ,s++
        anda    #(BLOCK_SIZE-1)/256
        ora     #WINDOW/256
        rts
        .endfunc

; uint8_t *_slide(uint8_t *byte)
; The MMU's top two bits read as anything, and would pick another bank of an upgrade to 2 MB.
; 15 cycles, or about 55 if the window moves.
        routine __slide,2
        cmpa    #(WINDOW+BLOCK_SIZE)/256
        bhs     .Lforward
        cmpa    #WINDOW/256
        blo     .Lback
        rts
.Lback  adda    #BLOCK_SIZE/256
        pshs    d
        lda     #-1
        bra     .Lmove
.Lforward
        suba    #BLOCK_SIZE/256
        pshs    d
        lda     #1
.Lmove  adda    WINDOW_SLOT
        anda    #BLOCK_BITS
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
        puls    d,pc
        .endfunc
