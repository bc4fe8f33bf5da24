; The keyboard's matrix and the joysticks. The clock's hook and the voice use the same ports, so
; each read masks the interrupt while it has them.
        include "colorlib.inc"

LOW_MARK        equ     16*4+SERIAL_IDLE
HIGH_MARK       equ     48*4+SERIAL_IDLE
UP_AND_LEFT     equ     %0101

; uint8_t _read_keys(uint8_t columns)
; A fire button pulls its row down in every column, so rows that are down with no column selected
; do not count. A Dragon's rows are given in a CoCo's order. Clobbers A. 50 cycles; 87 on a Dragon.
        section .text._read_keys
        export  __read_keys
        .func   __read_keys
        .frame  2
__read_keys
        pshs    cc
        orcc    #IRQ_MASK
        comb
        stb     KEY_COLUMNS
        ldb     KEY_ROWS
        lda     #$FF
        sta     KEY_COLUMNS
        comb
        andb    KEY_ROWS
        ifdef   __DRAGON__
        tfr     b,a
        anda    #1<<TURNED_ROWS
        pshs    a
        andb    #(1<<TURNED_ROWS)-1
        lda     #(1<<TURNED_ROWS)+1     ; puts a second copy of the rows above the first
        mul
        lsrb
        lsrb
        orb     ,s+
        else
        andb    #$7F
        endc
        clra
        puls    cc,pc
        .endfunc

; _Bool joystick_fire(Joystick joystick)
; Keeps X. 30 cycles.
        section .text.joystick_fire
        export  _joystick_fire
        .func   _joystick_fire
_joystick_fire
        lda     #$FF
        sta     KEY_COLUMNS
        lda     KEY_ROWS
        tstb
        beq     .Lright
        lsra
.Lright coma
        anda    #1
        tfr     a,b
        clra
        rts
        .endfunc

        ifdef   __COCO3__
; Out: B = the second button in bit 1 and the first in bit 0. Keeps X. 50 cycles.
        section .text.both_buttons
        .func   both_buttons
both_buttons
        lda     #$FF
        sta     KEY_COLUMNS
        eora    KEY_ROWS
        tstb
        beq     .Lright_pair
        lsra
.Lright_pair
        anda    #%101
        tfr     a,b
        lsra
        bita    #%10
        beq     .Lpaired
        subb    #%10
.Lpaired
        clra
        rts
        .endfunc

; _Bool joystick_fire2(Joystick joystick)
        section .text.joystick_fire2
        export  _joystick_fire2
        .func   _joystick_fire2
_joystick_fire2
        jsr     both_buttons
        lsrb
        rts
        .endfunc
        endc

; The joysticks share the multiplexer and the DAC with the sound. These two take them, choosing the
; x axis of joystick B, and give them back; between them five bytes lie on the stack, and X is
; PIA0.
take_ports      macro
        pshs    cc
        ifdef   __COCO3__
        orcc    #BOTH_MASKS             ; the music's timer moves the DAC
        else
        orcc    #IRQ_MASK
        endc
        ldx     #PIA0
        lda     MUX_LOW-PIA0,x
        pshs    a
        anda    #~CONTROL_LINE&$FF
        lsrb
        ldb     SOUND_GATE
        pshs    b
        andb    #~CONTROL_LINE&$FF
        stb     SOUND_GATE
        sta     MUX_LOW-PIA0,x
        lda     MUX_HIGH-PIA0,x
        ldb     DAC
        pshs    d
        anda    #~CONTROL_LINE&$FF
        bcc     *+4
        ora     #CONTROL_LINE
        sta     MUX_HIGH-PIA0,x
        endm

choose_y        macro
        lda     MUX_LOW-PIA0,x
        ora     #CONTROL_LINE
        sta     MUX_LOW-PIA0,x
        endm

; Ends a routine that began with take_ports.
; In: B = its result. Out: D = the same. 50 cycles.
        section .text.give_ports
        .func   give_ports
give_ports
        puls    a
        sta     MUX_HIGH
        puls    a
        sta     DAC
        lda     1,s
        sta     MUX_LOW
        lda     ,s++
        sta     SOUND_GATE
        clra
        puls    cc,pc
        .endfunc

; unsigned char joystick_x(Joystick joystick), and joystick_y
; Finds the position a bit at a time. Clobbers X. 400 cycles.
        section .text.joystick_x
        export  _joystick_x
        .func   _joystick_x
        .frame  6
_joystick_x
        take_ports
        jmp     measure_axis
        .endfunc

        section .text.joystick_y
        export  _joystick_y
        .func   _joystick_y
        .frame  6
_joystick_y
        take_ports
        choose_y
        jmp     measure_axis
        .endfunc

        section .text.measure_axis
        .func   measure_axis
        .frame  1
measure_axis
        ldd     #$8000+SERIAL_IDLE
.Ltry   pshs    a
        orb     ,s
        stb     DAC
        tst     ,x
        bmi     .Lkeep
        eorb    ,s
.Lkeep  puls    a
        lsra
        cmpa    #SERIAL_IDLE
        bne     .Ltry
        lsrb
        lsrb
        jmp     give_ports
        .endfunc

; Shifts two bits into B: at or above HIGH_MARK, then at or above LOW_MARK.
compare_axis    macro
        lda     #HIGH_MARK
        sta     DAC
        lda     ,x
        asla
        rolb
        lda     #LOW_MARK
        sta     DAC
        lda     ,x
        asla
        rolb
        endm

        section .bss.read_stick
is_fitted       rmb     2               ; by joystick

; unsigned char read_stick(Joystick joystick)
; An empty port reads as a stick that is held up and to the left for ever, so a stick counts only
; once it has given any other reading. Clobbers X. 300 cycles.
        section .text.read_stick
        export  _read_stick
        .func   _read_stick
        .frame  5
_read_stick
        take_ports
        choose_y
        ldb     MUX_HIGH-PIA0,x
        andb    #CONTROL_LINE
        ifdef   __COCO3__
        jsr     both_buttons
        else
        jsr     _joystick_fire
        endc
        compare_axis
        lda     MUX_LOW-PIA0,x
        anda    #~CONTROL_LINE&$FF
        sta     MUX_LOW-PIA0,x
        compare_axis
        eorb    #UP_AND_LEFT
        ldx     #is_fitted
        lda     MUX_HIGH
        bita    #CONTROL_LINE
        beq     .Lwhich
        leax    1,x
.Lwhich lda     #$FF
        cmpb    #UP_AND_LEFT
        beq     .Lmasked
        sta     ,x
.Lmasked
        andb    ,x
        jmp     give_ports
        .endfunc
