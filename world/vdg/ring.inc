; What assembly knows of the struct in ring.h.
        include "../view.inc"

RING_START      equ     0
RING_LAST       equ     2
RING_SIZE       equ     4
RING_BIAS       equ     6
RING_PICTURES   equ     8
RING_KERNELS    equ     10
RING_POSITION   equ     12
