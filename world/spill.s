; Compiled code for an object that crosses a side of the view; view.h has the reason.
        include "view.inc"

MOST_SPILLED_WORDS equ  96
SPILL_WORDS     equ     2
SPILL_LINES     equ     3
SPILL_CODE      equ     10              ; from S

        section .bss._run_spilling
kept    rmb     2*MOST_SPILLED_WORDS

each_word       macro                   ; NAME,FROM,TO
        ldu     ,s
        ldx     ,u
        lda     SPILL_WORDS,u
        ldb     SPILL_LINES,u
        pshs    d,x
        ldy     #kept
        ldb     _video+VIDEO_STRIDE
.Lcolumn\1
        lda     1,s
.L\1    ldu     ,\2
        stu     ,\3
        abx
        deca
        bne     .L\1
        ldx     2,s
        leax    2,x
        stx     2,s
        dec     ,s
        bne     .Lcolumn\1
        leas    4,s
        endm

; void _run_spilling(const Spill *spill, uint8_t *corner, Routine *code)
; Clobbers D, X. 140 cycles and the code's, 60 for each column of words, and 42 a word.
        routine __run_spilling,12
        pshs    d,x,y,u
        each_word save,x,y++
        ldx     2,s
        jsr     [SPILL_CODE,s]
        each_word restore,y++,x
        puls    d,x,y,u,pc
        .endfunc
