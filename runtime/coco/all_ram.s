; Switches 32K of RAM in, in place of BASIC. The linker requires this for --ram=64.
        include "routine.inc"
        include "coco/start.inc"
        include "coco/upper_ram.inc"

PATTERN equ     $91AE

        section .rodata.all_ram
.Lmessage
        fcn     "NEEDS 64K"

; Tries a word of upper RAM. Putting back its twin in the lower half shows up a machine where the
; two halves are the same chips.
        section .init.07
        export  __all_ram
__all_ram
        .require __timer                ; BASIC's interrupt handler goes with the ROMs
        jsr     __map_upper_ram
        ldu     SCREEN
        ldd     #PATTERN
        std     UPPER_RAM+SCREEN
        stu     SCREEN
        ldu     #.Lmessage
        cmpd    UPPER_RAM+SCREEN
        lbne    __refuse
        ldx     #__upper_size
        pshs    x
        ldx     #__upper_start
        clrb
        jsr     __fill_small
        leas    2,s

; crt0 then puts a CoCo 3 back in its own map.
        section .fini.95
        sta     SAM_MAP_ROM
        ldx     #BASIC_BLOCKS
        jsr     .Lmap_blocks

        section .fini.101
        jsr     __map_upper_ram

; Masks the interrupts. Clobbers D and X.
        routine __map_upper_ram,0
        orcc    #BOTH_MASKS
        sta     SAM_MAP_RAM
        ldx     #HSCREEN_BLOCKS
.Lmap_blocks
        map_blocks
        rts
        .endfunc
