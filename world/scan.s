; The search of a row of the map for animated tiles.
        include "view.inc"

; uint8_t *_find_animated(uint8_t *cell, const uint8_t *end)
; It may read three bytes past the end. Clobbers X. 55 cycles, and 11 a cell.
        routine __find_animated,2
        pshs    x
        tfr     d,x
        lda     __tiles+TILES_LAST_STILL
.Lfour  cmpa    ,x
        blo     .Lfound
        cmpa    1,x
        blo     .Lsecond
        cmpa    2,x
        blo     .Lthird
        cmpa    3,x
        blo     .Lfourth
        leax    4,x
        cmpx    ,s
        blo     .Lfour
        puls    d,pc
.Lfourth
        leax    1,x
.Lthird leax    1,x
.Lsecond
        leax    1,x
.Lfound cmpx    ,s
        bhs     .Lnone
        stx     ,s
.Lnone  puls    d,pc
        .endfunc
