; Paints tiles into the ring; ring.h has the terms. What is the same for every cell is patched into the
; loop, which therefore lies in RAM, even in a cartridge.
        include "ring.inc"

LINE_CODE       equ     6
KERNEL_BYTES    equ     16*LINE_CODE+1

        section .bss.ring
byte_kernel     rmb     2               ; the way in for a whole tile
cells_left      rmb     1

; void _fit_painter(void)
; Clobbers D, X.
        routine __fit_painter,0
        ldd     __tiles+TILES_WIDTH
        mul
        stb     .Lsize+1
        lda     __tiles+TILES_WIDTH
        deca
        sta     .Lwidth_mask+1
        clra
        clrb
        subd    _world+WORLD_COLUMNS
        std     .Lpitch+2
        lda     #LINE_CODE
        ldb     __tiles+TILES_HEIGHT
        mul
        negb
        ldx     __ring+RING_KERNELS
        leax    KERNEL_BYTES-1,x
        leax    b,x
        stx     byte_kernel
        ldb     _video+VIDEO_STRIDE
        stb     .Lstride+1
        lsrb
        lsrb
        lda     __tiles+TILES_HEIGHT
        mul
        stb     .Lrow_quarter+1
        lda     __tiles+TILES_ROW_MASK
        ldb     _video+VIDEO_STRIDE
        mul
        coma
        comb
        addd    __ring+RING_LAST
        std     .Lcell+1
        rts
        .endfunc

; void _paint_column(unsigned x, int row, unsigned size)
; Clobbers D, X. 300 cycles, 75 for each cell, and for each line 12, or 14 if it is two bytes wide.
COLUMN_X        equ     0               ; from S
COLUMN_ROW      equ     2
COLUMN_CELLS    equ     10
COLUMN_WIDTH    equ     11

        section .patched
        export  __paint_column
        .func   __paint_column
        .frame  13
__paint_column
        pshs    d,x,y,u
.Lwidth_mask
        andb    #0
        clra
        addd    __ring+RING_PICTURES
        std     .Lpicture+1
        ldb     COLUMN_CELLS,s
        abx
        tfr     x,d
        cmpx    _world+WORLD_ROWS
        ble     .Lbottom
        ldd     _world+WORLD_ROWS
.Lbottom
        stb     .Lend_row+1
        tst     COLUMN_ROW,s
        bmi     .Ltop
        subd    COLUMN_ROW,s
.Ltop   subd    #0
        ble     .Lpainted
        stb     cells_left

        ldx     byte_kernel
        dec     COLUMN_WIDTH,s
        beq     .Lkernel
        leax    KERNEL_BYTES,x
.Lkernel
        stx     .Lcall+1
        ldd     COLUMN_X,s
        jsr     [__tiles+TILES_COLUMN_OF_BYTE]
        tfr     d,x
        ldb     .Lend_row+1
        decb
        find_cell
        stx     .Lnext+1

.Lend_row
        lda     #0
.Lrow_quarter
        ldb     #0
        mul
        aslb
        rola
        aslb
        rola
        addd    COLUMN_X,s
        addd    __ring+RING_BIAS
        bpl     .Lreduce
.Lraise addd    __ring+RING_SIZE
        bmi     .Lraise
.Lreduce
        subd    __ring+RING_SIZE
        bpl     .Lreduce
        eorb    #~7&$FF                 ; the position's groups, backward
        coma
        ldx     __ring+RING_START
        leax    d,x
        bra     .Lnext
.Lpainted
        puls    d,x,y,u,pc

.Lnext  ldu     #0
        ldb     ,u
.Lpitch leau    >0,u
        stu     .Lnext+1
.Lsize  lda     #0
        mul
.Lpicture
        addd    #0
        tfr     d,y
.Lcell  cmpx    #0                      ; from past here, a cell may reach the ring's end
        bhi     .Lwraps
.Lstride
        ldb     #0
.Lcall  jsr     >0
.Ldone  dec     cells_left
        bne     .Lnext
        puls    d,x,y,u,pc

; The kernel's tail paints the last lines, if Y is moved down by the others, and then the first.
.Lwraps clra
        ldb     _video+VIDEO_STRIDE
        leau    ,x
.Lcount cmpu    __ring+RING_LAST
        bhi     .Lcounted
        leau    b,u
        inca
        bra     .Lcount
.Lcounted
        pshs    a,y
        nega
        adda    __tiles+TILES_HEIGHT
        pshs    a
        ldb     __tiles+TILES_WIDTH
        mul
        leay    b,y
        puls    a
        bsr     .Lpass_over
        tfr     x,d
        subd    __ring+RING_SIZE
        tfr     d,x
        puls    a,y
        bsr     .Lpass_over
        bra     .Ldone

; Runs the kernel for all but A of a tile's lines.
.Lpass_over
        ldb     #LINE_CODE
        mul
        ldu     .Lcall+1
        leau    b,u
        ldb     _video+VIDEO_STRIDE
        jmp     ,u
        .endfunc
