; Writes the actors over the view. One that is compiled and lies wholly in it is dealt with here.
        include "view.inc"
        include "coco3/hardware.inc"

        section .bss._cut
        export  __cut
__cut   rmb     7

; From S
DAMAGE_OFFSET   equ     0
LIST            equ     1
VIEW_X          equ     3

; Damage *_write_actors(uint8_t damage_offset)
; Clobbers X. 55 cycles, 65 for an actor that is far to the side, and for one in the view 235 and its
; code's; on a CoCo 3, 295.
        routine __write_actors,11
        pshs    y,u
        ldx     #0
        pshs    b,x,y
        ldu     __head+ACTOR_NEXT
        jbeq    .Ldone
.Lactor ldx     ACTOR_OBJECT,u
        jbeq    .Lnext
        lda     ACTOR_FLAGS,u
        jbne    .Lnext
        ldd     ACTOR_X,u
        subd    _world+WORLD_X
        std     VIEW_X,s
        ifdef   __COCO3__
        subd    KEPT_LIMIT,x
        lda     OBJECT_TAG,x
        deca                            ; TAG_KEPT
        beq     .Llimit
        ldd     VIEW_X,s
        endc
        subd    CODE_WRITE_LIMIT,x
        lda     OBJECT_TAG,x
        eora    __scale+SCALE_TAG
        jbne    .Lcut
.Llimit jbcc    .Lcut
        ldb     DAMAGE_OFFSET,s
        leay    b,u
        ldd     ACTOR_Y,u
        subd    _world+WORLD_Y
        stb     AREA_TOP,y
        addd    OBJECT_HEIGHT,x
        jbcs    .Lcut
        stb     AREA_BOTTOM,y
        subd    _world+WORLD_VIEW_HEIGHT
        jbhi    .Lcut

        lda     VIEW_X+1,s
        ifndef  __COCO3__
        anda    __scale+SCALE_MASK
        endc
        ldb     __scale+SCALE_FACTOR
        mul
        ifdef   __COCO3__
.Lwide  dec     VIEW_X,s
        bmi     .Lcolumn
        adda    __scale+SCALE_FACTOR    ; for each 256 of x
        bra     .Lwide
.Lcolumn
        endc
        sta     AREA_LEFT,y
        negb                            ; a carry if it starts within a byte
        adca    OBJECT_WIDTH,x
        sta     AREA_RIGHT,y

        lda     AREA_TOP,y
        ldb     _video+VIDEO_STRIDE
        mul
        addb    AREA_LEFT,y
        adca    #0
        ifdef   __COCO3__
        addd    __target+TARGET_OFFSET
        pshs    d
        ldb     #8
        mul
        adda    __target+TARGET_BLOCK
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
        lda     ,s
        anda    #(BLOCK_SIZE-1)/256
        ora     #WINDOW/256
        sta     ,s
        else
        addd    __view_start
        pshs    d
        endc
        ldb     VIEW_X+3,s
        orb     #$F8
        aslb
        ifdef   __COCO3__
        lda     OBJECT_TAG,x
        deca                            ; TAG_KEPT
        beq     .Lkept
        endc
        ldd     b,x
        std     VIEW_X+2,s
        puls    x
        jsr     [VIEW_X,s]
.Llist  ldd     LIST,s
        std     DAMAGE_NEXT,y
        sty     LIST,s
.Lnext  ldu     ACTOR_NEXT,u
        jbne    .Lactor
.Ldone  ldd     LIST,s
        leas    5,s
        puls    y,u,pc

        ifdef   __COCO3__
.Lkept  pshs    cc,u
        orcc    #IRQ_MASK
        lda     KEPT_BLOCK,x
        sta     GIME_MMU
        ldu     KEPT_TABLE,x
        ldu     b,u
        ldx     3,s
        ldb     _video+VIDEO_STRIDE
        jsr     ,u
        lda     #BASIC_BLOCK
        sta     GIME_MMU
        puls    cc,u
        leas    2,s
        bra     .Llist
        endc

.Lcut   ldd     ACTOR_X,u
        subd    _world+WORLD_X
        cmpd    _world+WORLD_VIEW_WIDTH
        bge     .Lnext
        std     __cut+CUT_X
        ifndef  __COCO3__
        andb    __scale+SCALE_MASK
        endc
        lda     __scale+SCALE_FACTOR
        mul
        negb
        lda     OBJECT_WIDTH,x
        adca    #0
        sta     __cut+CUT_BYTES
        ldb     OBJECT_HEIGHT+1,x
        beq     .Lnext
        std     VIEW_X,s                ; now its size
        ldd     ACTOR_Y,u
        subd    _world+WORLD_Y
        std     __cut+CUT_Y
        tfr     d,x
        ldb     DAMAGE_OFFSET,s
        leay    b,u
        ldd     VIEW_X,s
        pshs    d
        ldd     __cut+CUT_X
        jsr     [__tiles+TILES_BYTE_OF_PIXEL]
        std     __cut+CUT_LEFT
        jsr     cut_area
        puls    d
        jbeq    .Lnext
        ldd     ACTOR_OBJECT,u
        leax    ,y
        jsr     __write_cut
        jbra    .Llist
        .endfunc

; In: D = where something starts. Stores the ends of the part from 0 to LIMIT, or goes to .Lunseen.
cut_axis        macro                   ; SIZE,LIMIT,START,END
        tsta
        beq     within@
        inca
        bne     .Lunseen
        addb    \1,s
        bcc     .Lunseen
        beq     .Lunseen
        sta     \3,y
        bra     cut@
within@ cmpb    \2
        bhs     .Lunseen
        stb     \3,y
        addb    \1,s
        bcs     long@
cut@    cmpb    \2
        bls     short@
long@   ldb     \2
short@  stb     \4,y
        endm

; In: D and X = the left and the top of a box, whose width and height are at 2,s and 3,s; Y -> an Area.
; Out: Z if none of it is in the view, and else that part in the Area. Clobbers D. 85 cycles.
        section .text.cut_area
        .func   cut_area
cut_area
        cut_axis 2,_video+VIDEO_STRIDE,AREA_LEFT,AREA_RIGHT
        tfr     x,d
        cut_axis 3,_world+WORLD_VIEW_HEIGHT+1,AREA_TOP,AREA_BOTTOM
        rts
.Lunseen
        clrb
        rts
        .endfunc

; bool _cut_cell(int left, int top, Area *area)
; Clobbers X. 140 cycles.
        routine __cut_cell,4
        pshs    y
        ldy     __tiles+TILES_WIDTH
        pshs    y
        ldy     6,s
        jsr     cut_area
        beq     .Lnone
        ldb     #1
.Lnone  puls    x,y,pc
        .endfunc
