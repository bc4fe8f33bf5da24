; Writes an object that keep.c has compiled, where the view cuts it.
        include "../view.inc"
        include "coco3/hardware.inc"

POSITIONS       equ     8
KEPT_AREA       equ     7               ; from S

; void _run_kept(const Object *object, uint8_t *corner, const Area *area)
; Clobbers D, X. About 150 cycles and the code's, and 40 for each column if not all are written.
        routine __run_kept,10
        pshs    cc,y,u
        orcc    #IRQ_MASK
        tfr     d,u
        lda     KEPT_BLOCK,u
        sta     GIME_MMU
        ldy     KEPT_TABLE,u
        ldb     __cut+CUT_X+1
        andb    #POSITIONS-1
        aslb
        leay    b,y
        ldu     KEPT_AREA,s
        lda     AREA_RIGHT,u
        suba    AREA_LEFT,u
        cmpa    __cut+CUT_BYTES
        bne     .Lsome
        ldb     _video+VIDEO_STRIDE
        jsr     [-2*POSITIONS,y]
        bra     .Lwritten
.Lsome  ldb     AREA_LEFT,u
        subb    __cut+CUT_LEFT+1
        abx
        aslb
        ldy     ,y
        leay    b,y
        ldb     _video+VIDEO_STRIDE
.Lcolumn
        pshs    a,x
        jsr     [,y++]
        puls    a,x
        leax    1,x
        deca
        bne     .Lcolumn
.Lwritten
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        puls    cc,y,u,pc
        .endfunc
