; The timer's interrupt for a sample in blocks of its own. It reads each byte under the MMU's second
; task, which has the sample's block in the window and the program's elsewhere.
        include "../player.inc"
        include "coco3/hardware.inc"

SLOTS           equ     8
SECOND_WINDOW   equ     WINDOW_SLOT-GIME_MMU+GIME_SECOND_MMU

        section .bss.far_sample
basic_slots     rmb     SLOTS

; It ends as the one in timer.s does, and takes 21 cycles more.
        section timer_far_sample
        .func   far_sample
        .frame  3
far_sample
        sta     __sample_kept+1
        lda     #GIME_TIMER_BIT+1
        sta     GIME_TASK
.Lbyte  lda     >0
        beq     .Lended
        adda    __sample_mix+1
        sta     DAC
        lda     #GIME_TIMER_BIT
        sta     GIME_TASK
        lda     GIME_FIRQ
        inc     .Lbyte+2
        beq     .Lpage
        jmp     __sample_count
.Lpage  lda     .Lbyte+1
        inca
        cmpa    #(WINDOW+BLOCK_SIZE)/256
        bne     .Lin_block
        lda     SECOND_WINDOW
        inca
        anda    #BLOCK_BITS
        sta     SECOND_WINDOW
        lda     #WINDOW/256
.Lin_block
        sta     .Lbyte+1
        jmp     __sample_count
.Lended lda     #GIME_TIMER_BIT
        sta     GIME_TASK
        jmp     __sample_ended
        .endfunc

; void _start_far_sample(uint8_t period, const uint8_t *levels)
; Clobbers X. 100 cycles.
        routine __start_far_sample,0
        stx     .Lbyte+1
        ldx     #far_sample
        jmp     __start_sampling
        .endfunc

        section .init.52
        ldx     #GIME_MMU
        ldu     #basic_slots
.Ltake  lda     GIME_SECOND_MMU-GIME_MMU,x
        anda    #BLOCK_BITS
        sta     ,u+
        lda     ,x+
        anda    #BLOCK_BITS
        sta     GIME_SECOND_MMU-GIME_MMU-1,x
        cmpx    #GIME_MMU+SLOTS
        bne     .Ltake

        section .fini.72
        ldx     #GIME_SECOND_MMU
        ldu     #basic_slots
.Lgive  lda     ,u+
        sta     ,x+
        cmpx    #GIME_SECOND_MMU+SLOTS
        bne     .Lgive
