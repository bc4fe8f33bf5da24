; The parts of disk/sector.s for Dragon Data's controller. Each byte that is due sets the flag of the
; CART line, which ends a SYNC. The NMI at the command's end leaves the loop, and does not return.
        include "dragon/hardware.inc"

LATCH   equ     DRAGON_LATCH
CHIP_COMMAND equ $FF40
CHIP_STATUS equ $FF40
CHIP_TRACK equ  $FF41
CHIP_SECTOR equ $FF42
CHIP_DATA equ   $FF43
CART_DATA equ   PIA1+2                  ; reading it clears the flag
CART_CONTROL equ PIA1+3
CART_FLAG equ   $80

PRECOMPENSATION equ $10
NMI_ON  equ     $20
FIRST_INNER_TRACK equ 17

STEP_RATE equ   2                       ; 20 ms, as in DragonDOS
READ_SECTOR equ $88
WRITE_SECTOR equ READ_SECTOR+WRITES
SECOND_SIDE equ $02
SIDE_SECTORS equ 18
DOS_TRACKS equ  $069B
DOS_BUFFERS equ $0636                   ; the flag that says that the first of four is in use
DOS_BUFFER_STEP equ 7
TRANSFER_STACK equ 25                   ; what move_bytes saves, and an NMI
JMP_OPCODE equ  $7E

; Out: B = the sector's number on its side.
choose_side macro
        ldb     SECTOR,s
        cmpb    #SIDE_SECTORS
        bls     .Lhas_side
        subb    #SIDE_SECTORS
        lda     #SECOND_SIDE
        sta     FLAGS,s
.Lhas_side
        endm

; In: B = the drive. Out: B = the latch.
latch_for_drive macro
        orb     #DRAGON_MOTOR
        endm

begin_transfer macro
        endm

end_transfer macro
        endm

note_motor_off macro
        endm

; DragonDOS would trust its copies after the return to BASIC.
forget_cached_sectors macro
        jsr     __find_dos
        bne     .Lforgotten
        ldx     #DOS_BUFFERS
        clr     ,x
        clr     DOS_BUFFER_STEP,x
        clr     2*DOS_BUFFER_STEP,x
        clr     3*DOS_BUFFER_STEP,x
.Lforgotten
        endm

; In: A = the latch, B = the command, X = the buffer, Y = 0, U -> one of the two below.
; No other interrupt may end a SYNC meanwhile.
move_bytes macro
        pshs    d
        lda     #LATCH/256
        tfr     a,dp
        lda     <MUX_LOW
        ldb     <FIELD_CONTROL
        pshs    d
        anda    #$FE
        andb    #$FE
        sta     <MUX_LOW
        stb     <FIELD_CONTROL
        ldb     <CART_CONTROL
        lda     >NMI_JUMP
        pshs    d
        orb     #3                      ; the rising edge interrupts
        stb     <CART_CONTROL
        lda     #JMP_OPCODE
        sta     >NMI_JUMP
        ldd     >NMI_JUMP+1
        pshs    d
        ldd     #.Lcommand_ended
        std     >NMI_JUMP+1
        lda     <CART_DATA
        pshs    u
        leau    2,s
        ldd     6,u
        stb     <CHIP_COMMAND
        ora     #NMI_ON
        sta     <LATCH
        ldd     #CART_FLAG*256
        jmp     [,s++]
.Lcommand_ended
        leas    ,u
.Lbytes_moved
        lda     6,s
        sta     <LATCH
        puls    x
        stx     >NMI_JUMP+1
        puls    d
        sta     >NMI_JUMP
        stb     <CART_CONTROL
        lda     <CART_DATA
        puls    d,x
        sta     <MUX_LOW
        stb     <FIELD_CONTROL
        endm

; After the last byte the NMI is sure to come, but for a longer sector not at once.
await_end macro
ending@
        sync
        lda     <CART_DATA
        bra     ending@
        endm

; 23 cycles a byte, of the 28 that there are. In: B = 0.
read_bytes macro
        await_request CART_CONTROL,.Lbytes_moved
.Lread  lda     <CHIP_DATA
        cmpa    <CART_DATA
        sta     ,x+
        sync                            ; after the last byte, this waits for the NMI
        decb
        bne     .Lread
        await_end
        endm

write_bytes macro
        await_request CART_CONTROL,.Lbytes_moved
        lda     ,x+
        bra     .Lfirst
.Lwrite lda     ,x+
        sync
.Lfirst sta     <CHIP_DATA
        lda     <CART_DATA
        decb
        bne     .Lwrite
        await_end
        endm
