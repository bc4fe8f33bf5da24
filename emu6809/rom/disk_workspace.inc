; Disk BASIC's variables, and how it changes the others. The emulator makes the changes only if a disk
; is attached.
OPERATION       equ     $EA             ; DCOPC
DRIVE           equ     $EB             ; DCDRV
TRACK           equ     $EC             ; DCTRK
SECTOR          equ     $ED             ; DSEC
BUFFER          equ     $EE             ; DCBPT
DISK_STATUS     equ     $F0             ; DCSTA

HEAD_TRACKS     equ     $097E           ; DR0TRK: one for each drive
NMI_FLAG        equ     $0982           ; NMIFLG
NMI_RETURN      equ     $0983           ; DNMIVC
MOTOR_TIMER     equ     $0985           ; RDYTMR
LATCH_COPY      equ     $0986           ; DRGRAM

        disk_word $C000,'D'*256+'K'
        disk_word NMI_JUMP+1,DISK_NMI
        disk_word IRQ_JUMP+1,DISK_IRQ
        disk_word $14E,ILLEGAL_CALL     ; where HDB-DOS would say which drives are its own
        disk_word $B7,$1400             ; ENDGRP
        disk_word $BA,$0E00             ; BEGGRP
        disk_word $BC,$0E00             ; GRPRAM
