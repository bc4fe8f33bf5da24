; What the world's assembly knows of the structs in its headers.
        include "routine.inc"
        include "../colorlib/colorlib.inc"

; World
WORLD_X         equ     0
WORLD_Y         equ     2
WORLD_VIEW_WIDTH equ    4
WORLD_VIEW_HEIGHT equ   6
WORLD_WIDTH     equ     8
WORLD_HEIGHT    equ     10
WORLD_COLUMNS   equ     12
WORLD_ROWS      equ     14

; TileKind
TILES_FLAGS     equ     0
TILES_WIDTH     equ     2
TILES_HEIGHT    equ     3
TILES_PIXELS    equ     4
TILES_LAST_STILL equ    6
TILES_COLUMN_OF_PIXEL equ 7
TILES_COLUMN_OF_BYTE equ 9
TILES_ROW_OF    equ     11
TILES_COLUMN_MASK equ   13
TILES_ROW_MASK  equ     14
TILES_BYTE_OF_PIXEL equ 15

; View
VIEW_CELLS      equ     0

; Actor
ACTOR_NEXT      equ     0
ACTOR_X         equ     4
ACTOR_Y         equ     6
ACTOR_FLAGS     equ     8               ; the high byte holds only ACTOR_BLANKED
ACTOR_OBJECT    equ     10
ACTOR_DX        equ     12
ACTOR_DY        equ     14
ACTOR_X_FRACTION equ    16
ACTOR_Y_FRACTION equ    18

; Damage, which starts with an Area
AREA_LEFT       equ     0
AREA_TOP        equ     1
AREA_RIGHT      equ     2
AREA_BOTTOM     equ     3
DAMAGE_NEXT     equ     4

; Cut
CUT_X           equ     0
CUT_Y           equ     2
CUT_LEFT        equ     4
CUT_BYTES       equ     6

; Kept, on a CoCo 3, counted from its Object
TAG_KEPT        equ     1
KEPT_LIMIT      equ     8
KEPT_BLOCK      equ     10
KEPT_TABLE      equ     11

; Target, on a CoCo 3
TARGET_CELL     equ     0
TARGET_LEFT     equ     2
TARGET_TOP      equ     3
TARGET_BLOCK    equ     4
TARGET_OFFSET   equ     5

; In: B = a row, X = a column. Out: X -> the cell. Clobbers D. 52 cycles.
find_cell       macro
        lda     _world+WORLD_COLUMNS
        beq     narrow@
        pshs    b
        mul
        tfr     b,a
        clrb
        leax    d,x
        puls    b
narrow@ lda     _world+WORLD_COLUMNS+1
        mul
        addd    __view+VIEW_CELLS
        leax    d,x
        endm
