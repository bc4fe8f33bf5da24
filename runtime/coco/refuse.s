; Says why the program cannot run.
        include "host.inc"
        include "routine.inc"
        include "coco/start.inc"

; For the checks of the start-up code, which jump here. Returns to BASIC with D = 1.
; In: U -> a message.
        routine __refuse,0
        jsr     __say
        ldu     #1
        jmp     __leave
        .endfunc

; void _give_up(const char *message)
        routine __give_up,0
        tfr     d,u
        jsr     __say
        ldd     #1
        jmp     _exit
        .endfunc

; The same with no call of atexit's functions, which may be in an overlay. In: U -> the message.
        routine __fail,0
        jsr     __say
        ldd     #1
        jmp     __Exit
        .endfunc

; As the macro.
        routine __say,0
        say
        rts
        .endfunc
