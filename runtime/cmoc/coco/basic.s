; Calls of BASIC's ROM, as machine.h declares them. Each takes its argument in B or D, clobbers D
; and X, and takes at most 30 cycles besides the ROM's. The compiler sets DP to 0 around them.
        include "routine.inc"
        include "cmoc/coco/basic.inc"
        ifdef   __DRAGON__
        include "cmoc/dragon/rom.inc"
        else
        include "cmoc/coco/rom.inc"
        endc

; For a routine that may change Y or U.
guarded macro                           ; NAME,ADDRESS
        routine \1,4
        pshs    y,u
        jsr     \2
        puls    y,u,pc
        .endfunc
        endm

        guarded ___basic_sound,ROM_SOUND
        guarded ___basic_read_sticks,ROM_READ_STICKS
        guarded ___basic_width,ROM_WIDTH
        guarded ___basic_wide_cls,ROM_WIDE_CLS
        guarded ___basic_wide_locate,ROM_WIDE_LOCATE
        guarded ___basic_hscreen,ROM_HSCREEN

; Out: B = a new key, or 0.
        routine ___basic_key,0
        jsr     [POLCAT_POINTER]
        tfr     a,b
        rts
        .endfunc

; Out: B = a key.
        routine ___basic_wait_for_key,0
        jsr     ROM_WAIT_FOR_KEY
        tfr     a,b
        rts
        .endfunc

; Out: D -> a line from the keyboard.
        routine ___read_line,0
        jsr     ROM_READ_LINE
        ldd     #LINE_BUFFER
        rts
        .endfunc

        routine ___basic_cls,0
        cmpb    #8
        bls     .Lcolor
        jmp     ROM_CLS
.Lcolor jmp     ROM_CLS_COLOR
        .endfunc

        routine ___basic_dskcon,0
        jmp     [DSKCON_POINTER]
        .endfunc

        routine ___basic_reset,0
        jmp     ROM_RESET
        .endfunc

        routine ___basic_hset,4
        pshs    y,u
        jsr     ROM_HCOLOR
        jsr     ROM_HSET
        puls    y,u,pc
        .endfunc
