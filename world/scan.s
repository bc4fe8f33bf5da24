; Finding cells of the map.
        include "view.inc"

; Shifters: in and out, D. 5 cycles, and 4 a bit.
        routine __shift_by_six,0
        asra
        rorb
        asra
        rorb
        asra
        rorb
        asra
        rorb
        asra
        rorb
        asra
        rorb
        alias   __shift_by_none
        rts
        .endfunc

; uint8_t *_cell_at(uint8_t row, unsigned column)
; Clobbers X. 50 cycles.
        routine __cell_at,1
        find_cell
        tfr     x,d
        rts
        .endfunc

; uint8_t *_find_animated(uint8_t *cell, const uint8_t *end)
; It may read four bytes past the end. Clobbers X. 45 cycles, and 11 a cell.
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
.Lnone  clra
        clrb
        puls    x,pc
.Lfourth
        leax    1,x
.Lthird leax    1,x
.Lsecond
        leax    1,x
.Lfound cmpx    ,s
        bhs     .Lnone
        tfr     x,d
        puls    x,pc
        .endfunc
