; Reaching the 32K of RAM that BASIC hides.
;
; A CoCo 3 is in the map with all RAM already, and has BASIC copied there. So there a program gets
; the blocks of HSCREEN's picture, which every CoCo 3 has. $FE00-$FEFF does not move, and is not used.

; On a CoCo 3, puts four blocks in a row at UPPER_RAM. In: X = the first two. Clobbers D and X.
map_blocks macro
        test_coco3
        bne     mapped@
        stx     UPPER_BLOCKS
        leax    $0202,x
        stx     UPPER_BLOCKS+2
mapped@
        endm

; Defines two subroutines that switch the RAM in, with the interrupts masked, and BASIC back. Both
; clobber D and X.
upper_ram_switches macro
.Lswitch_in
        orcc    #BOTH_MASKS
        sta     SAM_MAP_RAM
        ldx     #HSCREEN_BLOCKS
        bra     .Lswitch_blocks
.Lswitch_out
        ldx     #BASIC_BLOCKS
        test_coco3
        beq     .Lswitch_blocks
        sta     SAM_MAP_ROM
.Lswitch_blocks
        map_blocks
        rts
        endm

; Sets Z if the RAM that has been switched in is there, and is not the lower half again. It keeps
; what is loaded in it. Clobbers D.
test_upper_ram macro
        lda     UPPER_RAM+SCREEN
        ldb     SCREEN
        com     UPPER_RAM+SCREEN
        eora    UPPER_RAM+SCREEN
        eorb    SCREEN
        com     UPPER_RAM+SCREEN
        subd    #$FF00
        endm

; Sets the flags for BLT if BASIC's stack is not in the bytes from BASIC_TOP up, with room there for
; some calls and an interrupt. Clobbers X.
test_basic_stack macro
        leax    -48,s
        cmpx    #BASIC_TOP              ; signed, so that a stack in upper RAM is less too
        endm
