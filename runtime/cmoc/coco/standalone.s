; <dskcon-standalone.h>, over the sector driver. Such a program may have taken all of BASIC's memory,
; and has an IRQ handler of its own, so the driver's notes and its motor are the program's to keep.
        include "routine.inc"
        include "disk/chip.inc"

SECTOR_SIZE equ 256
MOTOR_ON equ    $08                     ; in DRGRAM

        section .bss.standalone
        export  _DCOPC,_DCDRV,_DCTRK,_DCSEC,_DCBPT,_DCSTA,_DR0TRK,_DRGRAM
_DCOPC  rmb     1
_DCDRV  rmb     1
_DCTRK  rmb     1
_DCSEC  rmb     1
_DCBPT  rmb     2
_DCSTA  rmb     1
_DR0TRK rmb     4
_DRGRAM rmb     1

        section .bss.standalone_unused
        export  _RDYTMR,_NMIFLG,_DNMIVC
_RDYTMR rmb     1
_NMIFLG rmb     1
_DNMIVC rmb     2

        section .data.standalone
        export  _dskcon_driveEnableMasks,__drive_bits
_dskcon_driveEnableMasks
__drive_bits
        fcb     $01,$02,$04,$40

; In place of the driver's own.
        routine __find_head_note,0
        ldx     #_DR0TRK
        lda     ___disk_drive
        leax    a,x
        clra
        rts
        .endfunc

; void dskcon_processSector(void)
; The way to track 0 is to read there. A program that stops the motor itself says so in DRGRAM.
        routine _dskcon_processSector,1+SECTOR_SIZE
        lda     #MOTOR_ON
        bita    _DRGRAM
        bne     .Lrunning
        sta     _DRGRAM
        clr     __motor_at_speed
.Lrunning
        lda     ___disk_drive
        pshs    a
        lda     _DCDRV
        sta     ___disk_drive
        ldb     _DCOPC
        beq     .Lhome
        decb
        beq     .Ldone
        ldx     _DCBPT
        decb
        beq     .Lread
        ldd     _DCTRK
        jsr     __write_unwatched
        bra     .Ldone
.Lread  ldd     _DCTRK
        jsr     __read_unwatched
        bra     .Ldone
.Lhome  leas    -SECTOR_SIZE,s
        leax    ,s
        ldd     #1
        jsr     __read_unwatched
        andb    #NOT_READY
        leas    SECTOR_SIZE,s
.Ldone  stb     _DCSTA
        puls    a
        sta     ___disk_drive
        rts
        .endfunc

; void dskcon_irqService(void)
        routine _dskcon_irqService,0
        jmp     __count_motor
        .endfunc

; The driver sees to the NMI itself.
        routine _dskcon_nmiService,10
        rti
        .endfunc
