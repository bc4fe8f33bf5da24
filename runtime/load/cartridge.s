; Opens a cartridge whose program runs in RAM: copies it there from the banks, and starts it.
; cc6809 fills in the mark, and puts the list of pieces and the entry after this.
        include "coco/hardware.inc"

BOOT_ROOM equ   256                     ; as in formats/banks.h

        org     CARTRIDGE
start   bra     move
        zmb     9
move    ldx     #moved
        ldu     #TAPE_BUFFER
byte@   lda     ,x+
        sta     ,u+
        cmpx    #start+BOOT_ROOM
        bne     byte@
        jmp     TAPE_BUFFER

moved   leay    list,pcr
        include "load/pieces.inc"
        jmp     [,y]
list
        end     start
