; What the player cannot say in C, and its part in the way out.
        include "routine.inc"
        include "coco/hardware.inc"

; uint8_t _mask_clock(void)
; 14 cycles.
        routine __mask_clock,0
        tfr     cc,b
        orcc    #IRQ_MASK
        rts
        .endfunc

; void _restore_clock(uint8_t flags)
; 11 cycles.
        routine __restore_clock,0
        tfr     b,cc
        rts
        .endfunc

; unsigned _divide_to_word(unsigned divisor, const uint32_t *dividend)
; A fraction of the size of the runtime's long division. The dividend's low word turns into the
; quotient. Clobbers X. About 700 cycles.
        routine __divide_to_word,4
        pshs    d
        ldd     2,x
        pshs    d
        ldd     ,x
        ldx     #16
.Lbit   asl     1,s
        rol     ,s
        rolb
        rola
        bcs     .Lgoes
        cmpd    2,s
        blo     .Lnext
.Lgoes  subd    2,s
        inc     1,s
.Lnext  leax    -1,x
        bne     .Lbit
        puls    d,x,pc
        .endfunc

        section .fini.49
        jsr     _stop_music
        jsr     __silence_voice
        lda     #SERIAL_IDLE
        sta     DAC
