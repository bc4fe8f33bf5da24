; The sector driver of sector.h. What differs between the two controllers is in controller.inc.
;
; The head's place is the DOS's own note of it, where there is a DOS, so that stays true for the
; return to BASIC. If the place is wrong the sector is not found, and the next try is from track 0.
        include "routine.inc"
        include "coco/hardware.inc"
        include "disk/chip.inc"
        ifdef   __DRAGON__
        include "dragon/controller.inc"
        else
        include "coco/controller.inc"
        endc

DRIVES  equ     4
TRIES   equ     3
MOTOR_FIELDS equ 120
SPIN_UP_PAUSES equ 12000                ; a second
SEEK_PAUSES equ 42000                   ; four

; Not every controller can follow a CoCo 3's higher speed.
slow_down macro
        ifdef   __COCO3__
        sta     SAM_SLOW
        endc
        endm

speed_up macro
        ifdef   __COCO3__
        sta     SAM_FAST
        endc
        endm

        section .bss.sector
        export  ___disk_drive
___disk_drive
        rmb     1
        export  __motor_fields
__motor_fields
        rmb     1                       ; until it stops; 0 if it is off or in use
        export  __motor_at_speed
__motor_at_speed
        rmb     1

; unsigned char __read_sector(unsigned place, void *buffer)
        routine ___read_sector,0
        .require __watch_motor
        jmp     __read_unwatched
        .endfunc

; unsigned char __write_sector(unsigned place, const void *buffer)
        routine ___write_sector,0
        .require __watch_motor
        jmp     __write_unwatched
        .endfunc

; The same two, for a program whose own IRQ handler calls __count_motor.
        routine __read_unwatched,4
        pshs    y,u
        ldy     #READ_SECTOR
        ldu     #.Lread_bytes
        jsr     __transfer_sector
        puls    y,u,pc
.Lread_bytes
        read_bytes
        .endfunc

        routine __write_unwatched,5
        pshs    y,u
        ldy     #WRITE_SECTOR
        ldu     #.Lwrite_bytes
        jsr     __transfer_sector
        pshs    b
        forget_cached_sectors
        clrb                            ; the head goes on erasing for a millisecond, and must not move
.Lerase decb
        bne     .Lerase
        clra
        puls    b,y,u,pc
.Lwrite_bytes
        write_bytes
        .endfunc

; The frame of __transfer_sector.
TRIES_LEFT equ  0
FLAGS   equ     1                       ; of the command
LATCH_BITS equ  2
TRACK   equ     3
SECTOR  equ     4
BUFFER  equ     5
COMMAND equ     8
MOVER   equ     9
FRAME   equ     11

; In: A = the track, B = the sector, X = the buffer, Y = the command, U -> what moves the bytes.
; Out: D = the status. Clobbers X, Y and U.
        routine __transfer_sector,FRAME+TRANSFER_STACK
        pshs    d,x,y,u
        lda     #TRIES
        clrb
        pshs    d,dp                    ; the third byte is only room
        ifndef  __DRAGON__
        jsr     __find_dos
        bne     .Lis_floppy
        lda     ___disk_drive
        cmpa    FIRST_HARD_DRIVE
        bhs     .Lthrough_dos
.Lis_floppy
        endc
        bsr     .Labort
        choose_side
        stb     CHIP_SECTOR
        bsr     .Lpause
        cmpb    CHIP_SECTOR
        bne     .Lno_controller
        ldb     ___disk_drive
        cmpb    #DRIVES
        blo     .Lselect
.Lno_controller
        ifndef  __DRAGON__
        jsr     __find_dos
        bne     .Lno_way
.Lthrough_dos
        ldd     TRACK,s
        ldx     BUFFER,s
        ldy     COMMAND-1,s
        slow_down
        jsr     __call_dskcon
        jbra    .Lused
.Lno_way
        endc
        ldb     #NOT_READY
        jbra    .Lreturn

; Ends any command. Clobbers A.
.Labort lda     #ABORT
        sta     CHIP_COMMAND
; Gives the chip the 32 microseconds that it needs to heed a write, at either speed: 67 cycles.
.Lpause pshs    d
        mul
        mul
        mul
        mul
        puls    d,pc

; Gives the command in A, and waits up to four seconds for its end. Out: C if it has not come.
; Clobbers A and Y.
.Lmove_head
        sta     CHIP_COMMAND
        ldy     #SEEK_PAUSES
.Lmoving
        bsr     .Lpause
        lda     CHIP_STATUS
        lsra
        bcc     .Lmoved
        leay    -1,y
        bne     .Lmoving
.Lmoved rts

.Lselect
        clr     __motor_fields
        slow_down
        begin_transfer
        ldb     ___disk_drive
        latch_for_drive
        lda     TRACK,s
        cmpa    #FIRST_INNER_TRACK
        blo     .Louter
        orb     #PRECOMPENSATION
.Louter stb     LATCH_BITS,s
        stb     LATCH
        jsr     __find_head_note
        bne     .Lplaced
        lda     ,x
        sta     CHIP_TRACK
.Lplaced

; A disk that is too slow spoils a read, which is tried again, but would spoil the track in a write.
        lda     COMMAND,s
        anda    #WRITES
        cmpa    __motor_at_speed
        bls     .Lseek
        sta     __motor_at_speed
        ldx     #SPIN_UP_PAUSES
.Lspin  bsr     .Lpause
        leax    -1,x
        bne     .Lspin

.Lseek  bsr     .Lpause
        ldb     FLAGS,s
        lda     TRACK,s
        cmpa    CHIP_TRACK
        beq     .Lon_track
        sta     CHIP_DATA
        lda     #SEEK+STEP_RATE
        bsr     .Lmove_head
        jbcs    .Lnot_ready
        orb     #SETTLE
.Lon_track
        orb     COMMAND,s
        ldx     BUFFER,s
        ldu     MOVER,s
        ldy     #0
        lda     LATCH_BITS,s
        pshs    cc,dp
        orcc    #BOTH_MASKS
        move_bytes
        lda     2+LATCH_BITS,s
        sta     <LATCH
        puls    cc,dp
        ldb     CHIP_STATUS
        bitb    #BUSY|NOT_READY
        bne     .Lnot_ready
        andb    #~REQUEST&$FF
        beq     .Ldone
        bitb    #PROTECTED
        bne     .Ldone
        dec     TRIES_LEFT,s
        beq     .Ldone
        lda     #RESTORE+STEP_RATE
        jbsr    .Lmove_head
        jbcc    .Lseek
.Lnot_ready
        jbsr    .Labort
        ldb     #NOT_READY

.Ldone  jsr     __find_head_note
        bne     .Lnoted
        lda     CHIP_TRACK
        sta     ,x
.Lnoted end_transfer
.Lused  speed_up
        lda     #MOTOR_FIELDS
        sta     __motor_fields
.Lreturn
        clra
        leas    FRAME,s
        rts
        .endfunc

; A DOS is known by its NMI handler, which can be seen with the ROMs switched out. Its variables are
; left alone in a program that is loaded so low.
; Out: Z if there is a DOS. Clobbers A and X.
        routine __find_dos,0
        ldx     #__start
        cmpx    #DOS_TRACKS+DRIVES
        blo     .Lfound
        lda     NMI_JUMP+1
        anda    #$E0
        cmpa    #CARTRIDGE/256
.Lfound rts
        .endfunc

; Out: Z if a note is kept of the drive's track, and X -> it. Clobbers A.
        section .text.__find_head_note
        weak    __find_head_note
        .func   __find_head_note
        .frame  0
__find_head_note
        jsr     __find_dos
        bne     .Lno_note
        ldx     #DOS_TRACKS
        lda     ___disk_drive
        leax    a,x
        clra
.Lno_note
        rts
        .endfunc

; For each field. 14 cycles while the motor is off. Clobbers A and X.
        routine __count_motor,0
        lda     __motor_fields
        beq     .Lcounted
        deca
        jbeq    ___stop_motor
        sta     __motor_fields
.Lcounted
        rts
        .endfunc

; void __stop_motor(void)
; It touches no port unless the motor was started here. Clobbers A and X.
        routine ___stop_motor,0
        lda     __motor_fields
        beq     .Lstopped
        clra
        sta     __motor_fields
        sta     __motor_at_speed
        sta     LATCH
        note_motor_off
.Lstopped
        rts
        .endfunc
