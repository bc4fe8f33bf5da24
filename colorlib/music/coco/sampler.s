; Plays a sample by counting cycles.
        include "routine.inc"
        include "coco/hardware.inc"

; void _idle_sample(const uint8_t *bytes)
; The first byte is the time of each of the others, in 64 cycles. They get two cycles less, for
; what the clock takes, or four with the slower crystal of 50 Hz. Clobbers D, X.
        routine __idle_sample,3
        ifdef   __6309__
        jsr     __leave_native
        endc
        tfr     d,x
        lda     ,x+
        asla
        asla
        asla
        suba    #4
        pshs    a
        bra     .Lnext
.Lplay  asla                            ; alone, it has all of the DAC
        suba    #2*4-SERIAL_IDLE
        sta     DAC
        ldb     ,s
        lda     __field_length
        bmi     .Lpause
        decb                            ; a turn less and six cycles more
        nop
        nop
.Lpause brn     .Lpause
        decb
        bne     .Lpause
.Lnext  lda     ,x+
        bne     .Lplay
        leas    1,s
        ifdef   __6309__
        jmp     __resume_native
        else
        rts
        endc
        .endfunc
