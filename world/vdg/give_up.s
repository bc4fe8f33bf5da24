; Ending the program with a message, as a CoCo 3's COLORLIB does.
        include "routine.inc"

; void _give_up(const char *message)
        routine __give_up,0
        tfr     d,u
        jsr     __say
        ldd     #1
        jmp     _exit
        .endfunc
