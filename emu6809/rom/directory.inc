; The macros by which a machine's file lists the places in its ROM. Each adds a record to the
; directory, which the emulator reads (boards/coco/own_rom.c) and the 6809 never sees: a kind, an address, a
; word and a name.
DIRECTORY       equ     $4000

; In the order of PlaceKind.
PLACE_NONE      equ     0
PLACE_ENTRY     equ     1
PLACE_WAY_OUT   equ     2
PLACE_MISSING   equ     3
PLACE_ON_TAPE   equ     4
PLACE_ON_DISK   equ     5
PLACE_DISK_WORD equ     6

next_record     set     DIRECTORY

record  macro
        org     next_record
        fcb     \1
        fdb     \2,\3
        fcn     \4
next_record set *
        org     \2
        endm

; A place that a program may call, whose code follows.
code_at macro
        record  PLACE_ENTRY,\1,0,""
        endm

; A place that a program may call, and the routine that serves it.
entry   macro
        code_at \1
        jmp     \2
        endm

; Where BASIC would take over, and the run ends.
way_out macro
        record  PLACE_WAY_OUT,\1,0,""
        endm

; A routine of BASIC's that is left out, and its usual name.
missing macro
        record  PLACE_MISSING,\1,0,\2
        endm

; A routine that is no use without a tape recorder, and its usual name.
on_tape macro
        record  PLACE_ON_TAPE,\1,0,\2
        endm

; An entry that is there only with a disk, its usual name, and the routine that serves it.
on_disk macro
        record  PLACE_ON_DISK,\1,0,\2
        jmp     \3
        endm

; A word of memory, and what it holds instead with a disk.
disk_word macro
        record  PLACE_DISK_WORD,\1,\2,""
        endm

end_directory macro
        record  PLACE_NONE,0,0,""
        endm
