; Paints tiles into the ring; ring.h has the terms. What is the same for every cell is patched into the
; loop, which therefore lies in RAM, even in a cartridge.
        include "../view.inc"

LINE_CODE       equ     6
KERNEL_BYTES    equ     16*LINE_CODE+1

; Ring
RING_START      equ     0
RING_LAST       equ     2
RING_SIZE       equ     4
RING_BIAS       equ     6
RING_PICTURES   equ     8
RING_KERNELS    equ     10

        section .bss.ring
kernel_end      rmb     2
picture rmb     2                       ; the column's first byte, in tile 0
in_tile rmb     1                       ; lines of the cell still to paint, which are its first
left    rmb     1                       ; lines of the run
rows    rmb     1
after   rmb     1                       ; lines to paint after the ring has wrapped
line_factor     rmb     1               ; a position's product with it has the line in A

; void _fit_painter(void)
; Clobbers D.
        routine __fit_painter,0
        ldd     __tiles+TILES_WIDTH
        mul
        stb     .Lsize+1
        clra
        clrb
        subd    _world+WORLD_COLUMNS
        std     .Lpitch+2
        lda     #8
        ldb     _video+VIDEO_STRIDE
        stb     .Lstride+1
        cmpb    #32
        beq     .Lfit
        asla
.Lfit   sta     line_factor
        rts
        .endfunc

; void _paint_column(unsigned x, int top, uint8_t lines, uint8_t width)
; Clobbers D, X. About 400 cycles, 70 for each whole cell and 170 for each part of one, and for each
; line 12, or 14 if it is two bytes wide.
COLUMN_X        equ     0               ; from S
COLUMN_LAST     equ     2
COLUMN_LINES    equ     11
COLUMN_WIDTH    equ     13

        routine __paint_column,10
        pshs    d,x,y,u
        ldb     COLUMN_LINES,s
        abx
        cmpx    _world+WORLD_HEIGHT
        ble     .Lbottom
        ldx     _world+WORLD_HEIGHT
.Lbottom
        tfr     x,d
        tst     COLUMN_LAST,s           ; the top, so far
        bmi     .Ltop
        subd    COLUMN_LAST,s
.Ltop   subd    #0
        jble    .Lpainted
        stb     left
        leax    -1,x
        stx     COLUMN_LAST,s

        ldx     __ring+RING_KERNELS
        leax    KERNEL_BYTES-1,x
        dec     COLUMN_WIDTH,s
        beq     .Lkernel
        leax    KERNEL_BYTES,x
.Lkernel
        stx     kernel_end
        lda     __tiles+TILES_WIDTH
        deca
        anda    COLUMN_X+1,s
        ldx     __ring+RING_PICTURES
        leax    a,x
        stx     picture
        ldd     COLUMN_X,s
        jsr     [__tiles+TILES_COLUMN_OF_BYTE]
        tfr     d,x
        ldb     COLUMN_LAST+1,s
        andb    __tiles+TILES_ROW_MASK
        incb
        stb     in_tile
        ldd     COLUMN_LAST,s
        jsr     [__tiles+TILES_ROW_OF]
        find_cell
        stx     .Lcell+1

        lda     COLUMN_LAST,s
        ldb     _video+VIDEO_STRIDE
        mul
        addb    COLUMN_X,s
        stb     COLUMN_X,s
        lda     COLUMN_LAST+1,s
        ldb     _video+VIDEO_STRIDE
        mul
        addd    COLUMN_X,s
        addd    __ring+RING_BIAS
        bpl     .Lreduce
.Lraise addd    __ring+RING_SIZE
        bmi     .Lraise
.Lreduce
        subd    __ring+RING_SIZE
        bpl     .Lreduce
        addd    __ring+RING_SIZE
        eorb    #7
        std     COLUMN_X,s              ; now how far before the ring's last byte it is
        ldd     __ring+RING_LAST
        subd    COLUMN_X,s
        tfr     d,x

        lda     COLUMN_X,s
        ldb     line_factor
        mul
        stb     COLUMN_X,s
        lda     COLUMN_X+1,s
        ldb     line_factor
        mul
        adda    COLUMN_X,s
        inca                            ; the lines from here to the ring's end
        cmpa    left
        bhs     .Lrest
        ldb     left
        sta     left
        subb    left
        stb     after
        jsr     paint_run
        lda     after
        sta     left
        tfr     x,d
        subd    __ring+RING_SIZE
        tfr     d,x
.Lrest  jsr     paint_run
.Lpainted
        puls    d,x,y,u,pc
        .endfunc

; Paints `left` lines, going up from X and the cell at .Lcell, and leaves all ready for more.
; Clobbers D, Y, U.
        section .patched
        .func   paint_run
        .frame  3
paint_run
        lda     in_tile
        cmpa    left
        bhi     .Lpart
        ldb     #1
        cmpa    __tiles+TILES_HEIGHT
        bne     .Lrows
        clrb
        lda     left
.Lcount incb
        suba    in_tile
        cmpa    in_tile
        bhs     .Lcount
        sta     left
        bra     .Lfirst_lines
.Lrows  nega
        adda    left
        sta     left
.Lfirst_lines                           ; B cells, with in_tile lines of each
        stb     rows
        ldd     picture
        std     .Lpicture+1
        lda     in_tile
        ldb     __tiles+TILES_HEIGHT
        stb     in_tile
        bsr     .Lcells
        tst     left
        bne     paint_run
        rts

.Lpart  suba    left                    ; the cell has lines above the run, and so is kept
        sta     in_tile
        ldb     __tiles+TILES_WIDTH
        mul
        addd    picture
        std     .Lpicture+1
        lda     #1
        sta     rows
        ldu     .Lcell+1
        pshs    u
        lda     left
        bsr     .Lcells
        puls    u
        stu     .Lcell+1
        rts

; In: A = the lines of each.
.Lcells ldb     #LINE_CODE
        mul
        negb
        ldu     kernel_end
        leau    b,u
        stu     .Lcall+1
.Lcell  ldu     #0
        ldb     ,u
.Lpitch leau    >0,u
        stu     .Lcell+1
.Lsize  lda     #0
        mul
.Lpicture
        addd    #0
        tfr     d,y
.Lstride
        ldb     #0
.Lcall  jsr     >0
        dec     rows
        bne     .Lcell
        rts
        .endfunc
