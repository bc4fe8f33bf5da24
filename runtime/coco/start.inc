; What the parts of the start-up code share.
        include "coco/hardware.inc"

; What crt0 keeps on BASIC's stack: the registers from .init.01 on, and all of it from .init.10 on.
SAVED_REGISTERS equ 6
SAVED_STATE equ SAVED_REGISTERS+2+VECTORS_END-VECTORS+4

; Sets Z and clears D on a CoCo 3. Clobbers D.
test_coco3 macro
        ldd     RESET_VECTOR
        subd    #COCO3_RESET
        endm

; Shows the message at U, which is in capitals and fits on a line. It takes the cursor's line from the
; start. Needs host.inc. Clobbers D, X and U.
say     macro
        stu     HOST_REFUSAL
        ldd     >CURSOR
        andb    #-COLUMNS
        tfr     d,x
        bra     next@
show@   ora     #$40
        sta     ,x+
next@   lda     ,u+
        bne     show@
        stx     >CURSOR
        endm

; Sets U to the last byte of BASIC's stack and strings. A loader that stands in for BASIC may not
; have set STRINGS_TOP, and is given the usual 200 bytes.
find_strings_top macro                  ; BYTES that have been pushed since .init.01
        ldu     <STRINGS_TOP
        cmps    <STRINGS_TOP
        blo     .Lstrings_found
        leau    \1+SAVED_REGISTERS+$CB,s
.Lstrings_found
        endm
