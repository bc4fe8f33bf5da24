; Draws tiles on a CoCo 3's page; paint.h has the terms. What is the same for every cell is patched
; into the loops.
;
; A piece is a part of a tile. Its shape is two bytes: how far into the picture its last line starts,
; and where its Kernels are in their table. That is the sum of a shape for its lines and one for its
; words.
        include "../view.inc"
        include "coco3/hardware.inc"

ENTRIES_AT      equ     $0F00
PICTURES_AT     equ     $1000
ENTRY_FILLER    equ     2

OPCODE_BEQ      equ     $27
OPCODE_BRN      equ     $21

        section .bss.paint
width_mask      rmb     1
height_mask     rmb     1
column_factor   rmb     1               ; a product with one of these has the column or the row in A
row_factor      rmb     1
whole_lines     rmb     2               ; shapes
upper_lines     rmb     2
lower_lines     rmb     2
more_rows       rmb     1               ; after the upper
rows_left       rmb     1
first_blocks    rmb     2

; In: B = a tile. Out: Y -> its picture, or as far into it as was patched. Clobbers D. 43 cycles.
find_picture    macro                   ; NUMBER
.Lslot\1
        lda     #0
        mul
.Lblock\1
        adda    #0
        sta     GIME_MMU
        lda     #16
        mul
.Lwithin\1
        addd    #PICTURES_AT
        tfr     d,y
        endm

patch   macro                           ; REGISTER,NAME,OFFSET
        st\1    .L{2}1+\3
        st\1    .L{2}2+\3
        endm

map_tiles       macro
        orcc    #IRQ_MASK
        lda     __tile_block
        sta     GIME_MMU
        endm

unmap_tiles     macro
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        endm

        section .text.paint
        export  __fit_paint
        export  __paint_area
        export  __paint_lines

; void _fit_paint(void)
; Clobbers D.
        .func   __fit_paint
__fit_paint
        lda     __tile_sixteens
        patch   a,slot,1
        lda     __tile_block
        patch   a,block,1
        lda     __blank
        tfr     a,b
        patch   d,fill,1
        lda     #OPCODE_BEQ
        tst     __has_blank
        bne     .Lhas_blank
        lda     #OPCODE_BRN
.Lhas_blank
        patch   a,test,0
        lda     _video+VIDEO_STRIDE
        patch   a,stride,1
        patch   a,blank,1
        ldd     _world+WORLD_COLUMNS
        std     .Lpitch+2
        ldd     __tiles+TILES_WIDTH
        subd    #$0101
        std     width_mask
        bsr     .Lfactor
        stb     column_factor
        lda     height_mask
        bsr     .Lfactor
        stb     row_factor
        lda     height_mask
        ldb     height_mask
        bsr     shape_lines
        std     whole_lines
        rts
.Lfactor                                ; from a mask in A
        ldb     #128
.Lhalve lsra
        beq     .Lhalved
        lsrb
        bra     .Lhalve
.Lhalved
        rts
        .endfunc

; In: A = the last line of a piece in its picture, B = its lines less 1. Out: D = their shape.
; 44 cycles.
        .func   shape_lines
        .frame  1
shape_lines
        aslb
        aslb
        aslb
        aslb
        stb     .Lentries+1
        ldb     __tiles+TILES_WIDTH
        mul
        tfr     b,a
.Lentries
        ldb     #0
        rts
        .endfunc

; Moves the window to a byte of the view, and finds the cell that is there.
; In: A = its column of bytes, B = its line. Out: X -> the byte, Y -> the cell, and the window's
; blocks in first_blocks. Clobbers D. 200 cycles.
        .func   locate
        .frame  2
locate  pshs    d
        ldx     __target+TARGET_OFFSET
        ldb     ,s
        abx
        addb    __target+TARGET_LEFT
        lda     column_factor
        mul
        ldy     __target+TARGET_CELL
        leay    a,y
        ldb     1,s
        addb    __target+TARGET_TOP
        lda     row_factor
        mul
        ldb     _world+WORLD_COLUMNS
        beq     .Lnarrow
        sta     ,s
        mul
        tfr     b,a
        clrb
        leay    d,y
        lda     ,s
.Lnarrow
        ldb     _world+WORLD_COLUMNS+1
        mul
        leay    d,y
        ldb     1,s
        lda     _video+VIDEO_STRIDE
        mul
        stx     ,s
        addd    ,s
        stb     1,s
        tfr     a,b
        andb    #(BLOCK_SIZE-1)/256
        orb     #WINDOW/256
        stb     ,s
        ldb     #8
        mul
        adda    __target+TARGET_BLOCK
        tfr     a,b
        incb
        std     first_blocks
        std     WINDOW_SLOT
        puls    x,pc
        .endfunc

; Draws a piece of the cell at .Lcell, which then moves down a row. .Lagain draws one more like it.
; In: D = the shape of its lines, X -> the page. Out: X -> the line below. Clobbers D, Y, U.
; 100 cycles and the kernel's, or 60 for a blank tile.
        .func   draw_piece
draw_piece
.Lwords addd    #0
        sta     .Lwithin1+2
        stb     .Lkernels+2
.Lagain
.Lcell  ldy     #0
.Lpitch leau    >0,y
        stu     .Lcell+2
.Lkernels
        ldu     #ENTRIES_AT
        ldb     ,y
.Ltest1 beq     .Lblank1
        find_picture 1
.Lstride1
        ldb     #0
        jmp     [,u]
.Lblank1
        ldb     #0
        ldy     ENTRY_FILLER,u
.Lfill1 ldu     #0
        jmp     ,y
        .endfunc

; Sets the shape of the words for draw_piece. In: A = the first byte in a line, B = how many.
shape_words     macro
        subb    #2
        aslb
        std     .Lwords+1
        endm

; void _paint_area(const Area *area)
; It goes down each column of cells in turn. Clobbers D, X. About 480 cycles, and 100 for each column
; and each piece. The kernels take 12 a word, or 6 if the tile is blank, and 2 a line.
BYTES_LEFT      equ     0               ; from S
NEXT_BYTE       equ     1
NEXT_CELL       equ     3

        .func   __paint_area
        .frame  10
__paint_area
        pshs    cc,y,u
        tfr     d,u
        ldd     AREA_LEFT,u
        anda    #$FE
        jsr     locate
        pshs    a,x,y
        lda     AREA_TOP,u
        adda    __target+TARGET_TOP
        anda    height_mask
        sta     ,s
        ldb     AREA_BOTTOM,u
        subb    AREA_TOP,u
        decb
        adda    AREA_BOTTOM,u
        suba    AREA_TOP,u
        deca                            ; the last line, counted from the top of the first cell
        clr     more_rows
        cmpa    height_mask
        bls     .Lupper
        sta     rows_left
        ldb     row_factor
        mul
        sta     more_rows
        lda     rows_left
        anda    height_mask
        tfr     a,b
        jsr     shape_lines
        std     lower_lines
        lda     height_mask
        ldb     height_mask
        subb    ,s
.Lupper jsr     shape_lines
        std     upper_lines
        map_tiles
        lda     AREA_LEFT,u
        anda    #$FE
        sta     BYTES_LEFT,s
        ldb     AREA_RIGHT,u
        incb
        andb    #$FE
        subb    BYTES_LEFT,s
        stb     BYTES_LEFT,s
        adda    __target+TARGET_LEFT
        anda    width_mask
        tfr     a,b
        negb
        addb    __tiles+TILES_WIDTH

.Lcolumn                                ; A = the first byte of the tiles, B = those from there on
        cmpb    BYTES_LEFT,s
        bls     .Lwide
        ldb     BYTES_LEFT,s
.Lwide  leau    b,x
        stu     NEXT_BYTE,s
        stb     .Ldrawn+1
        shape_words
        sty     .Lcell+2
        ldd     upper_lines
        jsr     draw_piece
        lda     more_rows
        beq     .Lnext
        deca
        bne     .Ltall
.Llower ldd     lower_lines
        jsr     draw_piece
.Lnext  ldb     BYTES_LEFT,s
.Ldrawn subb    #0
        beq     .Lpainted
        stb     BYTES_LEFT,s
        ldd     first_blocks
        std     WINDOW_SLOT
        ldx     NEXT_BYTE,s
        ldy     NEXT_CELL,s
        leay    1,y
        sty     NEXT_CELL,s
        clra
        ldb     __tiles+TILES_WIDTH
        bra     .Lcolumn
.Lpainted
        unmap_tiles
        leas    5,s
        puls    cc,y,u,pc

.Ltall  sta     rows_left
        ldd     whole_lines
        jsr     draw_piece
.Lslide cmpx    #WINDOW+BLOCK_SIZE
        blo     .Lnear
        leax    -BLOCK_SIZE,x
        lda     WINDOW_SLOT+1
        anda    #BLOCK_BITS
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
.Lnear  dec     rows_left
        beq     .Llower
        jsr     .Lagain
        bra     .Lslide
        .endfunc

; void _paint_lines(uint8_t top, uint8_t lines)
; Clobbers D, X. About 750 cycles, and for each cell the kernel's and 97, or 49 if its tile is blank
; or the one before.
LINES           equ     1               ; from S
TOP             equ     3

        .func   __paint_lines
        .frame  11
__paint_lines
        pshs    cc,y,u
        pshs    d
        pshs    x
        clra
        jsr     locate
        map_tiles
        lda     LINES,s
        ldb     _video+VIDEO_STRIDE
        mul
        subb    __tiles+TILES_WIDTH
        sbca    #0
        coma
        comb
        addd    #1
        std     .Lback+2
        ldb     LINES,s
        decb
        stb     LINES,s
        lda     TOP,s
        adda    __target+TARGET_TOP
        anda    height_mask
        adda    LINES,s
        jsr     shape_lines
        std     upper_lines
        sta     .Lwithin2+2
        addb    width_mask
        addb    width_mask
        subb    #2
        lda     #ENTRIES_AT/256
        tfr     d,u
        ldd     ,u
        std     .Lcopier+1
        ldd     ENTRY_FILLER,u
        std     .Lfiller+1
        lda     _video+VIDEO_STRIDE
        ldb     column_factor
        mul
        leau    a,y
        stu     .Lend+1
        nega
        sta     .Lindex+2

        lda     __target+TARGET_LEFT
        beq     .Lwhole
        inc     .Lindex+2
        sty     .Lcell+2
        ldb     __tiles+TILES_WIDTH
        subb    __target+TARGET_LEFT
        leau    b,x
        stu     ,s
        shape_words
        ldd     upper_lines
        jsr     draw_piece
        ldx     ,s
.Lwhole ldu     .Lend+1
        ldb     .Lindex+2
        ldb     b,u
        comb
        stb     .Lprevious+1

.Lend   ldu     #0
.Lindex ldb     <0,u
.Ltest2 beq     .Lblank2
.Lprevious
        cmpb    #0
        beq     .Lstride2
        stb     .Lprevious+1
        find_picture 2
.Lstride2
        ldb     #0
.Lcopier
        jsr     >0
.Lback  leax    >0,x
        inc     .Lindex+2
        bne     .Lend

        ldb     __target+TARGET_LEFT
        beq     .Lfinished
        clra
        shape_words
        ldd     .Lend+1
        std     .Lcell+2
        ldd     upper_lines
        jsr     draw_piece
.Lfinished
        unmap_tiles
        leas    4,s
        puls    cc,y,u,pc

.Lblank2
        ldb     #0
.Lfill2 ldu     #0
.Lfiller
        jsr     >0
        bra     .Lback
        .endfunc
