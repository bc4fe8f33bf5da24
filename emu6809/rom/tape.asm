; Writing to tape. The recorder only plays, so this only moves the DAC and takes the time.
LEADER_BYTE     equ     $55
SYNC_BYTE       equ     $3C

; The counts for half a wave: a 0 lasts about 813 cycles, and a 1 about 435.
HALF_OF_ZERO    equ     75
HALF_OF_ONE     equ     37

; Starts the motor, and gives it half a second.
; Clobbers: A, X.
start_motor
        lda     DAC_CONTROL
        ora     #C2_HIGH
        sta     DAC_CONTROL
        jmp     wait_longest

; Clobbers: A.
stop_motor
        lda     DAC_CONTROL
        anda    #~C2_HIGH
        sta     DAC_CONTROL
        rts

; WRTLDR. Masks interrupts, starts the motor and writes a leader.
; Clobbers: D, X.
write_leader
        orcc    #INTERRUPT_MASKS
        bsr     start_motor
        ldx     LEADER_LENGTH
byte@   bsr     write_leader_byte
        leax    -1,x
        bne     byte@
        rts

; BLKOUT. Masks interrupts and writes a block.
; In:       BLOCK_TYPE, BLOCK_LENGTH, BLOCK_ADDRESS.
; Out:      X is past the data; BLOCK_SUM.
; Clobbers: D.
write_block
        orcc    #INTERRUPT_MASKS
        bsr     write_leader_byte
        lda     #SYNC_BYTE
        bsr     write_byte
        clr     BLOCK_SUM
        lda     BLOCK_TYPE
        bsr     write_summed
        lda     BLOCK_LENGTH
        bsr     write_summed
        ldx     BLOCK_ADDRESS
        ldb     BLOCK_LENGTH
        beq     sum@
byte@   lda     ,x+
        bsr     write_summed
        decb
        bne     byte@
sum@    lda     BLOCK_SUM
        bsr     write_byte
write_leader_byte
        lda     #LEADER_BYTE
        bra     write_byte

; Each of these two writes A, from its lowest bit up.
; Clobbers: A.
write_summed
        pshs    a
        adda    BLOCK_SUM
        sta     BLOCK_SUM
        puls    a
write_byte
        pshs    b
        orcc    #CARRY                  ; a mark above the last bit
        rora
bit@    ldb     #HALF_OF_ZERO
        bcc     wave@
        ldb     #HALF_OF_ONE
wave@   bsr     write_wave
        lsra
        bne     bit@
        puls    b,pc

; In:       B = the count for half of it.
write_wave
        pshs    d
        lda     #DAC_HIGH
        sta     DAC
high@   decb
        bne     high@
        ldb     1,s
        lda     #DAC_LOW
        sta     DAC
low@    decb
        bne     low@
        puls    d,pc
