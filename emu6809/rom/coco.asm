; The ROM that a CoCo 1 or 2 gets in place of BASIC: every address that is particular to that
; machine. The routines themselves name none, so another machine is another file like this one.
        include "directory.inc"
        include "pause.inc"
        include "ports.inc"

ROUTINES        equ     $9600           ; among Extended BASIC's commands, which have no entries

POLCAT          equ     $A1CB
CHROUT          equ     $A282
CSRDON          equ     $A77C
BLKIN           equ     $A70B
BLKOUT          equ     $A7F4
JOYIN           equ     $A9DE
WRTLDR          equ     $A7D8
RESET           equ     $A027
EXTENDED_OUTPUT equ     $8273
TAPE_FILE       equ     $A290
WARM_START      equ     $80C0
IRQ             equ     $BFB0
FIRQ            equ     $BFD0
ILLEGAL_CALL    equ     $B44A
BASIC           equ     $BFD8
DSKCON          equ     $D75F
DISK_NMI        equ     $D8A1
DISK_IRQ        equ     $D8AF
DISK_ROUTINES   equ     $C100
DRIVEWIRE       equ     $D943

BLINK_POLLS     equ     11

        include "workspace.inc"
        include "coco_workspace.inc"
        include "disk_workspace.inc"
        include "vectors.asm"

        org     $8000
        fcc     "EX"                    ; how a program tells that there is Extended BASIC
        org     $80FD
        fcc     "1.1"                   ; the versions that these routines behave as
        org     $A153
        fcc     "1.3"

; Even without a disk, a call through one of Disk BASIC's pointers should stop with a name.
        org     $C004
        fdb     DSKCON,OPERATION
        org     $D93F
        fdb     DRIVEWIRE,DRIVEWIRE

        entry   POLCAT,poll_keyboard
        entry   CHROUT,put_character
        on_tape CSRDON,"CSRDON"
        on_tape BLKIN,"BLKIN"
        entry   BLKOUT,write_block
        entry   JOYIN,read_sticks
        entry   WRTLDR,write_leader
        entry   RESET,reset

        entry   EXTENDED_OUTPUT,show_text_for_output
        entry   $894C,IRQ
        entry   $95AC,show_text
        entry   $A0E8,BASIC
        entry   $A171,get_ascii
        entry   $A176,get_character
        entry   $A199,blink_cursor
        entry   $A1B1,wait_for_key
        entry   $A1C1,poll_if_held
        on_tape TAPE_FILE,"output to a tape file"
        entry   $A2BF,put_on_printer
        ifdef   IS_COCO3
        entry   $A30A,put_on_any_screen
        else
        entry   $A30A,put_on_screen
        endc
        entry   $A390,read_line
        on_tape $A701,"GETBLK"
        entry   $A7CA,start_motor
        entry   $A7D1,wait_longest
        entry   $A7D3,wait
        entry   $A7EB,stop_motor
        entry   $A91C,clear_to_colour
        entry   $A92A,fill_screen
        entry   $A951,play_tone
        entry   $A956,play_for_fields
        entry   $A976,sound_on
        entry   $A9A2,select_source
        entry   $A9B3,IRQ
        entry   $AC73,BASIC
        entry   $B3ED,to_integer
        entry   $B4F4,from_integer
        entry   $B958,put_newline
        entry   $B99C,put_text
        entry   $B9AC,put_space
        entry   $BDCC,put_number
        entry   $BF1F,random

; These lie too close before another entry for a jump.
        code_at $A7E9
        andcc   #~INTERRUPT_MASKS
        code_at $A928
        ldb     #BLANK
        code_at $A974
        bra     quiet@
        org     $A979
quiet@  jmp     sound_off

        missing $8378,"COS"
        missing $8381,"TAN"
        missing $83B0,"ATN"
        missing $8446,"LOG"
        missing $8480,"SQR"
        missing $84F2,"EXP"
        missing $8524,"FIX"
        missing $9361,"PSET"
        missing $93BB,"LINE"
        missing $9532,"PCLS"
        missing $9621,"PMODE"
        missing $9670,"SCREEN"
        missing $968B,"PCLEAR"
        missing $98EC,"PAINT"
        missing $9A22,"PLAY"
        missing $9CB6,"DRAW"
        missing $9E9D,"CIRCLE"
        ifndef  IS_COCO3
        missing $A42D,"CLOSE"
        endc
        missing $A498,"CLOAD"
        missing $A880,"SET"
        missing $A910,"CLS"
        missing $A94B,"SOUND"
        missing $AC46,"error handler"
        missing $AD19,"NEW"
        missing $AD9E,"interpreter loop"
        missing $AE75,"RUN"
        missing $B156,"expression evaluator"
        missing $B277,"?SN ERROR"
        missing $B357,"variable search"
        missing ILLEGAL_CALL,"?FC ERROR"
        missing $B9B4,"floating-point addition"
        missing $B9B9,"floating-point subtraction"
        missing $B9BC,"floating-point subtraction"
        missing $B9C2,"floating-point addition"
        missing $B9C5,"floating-point addition"
        missing $BA18,"floating-point normalization"
        missing $BACA,"floating-point multiplication"
        missing $BACC,"floating-point multiplication"
        missing $BB2F,"floating-point load"
        missing $BB8F,"floating-point division"
        missing $BB91,"floating-point division"
        missing $BC14,"floating-point load"
        missing $BC35,"floating-point store"
        missing $BC96,"floating-point comparison"
        missing $BCC8,"conversion of a number to 32 bits"
        missing $BCEE,"INT"
        missing $BD12,"conversion of text to a number"
        missing $BDD9,"conversion of a number to text"
        missing $BF78,"SIN"
        missing DRIVEWIRE,"DriveWire routines, in HDB-DOS"

        on_disk DSKCON,"DSKCON",serve_disk
        on_disk DISK_NMI,"NMI handler",end_transfer
        on_disk DISK_IRQ,"IRQ handler",watch_motor

        org     DISK_ROUTINES
        include "disk.asm"

        org     ROUTINES
        include "keyboard.asm"
        include "screen.asm"
        include "console.asm"
        include "printer.asm"
        include "sound.asm"
        include "tape.asm"
        include "number.asm"
        include "system.asm"

; Gives the cursor its next colour when that is due, and pauses for a hundredth of a second.
; Clobbers: D, X.
blink_cursor
        dec     BLINK_COUNT
        bne     pause@
        ldb     #BLINK_POLLS
        stb     BLINK_COUNT
        lda     [CURSOR]
        adda    #NEXT_COLOUR
        ora     #SOLID_BLOCK
        sta     [CURSOR]
pause@  ldx     #POLL_PAUSE
        jmp     wait

        ifdef   IS_COCO3
        include "super.asm"
        endc

        end_directory
        ifndef  IS_COCO3
        end     RESET
        endc
