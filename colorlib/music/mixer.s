; Four square waves through the DAC. Each voice's phase, step and level are operands of its code,
; which MixerVoice in player.h describes, so the code is in RAM even in a cartridge.
        include "coco/hardware.inc"

        section .bss.mixer
        export  __samples_left
__samples_left  rmb     1

; Turns a phase, which is in D with its low byte first, and adds its wave to the sum. 21 cycles.
voice   macro                           ; PHASE, where the SUM goes
        adda    #0
        adcb    #0
        std     \1+1
        sex
        anda    #0
        adda    #SERIAL_IDLE
        sta     \2
        endm

SUM             equ     14              ; from a voice's LDD to the operand of its second ADDA

; void _idle_mixer(void)
; A sample takes 109 cycles. By its name, emu6809's profiler counts it as waiting outside an
; interrupt. Clobbers D, X.
        section mixer
        export  __idle_mixer
        export  __mixer_voices
        export  __mixer_noise
        export  __melody_phase
        .func   __idle_mixer
        .frame  2
__idle_mixer
        ldx     #__samples_left
        ifdef   __6309__
        jsr     __leave_native          ; where a sample would take fewer
        endc
.Lfourth
        ldd     #0
__mixer_noise
        nop                             ; or two rotations, which scramble the phase
        nop
__mixer_voices
        voice   .Lfourth,.Lthird+SUM
.Lthird ldd     #0
        voice   .Lthird,.Lsecond+SUM
.Lsecond
        ldd     #0
        voice   .Lsecond,.Lfirst+SUM
.Lfirst ldd     #0
__melody_phase  equ     .Lfirst+1
        voice   .Lfirst,DAC
        dec     ,x
        bne     .Lfourth
        ifdef   __6309__
        jmp     __resume_native
        else
        rts
        endc
        .endfunc
