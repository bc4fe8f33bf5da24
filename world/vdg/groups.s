; Copies the ring to a page, eight bytes at a time, through every register but the two stack pointers.
;
; That includes CC, so the CPU's masks cannot keep an interrupt from using S. The PIAs are told to
; make none instead. They still note a tick, which is taken between one part of the copy and the next.
        include "../view.inc"

LONGEST_PART    equ     1280            ; bytes
GROUP_CODE      equ     4
GROUPS_A_TURN   equ     16
PIA_INTERRUPTS  equ     1

        section .bss._copy_groups
stack   rmb     2
part_end        rmb     2

four_groups     macro
        puls    cc,d,dp,x,y
        pshu    cc,d,dp,x,y
        puls    cc,d,dp,x,y
        pshu    cc,d,dp,x,y
        puls    cc,d,dp,x,y
        pshu    cc,d,dp,x,y
        puls    cc,d,dp,x,y
        pshu    cc,d,dp,x,y
        endm

silence macro                           ; CONTROL REGISTER
        lda     \1
        pshs    a
        anda    #~PIA_INTERRUPTS&$FF
        sta     \1
        endm

; void _copy_groups(uint8_t *end, const uint8_t *from, unsigned size)
; Clobbers D, X. 3.3 cycles a byte, and 200 for each part.
SIZE    equ     8                       ; from S

        routine __copy_groups,9
        pshs    cc,dp,y,u
        tfr     d,u
        jbra    .Lmore
.Lpart  subd    #LONGEST_PART
        std     SIZE,s
        bhs     .Llong
        clr     SIZE,s
        clr     SIZE+1,s
        bra     .Lsized
.Llong  clra
        clrb
.Lsized coma
        comb
        subd    #LONGEST_PART-1         ; minus the bytes of this part
        leay    d,u
        sty     part_end
        lsrb
        andb    #(GROUPS_A_TURN-1)*GROUP_CODE
        ldy     #.Lturn
        orcc    #BOTH_MASKS
        silence PIA0+1
        silence PIA0+3
        silence PIA1+3
        sts     stack
        leas    ,x
        jmp     b,y
.Lturn  four_groups
        four_groups
        four_groups
        four_groups
        cmpu    >part_end
        bne     .Lturn
        orcc    #BOTH_MASKS
        leax    ,s
        lds     >stack
        puls    d
        sta     PIA1+3
        stb     PIA0+3
        puls    a
        sta     PIA0+1
        puls    cc,dp
        pshs    cc,dp
.Lmore  ldd     SIZE,s
        jbne    .Lpart
        puls    cc,dp,y,u,pc
        .endfunc
