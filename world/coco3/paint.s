; Draws tiles on a CoCo 3's page; paint.h has the terms. What is the same for every cell is patched
; into the loops.
;
; A piece is a part of a tile. Its shape is two bytes: how far into the picture its last line starts,
; and where its Kernels are in their table. That is the sum of a shape for its lines and one for its
; words.
        include "../view.inc"
        include "coco3/hardware.inc"

BLOCKS_AT       equ     $0700
PLACES_AT       equ     $0800
ENTRIES_AT      equ     $0F00
ENTRY_FILLER    equ     2
WIDEST_TILE     equ     8

OPCODE_BRA      equ     $20
OPCODE_BEQ      equ     $27
OPCODE_BRN      equ     $21

        section .bss.paint
width_mask      rmb     1
height_mask     rmb     1
whole_lines     rmb     2               ; a shape
rows_left       rmb     1
first_blocks    rmb     2

; In: B = a tile. Out: Y -> its picture, or as far into it as was patched. Clobbers A, and POINTER.
; 33 cycles with U.
find_picture    macro                   ; NUMBER,POINTER
        ld\2    #BLOCKS_AT+128
        lda     b,\2
        sta     GIME_MMU
        ld\2    #PLACES_AT+256
        lea\2   b,\2
        ldy     b,\2
.Lwithin\1
        leay    <0,y
        endm

times_16        macro
        aslb
        aslb
        aslb
        aslb
        endm

patch   macro                           ; REGISTER,NAME,OFFSET
        st\1    .L{2}1+\3
        st\1    .L{2}2+\3
        st\1    .L{2}3+\3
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
        sta     .Lline_bytes+1
        ldd     _world+WORLD_COLUMNS
        std     .Lpitch1+2
        std     .Lpitch2+2
        stb     .Lcolumns+1
        ldb     #OPCODE_BRA
        tsta
        beq     .Lnarrow
        ldb     #OPCODE_BRN
.Lnarrow
        stb     .Lwide_map
        ldd     __tiles+TILES_WIDTH
        subd    #$0101
        std     width_mask
        bsr     .Lfactor
        stb     .Lcolumn_factor+1
        lda     _video+VIDEO_STRIDE
        mul
        sta     .Lcells+2
        lda     width_mask
        deca
        asla
        sta     .Lwidest+1
        lda     height_mask
        bsr     .Lfactor
        stb     .Lrow_factor+1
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
        times_16
        stb     .Lentries+1
        ldb     __tiles+TILES_WIDTH
        mul
        tfr     b,a
.Lentries
        ldb     #0
        rts
        .endfunc

; Moves the window to the even byte at an area's top left, and finds the cell that is there.
; In: U -> the Area. Out: X -> the byte, Y -> the cell, and in D how far right and down it is from the
; first cell of the view. 165 cycles.
        .func   locate
        .frame  0
locate  ldd     AREA_LEFT,u
        anda    #$FE
        sta     .Lleft+1
        addd    __target+TARGET_LEFT
        std     .Lplace+1
        ldy     __target+TARGET_CELL
.Lrow_factor
        lda     #0
        mul
.Lwide_map
        bra     .Lcolumns
        sta     .Lrow+1
        ldb     _world+WORLD_COLUMNS
        mul
        tfr     b,a
        clrb
        leay    d,y
.Lrow   lda     #0
.Lcolumns
        ldb     #0
        mul
        leay    d,y
        lda     .Lplace+1
.Lcolumn_factor
        ldb     #0
        mul
        leay    a,y
        lda     AREA_TOP,u
.Lline_bytes
        ldb     #0
        mul
.Lleft  addb    #0
        adca    #0
        addd    __target+TARGET_OFFSET
        sta     .Lhigh+1
        anda    #(BLOCK_SIZE-1)/256
        ora     #WINDOW/256
        tfr     d,x
.Lhigh  ldd     #8
        mul
        adda    __target+TARGET_BLOCK
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
.Lplace ldd     #0
        rts
        .endfunc

; Draws a piece of a cell.
; In: D = the shape of its lines, X -> the page, Y -> the cell. Out: X -> the line below.
; Clobbers D, Y, U. 68 cycles and the kernel's, or 40 for a blank tile.
        .func   draw_piece
draw_piece
.Lwords addd    #0
        sta     .Lwithin1+2
        stb     .Lkernels+2
.Lkernels
        ldu     #ENTRIES_AT
        ldb     ,y
.Ltest1 beq     .Lblank1
        find_picture 1,y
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
; It goes down each column of cells in turn. Clobbers D, X. About 400 cycles, 70 for each column and
; 95 for each piece. The kernels take 12 a word, or 6 if the tile is blank, and 2 a line.
        .func   __paint_area
        .frame  7
__paint_area
        pshs    cc,y,u
        tfr     d,u
        jsr     locate
        anda    width_mask
        sta     .Lfirst_byte+1
        map_tiles
        andb    height_mask
        stb     .Lskipped+1
        addb    AREA_BOTTOM,u
        subb    AREA_TOP,u
        decb                            ; the last line, counted from the top of the first cell
        cmpb    height_mask
        jbls    .Lone_row
        stb     .Llast_line+1
        lda     .Lrow_factor+1
        mul
        sta     .Lmore_rows+1
.Llast_line
        ldb     #0
        andb    height_mask
        stb     .Llower_line+1
        lda     __tiles+TILES_WIDTH
        mul
        stb     .Llower+1
.Llower_line
        ldb     #0
        times_16
        stb     .Llower+2
        ldb     height_mask
.Lskipped
        subb    #0
        times_16
        lda     whole_lines
.Lshaped
        std     .Lupper+1
        ldb     AREA_RIGHT,u
        incb
        andb    #$FE
        subb    .Lleft+1
.Lfirst_byte
        lda     #0
        addb    .Lfirst_byte+1

.Lcolumn                                ; A = the first byte in this cell, and B the end of the line
        subb    __tiles+TILES_WIDTH
        stb     .Lbeyond+1
        bls     .Lends
        clrb
.Lends  addb    __tiles+TILES_WIDTH
        sta     .Lwords+1
        subb    .Lwords+1
        leau    b,x
        stu     .Lnext_byte+1
        subb    #2
        aslb
        stb     .Lwords+2
        sty     .Lcell+2
.Lupper ldd     #0
        jsr     draw_piece
.Lmore_rows
        lda     #0
        deca
        bgt     .Ltall
        bmi     .Lbeyond
.Lcell  ldy     #0
.Lpitch1
        leay    >0,y
.Llower ldd     #0
        jsr     draw_piece
.Lbeyond
        ldb     #0
        decb
        cmpb    #WIDEST_TILE
        bhs     .Lfar
        incb
.Lnext_byte
        ldx     #0
        ldy     .Lcell+2
        leay    1,y
        clra
        bra     .Lcolumn
.Lfar   incb                            ; or there is nothing beyond
        beq     .Lpainted
        cmpb    #-WIDEST_TILE
        bhs     .Lpainted
        bsr     .Lbreathe
        bra     .Lnext_byte
.Lpainted
        unmap_tiles
        puls    cc,y,u,pc

; Lets a tick be taken. Clobbers A.
.Lbreathe
        unmap_tiles
        lda     2,s
        tfr     a,cc
        map_tiles
        rts

.Lone_row
        clr     .Lmore_rows+1
        tfr     b,a
        subb    .Lskipped+1
        jsr     shape_lines
        jbra    .Lshaped

.Ltall  sta     rows_left
        ldd     WINDOW_SLOT
        anda    #BLOCK_BITS
        andb    #BLOCK_BITS
        std     first_blocks
        ldd     whole_lines
        addd    .Lwords+1
        sta     .Lwithin3+2
        lda     #ENTRIES_AT/256
        tfr     d,u
        pulu    d,y
        std     .Lwhole_copier+1
        sty     .Lwhole_filler+1
        ldd     .Lcell+2
        addd    _world+WORLD_COLUMNS
        std     .Lwhole_cell+1
.Lwhole_cell
        ldu     #0
.Lpitch2
        leay    >0,u
        sty     .Lwhole_cell+1
        ldb     ,u
.Ltest3 beq     .Lblank3
        find_picture 3,u
.Lstride3
        ldb     #0
.Lwhole_copier
        jsr     >0
.Lslide cmpx    #WINDOW+BLOCK_SIZE
        bhs     .Lmove_window
.Lnear  dec     rows_left
        bne     .Lwhole_cell
        ldy     .Lwhole_cell+1
        ldd     .Llower+1
        jsr     draw_piece
        ldd     first_blocks
        std     WINDOW_SLOT
        jbsr    .Lbreathe
        jbra    .Lbeyond
.Lblank3
        ldb     #0
.Lfill3 ldu     #0
.Lwhole_filler
        jsr     >0
        bra     .Lslide
.Lmove_window
        leax    -BLOCK_SIZE,x
        lda     WINDOW_SLOT+1
        anda    #BLOCK_BITS
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
        bra     .Lnear
        .endfunc

; void _paint_lines(const Area *area)
; Clobbers D, X. About 300 cycles, and 260 for each row of cells. A cell takes the kernel's and 87, or
; 49 if its tile is blank or the one before.
SKIPPED         equ     0               ; from S: lines of the cells, above those to draw
BAND_LINES      equ     1
LINES_LEFT      equ     2

        .func   __paint_lines
        .frame  10
__paint_lines
        pshs    cc,y,u
        tfr     d,u
        jsr     locate
        map_tiles
        andb    height_mask
        lda     AREA_BOTTOM,u
        suba    AREA_TOP,u
        pshs    a
        pshs    d
        stb     SKIPPED,s
.Lcells leay    <0,y
        sty     .Lend+1

.Lband  lda     __tiles+TILES_HEIGHT
        suba    SKIPPED,s
        cmpa    LINES_LEFT,s
        bls     .Lcounted
        lda     LINES_LEFT,s
.Lcounted
        sta     BAND_LINES,s
        nega
        ldb     _video+VIDEO_STRIDE
        mul
        suba    _video+VIDEO_STRIDE     ; which makes the product a signed one
        addb    __tiles+TILES_WIDTH
        adca    #0
        std     .Lback+2
        lda     SKIPPED,s
        adda    BAND_LINES,s
        deca
        ldb     BAND_LINES,s
        decb
        jsr     shape_lines
        std     .Lupper+1
        sta     .Lwithin2+2
.Lwidest
        addb    #0
        lda     #ENTRIES_AT/256
        tfr     d,u
        ldd     ,u
        std     .Lcopier+1
        ldd     ENTRY_FILLER,u
        std     .Lfiller+1

        ldu     .Lend+1
        ldb     .Lcells+2
        negb
        lda     __target+TARGET_LEFT
        beq     .Lwhole
        leay    b,u
        ldb     __tiles+TILES_WIDTH
        subb    __target+TARGET_LEFT
        leau    b,x
        stu     .Lsecond+1
        shape_words
        ldd     .Lupper+1
        jsr     draw_piece
.Lsecond
        ldx     #0
        ldu     .Lend+1
        ldb     .Lcells+2
        negb
        incb
.Lwhole stb     .Lindex+2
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
        find_picture 2,u
.Lstride2
        ldb     #0
.Lcopier
        jsr     >0
.Lback  leax    >0,x
        inc     .Lindex+2
        bne     .Lend

        ldb     __target+TARGET_LEFT
        beq     .Lno_piece
        clra
        shape_words
        ldy     .Lend+1
        ldd     .Lupper+1
        jsr     draw_piece
        ldb     __target+TARGET_LEFT
        abx
        bra     .Lbelow
.Lblank2
        ldb     #0
.Lfill2 ldu     #0
.Lfiller
        jsr     >0
        bra     .Lback

.Lno_piece
        tfr     x,d
        subd    .Lback+2
        addb    __tiles+TILES_WIDTH
        adca    #0
        tfr     d,x
.Lbelow                                 ; X is at the end of the line below the band
        lda     LINES_LEFT,s
        suba    BAND_LINES,s
        beq     .Lfinished
        sta     LINES_LEFT,s
        clr     SKIPPED,s
        tfr     x,d
        subb    _video+VIDEO_STRIDE
        sbca    #0
        tfr     d,x
        ldd     .Lend+1
        addd    _world+WORLD_COLUMNS
        std     .Lend+1
        jbra    .Lband
.Lfinished
        unmap_tiles
        leas    3,s
        puls    cc,y,u,pc
        .endfunc
