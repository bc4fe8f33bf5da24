; The voice. This machine has no timer between the field and the line, so the CPU itself must move the
; DAC. It does so in the time that the program would spend waiting for the clock, which costs the
; game nothing. Only a program that has not waited for PATIENCE ticks lends it a burst at each tick.
; A program with music has its own _start_voice and _silence_voice, from music/player.c.
        include "colorlib.inc"

VOICE_STEP      equ     0
VOICE_LEVEL     equ     2
VOICE_WAVE      equ     3
PATIENCE        equ     6
        ifdef   __COCO3__
BURST           equ     128
        else
BURST           equ     64              ; samples: a quarter of a field
        endc
PAL_LAG         equ     51              ; a field at 50 Hz is longer by so many 256ths

        section .bss.voice
        export  __voice
__voice rmb     4
        export  __voice_phase
__voice_phase
phase   rmb     2                       ; low byte first
noise   rmb     2
starved rmb     1                       ; ticks since the program last waited
behind  rmb     1                       ; by how many 256ths of a step the notes are late

; void _start_voice(void)
; Clobbers D.
        section .text._start_voice
        weak    __start_voice
        export  __idle_voice
        .func   __start_voice
        .frame  1
__start_voice
        pshs    cc
        orcc    #IRQ_MASK
        ldd     #tick
        std     __voice_tick
        ldd     #idle
        std     __voice_idle
        lda     MUX_LOW
        anda    #~CONTROL_LINE&$FF
        sta     MUX_LOW
        lda     MUX_HIGH
        anda    #~CONTROL_LINE&$FF
        sta     MUX_HIGH
        lda     SOUND_GATE
        ora     #CONTROL_LINE
        sta     SOUND_GATE
        puls    cc,pc
        .endfunc

; Notes count sixtieths of a second, so at 50 Hz every fifth tick takes two steps.
        .func   tick
        .frame  2
tick    jsr     __advance_notes
        lda     __field_length
        bmi     .Lin_time
        lda     behind
        adda    #PAL_LAG
        sta     behind
        bcc     .Lin_time
        jsr     __advance_notes
.Lin_time
        lda     starved
        cmpa    #PATIENCE
        bhs     .Lburst
        inc     starved
        rts
.Lburst ldb     __ticks
        ldx     #BURST
        bra     __idle_voice
        .endfunc

        .func   idle
idle    clr     starved
        ldx     #0
        bra     __idle_voice
        .endfunc

; Plays until __ticks is not B, or for X samples. A sample takes 55 cycles, at which a step of
; 4 * hertz turns the phase over at the right rate to within 0.7%. Noise takes a new random level
; twice in a turn. By its name, emu6809's profiler counts it as waiting outside an interrupt.
; Clobbers D, X.
        .func   __idle_voice
        .frame  3
__idle_voice
        ifdef   __6309__
        jsr     __leave_native          ; where a sample would take fewer
        bsr     .Lsamples
        jmp     __resume_native
.Lsamples
        endc
        pshs    b,y
        leay    ,x
        ldx     #DAC
        tst     __voice+VOICE_WAVE
        bne     .Lnoise
.Lsquare
        ldd     phase
        adda    __voice+VOICE_STEP+1
        adcb    __voice+VOICE_STEP
        std     phase
        sex
        anda    __voice+VOICE_LEVEL
        ora     #SERIAL_IDLE
        sta     ,x
        ldb     __ticks
        cmpb    ,s
        bne     .Lplayed
        leay    -1,y
        bne     .Lsquare
.Lplayed
        puls    b,y,pc
.Lnoise ldd     phase
        adda    __voice+VOICE_STEP+1
        adcb    __voice+VOICE_STEP
        std     phase
        bvs     .Ledge
        bcc     .Lheld
.Ledge  ldd     noise                   ; a shift register of period 65,535 that may start at 0
        aslb
        rola
        bcs     .Lshifted
        eorb    #$2D
.Lshifted
        std     noise
        sex
        anda    __voice+VOICE_LEVEL
        ora     #SERIAL_IDLE
        sta     ,x
.Lheld  ldb     __ticks
        cmpb    ,s
        bne     .Lplayed
        leay    -1,y
        bne     .Lnoise
        puls    b,y,pc
        .endfunc

; void _silence_voice(void)
; Clobbers D. 60 cycles.
        section .text._silence_voice
        weak    __silence_voice
        .func   __silence_voice
__silence_voice
        clra
        clrb
        std     __voice_tick
        std     __voice_idle
        sta     starved
        lda     SOUND_GATE
        anda    #~CONTROL_LINE&$FF
        sta     SOUND_GATE
        rts
        .endfunc

        section .fini.50
        jsr     __silence_voice
        lda     #SERIAL_IDLE
        sta     DAC
