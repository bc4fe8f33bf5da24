; Overlays in a cartridge's banks. The table has, for each, the distance from its own start to a list
; of pieces. That is empty for an overlay that runs in place, and 60 cycles then bring it.
        include "overlay/enter.inc"

        enter_overlay __enter_from_cartridge

        section .text.bring
        .func   bring
bring   ldx     #__overlay_table-2
        abx
        abx
        ldd     ,x
        ldy     #__overlay_table
        leay    d,y
        include "load/pieces.inc"
        rts
        .require __overlay_room
        .endfunc
