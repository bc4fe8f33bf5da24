; The subroutine that unpacks a stream of docs/packing.md. It starts at this file's first byte, runs
; at any address, and has no variables. It writes each byte once, upward, and reads the stream once.
;
; In: X = the stream, U = where its bytes go. Out: X and U = the ends of both. Clobbers D and Y.
; It takes 6 bytes of stack, and 17 cycles a byte plus about 100 a block.
;
; B holds the bits that are left of a byte, and after them a 1. Bits are used in pairs, so they can
; run out only where one says whether a number goes on. A count is A, where 0 means 256, and as many
; times 256 as ,s says. B is kept at 1,s while bytes are copied, and the negated offset is at 2,s.
        ldd     #-1
        pshs    d
        clra
        pshs    d
        ldb     ,x+
        lslb
        incb
        lslb
        bcs     .Lunpack_new
.Lunpack_literals
        inca
        lslb
        bcc     .Lunpack_counted
        bsr     .Lunpack_number
.Lunpack_counted
        stb     1,s
.Lunpack_literal
        ldb     ,x+
        stb     ,u+
        deca
        bne     .Lunpack_literal
        ldd     ,s
        tsta
        bne     .Lunpack_more_literals
        lslb
        bcs     .Lunpack_new

        stb     1,s
        ldd     2,s
        leay    d,u
        ldd     ,s
        inca
        lslb
        bcc     .Lunpack_copy
        bsr     .Lunpack_number
        bra     .Lunpack_copy

.Lunpack_new
        inca
        lslb
        bcc     .Lunpack_steps
        bsr     .Lunpack_number
.Lunpack_steps
        nega                            ; sets the carry, which becomes the offset's sign
        beq     .Lunpack_end
        stb     1,s
        ldb     ,x+
        rora
        rorb
        std     2,s
        leay    d,u
        ldb     ,y+                     ; the byte that the count leaves out
        stb     ,u+
        lda     #1
        bcc     .Lunpack_copy_on
        ldb     1,s
        bsr     .Lunpack_digit
.Lunpack_copy
        stb     1,s
.Lunpack_copy_on
        ldb     ,y+
        stb     ,u+
        deca
        bne     .Lunpack_copy_on
        ldd     ,s
        tsta
        bne     .Lunpack_more_copy
        lslb
        bcc     .Lunpack_literals
        bra     .Lunpack_new

.Lunpack_more_literals
        dec     ,s
        clra
        bra     .Lunpack_literal
.Lunpack_more_copy
        dec     ,s
        clra
        bra     .Lunpack_copy_on
.Lunpack_end
        leas    4,s
        rts

; Reads the rest of a number into A and the caller's ,s.
.Lunpack_digit
        lslb
        rola
        bcs     .Lunpack_long
        lslb
        bcc     .Lunpack_return
.Lunpack_number
        bne     .Lunpack_digit
        ldb     ,x+
        rolb
        bcs     .Lunpack_digit
.Lunpack_return
        rts
.Lunpack_long_digit
        lslb
        rola
.Lunpack_long
        rol     2,s
        lslb
        bne     .Lunpack_long_test
        ldb     ,x+
        rolb
.Lunpack_long_test
        bcs     .Lunpack_long_digit
        tsta
        bne     .Lunpack_return
        dec     2,s
        rts
