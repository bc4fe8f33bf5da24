; Overlays in a file. The table has its name; then each overlay's first sector, the number of them,
; and the sum of their words. The sum shows up a disk that has been changed for another.
        include "overlay/enter.inc"
        include "disk/file.inc"

FIRST   equ     0
COUNT   equ     2
SUM     equ     3
ROW     equ     5
IS_6309 equ     $40                     ; in the high byte of __machine

        enter_overlay __enter_from_disk

        section .bss.overlay_file
.Lfile  rmb     FILE_BYTES

        section .rodata.overlay_file
.Lunreadable
        fcn     "CANNOT READ ITS .OVL FILE"

; A caller may count on DP and on a 6309's W. The second try looks the file up again.
        section .text.bring
        .func   bring
        .frame  8
bring   lda     #ROW
        mul
        addd    #__overlay_table+NAME_LENGTH-ROW
        tfr     d,u
        ldd     #__machine
        clrb
        pshs    dp
        tfr     b,dp
        anda    #IS_6309
        tfr     d,y
        beq     .Lsaved
        fdb     $1038                   ; PSHSW
.Lsaved tst     .Lfile+FILE_COUNT
        beq     .Lopen
        bsr     .Lread
        beq     .Lbrought
.Lopen  ldx     #__overlay_room
        pshs    x
        ldd     #.Lfile
        ldx     #__overlay_table
        jsr     ___open_file
        leas    2,s
        tstb
        bne     .Lfailed
        bsr     .Lread
        beq     .Lbrought
.Lfailed
        ldu     #.Lunreadable
        jmp     __fail
.Lbrought
        leay    ,y
        beq     .Lrestored
        fdb     $1039                   ; PULSW
.Lrestored
        puls    dp,pc

; In: U -> the overlay's row. Out: Z if it has arrived.
.Lread  clra
        ldb     COUNT,u
        ldx     #__overlay_room
        pshs    d,x
        ldd     #.Lfile
        ldx     FIRST,u
        jsr     ___read_file
        leas    4,s
        tstb
        bne     .Lchecked
        lda     COUNT,u
        addd    #__overlay_room
        pshs    d
        ldx     #__overlay_room
        ldd     SUM,u
word@   subd    ,x++
        cmpx    ,s
        bne     word@
        std     ,s++
.Lchecked
        rts
        .endfunc
