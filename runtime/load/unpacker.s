; Opens a program that is built with --compress: unpacks each part in its place, and then starts it.
; It runs at any address, and first moves out of the way. formats/packed_image.c fills in its mark and
; its scratch, and describes the parts, of which the first follows this.
;
; It is built three times: for UPPER_PARTS, for FAR_PARTS, and for neither.
        include "coco/start.inc"
        include "coco/upper_ram.inc"
        include "coco3/hardware.inc"

LOADING_SLOT equ GIME_MMU+2

        org     $4000
start   bra     move
        zmb     9
move    pshs    cc,y,u
        ldu     #0                      ; the scratch
        leay    ,u
        leax    moved,pcr
        ldb     #moved_end-moved
byte@   lda     ,x+
        sta     ,u+
        decb
        bne     byte@
        jmp     ,y

moved   leau    ,x
        ifdef   UPPER_PARTS
        bsr     .Lswitch_in
        endc
part    pulu    a,x,y
        pshs    a,x
        ldb     ,u+
        tfr     b,a
keep@   pulu    x
        pshs    x
        decb
        bne     keep@
        pshs    a
        leax    ,u
        leau    ,y
        bsr     unpack
        puls    b
put@    puls    x
        stx     ,u++
        decb
        bne     put@
        puls    a,u
        ifdef   FAR_PARTS
        tfr     a,b
        andb    #BLOCK_BITS
        stb     LOADING_SLOT
        endc
        tsta
        bpl     part
        ifdef   UPPER_PARTS
        bsr     .Lswitch_out
        endc
        leax    ,u
        stx     >EXEC_ADDRESS           ; this code will be gone
        puls    cc,y,u
        jmp     ,x

        ifdef   UPPER_PARTS
        upper_ram_switches
        endc
unpack  include "unpack.inc"
moved_end
        end     start
