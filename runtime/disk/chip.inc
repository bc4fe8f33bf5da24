; The commands and the status that the WD1773 and the WD2797 share.
RESTORE equ     $00                     ; to both of which the rate of the steps is added
SEEK    equ     $10
ABORT   equ     $D0
WRITES  equ     $20                     ; the bit that turns a read into a write
SETTLE  equ     $04                     ; has either wait 30 ms first

BUSY    equ     $01
REQUEST equ     $02
PROTECTED equ   $40
NOT_READY equ   $80

; Waits until a bit of A is set at ADDRESS, or else goes to LATE after two seconds, by when the chip
; has given up on any disk that was starting to turn. In: Y = 0, DP = $FF. Clobbers Y.
await_request macro                     ; ADDRESS,LATE
await@  bita    <\1
        bne     requested@
        leay    -1,y
        bne     await@
again@  bita    <\1
        bne     requested@
        leay    -1,y
        bne     again@
        jmp     \2
requested@
        endm
