; The parts of disk/sector.s for Tandy's controller. It halts the CPU until each byte is due, and
; lets it go when the command ends. The NMI that comes then is of no use, and gets an RTI.
        include "coco3/hardware.inc"

LATCH   equ     DISK_LATCH
CHIP_COMMAND equ $FF48
CHIP_STATUS equ $FF48
CHIP_TRACK equ  $FF49
CHIP_SECTOR equ $FF4A
CHIP_DATA equ   $FF4B

MOTOR_AND_DENSITY equ $28
PRECOMPENSATION equ $10
HALTS   equ     $80
FIRST_INNER_TRACK equ 22

STEP_RATE equ   3                       ; 30 ms, as in Disk BASIC
READ_SECTOR equ $80
WRITE_SECTOR equ READ_SECTOR+WRITES
DOS_TRACKS equ  $097E
FIRST_HARD_DRIVE equ $014E              ; of HDB-DOS's; under Disk BASIC it holds 180
TRANSFER_STACK equ 26                   ; two calls, a pause and an NMI
NMI_VECTOR equ  $FFFC
RTI_OPCODE equ  $3B
SAVED_JUMP equ  7                       ; a spare byte of the frame

        section .rodata.drive_bits
        weak    __drive_bits
__drive_bits
        fcb     $01,$02,$04,$40

; Out: B = the sector's number on its side.
choose_side macro
        ldb     SECTOR,s
        endm

; In: B = the drive. Out: B = the latch.
latch_for_drive macro
        ldx     #__drive_bits
        ldb     b,x
        orb     #MOTOR_AND_DENSITY
        endm

; Each keeps B.
begin_transfer macro
        lda     [NMI_VECTOR]
        sta     SAVED_JUMP,s
        lda     #RTI_OPCODE
        sta     [NMI_VECTOR]
        endm

end_transfer macro
        lda     SAVED_JUMP,s
        sta     [NMI_VECTOR]
        endm

; DSKCON may have started it.
note_motor_off macro
        jsr     __find_dos
        bne     .Lstopped
        clr     LATCH_COPY
        endm

forget_cached_sectors macro
        endm

; In: A = the latch, B = the command, X = the buffer, Y = 0, U -> one of the two below.
move_bytes macro
        stb     CHIP_COMMAND
        ora     #HALTS
        tfr     a,b
        lda     #LATCH/256
        tfr     a,dp
        lda     #REQUEST
        jbsr    .Lpause
        jmp     ,u
.Lbytes_moved
        endm

; 15 cycles a byte, of the 28 that there are.
read_bytes macro
        await_request CHIP_STATUS,.Lbytes_moved
        lda     <CHIP_DATA
        stb     <LATCH
        clrb
        bra     .Lkeep
.Lread  lda     <CHIP_DATA
.Lkeep  sta     ,x+
        decb
        bne     .Lread
        jmp     .Lbytes_moved
        endm

write_bytes macro
        await_request CHIP_STATUS,.Lbytes_moved
        stb     <LATCH
        clrb
.Lwrite lda     ,x+
        sta     <CHIP_DATA
        decb
        bne     .Lwrite
        jmp     .Lbytes_moved
        endm
