; The loops that choose and draw the cells of a VDG's page; cells.h has their terms. What is the same
; for every cell is patched into them, so they lie in RAM, even in a cartridge.
        include "../view.inc"

; Piece
PIECE_SOURCE    equ     0
PIECE_COPIER    equ     2
PIECE_FILLER    equ     4

; Drawers
DRAWERS_CODES   equ     4
DRAWERS_WHOLE   equ     6

; Band
BAND_TO         equ     0
BAND_CELL       equ     2
BAND_LEFT       equ     4
BAND_RIGHT      equ     6
BAND_MIDDLE     equ     8
BAND_LEFT_WIDTH equ     10
BAND_COUNT      equ     11
BAND_ROWS       equ     12
BAND_ROW_BYTES  equ     13

; void _fit_loops(void)
; Clobbers D.
        routine __fit_loops,0
        ldd     __tiles+TILES_WIDTH
        sta     .Lstep+2
        mul
        stb     .Lsize+1
        lda     __tiles+TILES_HAS_BLANK
        nega                            ; _copy_piece, as a filler, needs the tile in B
        anda    __tiles+TILES_BLANK
        tfr     a,b
        std     .Lfill+1
        rts
        .endfunc

; void _choose_cells(Choice choice, int upper, int lower)
; Clobbers D, X. 125 cycles.
        routine __choose_cells,0
        leax    -1,x                    ; Y has passed the cell by then
        stx     .Lupper+2
        stx     .Lold+2
        stx     .Lside_upper+2
        stx     .Lside_old+2
        ldx     2,s
        leax    -1,x
        stx     .Llower+2
        stx     .Lside_lower+2
        ldx     #.Lchoices
        lda     #3
        mul
        abx
        ldd     ,x
        sta     .Lenter+1
        stb     .Lagain+1
        lda     2,x
        sta     .Lside+1
        rts

choice  macro                           ; LOOP,SIDE
        fcb     \1-.Lenter-2,\1-.Lagain-2,\2-.Lside-2
        endm

.Lchoices
        choice  .Lall,.Lside_all
        choice  .Ldifferent,.Lside_different
        choice  .Lshifted,.Lside_shifted
        .endfunc

; void _draw_band(void)
; Clobbers D, X. 70 cycles, and 110 a row. A cell takes 33 to 46 to pass over, and 45 and its code to
; draw whole.
        section .data._draw_band
        export  __draw_band
        .func   __draw_band
        .frame  10
__draw_band
        pshs    y,u
        ldx     #.Lpiece
        ldd     __band+BAND_MIDDLE
        bne     .Lcut
        ldx     #.Lwhole
        ldd     __drawers+DRAWERS_CODES
.Lcut   std     .Ldraw+1
        stx     .Lcall+1
        ldx     __band+BAND_TO
        ldy     __band+BAND_CELL
.Lrow   pshs    x,y
        ldu     __band+BAND_LEFT
        beq     .Lmiddle
        bsr     .Lside
        ldb     __band+BAND_LEFT_WIDTH
        abx
.Lmiddle
        ldb     __band+BAND_COUNT
        beq     .Lright
        leau    b,y
        stu     .Lend+2
.Lenter bra     .Lall

.Lall   ldb     ,y+
        bra     .Ldraw
.Ldifferent
        ldb     ,y+
.Lold   cmpb    >0,y
        bne     .Ldraw
        bra     .Lstep
.Lshifted
        ldb     ,y+
        bne     .Ldraw
.Lupper ldd     >0,y
        bne     .Lclear
.Llower ldd     >0,y
        beq     .Lstep
.Lclear clrb
.Ldraw  ldu     #0
.Lcall  jsr     >0
.Lstep  leax    <0,x
.Lend   cmpy    #0
.Lagain bne     .Lall

.Lright ldu     __band+BAND_RIGHT
        beq     .Lnext
        bsr     .Lside
.Lnext  puls    x,y
        ldd     __band+BAND_ROW_BYTES
        leax    d,x
        ldd     _world+WORLD_COLUMNS
        leay    d,y
        dec     __band+BAND_ROWS
        bne     .Lrow
        puls    y,u,pc

; In: B = a tile, U = its table of code.
.Lwhole leau    b,u
        jmp     [b,u]

; In: Y -> a cell, which it passes, U -> a Piece.
.Lside  bra     .Lside_all
.Lside_all
        ldb     ,y+
        bra     .Lpiece
.Lside_different
        ldb     ,y+
.Lside_old
        cmpb    >0,y
        bne     .Lpiece
        rts
.Lside_shifted
        ldb     ,y+
        bne     __copy_piece
.Lside_upper
        ldd     >0,y
        bne     .Lfill
.Lside_lower
        ldd     >0,y
        bne     .Lfill
        rts

; Each of these takes a tile in B, and all but the first a Piece at U.
        export  __draw_uncompiled
__draw_uncompiled
        ldu     #__drawers+DRAWERS_WHOLE
.Lpiece tstb
        bne     __copy_piece
.Lfill  ldd     #0
        jmp     [PIECE_FILLER,u]
        export  __copy_piece
__copy_piece
.Lsize  lda     #0
        mul
        addd    PIECE_SOURCE,u
        ldu     PIECE_COPIER,u
        exg     d,u
        tfr     d,pc
        .endfunc
