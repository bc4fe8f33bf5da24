; Start-up and exit on the CoCo 3. It does for BASIC all that coco/crt0.s does, and has the same
; order of fragments. It also puts blocks of the program's own in place of BASIC's from OWN_START up,
; and doubles the speed. Only .init is sure to lie below those blocks, so all that runs without them
; is there.
        include "coco/start.inc"
        include "coco3/hardware.inc"
        include "host.inc"

STACK_USED equ  64                      ; of BASIC's

        section .bss.start
        export  __first_block
__first_block
        rmb     1                       ; that is fitted
.Lbasic_stack
        rmb     2
.Lbasic_warm_start
        rmb     2
.Lwas_reset
        rmb     1

        include "main.inc"

        section .init.01
        .require __timer                ; BASIC's interrupt handler goes with its blocks
        pshs    cc,dp,y,u
        ldu     #.Lnot_coco3
        test_coco3
        bne     .Lrefuse
        jsr     .Lold_video
        ldu     #.Lno_room
        cmps    #__start
        blo     .Lhas_room
        cmps    #OWN_START+STACK_USED
        blo     .Lrefuse
.Lhas_room

; In 128K, block 0 is another name for TOP_BLOCK.
        orcc    #BOTH_MASKS
        ldd     #TOP_BLOCK
        std     WINDOW_SLOT
        lda     WINDOW+BLOCK_SIZE
        com     WINDOW
        eora    WINDOW+BLOCK_SIZE
        com     WINDOW
        ldx     #(BASIC_BLOCK+5)*256+BASIC_BLOCK+6
        stx     WINDOW_SLOT
        anda    #TOP_BLOCK
        jbeq    .Lfits
        ldu     #.Lno_512k
        ldx     #__machine
        exg     d,x
        tstb                            ; the low byte of the kilobytes that it was linked for
        exg     d,x
        jbne    .Lfits

; In: U -> a message. __say may not be there yet.
.Lrefuse
        say
        ldd     #1
        puls    cc,dp,y,u,pc
.Lnot_coco3
        fcn     "NEEDS A COCO 3"
.Lno_512k
        fcn     "NEEDS 512K"
.Lno_room
        fcn     "NO ROOM"

.Lfits  tfr     d,y
        include "coco/motor.inc"
        ldx     #VECTORS
.Lsave_vectors
        ldd     ,x++
        pshs    d
        cmpx    #VECTORS_END
        bne     .Lsave_vectors
        ldx     #GIME_PALETTE
.Lsave_palette
        ldd     ,x++
        pshs    d
        cmpx    #GIME_PALETTE+GIME_SLOTS
        bne     .Lsave_palette
        lda     PIA0+1
        ldb     PIA0+3
        pshs    d
        lda     PIA1+1
        ldb     PIA1+3
        pshs    d
        leau    ,s
        ldx     #.Lclear
        ; Falls through.

; Switches the program's blocks in, with an empty stack, and goes on at X.
.Lswitch
        ldd     #OWN_BLOCK*256+OWN_BLOCK+1
        std     OWN_SLOT
        addd    #$0202
        std     OWN_SLOT+2
        lda     #TOP_BLOCK
        sta     OWN_SLOT+4
        lds     #OWN_END
        sta     SAM_FAST
        jmp     ,x

; WARM_START is given back first, so that a second RESET gets out even of a damaged program.
.Lreset nop
        orcc    #BOTH_MASKS
        ldx     #.Lafter_reset
        bra     .Lswitch
.Lafter_reset
        ldx     .Lbasic_warm_start
        stx     <WARM_START
        inc     .Lwas_reset
        jmp     __Exit

; In: X = BASIC's S, U = the status, B = whether RESET was pressed.
.Lswitch_back
        clr     GIME_TASK
        ldy     #GIME_MMU
        lda     #BASIC_BLOCK
.Lblock sta     ,y+
        inca
        cmpa    #BASIC_BLOCK+8
        bne     .Lblock
        leas    ,x
        tfr     d,y
        puls    d
        sta     PIA1+1
        stb     PIA1+3
        puls    d
        sta     PIA0+1
        stb     PIA0+3
        ldx     #GIME_PALETTE+GIME_SLOTS
.Lrestore_palette
        puls    d
        std     ,--x
        cmpx    #GIME_PALETTE
        bne     .Lrestore_palette
        ldx     #VECTORS_END
.Lrestore_vectors
        puls    d
        std     ,--x
        cmpx    #VECTORS
        bne     .Lrestore_vectors
        clr     VIDEO_MODE
        ldx     #SAM_MODE               ; text mode, at the slow speed
.Lsam   sta     ,x++
        cmpx    #SAM_RAM_SIZE
        bne     .Lsam
        sta     SAM_SET_F1
        bsr     .Lold_video
        tfr     y,d
        tstb
        beq     .Lreturn
        ldx     <WARM_START
        beq     .Lreturn                ; a loader stands in for BASIC
        stx     SAVED_REGISTERS,s       ; in place of EXEC's return address
.Lreturn
        tfr     u,d
        puls    cc,dp,y,u,pc

; Does as WIDTH 32 would, but for clearing the screen. Clobbers D.
.Lold_video
        clra
        clrb
        std     <WIDE_SCREEN
        std     GIME_RESOLUTION
        std     GIME_ADDRESS+1
        ldd     #$0F00+USUAL_BANK
        std     GIME_FIRST_LINE
        lda     #OLD_VIDEO
        sta     GIME_CONTROL
        rts

.Lclear ldx     #__bss_start
.Lbss   clr     ,x+
        cmpx    #__bss_end
        bne     .Lbss

        section .init.02
        stu     .Lbasic_stack
        tfr     y,d
        sta     __first_block
        ldx     <WARM_START
        stx     .Lbasic_warm_start

        section .init.35
        ldx     #.Lreset
        stx     <WARM_START

        section .fini.70
        orcc    #BOTH_MASKS

        section .fini.90
        puls    u
        ldx     <WARM_START
        cmpx    #.Lreset
        bne     __leave                 ; the program has set one of its own
        ldx     .Lbasic_warm_start
        stx     <WARM_START
        export  __leave
__leave

        section .fini.99
        ldx     .Lbasic_stack
        ldb     .Lwas_reset
        jmp     .Lswitch_back
