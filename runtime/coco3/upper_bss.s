; Clears the variables that lie above the window, under the stack. The linker requires this when a
; program has no room for them below. It keeps Y and U, which crt0 has yet to store.

        section .init.01
        export  __upper_bss
__upper_bss
        ldx     #__upper_start
        ldd     #__upper_size
        beq     cleared@
byte@   clr     ,x+
        subd    #1
        bne     byte@
cleared@
