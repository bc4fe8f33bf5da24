; What the music's assembly knows of the structs in player.h.
        include "routine.inc"
        include "coco/hardware.inc"

; Tone, with which a Part begins
TONE_LEVEL      equ     2
TONE_WAVE       equ     3
TONE_VOICE      equ     4
WAVE_NOISE      equ     1

; Part
PART_NOTE       equ     5
PART_VOLUME     equ     6
PART_LENGTH     equ     7
PART_PULSES     equ     8
PART_REST_AFTER equ     9
PART_NEXT       equ     10
PART_REPEAT_END equ     12
PART_RESUME     equ     14
PART_SIZE       equ     16
VOICES          equ     4

; Output
OUTPUT_PITCHES  equ     0
OUTPUT_OCTAVE   equ     2
OUTPUT_BEND     equ     3

TUNE_PLAYS      equ     1
