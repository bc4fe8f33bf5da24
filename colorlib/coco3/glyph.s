; Turns the lines of a character into pixels of one, two or four bits.
        include "routine.inc"
        include "../colorlib.inc"

VIDEO_PIXEL_SHIFT equ   15
GLYPH_LINES     equ     7

; From S, at which lie the four bytes that two pixels of 16 colours can make
LINES_LEFT      equ     4
STEP            equ     12

; From U
PAPER           equ     0
CHANGES         equ     1

two_pixels      macro                   ; OFFSET
        clra
        aslb
        rola
        aslb
        rola
        lda     a,s
        sta     \1,x
        endm

; void _expand_glyph(uint8_t *to, const uint8_t *lines, uint8_t step)
; Clobbers D, X. 1,030 cycles in 16 colours.
        routine __expand_glyph,9
        pshs    y,u
        leay    ,x
        tfr     d,x
        ldu     #__text_bytes
        lda     PAPER,u
        eora    CHANGES,u
        ldb     #GLYPH_LINES
        pshs    d
        lda     CHANGES,u
        tfr     a,b
        anda    #$0F
        andb    #$F0
        eora    PAPER,u
        eorb    PAPER,u
        pshs    d
        lda     PAPER,u
        pshs    a
.Lline  ldb     ,y+
.Lbits  lda     _video+VIDEO_PIXEL_SHIFT
        suba    #2
        bpl     .Lnarrow
        two_pixels 0
        two_pixels 1
        two_pixels 2
        two_pixels 3
.Lnext  ldb     STEP,s
        abx
        clrb
        dec     LINES_LEFT,s
        bgt     .Lline
        beq     .Lbits                  ; the last is blank
        leas    5,s
        puls    y,u,pc

.Lnarrow
        bne     .Lfirst
        lda     #16
        mul
        lsrb
        lsrb
        lsrb
        lsrb
        pshs    x
        ldx     #.Ldoubled
        ldb     b,x
        lda     a,x
        puls    x
        andb    CHANGES,u
        eorb    PAPER,u
        stb     1,x
        tfr     a,b
.Lfirst andb    CHANGES,u
        eorb    PAPER,u
        stb     ,x
        bra     .Lnext

.Ldoubled
        fcb     $00,$03,$0C,$0F,$30,$33,$3C,$3F,$C0,$C3,$CC,$CF,$F0,$F3,$FC,$FF
        .endfunc
