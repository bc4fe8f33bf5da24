; What stands in for Disk BASIC when a disk is attached: DSKCON, and the two interrupt handlers that
; go with it. They keep Disk BASIC's variables, which programs with drivers of their own use too.
LATCH           equ     $FF40
CHIP_COMMAND    equ     $FF48
CHIP_STATUS     equ     $FF48
CHIP_TRACK      equ     $FF49
CHIP_SECTOR     equ     $FF4A
CHIP_DATA       equ     $FF4B

MOTOR_ON        equ     $08             ; in LATCH
PRECOMPENSATION equ     $10
DOUBLE_DENSITY  equ     $20
HALTS           equ     $80

CHIP_BUSY       equ     $01             ; in CHIP_STATUS
CHIP_REQUEST    equ     $02
SEEK_ERRORS     equ     $18
SECTOR_ERRORS   equ     $7C
NOT_READY       equ     $80

RESTORE         equ     $03             ; for CHIP_COMMAND
SEEK            equ     $17
READ_SECTOR     equ     $80
WRITE_SECTOR    equ     $A0
ABORT           equ     $D0

DO_NOTHING      equ     1               ; in OPERATION, where 0 goes to track 0 and 3 writes
DO_READ         equ     2

DISK_TRIES      equ     5
MOTOR_FIELDS    equ     120
INNER_TRACKS    equ     22
SETTLE_PAUSE    equ     8750

; Does as the variables from OPERATION on ask, and sets DISK_STATUS. A read or a write returns with
; both interrupts unmasked.
; Clobbers: nothing.
serve_disk
        pshs    d,x,y,u
        ldb     #DISK_TRIES
try@    pshs    b
        clr     MOTOR_TIMER
        bsr     select_drive
        bsr     operate
        puls    b
        sta     DISK_STATUS
        beq     done@
        decb
        beq     done@
        pshs    b
        bsr     restore_head
        puls    b
        bra     try@
done@   lda     #MOTOR_FIELDS
        sta     MOTOR_TIMER
        puls    d,x,y,u,pc

; Starts the motor too, and waits for it if it was off.
; Clobbers: D, X.
select_drive
        ldx     #drive_bits@
        ldb     DRIVE
        lda     b,x
        ora     #MOTOR_ON|DOUBLE_DENSITY
        ldb     TRACK
        cmpb    #INNER_TRACKS
        blo     outer@
        ora     #PRECOMPENSATION
outer@  ldb     LATCH_COPY
        sta     LATCH_COPY
        sta     LATCH
        bitb    #MOTOR_ON
        bne     done@
        ldx     #0
        bsr     wait_for_drive
        bsr     wait_for_drive
done@   rts
drive_bits@ fcb $01,$02,$04,$40

; Takes 8 cycles times X, and leaves X at 0. The rest of the ROM may be switched out.
wait_for_drive
        leax    -1,x
        bne     wait_for_drive
        rts

; Out:      A = the status.
; Clobbers: B, X, Y, U.
operate bsr     await_chip
        bmi     done@
        clra
        ldb     OPERATION
        beq     restore_head
        cmpb    #DO_NOTHING
        beq     done@
        bsr     find_head
        ldb     ,u
        stb     CHIP_TRACK
        cmpb    TRACK
        beq     move_sector
        ldb     TRACK
        stb     ,u
        stb     CHIP_DATA
        lda     #SEEK
        bsr     move_head
        beq     move_sector
done@   rts

; Out:      U -> the track that the drive's head is on.
; Clobbers: B.
find_head
        ldu     #HEAD_TRACKS
        ldb     DRIVE
        leau    b,u
        rts

restore_head
        bsr     find_head
        clr     ,u
        lda     #RESTORE
; In:       A = a command.
; Out:      A = the status, with Z set if that is 0.
; Clobbers: B, X.
move_head
        bsr     give_command
        bsr     await_chip
        ldx     #SETTLE_PAUSE
        bsr     wait_for_drive
        anda    #NOT_READY|SEEK_ERRORS
        rts

; Out:      A = the chip's status once it is not busy; or NOT_READY, with N set.
; Clobbers: X.
await_chip
        ldx     #0
busy@   lda     CHIP_STATUS
        bita    #CHIP_BUSY
        beq     done@
        leax    -1,x
        bne     busy@
give_up lda     #ABORT
        bsr     give_command
        lda     CHIP_STATUS
        lda     #NOT_READY
done@   tsta
        rts

; The chip's status is not true at once.
; In:       A = a command.
give_command
        sta     CHIP_COMMAND
        pshs    d,x
        puls    d,x,pc

; The chip halts the CPU between bytes, and its NMI leaves the loop.
; Out:      A = the status.
; Clobbers: B, X, Y, U.
move_sector
        lda     SECTOR
        sta     CHIP_SECTOR
        ldx     #ended@
        stx     NMI_RETURN
        ldx     BUFFER
        ldy     #0
        ldu     #CHIP_STATUS
        orcc    #INTERRUPT_MASKS
        com     NMI_FLAG
        lda     #WRITE_SECTOR
        ldb     OPERATION
        cmpb    #DO_READ
        bne     begin@
        lda     #READ_SECTOR
begin@  bsr     give_command
        ldb     LATCH_COPY
        orb     #HALTS
        cmpa    #READ_SECTOR
        beq     reads@
        lda     #CHIP_REQUEST
first_out@ bita ,u
        bne     write@
        leay    -1,y
        bne     first_out@
late@   clr     NMI_FLAG
        andcc   #~INTERRUPT_MASKS
        bra     give_up
write@  lda     ,x+
        sta     CHIP_DATA
        stb     LATCH
        bra     write@
reads@  lda     #CHIP_REQUEST
first_in@ bita  ,u
        bne     read@
        leay    -1,y
        bne     first_in@
        bra     late@
read@   lda     CHIP_DATA
        sta     ,x+
        stb     LATCH
        bra     read@
ended@  andcc   #~INTERRUPT_MASKS
        lda     ,u
        anda    #SECTOR_ERRORS
        rts

; The NMI handler. While NMI_FLAG is set, it returns once to NMI_RETURN.
end_transfer
        tst     NMI_FLAG
        beq     done@
        clr     NMI_FLAG
        ldd     NMI_RETURN
        std     10,s
done@   rti

; The IRQ handler, which stops the motor when MOTOR_TIMER runs out.
watch_motor
        lda     COLUMNS_CONTROL
        bpl     done@
        tst     MOTOR_TIMER
        beq     done@
        dec     MOTOR_TIMER
        bne     done@
        lda     LATCH_COPY
        anda    #PRECOMPENSATION|DOUBLE_DENSITY
        sta     LATCH_COPY
        sta     LATCH
done@   jmp     IRQ
