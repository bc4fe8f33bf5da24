; Reads a block from the tape, with no ROM. A bit is one cycle of a wave, which is half as long for
; a 1. The recorder may turn the wave over, and only the right way up do a leader's cycles differ.
        include "routine.inc"
        include "include/errno.inc"
        include "coco/hardware.inc"
        include "coco3/hardware.inc"

TAPE_IN equ     PIA1                    ; bit 0
MOTOR_CONTROL equ PIA1+1
MOTOR_ON equ    $08
SYNC_BYTE equ   $3C

; Lengths are in turns of a loop of 19 cycles, or on a 6309 of 16.
SHORTEST_ZERO equ 30
LEAST_STEP equ  10                      ; from one cycle of a leader to the next
LEADER_BITS equ 32
PATIENCE equ    32000                   ; cycles of the wave: 20 seconds of data, or 11 of silence
SILENCE_COST equ 16

        section .bss.tape_block
.Lis_inverted
        rmb     1

; unsigned char __read_block(TapeBlock *block)
; Out: D = 0, ENXIO if none came, or EIO. Interrupts are masked and the motor runs meanwhile.
        routine ___read_block,15
        pshs    cc,y,u
        orcc    #BOTH_MASKS
        ifdef   __COCO3__
        sta     SAM_SLOW
        endc
        tfr     d,u
        lda     MOTOR_CONTROL
        ora     #MOTOR_ON
        sta     MOTOR_CONTROL
        ldy     #PATIENCE
        pshs    d                       ; the last length, and later the byte in hand; the sum
.Lturn_over
        inc     .Lis_inverted
        bsr     .Lcycle                 ; the first two are out of step
        bsr     .Lcycle
        stb     ,s
        ldx     #LEADER_BITS
.Lleader
        bsr     .Lcycle
        tfr     b,a
        suba    ,s
        stb     ,s
        adda    #LEAST_STEP-1
        cmpa    #2*LEAST_STEP-1
        blo     .Lturn_over
        leax    -1,x
        bne     .Lleader
        clr     ,s
.Lsync  bsr     .Lcycle
        cmpb    #SHORTEST_ZERO
        ror     ,s
        lda     ,s
        cmpa    #SYNC_BYTE
        bne     .Lsync

        ldy     #PATIENCE
        clr     1,s
        bsr     .Lsummed                ; the type
        bsr     .Lsummed                ; the size
        tfr     a,b
        leax    ,u
        abx
        bra     .Ltest
.Ldata  bsr     .Lsummed
.Ltest  pshs    x
        cmpu    ,s++
        bne     .Ldata
        bsr     .Lbyte
        ldb     #EIO
        cmpa    1,s
        bne     .Lstop
        clrb
.Lstop  lda     MOTOR_CONTROL
        anda    #$FF-MOTOR_ON
        sta     MOTOR_CONTROL
        ifdef   __COCO3__
        sta     SAM_FAST
        endc
        clra
        leas    2,s
        puls    cc,y,u,pc

; Each returns the next byte in A. This one also stores it at U, which moves on.
.Lsummed
        bsr     .Lbyte
        sta     ,u+
        tfr     a,b
        addb    3,s
        stb     3,s
        rts

.Lbyte  lda     #$80
        pshs    a
.Lbit   bsr     .Ltime
        cmpb    #SHORTEST_ZERO
        ror     ,s
        bcc     .Lbit
        puls    a,pc

; Each waits for a cycle's end, and returns its length in B, or 0 for silence. Clobbers A. This one
; leaves the routine when Y, its patience, runs out.
.Lcycle cmpy    #SILENCE_COST
        bhi     .Lpatient
        leas    2,s
        ldb     #ENXIO
        bra     .Lstop
.Lpatient
        leay    -1,y
.Ltime  clrb
.Lhigh  incb
        beq     .Lsilence
        lda     TAPE_IN
        eora    .Lis_inverted
        lsra
        bcs     .Lhigh
.Llow   incb
        beq     .Lsilence
        lda     TAPE_IN
        eora    .Lis_inverted
        lsra
        bcc     .Llow
        rts
.Lsilence
        leay    1-SILENCE_COST,y
        rts
        .endfunc
