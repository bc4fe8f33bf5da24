; Two square waves by the GIME's timer. It is set anew at each interrupt to come at the next edge of
; either wave, so a pitch is exact and costs by its frequency. While a sample plays, the timer runs
; at the sample's rate instead, and the edges fall on the nearest of its interrupts.
;
; The variables are operands of the code. Nothing here uses DP, or any register but D. Times are in
; the timer's counts, which are two to a cycle.
        include "../player.inc"
        include "coco3/hardware.inc"

TIMER_EXTRA     equ     2               ; the timer counts so many more than it is given
TIMER_MOST      equ     $0FFF
PIECE           equ     3700            ; of a wait that is longer than that

; The cycles from an interrupt to the setting of the timer, with the mean wait for an instruction to
; end; and what each other way through the code adds to those.
        ifdef   __6309__
EDGE_COST       equ     88*2+TIMER_EXTRA
SECOND_COST     equ     4*2
NOISE_COST      equ     22*2
BOTH_COST       equ     80*2
PIECE_COST      equ     74*2+TIMER_EXTRA
        else
EDGE_COST       equ     103*2+TIMER_EXTRA
SECOND_COST     equ     6*2
NOISE_COST      equ     27*2
BOTH_COST       equ     95*2
PIECE_COST      equ     85*2+TIMER_EXTRA
        endc

        section .bss.timer
basic_jump      rmb     3

; The interrupt for an edge. 115 cycles with the entry and the return.
        section timer
        .func   edge
        .frame  7
edge    std     .Lkept+1
        bsr     turn
        subd    #EDGE_COST
.Lcheck cmpa    #TIMER_MOST/256
        bhi     .Lunusual
.Lset   orb     #1                      ; 0 would stop it
        stb     GIME_TIMER+1
        sta     GIME_TIMER
        lda     GIME_FIRQ
.Lkept  ldd     #0
        rti
.Lunusual
        tsta
        bpl     .Llong
        pshs    d                       ; there is no time to leave before the other voice's edge
        bsr     turn
        addd    ,s++
        subd    #BOTH_COST
        bra     .Lcheck
.Llong  subd    #PIECE+PIECE_COST
        std     .Lrest+1
        ldd     #.Lwaited
        std     FIRQ_VECTOR+1
        ldd     #PIECE
        bra     .Lset
.Lwaited
        std     .Lkept+1
        ldd     #edge
        std     FIRQ_VECTOR+1
.Lrest  ldd     #0
        bra     .Lcheck
        .endfunc

; Makes the edge that is due. `lead` is how much later the second voice's comes than the first's.
; Out: D = the time until the next. 55 cycles for the first voice.
        .func   turn
        .frame  0
turn    lda     lead
wave    bmi     second
first   lda     #SERIAL_IDLE
        eora    #0
        sta     first+1
        adda    second+1
first_out
        sta     DAC
lead    equ     *+1
        ldd     #0
first_half
        subd    #0
        std     lead
        bmi     .Lsecond_next
        ldd     first_half+1
        rts
.Lsecond_next
        addd    first_half+1
        rts

noise   ldd     #109*256                ; times the last number, plus one: a period of 256
        mul
        incb
        stb     noise+2
        sex
        anda    second+SWING
        bra     .Lsecond_level
second  lda     #0
        eora    #0
.Lsecond_level
        sta     second+1
        adda    first+1
second_out
        sta     DAC
        ldd     lead
second_half
        addd    #0
        std     lead
        bpl     .Lfirst_next
        ldd     #0
.Lfirst_next
        coma
        comb
second_wait
        addd    #0                      ; the half wave, less what this way costs
        rts
        .endfunc

SWING           equ     3               ; from a voice's LDA to the operand of its EORA

; void _set_timer_voice(unsigned half_wave, const Tone *tone)
; A wave that is high stays high. FIRQ is masked for at most 70 cycles.
        routine __set_timer_voice,1
        pshs    cc
        tst     TONE_VOICE,x
        bne     .Lsecond_voice
        std     first_half+1
        ldb     TONE_LEVEL,x
        orcc    #BOTH_MASKS
        stb     first+SWING
        lda     first+1
        cmpa    #SERIAL_IDLE
        bne     .Lfirst_high
        clrb
.Lfirst_high
        orb     #SERIAL_IDLE
        stb     first+1
        puls    cc,pc
.Lsecond_voice
        orcc    #BOTH_MASKS
        std     second_half+1
        subd    #SECOND_COST-1
        tst     TONE_WAVE,x
        beq     .Lsquare
        subd    #NOISE_COST
        std     second_wait+1
        lda     #noise-first
        bra     .Lwave
.Lsquare
        std     second_wait+1
        lda     #second-first
.Lwave  sta     wave+1
        ldb     TONE_LEVEL,x
        stb     second+SWING
        tst     second+1
        beq     .Lsecond_low
        stb     second+1
.Lsecond_low
        puls    cc,pc
        .endfunc

; void _connect_timer(bool is_on)
; Leaves the timer to BASIC's blinking when it is not on. Clobbers X.
        routine __connect_timer,3
        clr     GIME_FIRQ
        clr     GIME_TASK
        ldx     #TIMER_MOST
        tstb
        beq     .Lrestart
        ldd     #SERIAL_IDLE*256
        sta     first+1
        stb     first+SWING
        stb     second+1
        stb     second+SWING
        ldd     #TIMER_MOST
        std     first_half+1
        std     second_half+1
        std     second_wait+1
        std     lead
        jsr     use_edges
        lda     #GIME_TIMER_BIT
        sta     GIME_TASK
        sta     GIME_FIRQ
.Lrestart
        tfr     x,d
        stb     GIME_TIMER+1
        sta     GIME_TIMER
        rts
        .endfunc

; Clobbers D. 32 cycles.
        section .text.use_edges
        .func   use_edges
use_edges
        ldd     #edge
        std     FIRQ_VECTOR+1
        ldd     #DAC
        std     first_out+1
        std     second_out+1
        rts
        .endfunc

; Waits until __ticks is not B. CWAI would answer the timer sooner than running code does, and so
; raise the pitch. By its name, emu6809's profiler counts it as waiting.
        routine __idle_timer,0
        cmpb    __ticks
        beq     __idle_timer
        rts
        .endfunc

; The interrupt for a byte of a sample, whose period is a multiple of 256. 69 cycles with the entry
; and the return, and about 85 more for an edge.
        section timer_sample
        export  __sample_kept,__sample_mix,__sample_count,__sample_ended
        .func   sample
        .frame  5
sample  sta     __sample_kept+1
.Lbyte  lda     >0
        beq     __sample_ended
__sample_mix
        adda    #0
        sta     DAC
        lda     GIME_FIRQ
        inc     .Lbyte+2
        beq     .Lpage
__sample_count
        lda     #0                      ; the high byte of the time until an edge
.Lperiod
        suba    #0
        sta     __sample_count+1
        bcs     .Ledge
__sample_kept
        lda     #0
        rti
.Lpage  inc     .Lbyte+1
        bra     __sample_count
.Ledge  stb     .Lkept_b+1
.Lturn  jsr     turn
.Llow   addb    #0
        stb     .Llow+1
        adca    __sample_count+1
        sta     __sample_count+1
        bcc     .Lturn
.Lkept_b
        ldb     #0
        bra     __sample_kept
__sample_ended
        stb     .Lkept_b+1
        jsr     use_edges
        clr     __sample_output
        clr     __sample_output+1
        bra     .Lkept_b
        .endfunc

; void _start_sample(uint8_t period, const uint8_t *levels)
; Clobbers X. 100 cycles.
        routine __start_sample,0
        stx     .Lbyte+1
        ldx     #sample
        jmp     __start_sampling
        .endfunc

; In: B = the period, X -> the interrupt's code.
        routine __start_sampling,1
        pshs    cc
        orcc    #BOTH_MASKS
        stx     FIRQ_VECTOR+1
        tfr     b,a
        sta     .Lperiod+1
        clr     __sample_count+1
        deca
        ldb     #256-TIMER_EXTRA
        stb     GIME_TIMER+1
        sta     GIME_TIMER
        lda     first+1
        adda    second+1
        sta     __sample_mix+1
        ldd     #__sample_mix+1
        std     first_out+1
        std     second_out+1
        puls    cc,pc
        .endfunc

; A cartridge that starts itself would ask for FIRQ too, so that is turned off. The start-up code
; gives BASIC its own setting back.
        section .init.51
        ldx     #FIRQ_VECTOR
        ldd     1,x
        std     basic_jump+1
        lda     ,x
        sta     basic_jump
        lda     #$7E                    ; JMP
        sta     ,x
        lda     SOUND_GATE
        anda    #~1&$FF
        sta     SOUND_GATE
        clr     GIME_FIRQ
        lda     #OLD_VIDEO|GIME_FIRQ_ON
        sta     GIME_CONTROL
        andcc   #~BOTH_MASKS&$FF

        section .fini.71
        lda     basic_jump
        sta     FIRQ_VECTOR
        ldd     basic_jump+1
        std     FIRQ_VECTOR+1
