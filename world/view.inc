; What the world's assembly knows of the structs in world.h and view.h.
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

; TileKind
TILES_FLAGS     equ     0
TILES_WIDTH     equ     2
TILES_HEIGHT    equ     3
TILES_LAST_STILL equ    6
TILES_HAS_BLANK equ     7
TILES_BLANK     equ     8

; Area
AREA_LEFT       equ     0
AREA_TOP        equ     1
AREA_RIGHT      equ     2
AREA_BOTTOM     equ     3
