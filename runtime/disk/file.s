; What reading a file is like on either kind of disk. file.h has the declarations.
        include "routine.inc"
        include "include/errno.inc"
        include "disk/file.inc"
        include "disk/sector.inc"

; unsigned char __read_file(const DiskFile *file, unsigned first, unsigned count, void *to).
; Out: B = the result.
        routine ___read_file,4
        pshs    d,u
        leau    ,x
        bra     .Lcount
.Lsector
        leax    -1,x
        stx     6,s
        ldd     ,s
        leax    ,u
        leau    1,u
        jsr     ___file_place
        ldx     8,s
        inc     8,s
        jsr     __read_place
        bne     .Lread
.Lcount clrb
        ldx     6,s
        bne     .Lsector
.Lread  clra
        puls    x,u,pc
        .endfunc

; In: D = a place, or 0 for a failure; X = a buffer. Out: D = the result, with Z set for 0.
        routine __read_place,0
        tstb
        beq     .Lunreadable
        jsr     ___read_sector
        alias   ___sector_error
        tstb
        beq     .Lresult
        bmi     .Lnot_ready
        andb    #SECTOR_PROTECTED
        beq     .Lunreadable
        ldd     #EROFS
        rts
.Lnot_ready
        ldd     #ENXIO
        rts
.Lunreadable
        ldb     #EIO
.Lresult
        clra
        tstb
        rts
        .endfunc

; In: X and Y -> names. Out: Z set if they are alike. One bit is all that tells a capital from its
; small letter, and a space from DragonDOS's padding. Clobbers D.
        routine __compare_names,0
        ldb     #NAME_LENGTH-1
.Lcharacter
        lda     b,x
        eora    b,y
        anda    #$FF-$20
        bne     .Lcompared
        decb
        bpl     .Lcharacter
        clra
.Lcompared
        rts
        .endfunc
