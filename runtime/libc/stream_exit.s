; Makes exit commit what was written, after the functions of atexit. Only stream_write.c asks for this.

        section .fini.15
        export  __flush_at_exit
__flush_at_exit
        pshs    d
        jsr     ___flush_files
        puls    d
