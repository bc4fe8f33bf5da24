; Counts fields in TIMER without BASIC's help, which plain Color BASIC and cartridges do not
; give. A library that takes the IRQ over requires this, stores its handler's address at
; IRQ_JUMP+1, and goes on counting. crt0 undoes it all at exit.
        include "routine.inc"
        include "coco/hardware.inc"

        section .init.06
        include "stop_motor.inc"

        section .init.40
        export  __timer
__timer orcc    #IRQ_MASK
        lda     #$7E                    ; JMP
        sta     IRQ_JUMP
        ldx     #__count_field
        stx     IRQ_JUMP+1
        lda     FIELD_CONTROL
        ora     #1
        sta     FIELD_CONTROL
        andcc   #$FF-IRQ_MASK

; The IRQ handler. 36 cycles.
        routine __count_field,10
        lda     FIELD_DATA
        ldd     TIMER
        addd    #1
        std     TIMER
        rti
        .endfunc
