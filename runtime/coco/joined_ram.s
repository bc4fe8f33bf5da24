; Gives the program all 64K in one piece. The linker requires this in place of all_ram.s, for a
; program that does not fit around BASIC's stack.
;
; It wraps all the other start-up code, which finds the RAM switched in and the stack at its top.
; BASIC's stack and strings change places with the last bytes of the RAM for as long as the program
; runs. Only .init is sure to lie below them, so all of this is there.
        include "host.inc"
        include "coco/start.inc"
        include "coco/upper_ram.inc"

; What is kept at the top of the program's stack.
BASIC_STACK equ __low_ram_top-2
BASIC_WARM_START equ __low_ram_top-4
WAS_RESET equ   __low_ram_top-5

        section .init.00
        export  __joined_ram
__joined_ram
        .require __timer                ; BASIC's interrupt handler goes with the ROMs
        pshs    cc,dp,y,u
        ldu     #.Lno_room
        test_basic_stack
        blt     .Lrefuse
        include "stop_motor.inc"
        bsr     .Lswitch_in
        test_upper_ram
        lbeq    .Lhas_64k
        bsr     .Lswitch_out
        ldu     #.Lno_64k
.Lrefuse
        say
        ldd     #1
        puls    cc,dp,y,u,pc
.Lno_room
        fcn     "NO ROOM"
.Lno_64k
        fcn     "NEEDS 64K"

        upper_ram_switches

; Clobbers D, X, Y and U.
.Lexchange
        ldx     #BASIC_TOP
        ldu     #__low_ram_top
.Lword  ldd     ,x
        ldy     ,u
        sty     ,x++
        std     ,u++
        cmpx    #UPPER_RAM
        bne     .Lword
        rts

; WARM_START is given back first, so that a second RESET gets out even of a damaged program.
.Lreset nop
        bsr     .Lswitch_in
        ldx     BASIC_WARM_START
        stx     <WARM_START
        inc     WAS_RESET
        lds     #WAS_RESET-2-SAVED_STATE
        jmp     __Exit

.Lhas_64k
        leau    ,s
        lds     #__low_ram_top
        ldx     <WARM_START
        clrb
        pshs    b,x,u
        jbsr    .Lexchange
        bsr     .Lprogram
        pshs    d
        jbsr     .Lexchange
        puls    u
        puls    b,y
        ldx     <WARM_START
        cmpx    #.Lreset
        bne     .Lhas_own               ; the program has set one of its own
        sty     <WARM_START
.Lhas_own
        lds     ,s
        tstb
        beq     .Lreturn
        sty     SAVED_REGISTERS,s       ; in place of EXEC's return address
.Lreturn
        jbsr    .Lswitch_out
        tfr     u,d
        puls    cc,dp,y,u,pc
.Lprogram

        section .init.36
        ldx     #.Lreset
        stx     <WARM_START
