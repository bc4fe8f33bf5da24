; Follows a list of formats/banks.h: copies pieces of a cartridge's banks to RAM, at 12 cycles a byte,
; and then shows the bank that the list ends with. It may copy a byte more than an odd piece has.
; In: Y -> the list. Out: Y is past it. Clobbers D, X and U.
BANK_LATCH equ  $FF40

piece@  ldb     ,y+
        stb     BANK_LATCH
        ldu     ,y++
        beq     copied@
        ldx     ,y++
word@   pulu    d
        std     ,x++
        cmpx    ,y
        blo     word@
        leay    2,y
        bra     piece@
copied@
