; DLOAD: loads S-records from the bit-banged serial port and starts the program.
;
; In:       nothing. Enter at `dload` for 4800 baud, or 3 bytes later for 9600. DP may be anything.
; Out:      jumps to the program with S, DP and CC as they were, or returns if BREAK is pressed.
; Clobbers: D, X, Y, U, the text screen, and what it loads: anything from its own end to the stack,
;           and on a CoCo 1 or 2 the RAM behind the ROMs.
;
; A transfer is S0, any number of S1, S5 with their count, and S9, each with a line end. After a
; fault nothing is stored until the next S0. The code runs at any address and uses no ROM routine.
; People type it in, so it is written for size.
;
; Timing. A bit takes 93 cycles at 9600 baud, and 186 at 4800. `receive` samples seven bits and
; skips the eighth, which is 0 in ASCII. It must be looking for the stop bit again after bit 6 has
; ended and before the next character starts. With the sender 2% off, that leaves 73 to 203 cycles
; at 9600 baud for every path from the last sample round to `await_stop`, and 135 to 417 at 4800.
        include "coco/hardware.inc"

BREAK_COLUMN    equ     $FF-(1<<(PLACE_BREAK%8))
BREAK_ROW       equ     1<<(PLACE_BREAK/8)
MARK            equ     %00000001

STATUS          equ     SCREEN+2*32
MAP             equ     SCREEN+4*32     ; a cell for each 256 bytes of memory

SKIP2           equ     $8C             ; CMPX #, to step over a two-byte instruction
STACK_ROOM      equ     16
UPPER_END       equ     $FE00

; A state is the offset of its word from `words`. Faults are negative.
DAMAGED         equ     -32
MISSING         equ     -24
NO_ROOM         equ     -16
CUT_OFF         equ     -8
WAITING         equ     0
LOADING         equ     8
COUNTED         equ     16

; The frame, at U. Y counts the good S1 records.
state           equ     0
type            equ     1               ; the record's digit less 1, so 0 for data
left            equ     2               ; bytes to come in the record
address         equ     3
lowest          equ     5               ; the addresses that may be loaded
limit           equ     7
upper_limit     equ     9               ; the same from UPPER_RAM on; that itself on a CoCo 3
pace            equ     11              ; rounds of the delay loops
FRAME_SIZE      equ     12

        org     $0E00
        setdp   $FF

dload   ldb     #20
        fcb     SKIP2
        ldb     #1
        pshs    cc,dp
        orcc    #$50
        leax    dload_end,pcr
        leay    -FRAME_SIZE-STACK_ROOM,s
        ldu     #UPPER_END
        pshs    b
        pshs    x,y,u
        leas    -lowest,s
        leau    ,s
        ldd     #$FF00+BREAK_COLUMN
        tfr     a,dp
        stb     <KEY_COLUMNS
        clr     <DISK_LATCH             ; BASIC's interrupt would have stopped the motor
        ldd     CARTRIDGE
        subd    #'D'*256+'K'
        bne     stopped
        sta     LATCH_COPY
stopped stb     <SAM_SLOW
        ldd     <RESET_VECTOR
        subd    #COCO3_RESET
        bne     visible
        std     >WIDE_SCREEN            ; a CoCo 3 goes to WIDTH 32
        sta     <GIME+9
        std     <GIME+14
        ldd     #$0FE0
        std     <GIME+12
        lda     #$CC
        sta     <GIME
        lda     #UPPER_RAM/256          ; BASIC is in that RAM
        sta     upper_limit,u
visible bsr     clear
        sta     <SAM_MAP_RAM
        leay    title,pcr
heading ldb     ,y+
        beq     enter                   ; as WAITING
        stb     ,x+
        bra     heading

; Clears the screen, and gives a CoCo 1 or 2 its ROMs back.
; Out: X = SCREEN. Clobbers A.
clear   lda     upper_limit,u
        lsla
        beq     mapped
        sta     <SAM_MAP_ROM
mapped  ldx     #SCREEN_END
        lda     #BLANK
blank   sta     ,-x
        cmpx    #SCREEN
        bne     blank
        stx     >CURSOR
        rts

; Goes on at the next 'S' in the state in B, whose word it shows.
enter   stb     state,u
        leax    words,pcr
        leax    b,x
        ldd     ,x
        std     STATUS
        ldd     2,x
        std     STATUS+2
        ldd     4,x
        std     STATUS+4
        ldd     6,x
        std     STATUS+6
skip    leas    ,u
        lbsr    receive
        bra     skip

; A record is whole and good, and its address is in X.
accept  ldd     state,u
        tstb
        beq     accept_data
        incb
        beq     accept_header
        subd    #LOADING*256+5
        beq     accept_count
        subd    #(COUNTED-LOADING)*256+9-5
        bne     missing
        bsr     guard
        stx     >EXEC_ADDRESS           ; the program may overwrite DLOAD
        stx     address,u
        bsr     clear
        ldx     address,u
        leas    FRAME_SIZE,u
        puls    cc,dp
        jmp     ,x

accept_data
        leay    1,y
        ldd     address,u
        lsrb
        orb     #$8F                    ; a block whose colour changes with each 32 bytes
        ldx     #MAP
        stb     a,x
        bra     skip

accept_header
        ldy     #0
        ldb     #LOADING
        bra     enter

accept_count
        ldb     #COUNTED
        cmpy    address,u
        beq     enter

; Only a transfer's first fault is shown.
missing ldb     #MISSING
        fcb     SKIP2
damaged ldb     #DAMAGED
        fcb     SKIP2
no_room ldb     #NO_ROOM
fault   tst     state,u
        bpl     enter
        bra     skip

; Returns only if the address in X may be loaded. 25 cycles, or 35 in upper RAM.
guard   cmpx    lowest,u
        blo     no_room
        cmpx    limit,u
        blo     allowed
        cmpx    upper_limit,u           ; signed, so that what is below UPPER_RAM is greater
        bge     no_room
allowed rts

; Reads what follows an 'S'. A record that this one interrupts stays uncounted.
record  leas    ,u
        mul                             ; only for its 11 cycles: this is the shortest path
        bsr     receive
        subb    #'1'
        stb     type,u
        bne     head
        lda     state,u
        cmpa    #LOADING
        bne     missing
head    clra
        bsr     byte
        subb    #2
        bls     damaged
        stb     left,u
        bsr     byte
        stb     address,u
        bsr     byte
        stb     address+1,u
        ldx     address,u
data    bsr     byte
        dec     left,u
        beq     tail
        tst     type,u
        bne     data
        bsr     guard
        stb     ,x+
        bra     data
tail    inca
        bne     damaged
        bsr     receive                 ; a count that is too low could meet its checksum by luck
        cmpb    #' '
        bhi     damaged
        ldx     address,u
        lbra    accept

; Out: B = the value of a hexadecimal digit.
digit   bsr     receive
        subb    #'0'
        cmpb    #9
        bls     decimal
        subb    #'A'-'0'
        cmpb    #5
        bhi     damaged
        addb    #10
decimal rts

; In: A = a checksum. Out: B = the value of two digits, which is added to A.
byte    bsr     digit
        lslb
        lslb
        lslb
        lslb
        pshs    b
        bsr     digit
        orb     ,s
        stb     ,s
        adda    ,s+
        rts

; Out: B = a character. Does not return for an 'S', for BREAK, or if a transfer falls silent.
receive pshs    a,x
        ldx     #0                      ; 1.6 seconds
        ldd     #MARK*256+BREAK_ROW
await_stop
        bitb    <KEY_ROWS
        beq     quit
        bita    <SERIAL_IN
        beq     await_stop
await_start                             ; 22 cycles a round
        bita    <SERIAL_IN
        beq     started
        bitb    <KEY_ROWS
        beq     quit
        leax    -1,x
        bne     await_start
        tst     state,u
        ble     await_start
        ldb     #CUT_OFF
        lbra    enter

started lda     pace,u                  ; with the first half of `bit`, 1.5 bits less half a round
half    brn     half
        deca
        bne     half
        mul                             ; only for its 11 cycles
        mul
        mul
        mul
        ldb     #%01000000              ; falls out after seven bits
bit     lda     #13                     ; 88 + 5 * pace cycles a round
pause   deca
        bne     pause
        lda     <SERIAL_IN
        lsra
        rorb
        lda     pace,u
stretch deca
        bne     stretch
        leax    1,x                     ; only for its 5 cycles
        bcc     bit
        lsrb
        cmpb    #'S'
        lbeq    record
        puls    a,x,pc

quit    lbsr    clear
        leas    FRAME_SIZE,u
        puls    cc,dp,pc

; On the screen, a backquote is a blank.
        fcc     "DAMAGED`MISSING`NO`ROOM`CUT`OFF`"
words   fcc     "WAITING`LOADING`COUNTED`"
title   fcn     "DLOAD``SEND`OR`PRESS`BREAK"
dload_end

        end     dload
