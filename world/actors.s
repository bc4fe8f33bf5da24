; Writes the actors over the view. One that is compiled and lies wholly in it is dealt with here.
        include "view.inc"
        include "coco3/hardware.inc"

WIDEST_OBJECT   equ     63*8            ; one that is further off is too far to count in bits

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
        subd    CODE_WRITE_LIMIT,x      ; which is anything, if the object is plain
        jbhs    .Lcut
        ldb     OBJECT_TAG,x
        cmpb    __scale+SCALE_TAG
        jbne    .Lcut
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
        ldb     VIEW_X+1,s
        orb     #$F8
        aslb
        ldd     b,x
        std     VIEW_X,s                ; now its code

        lda     AREA_TOP,y
        ldb     _video+VIDEO_STRIDE
        mul
        addb    AREA_LEFT,y
        adca    #0
        ifdef   __COCO3__
        addd    __target+TARGET_OFFSET
        pshs    a
        anda    #(BLOCK_SIZE-1)/256
        ora     #WINDOW/256
        tfr     d,x
        lda     #8
        ldb     ,s+
        mul
        adda    __target+TARGET_BLOCK
        sta     WINDOW_SLOT
        inca
        sta     WINDOW_SLOT+1
        else
        ldx     __view_start
        leax    d,x
        endc
        jsr     [VIEW_X,s]
.Llist  ldd     LIST,s
        std     DAMAGE_NEXT,y
        sty     LIST,s
.Lnext  ldu     ACTOR_NEXT,u
        jbne    .Lactor
.Ldone  ldd     LIST,s
        leas    5,s
        puls    y,u,pc

.Lcut   ldx     VIEW_X,s
        cmpx    _world+WORLD_VIEW_WIDTH
        bge     .Lnext
        cmpx    #-WIDEST_OBJECT
        blt     .Lnext
        ldb     DAMAGE_OFFSET,s
        leay    b,u
        leax    ,y
        tfr     u,d
        jsr     __write_cut_actor
        tstb
        bne     .Llist
        bra     .Lnext
        .endfunc
