; Finding a file and its sectors on a DragonDOS disk. file.h has the declarations.
        include "routine.inc"
        include "include/errno.inc"
        include "disk/dragon/layout.inc"
        include "disk/file.inc"

; unsigned char __open_file(DiskFile *file, const char *name, void *scratch).
; Out: D = the result. If the file is there, its slot is set even if it is damaged.
        routine ___open_file,14
IN_SCRATCH equ  0                       ; which sector that has
ENTRIES equ     1                       ; how many more the file may have
TOTAL   equ     2                       ; of the disk's sectors
SCRATCH equ     10
        pshs    d,x,y,u
        tfr     d,u
        leay    ,x
        clra
        clrb
        std     FILE_SIZE,u
        std     FILE_SIZE+2,u
        sta     FILE_SLOT,u
        sta     FILE_COUNT,u
        ldd     #256+MOST_ENTRIES
        std     IN_SCRATCH,s
        ldd     #DIRECTORY_TRACK*256+1
        ldx     SCRATCH,s
        jsr     __read_place
        bne     .Ldone
        ldx     SCRATCH,s
        leax    GEOMETRY,x
        ldd     2,x
        coma
        comb
        cmpd    ,x
        bne     .Ldamaged
        stb     FILE_TRACK_SECTORS,u
        mul
        std     TOTAL,s
        clrb
.Lslot  bsr     .Lentry
        bita    #ENDS_DIRECTORY
        bne     .Labsent
        bita    #IS_FREE|IS_FURTHER
        bne     .Lother
        jsr     __compare_names
        beq     .Lfound
.Lother inc     FILE_SLOT,u
        ldb     FILE_SLOT,u
        cmpb    #SLOTS
        bne     .Lslot
.Labsent
        ldb     #ENOENT
        bra     .Ldone

; In: B = a slot. Out: A = its flags, X -> after them. A failure ends __open_file.
.Lentry lda     #FIRST_DIRECTORY_SECTOR-1
.Ldivide
        inca
        subb    #SECTOR_SLOTS
        bcc     .Ldivide
        pshs    b
        cmpa    IN_SCRATCH+3,s
        beq     .Lin_scratch
        sta     IN_SCRATCH+3,s
        ldb     #DIRECTORY_TRACK
        exg     a,b
        ldx     SCRATCH+3,s
        jsr     __read_place
        beq     .Lin_scratch
        leas    3,s
        bra     .Ldone
.Lin_scratch
        ldd     #ENTRY_SIZE*256+SECTOR_SLOTS
        addb    ,s+
        mul
        ldx     SCRATCH+2,s
        abx
        lda     ,x+
        rts

.Ldamaged
        ldb     #EIO
.Ldone  clra
        leas    4,s
        puls    y,u,pc

.Lfound leay    FILE_PIECES,u
        ldb     #FIRST_RUNS
        pshs    b,x                     ; the runs to go, and the entry
        leax    ENTRY_RUNS-1,x
.Lrun   ldd     ,x++
        std     ,y
        clra
        ldb     ,x+
        beq     .Lnext_run
        stb     2,y
        addd    ,y
        bcs     .Lbad_run
        cmpd    TOTAL+3,s
        bls     .Lgood_run
.Lbad_run
        puls    b,x
        bra     .Ldamaged
.Lgood_run
        leay    3,y
        inc     FILE_COUNT,u
        clra
        ldb     -1,x
        addd    FILE_SIZE+1,u
        std     FILE_SIZE+1,u
.Lnext_run
        dec     ,s
        bne     .Lrun
        puls    b,x
        ldb     ENTRY_LAST-1,x
        lda     -1,x
        bita    #GOES_ON
        beq     .Lended
        dec     ENTRIES,s
        beq     .Ldamaged
        cmpb    #SLOTS
        bhs     .Ldamaged
        jbsr    .Lentry
        anda    #IS_FREE|ENDS_DIRECTORY|IS_FURTHER
        deca
        bne     .Ldamaged
        ldb     #FURTHER_RUNS
        pshs    b,x
        bra     .Lrun

.Lended tstb                            ; 0 stands for a full sector
        beq     .Ldone
        ldx     FILE_SIZE+1,u
        beq     .Lempty
        leax    -1,x
        stx     FILE_SIZE+1,u
        stb     FILE_SIZE+3,u
.Lempty clrb
        bra     .Ldone
        .endfunc

; unsigned __file_place(const DiskFile *file, unsigned index).
; About 70 cycles, 25 a run and 14 a track.
        routine ___file_place,4
        pshs    x
        tfr     d,x
        ldd     FILE_TRACK_SECTORS,x
        pshs    d                       ; and the runs to go
        ldd     2,s
        leax    FILE_PIECES-3,x
.Lnext  dec     1,s
        bmi     .Lbeyond
        leax    3,x
        subb    2,x
        sbca    #0
        bcc     .Lnext
        addb    2,x
        clra
        addd    ,x
        clr     2,s
.Ltrack inc     2,s
        subb    ,s
        sbca    #0
        bcc     .Ltrack
        adda    2,s                     ; from -1
        addb    ,s
        incb
        bra     .Lplaced
.Lbeyond
        clra
        clrb
.Lplaced
        leas    4,s
        rts
        .endfunc
