; Stops a box at the tiles. The box has already been moved, and is pushed back. The map is looked at
; only where its leading edge has entered new cells, which the low bytes of its place can tell.
        include "view.inc"

BOX_X           equ     0
BOX_Y           equ     2
BOX_WIDTH       equ     4
BOX_HEIGHT      equ     5

HIT_LEFT        equ     1
HIT_RIGHT       equ     2
HIT_CEILING     equ     4
HIT_FLOOR       equ     8
TILE_SOLID      equ     1
TILE_PLATFORM   equ     2

; TileHit
HIT_COLUMN      equ     0
HIT_ROW         equ     2
HIT_FLAGS       equ     4

        section .bss.settle
wanted  rmb     1                       ; flags
sides   rmb     1
column  rmb     2
row     rmb     1

; Looks along a row or a column of cells, for the flags that are wanted.
; In: X = x and D = y of a pixel, Y -> a Box for the length. Out: Z clear, and tile_hit, if they are
; found. Clobbers D, X. 200 cycles, and 37 a cell.
probe   macro                           ; NAME,LENGTH,SIZE,WHICH OF THE PUSHED WORDS RUNS,MASK
        pshs    d,x,u
        ldb     \2,y
        ldx     \4,s
        bmi     .Lbeyond\1
        abx
        cmpx    _world+WORLD_HEIGHT-\4
        bhi     .Lbeyond\1
        ldd     ,s
        ifne    \4
        cmpd    _world+WORLD_HEIGHT
        bhs     .Lbeyond\1
        endc
        jsr     [__tiles+TILES_ROW_OF]
        stb     row
        ldd     2,s
        ifeq    \4
        cmpd    _world+WORLD_WIDTH
        bhs     .Lbeyond\1
        endc
        jsr     [__tiles+TILES_COLUMN_OF_PIXEL]
        std     column
        tfr     d,x
        ldb     row
        find_cell
        leau    ,x
        lda     __tiles+\5
        anda    \4+1,s
        adda    \2,y                    ; the pixels from the start of the first cell
.Lcell\1
        ldb     ,u
        ldx     __tiles+TILES_FLAGS
        abx
        ldb     ,x
        bitb    wanted
        bne     .Lfound\1
        suba    __tiles+\3
        bls     .Lnone\1
        ifne    \4
        leau    1,u
        ldx     column
        leax    1,x
        stx     column
        else
        exg     d,u
        addd    _world+WORLD_COLUMNS
        exg     d,u
        inc     row
        endc
        bra     .Lcell\1
.Lnone\1
        clra
        puls    d,x,u,pc
.Lfound\1
        stb     _tile_hit+HIT_FLAGS
        ldd     column
        std     _tile_hit+HIT_COLUMN
        ldb     row
        clra
        std     _tile_hit+HIT_ROW
        inca
        puls    d,x,u,pc
.Lbeyond\1
        ldb     \2,y
        lda     #1
        ifne    \4
        exg     a,b
        endc
        jmp     probe_beyond
        endm

        section .text.settle
        .func   probe_row
        .frame  7
probe_row
        probe   row,BOX_WIDTH,TILES_PIXELS,2,TILES_COLUMN_MASK
        .endfunc

        .func   probe_column
        .frame  7
probe_column
        probe   column,BOX_HEIGHT,TILES_HEIGHT,0,TILES_ROW_MASK
        .endfunc

; The rest of a probe that leaves the map. In: A = its width, B = its height.
        .func   probe_beyond
        .frame  12
probe_beyond
        ldu     ,s
        ldx     2,s
        pshs    d
        pshs    x,u
        ldb     wanted
        clra
        tfr     d,x
        tfr     s,d
        jsr     __search_beyond
        leas    6,s
        tstb
        puls    d,x,u,pc
        .endfunc

; _Bool actor_on_tile(const Actor *actor, const Box *body, unsigned char flags)
; _Bool find_tile(const Box *box, unsigned char flags)
; Each clobbers X. 110 cycles, and 45 and a probe's for each row of cells.
FIND_X          equ     0               ; from S
FIND_Y          equ     2
FIND_END        equ     4

        section .text.find_tile
        export  _actor_on_tile
        export  _find_tile
        .func   _find_tile
        .frame  10
_find_tile
        exg     d,x
        stb     wanted
        ldd     #.Lorigin-ACTOR_X
        bra     .Lfind
_actor_on_tile
        pshs    b
        ldb     4,s
        stb     wanted
        puls    b
.Lfind  pshs    y,u
        tfr     d,u
        leay    ,x
        leas    -6,s
        ldd     ACTOR_X,u
        addd    BOX_X,y
        std     FIND_X,s
        ldd     ACTOR_Y,u
        addd    BOX_Y,y
        std     FIND_Y,s
        addb    BOX_HEIGHT,y
        adca    #0
        std     FIND_END,s
        ldd     FIND_Y,s
.Lfind_row
        ldx     FIND_X,s
        jsr     probe_row
        bne     .Lis_found
        ldd     FIND_Y,s
        orb     __tiles+TILES_ROW_MASK
        addd    #1
        std     FIND_Y,s
        cmpd    FIND_END,s
        blt     .Lfind_row
        clrb
        bra     .Lsought
.Lis_found
        ldb     #1
.Lsought
        clra
        leas    6,s
        puls    y,u,pc
.Lorigin
        fdb     0,0
        .endfunc

; From S, in block_actor
DX              equ     0               ; the pixels that it has moved
DY              equ     1
DEPTH           equ     2               ; how far an edge is past the first pixel of a cell

; In: B = the low byte of an edge, complemented if it goes back. Goes to FREE if the edge has entered
; no cell, and else sets DEPTH for the first.
first_cell      macro                   ; MASK,SIZE,MOVED,FREE
        andb    __tiles+\1
        cmpb    \3,s
        jbhs    \4
deeper@ stb     DEPTH,s
        addb    __tiles+\2
        cmpb    \3,s
        blo     deeper@
        endm

next_cell       macro                   ; SIZE,AGAIN
        ldb     DEPTH,s
        subb    __tiles+\1
        stb     DEPTH,s
        bhs     \2
        endm

; Adds the box's place to D.
add_place       macro                   ; AXIS
        addd    ACTOR_\1,u
        addd    BOX_\1,y
        endm

; In: D = how far from the box's left edge to look, at the height that it had before the move.
look_across     macro
        add_place X
        tfr     d,x
        ldb     DY,s
        negb
        sex
        add_place Y
        jsr     probe_column
        endm

; In: D = how far from the box's top to look.
look_down       macro
        ldx     ACTOR_X,u
        add_place Y
        exg     d,x
        addd    BOX_X,y
        exg     d,x
        jsr     probe_row
        endm

; unsigned char block_actor(Actor *actor, const Box *body)
; The whole pixels by which prcall has moved it follow from the fractions that it left.
; Clobbers X. 190 cycles, and 100 and a probe's for each row or column of cells that it enters.
        section .text.block_actor
        export  _block_actor
        .func   _block_actor
        .frame  7
_block_actor
        pshs    y,u
        tfr     d,u
        leay    ,x
        ldd     #TILE_SOLID*256
        std     wanted                  ; and sides
        clra
        ldb     ACTOR_Y_FRACTION+1,u
        comb
        addd    ACTOR_DY,u
        pshs    d
        clra
        ldb     ACTOR_X_FRACTION+1,u
        comb
        addd    ACTOR_DX,u
        pshs    a
        ldb     ACTOR_X+1,u
        addb    BOX_X+1,y
        tsta
        jbeq    .Lupright
        bmi     .Lleft

        addb    BOX_WIDTH,y
        decb
        first_cell TILES_COLUMN_MASK,TILES_PIXELS,DX,.Lupright
.Lright clra
        ldb     BOX_WIDTH,y
        decb
        subb    DEPTH,s
        sbca    #0
        look_across
        bne     .Lstop_right
        next_cell TILES_PIXELS,.Lright
        bra     .Lupright
.Lstop_right
        ldd     #HIT_RIGHT*256+$FF
        sta     sides
        tfr     b,a
        eorb    DEPTH,s
        bra     .Lpush_across

.Lleft  neg     DX,s
        comb
        first_cell TILES_COLUMN_MASK,TILES_PIXELS,DX,.Lupright
.Lleft_again
        clra
        ldb     DEPTH,s
        look_across
        bne     .Lstop_left
        next_cell TILES_PIXELS,.Lleft_again
        bra     .Lupright
.Lstop_left
        inc     sides                   ; HIT_LEFT
        clra
        ldb     DEPTH,s
        incb
.Lpush_across
        addd    ACTOR_X,u
        std     ACTOR_X,u

.Lupright
        ldb     ACTOR_Y+1,u
        addb    BOX_Y+1,y
        lda     ACTOR_DY,u
        bmi     .Lup
        addb    BOX_HEIGHT,y            ; the line below it, so that standing counts
        inc     DY,s
        first_cell TILES_ROW_MASK,TILES_HEIGHT,DY,.Lsettled
        lda     #TILE_SOLID+TILE_PLATFORM
        sta     wanted
.Ldown  clra
        ldb     BOX_HEIGHT,y
        subb    DEPTH,s
        sbca    #0
        look_down
        bne     .Lland
        next_cell TILES_HEIGHT,.Ldown
        bra     .Lsettled
.Lland  ldd     ACTOR_Y,u
        subb    DEPTH,s
        sbca    #0
        std     ACTOR_Y,u
        ldb     #HIT_FLOOR
        bra     .Lreturn

.Lup    neg     DY,s
        comb
        first_cell TILES_ROW_MASK,TILES_HEIGHT,DY,.Lsettled
.Lup_again
        clra
        ldb     DEPTH,s
        look_down
        bne     .Lbump
        next_cell TILES_HEIGHT,.Lup_again
.Lsettled
        clrb
.Lreturn
        orb     sides
        clra
        leas    3,s
        puls    y,u,pc
.Lbump  clra
        ldb     DEPTH,s
        incb
        addd    ACTOR_Y,u
        std     ACTOR_Y,u
        ldb     #HIT_CEILING
        bra     .Lreturn
        .endfunc
