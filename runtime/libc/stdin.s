; The compiler requires ___stdin in a program that names stdin. So one that reads files and never
; stdin is spared the keyboard's code: stream.c's way to that is a weak reference.
        include "routine.inc"

        export  ___stdin
___stdin equ    1

; int __look_at_stdin(bool takes)
        routine ___look_at_stdin,0
        jmp     ___look_at_input
        .endfunc
