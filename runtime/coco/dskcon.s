; The sector driver's way through DSKCON, for a drive that is no floppy: one of HDB-DOS's, on
; DriveWire or a hard disk. The DOS may be switched out, and the caller, its stack and its buffer may
; lie behind it. So the call is made from one of the DOS's sector buffers, and the bytes go by the other.
        include "routine.inc"
        include "coco/hardware.inc"
        include "coco3/hardware.inc"
        include "disk/chip.inc"

DSKCON_POINTER equ $C004
DOS_OPERATION equ $EA                   ; then the drive
DOS_PLACE equ   $EC
DOS_BUFFER equ  $EE
DOS_STATUS equ  $F0
DOS_READS equ   2                       ; and 3 writes
FIRST_BUFFER equ $0600
SECOND_BUFFER equ $0700
BUFFERS_END equ $0800
DOS_BLOCKS equ  $3D3E                   ; of a CoCo 3, for WINDOW_SLOT: Color BASIC and the DOS
ZERO_FLAG equ   $04

        weak    __native

; In: A = the track, B = the sector, X = the buffer, Y = the chip's command.
; Out: B = the status. Clobbers A, X, Y and U.
        routine __call_dskcon,10
        pshs    cc,dp,x
        orcc    #BOTH_MASKS
        std     >DOS_PLACE
        ldu     #FIRST_BUFFER
        stu     >DOS_BUFFER
        tfr     y,d
        andb    #WRITES
        beq     .Lreads
        clrb
        bsr     .Lcopy
        incb
.Lreads tfr     b,a
        adda    #DOS_READS
        ldb     ___disk_drive
        std     >DOS_OPERATION
        pshs    a
        ldx     #.Lcall
        ldu     #SECOND_BUFFER
        ldb     #.Lcall_end-.Lcall
        bsr     .Lcopy
        tfr     b,dp
        jsr     SECOND_BUFFER
        puls    b
        subb    #DOS_READS
        bne     .Lmoved
        ldx     #FIRST_BUFFER
        ldu     2,s
        bsr     .Lcopy
.Lmoved ldb     <DOS_STATUS
        puls    cc,dp,x,pc

; Copies B bytes, or for 0 a sector, from X to U. Out: B = 0.
.Lcopy  lda     ,x+
        sta     ,u+
        decb
        bne     .Lcopy
        rts

; This runs from its copy. DSKCON may unmask the IRQ, and counts on a 6809's cycles and NMI frame.
.Lcall  leay    ,s
        lds     #BUFFERS_END
        ldd     WINDOW_SLOT
        anda    #BLOCK_BITS
        andb    #BLOCK_BITS
        tfr     d,u
        ldb     FIELD_CONTROL
        clra
        ldx     #__native
        beq     .Lemulates
        lda     ,x
        ble     .Lemulates
        fcb     $11,$3D,0               ; LDMD
.Lemulates
        pshs    d,y,u
        andb    #$FE
        stb     FIELD_CONTROL
        ldx     #DOS_BLOCKS
        stx     WINDOW_SLOT
        bsr     .Lcall_if_there
        beq     .Lcalled
        sta     SAM_MAP_ROM
        bsr     .Lcall_if_there
        sta     SAM_MAP_RAM
.Lcalled
        puls    d,y,u
        stu     WINDOW_SLOT
        stb     FIELD_CONTROL
        leas    ,y
        tsta
        ble     .Lback
        fcb     $11,$3D,1
.Lback  rts

; Out: Z if the DOS was there.
.Lcall_if_there
        lda     #NOT_READY
        sta     <DOS_STATUS
        ldx     CARTRIDGE
        cmpx    #'D'*256+'K'
        bne     .Labsent
        jsr     [DSKCON_POINTER]
        orcc    #BOTH_MASKS|ZERO_FLAG
.Labsent
        rts
.Lcall_end
        .endfunc
