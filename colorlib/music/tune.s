; Reads a tune, whose codes docs/music.md defines. Each part has a list of its own, and counts in
; pulses, whose length is the tempo. Between one change and the next, a tick has only a subtraction
; to do. Times count 256ths of a CoCo's field at 60 Hz.
        include "player.inc"

TUNE_TAG        equ     'T
CODE_VOLUME     equ     $60
CODE_HAT        equ     $70             ; then the kick and the snare
CODE_REST       equ     $73
CODE_HOLD       equ     $74
CODE_TEMPO      equ     $75
CODE_REPEAT     equ     $76
LENGTH_BITS     equ     $3F
DETACHED        equ     $40
LONGEST_STRIDE  equ     15              ; so many of the longest pulses still fit in `due`

        ifdef   __COCO3__
FIELD_AT_60     equ     257
FIELD_AT_50     equ     309
        else
FIELD_AT_60     equ     256
FIELD_AT_50     equ     307
        endc

        section .bss.tune
        export  __parts
        export  __tune_state
__parts rmb     VOICES*PART_SIZE
__tune_state    rmb     1
parts_end       rmb     2
loops   rmb     1
due     rmb     2                       ; the time until the next change
field   rmb     2                       ; the time of a tick
pulse   rmb     2                       ; and of a pulse
stride  rmb     1                       ; the pulses from the last change to the next

; void _open_tune(MusicEnding ending, const uint8_t *tune)
; Half a tick is due, so that each change comes at the nearest. Clobbers X. 1,200 cycles.
        routine __open_tune,4
        pshs    x,u
        stb     loops
        clr     __tune_state
        ldd     ,x++
        cmpa    #TUNE_TAG
        bne     .Lopened
        decb
        cmpb    #VOICES
        bhs     .Lopened
        lda     #PART_SIZE
        mul
        addd    #__parts+PART_SIZE
        std     parts_end
        ldu     #__parts+VOICES*PART_SIZE
.Lclear clr     ,-u
        cmpu    #__parts
        bne     .Lclear
        clr     stride
.Lpart  ldd     ,x++
        addd    ,s
        std     PART_NEXT,u
        ldb     TONE_VOICE,u
        leau    PART_SIZE,u
        incb
        cmpb    #VOICES
        beq     .Ltime
        stb     TONE_VOICE,u
        bra     .Lpart
.Ltime  ldd     #FIELD_AT_60
        tst     __field_length
        bmi     .Lfield
        ldd     #FIELD_AT_50
.Lfield std     field
        lsra
        rorb
        std     due
        inc     __tune_state
.Lopened
        puls    x,u,pc
        .endfunc

; void _count_tune_time(void)
; Clobbers X. 39 cycles, or with a change 300, and 130 for each note besides sounding it.
        routine __count_tune_time,3
        lda     __tune_state
        cmpa    #TUNE_PLAYS
        bne     .Lcounted
        ldd     due
        subd    field
        std     due
        bmi     .Lchanges
.Lcounted
        rts
.Lchanges
        pshs    a,u                     ; the soonest change
.Lstride
        lda     #LONGEST_STRIDE
        sta     ,s
        ldu     #__parts
.Lnext_part
        lda     PART_PULSES,u
        suba    stride
        bne     .Lgoes_on
        bsr     change
.Lgoes_on
        sta     PART_PULSES,u
        cmpa    ,s
        bhs     .Llater
        sta     ,s
.Llater leau    PART_SIZE,u
        cmpu    parts_end
        bne     .Lnext_part
        lda     ,s
        sta     stride
        beq     .Lover
        ldb     pulse
        mul
        addb    due
        stb     due
        lda     ,s
        ldb     pulse+1
        mul
        addd    due
        std     due
        bmi     .Lstride
        puls    a,u,pc
.Lover  clr     __tune_state
        jsr     __sound_parts
        jsr     __choose_output
        puls    a,u,pc
        .endfunc

; Takes a part's codes as far as one that lasts for a time. A drum is a short noise.
; In: U -> the part. Out: A = the pulses until it next changes, or 0 at its end. Clobbers B, X.
        .func   change
        .frame  2
change  lda     PART_REST_AFTER,u
        beq     .Lread
        clr     PART_REST_AFTER,u
        pshs    a
        clrb
        bra     .Llevel
.Lread  ldx     PART_NEXT,u
.Lcode  cmpx    PART_REPEAT_END,u
        bne     .Lin_line
        ldx     PART_RESUME,u
        clr     PART_REPEAT_END,u
        clr     PART_REPEAT_END+1,u
.Lin_line
        ldb     ,x+
        bmi     .Llength
        cmpb    #CODE_VOLUME
        blo     .Ltimed
        cmpb    #CODE_HAT
        blo     .Lvolume
        cmpb    #CODE_TEMPO
        bhs     .Lword

.Ltimed stx     PART_NEXT,u
        lda     PART_LENGTH,u
        anda    #LENGTH_BITS
        pshs    a                       ; the pulses that are heard
        lda     PART_LENGTH,u
        inc     PART_REST_AFTER,u
        bita    #DETACHED
        bne     .Ldetached
        inc     ,s
        clr     PART_REST_AFTER,u
.Ldetached
        clra
        cmpb    #CODE_HAT
        blo     .Lnote
        subb    #CODE_REST
        beq     .Llevel
        bpl     .Lheld
        ldx     #drum_notes+CODE_REST-CODE_HAT
        lda     b,x
        sta     PART_NOTE,u
        addb    #CODE_REST-CODE_HAT+1
        lda     ,s
        stb     ,s
        suba    ,s
        bhs     .Lcut
        adda    ,s
        sta     ,s
        clra
.Lcut   adda    PART_REST_AFTER,u
        sta     PART_REST_AFTER,u
        lda     #WAVE_NOISE
        bra     .Lwave
.Lnote  stb     PART_NOTE,u
.Lwave  sta     TONE_WAVE,u
        ldb     PART_VOLUME,u
.Llevel stb     TONE_LEVEL,u
        tfr     u,d
        jsr     __sound_part
.Lheld  puls    a,pc

.Llength
        stb     PART_LENGTH,u
        bra     .Lcode
.Lvolume
        subb    #CODE_VOLUME
        aslb
        aslb
        stb     PART_VOLUME,u
        bra     .Lcode
.Lword  cmpb    #CODE_REPEAT
        bhs     .Lback
        ldd     ,x++
        std     pulse
        jbra    .Lcode
.Lback  bne     .Lend
        leax    3,x
        stx     PART_RESUME,u
        leax    -3,x
        tfr     x,d
        subd    ,x
        addb    2,x
        adca    #0
        std     PART_REPEAT_END,u
        bra     .Ljump
.Lend   lda     loops
        beq     .Lended
.Ljump  tfr     x,d
        subd    ,x
        tfr     d,x
        jbra    .Lcode
.Lended rts
        .endfunc

drum_notes
        fcb     $5B,$02,$4B

; unsigned _pitch_of(uint8_t note, const Output *output)
; Clobbers X. About 110 cycles, and 40 more at 50 Hz.
        routine __pitch_of,4
        tfr     b,a
        lsra
        lsra
        lsra
        lsra
        tst     OUTPUT_OCTAVE,x
        beq     .Loctaves
        nega
        adda    OUTPUT_OCTAVE,x
.Loctaves
        pshs    a
        lda     OUTPUT_BEND,x
        ldx     OUTPUT_PITCHES,x
        andb    #15
        aslb
        abx
        ldb     __field_length
        bmi     .Lunbent
        ldb     ,x
        pshs    a
        mul
        tst     ,s+
        bpl     .Lbend
        suba    ,x                      ; the product of a negative bend
.Lbend  asra
        rorb
        addd    ,x
        bra     .Lbent
.Lunbent
        ldd     ,x
.Lbent  andcc   #~1&$FF                 ; the last bit to be shifted out rounds it
        bra     .Lhalve
.Loctave
        lsra
        rorb
.Lhalve dec     ,s
        bpl     .Loctave
        adcb    #0
        adca    #0
        leas    1,s
        rts
        .endfunc
