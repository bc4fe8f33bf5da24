; Enters and leaves overlays, for the stubs that binutils/ld/overlay_stubs.c makes. The file that
; includes this names the entry, and defines `bring`, which makes the overlay in B present and may
; clobber D, X, Y and U.
;
; A call leaves the stack and the registers as its caller made them, whatever its convention. So its
; return address and the overlay to come back to are kept apart, in __overlay_calls. An overlay is
; brought back only for a caller that needs it, and the last one stays while none is needed.
;
; The debugger looks for __overlay_present and __overlay_return by name.
        include "routine.inc"
        include "coco/hardware.inc"

; A record of __overlay_calls.
OVERLAY_BEFORE equ 0
RETURN_ADDRESS equ 1
STACK_AT_CALL equ 3                     ; where that address was
RECORD  equ     5

SAVED   equ     7                       ; CC, D, X and U

        section .bss.overlay
.Lneeded
        rmb     1                       ; by the innermost call, or 0
__overlay_present
        rmb     1
.Lnext_record
        rmb     2

        section .rodata.overlay
.Ltoo_deep_message
        fcn     "OVERLAYS NEST TOO DEEP"

        section .init.31
        ldx     #__overlay_calls
        stx     .Lnext_record

; A stub calls this, and has the overlay's number and the function's address after that call.
; With the stub, 80 cycles from within the same overlay; else 270 there and back, and `bring`.
enter_overlay macro                     ; NAME
        routine \1,SAVED
        pshs    cc,d,x,u
        orcc    #BOTH_MASKS
        ldu     SAVED,s
        pulu    b,x
        stx     SAVED,s
        cmpb    .Lneeded
        beq     .Lgo_on
        ldu     SAVED+2,s
        cmpu    #__overlay_return       ; a tail call returns by the record of the call before it
        beq     .Lrecorded
        ldx     .Lnext_record
        cmpx    #__overlay_calls_end
        beq     .Ltoo_deep
        lda     .Lneeded
        sta     ,x+
        stu     ,x++
        leau    SAVED+2,s
        stu     ,x++
        stx     .Lnext_record
        ldx     #__overlay_return
        stx     ,u
.Lrecorded
        bsr     .Lneed
.Lgo_on puls    cc,d,x,u,pc

.Ltoo_deep
        ldu     #.Ltoo_deep_message
        jmp     __fail

__overlay_return
        pshs    cc,d,x,u,pc             ; the last is only room
        orcc    #BOTH_MASKS
        ldx     .Lnext_record
        leax    -RECORD,x
        stx     .Lnext_record
        ldu     RETURN_ADDRESS,x
        stu     SAVED,s
        ldb     OVERLAY_BEFORE,x
        bra     .Lrecorded

; In: B = an overlay, or 0. Clobbers D, X and U.
.Lneed  stb     .Lneeded
        beq     .Lis_there
        cmpb    __overlay_present
        beq     .Lis_there
        stb     __overlay_present
        pshs    y
        jsr     bring
        puls    y
.Lis_there
        rts
        .endfunc

; Stands in for longjmp, and first ends the calls that it will pass over.
        routine __leave_overlays,SAVED
        pshs    cc,d,x,u
        orcc    #BOTH_MASKS
        tfr     d,u
        ldu     2,u                     ; S at the call of setjmp
        ldx     .Lnext_record
        ldb     .Lneeded
.Lrecord
        cmpx    #__overlay_calls
        beq     .Lleft
        cmpu    STACK_AT_CALL-RECORD,x
        blo     .Lleft
        leax    -RECORD,x
        ldb     OVERLAY_BEFORE,x
        bra     .Lrecord
.Lleft  stx     .Lnext_record
        jsr     .Lneed
        puls    cc,d,x,u
        jmp     _longjmp
        .endfunc
        endm
