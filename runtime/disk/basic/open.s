; Finding a file and its sectors on a Disk BASIC disk. file.h has the declarations.
        include "routine.inc"
        include "include/errno.inc"
        include "disk/basic/layout.inc"
        include "disk/file.inc"

; unsigned char __open_file(DiskFile *file, const char *name, void *scratch).
; Out: D = the result. If the file is there, its slot is set even if it is damaged.
        routine ___open_file,10
SCRATCH equ     8
        pshs    x,y,u                   ; X's place is for the bytes in the last sector
        tfr     d,u
        leay    ,x
        clr     FILE_COUNT,u
        clrb
        stb     FILE_SIZE,u
        stb     FILE_SLOT,u
.Lsector
        lsrb
        lsrb
        lsrb
        addb    #FIRST_DIRECTORY_SECTOR
        ldx     SCRATCH,s
        bsr     .Lread
        bne     .Ldone
.Lentry lda     ,x
        inca                            ; NEVER_USED
        beq     .Labsent
        jsr     __compare_names
        beq     .Lfound
        leax    ENTRY_SIZE,x
        inc     FILE_SLOT,u
        ldb     FILE_SLOT,u
        bitb    #SECTOR_SLOTS-1
        bne     .Lentry
        cmpb    #SLOTS
        bne     .Lsector
.Labsent
        ldb     #ENOENT
        bra     .Ldone

; Reads sector B of the directory's track to X, which it keeps.
.Lread  pshs    x
        lda     #DIRECTORY_TRACK
        jsr     __read_place
        puls    x,pc

.Ldamaged
        ldb     #EIO
.Ldone  clra
        puls    x,y,u,pc

.Lfound ldd     ENTRY_LAST_BYTES,x
        std     ,s
        cmpd    #256
        bhi     .Ldamaged
        ldb     ENTRY_FIRST_GRANULE,x
        stb     FILE_PIECES,u
        ldb     #FAT_SECTOR
        ldx     SCRATCH,s
        bsr     .Lread
        bne     .Ldone
        leay    FILE_PIECES,u
        lda     ,y
.Lgranule
        cmpa    #MOST_GRANULES
        bhs     .Ldamaged
        cmpb    #MOST_GRANULES          ; the chain has come round on itself
        bhs     .Ldamaged
        sta     ,y+
        incb
        lda     a,x
        cmpa    #LAST_GRANULE
        blo     .Lgranule
        stb     FILE_COUNT,u
        suba    #LAST_GRANULE
        bne     .Lhas_sectors
        ldx     #256                    ; so the sector before is the last, and is full
        stx     ,s
.Lhas_sectors
        cmpa    #GRANULE_SECTORS
        bhi     .Ldamaged
        adda    ,s
        ldx     #-GRANULE_SECTORS-1
        leax    a,x
        lda     #GRANULE_SECTORS
        mul
        leax    d,x
        stx     FILE_SIZE+1,u
        ldb     1,s
        stb     FILE_SIZE+3,u
        clrb
        bra     .Ldone
        .endfunc

; unsigned __file_place(const DiskFile *file, unsigned index). About 60 cycles, and 25 a granule.
        routine ___file_place,2
        exg     d,x
        pshs    d
        leax    FILE_COUNT,x
        ldb     ,x
        stb     ,s                      ; the granules to go
        ldb     1,s
.Lnext  dec     ,s
        bmi     .Lbeyond
        leax    1,x
        subd    #GRANULE_SECTORS
        bcc     .Lnext
        addb    #GRANULE_SECTORS+1
        lda     ,x
        lsra
        bcc     .Lhalved
        addb    #GRANULE_SECTORS
.Lhalved
        cmpa    #DIRECTORY_TRACK
        sbca    #-1
        puls    x,pc
.Lbeyond
        clra
        clrb
        puls    x,pc
        .endfunc
