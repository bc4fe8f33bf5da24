; unsigned give_command(unsigned char command, volatile unsigned char *chip)
; Returns how many polls of 18 cycles found it busy.
        section .text
        export  _give_command
_give_command
        pshs    y
        stb     ,x
        mul
        mul
        mul
        ldy     #0
busy    leay    1,y
        lda     ,x
        nop
        nop
        lsra
        bcs     busy
        tfr     y,d
        puls    y,pc
