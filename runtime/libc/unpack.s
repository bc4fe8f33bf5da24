; unpack of <unpack.h>. The libraries call it __unpack in C, since a program may take the other name.
        include "routine.inc"

; void *unpack(void *to, const void *packed). About 45 cycles more than unpack.inc.
        routine ___unpack,12
        alias   _unpack
        pshs    y,u
        tfr     d,u
        bsr     .Lunpack
        tfr     u,d
        puls    y,u,pc
.Lunpack
        include "unpack.inc"
        .endfunc

; const void *__unpack_next(void *to, const void *packed): the same, but returns the stream's end.
        routine ___unpack_next,0
        jsr     ___unpack
        tfr     x,d
        rts
        .endfunc
