; Compiled code for an object that crosses a side of the view; view.h has the reason.
        include "view.inc"

MOST_SPILLED_WORDS equ  96

        section .bss._run_spilling
kept    rmb     2*MOST_SPILLED_WORDS

; From S
FIRST           equ     0               ; of the words that are kept
WORDS           equ     2               ; across
CORNER          equ     3
CODE            equ     5
LINES           equ     14

each_word       macro                   ; NAME,FROM,TO
        ldx     FIRST,s
        lda     WORDS,s
        ldb     _video+VIDEO_STRIDE
        ldy     #kept
.Lcolumn\1
        pshs    a,x
        lda     LINES+3,s
.L\1    ldu     ,\2
        stu     ,\3
        abx
        deca
        bne     .L\1
        puls    a,x
        leax    2,x
        deca
        bne     .Lcolumn\1
        endm

; bool _run_spilling(uint8_t *corner, Routine *code, uint8_t lines)
; Clobbers X. 190 cycles and the code's, 60 for each column of words, and 42 a word.
        routine __run_spilling,13
        pshs    d,x,y,u
        tfr     d,x
        lda     __cut+CUT_LEFT+1
        adda    __cut+CUT_BYTES
        tst     __cut+CUT_LEFT
        bmi     .Lleft
        suba    _video+VIDEO_STRIDE     ; the bytes beyond the right
        ldb     _video+VIDEO_STRIDE
        subb    __cut+CUT_LEFT+1
        abx
        bra     .Lcount
.Lleft  cmpa    _video+VIDEO_STRIDE
        bhi     .Lrefuse
        lda     __cut+CUT_LEFT+1
        nega
        bita    #1
        beq     .Lcount
        leax    -1,x
.Lcount inca
        lsra
        pshs    a
        pshs    x
        ldb     LINES,s
        mul
        subd    #1
        cmpd    #MOST_SPILLED_WORDS
        bhs     .Ltoo_many
        each_word save,x,y++
        ldx     CORNER,s
        jsr     [CODE,s]
        each_word restore,y++,x
        ldb     #1
        leas    7,s
        puls    y,u,pc
.Ltoo_many
        leas    3,s
.Lrefuse
        clrb
        leas    4,s
        puls    y,u,pc
        .endfunc
