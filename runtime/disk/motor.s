; What the sector driver does between calls: it learns the drive, and stops the motor.
        include "routine.inc"
        include "coco/hardware.inc"

        section .bss.motor
.Lhandler
        rmb     2                       ; of the IRQ

        section .init.45
        .require __timer
        jsr     __find_dos
        bne     .Lno_dos
        lda     >DOS_DRIVE
        ifdef   __DRAGON__
        suba    #1                      ; DragonDOS counts from 1
        adca    #0
        endc
        sta     ___disk_drive
.Lno_dos

        section .init.84
        ldx     IRQ_JUMP+1
        stx     .Lhandler
        ldx     #__watch_motor
        stx     IRQ_JUMP+1

        section .fini.65
        jsr     ___stop_motor

; Goes before the IRQ's handler. 30 cycles while the motor is off.
        routine __watch_motor,10
        jsr     __count_motor
        jmp     [.Lhandler]
        .endfunc
