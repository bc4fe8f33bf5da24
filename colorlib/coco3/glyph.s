; Turns the lines of a character into pixels of one, two or four bits.
        include "routine.inc"
        include "../colorlib.inc"

VIDEO_PIXEL_SHIFT equ   15
GLYPH_LINES     equ     7

; From S, at which lie the four bytes that two pixels of 16 colours can make
LINES_LEFT      equ     4
STEP            equ     12
CHANGES         equ     13              ; the ink, and then the bits in which it differs from the paper
PAPER           equ     14

two_pixels      macro                   ; OFFSET
        clra
        aslb
        rola
        aslb
        rola
        lda     a,s
        sta     \1,x
        endm

; void _expand_glyph(uint8_t *to, const uint8_t *lines, uint8_t step, unsigned colors)
; Clobbers D, X. 1,030 cycles in 16 colours.
        routine __expand_glyph,9
        pshs    y,u
        leay    ,x
        tfr     d,x
        ldu     #.Ldoubled
        lda     CHANGES-5,s
        ldb     #GLYPH_LINES
        pshs    d
        eora    PAPER-3,s
        sta     CHANGES-3,s
        tfr     a,b
        anda    #$0F
        andb    #$F0
        eora    PAPER-3,s
        eorb    PAPER-3,s
        pshs    d
        lda     PAPER-1,s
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
        ldb     b,u
        andb    CHANGES,s
        eorb    PAPER,s
        stb     1,x
        ldb     a,u
.Lfirst andb    CHANGES,s
        eorb    PAPER,s
        stb     ,x
        bra     .Lnext

.Ldoubled
        fcb     $00,$03,$0C,$0F,$30,$33,$3C,$3F,$C0,$C3,$CC,$CF,$F0,$F3,$FC,$FF
        .endfunc
