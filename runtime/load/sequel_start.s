; The assembly of the loader of sequel.h. It wraps the start-up code, so that the program finds the
; machine as EXEC leaves it.
        include "routine.inc"
        include "coco/start.inc"
        include "coco/upper_ram.inc"

; These lie just after the mark, where cc6809 finds them.
        section .init.00
        bra     .Lload
        export  _own_name,_sequel_signature
_own_name
        zmb     11
_sequel_signature
        zmb     5
.Lload  bsr     .Lloader
        subd    #0
        bne     .Lfailed
        jmp     [EXEC_ADDRESS]
.Lfailed
        rts
.Lloader

        section .rodata.sequel
.Lno_room
        fcn     "NO ROOM"
.Lno_64k
        fcn     "NEEDS 64K"

        section .init.02
        ldu     #.Lno_room
        test_basic_stack
        lblt    __refuse
        pshs    cc
        jsr     .Lswitch_in
        test_upper_ram
        tfr     d,y
        jsr     .Lswitch_out
        puls    cc
        ldu     #.Lno_64k
        leay    ,y
        lbne    __refuse

; void copy_to_any_ram(void *to, const void *from, size_t size)
        routine _copy_to_any_ram,7
        pshs    cc,d,x
        bsr     .Lswitch_in
        ldd     7,s
        pshs    d
        ldd     3,s
        ldx     5,s
        jsr     __copy
        leas    2,s
        bsr     .Lswitch_out
        puls    cc,d,x,pc
        upper_ram_switches
        .endfunc
