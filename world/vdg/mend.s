; Copies an area from the ring to the page.
        include "ring.inc"

; void _mend_area(const Area *area)
; It goes by the ring's words, which may each have a byte on the line before or after.
; Clobbers D, X. 100 cycles, 120 for each column of words, and 41 a word.
MEND_AT         equ     0               ; from S: the first word of the column, in the view
MEND_BYTES      equ     2               ; still to do, across
MEND_LINES      equ     3
MEND_LEFT       equ     4               ; lines of the column

        routine __mend_area,9
        pshs    y,u
        leas    -5,s
        tfr     d,x
        lda     AREA_LEFT,x
        adda    __ring+RING_POSITION+1
        anda    #1
        nega
        adda    AREA_LEFT,x
        sta     MEND_LEFT,s
        ldd     AREA_RIGHT,x
        suba    MEND_LEFT,s
        subb    AREA_TOP,x
        std     MEND_BYTES,s
        lda     AREA_TOP,x
        ldb     _video+VIDEO_STRIDE
        mul
        tfr     d,x
        ldb     MEND_LEFT,s
        leax    b,x
.Lcolumn
        stx     MEND_AT,s
        tfr     x,d
        ldx     __view_start
        leax    d,x
        addd    __ring+RING_POSITION
        subd    __ring+RING_SIZE
        blo     .Lplaced
        subd    __ring+RING_SIZE
.Lplaced
        eorb    #~7&$FF                 ; the position's groups, backward
        coma
        ldu     __ring+RING_START
        leau    d,u
        lda     MEND_LINES,s
        sta     MEND_LEFT,s
        ldb     _video+VIDEO_STRIDE
        tfr     b,a
        nega
.Lword  ldy     ,u
        sty     ,x
        abx
        leau    a,u
        cmpu    __ring+RING_START
        blo     .Lwrap
.Lwrapped
        dec     MEND_LEFT,s
        bne     .Lword
        ldx     MEND_AT,s
        leax    2,x
        dec     MEND_BYTES,s
        dec     MEND_BYTES,s
        bgt     .Lcolumn
        leas    5,s
        puls    y,u,pc
.Lwrap  exg     d,u
        addd    __ring+RING_SIZE
        exg     d,u
        bra     .Lwrapped
        .endfunc
