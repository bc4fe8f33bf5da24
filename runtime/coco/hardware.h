/* The facts of the CoCo and of its BASIC, for the runtime, COLORLIB and DLOAD.
 *
 * Each is a plain number, so that the build can give assembly the same ones as hardware.inc. */
#ifndef HARDWARE_H
#define HARDWARE_H

/* BASIC's workspace */
#define PROGRAM_START 0x0019 /* BASIC's program */
#define ARRAYS_END 0x001F    /* the end of that and of its variables */
#define STRINGS_TOP 0x0027   /* the last byte of BASIC's memory, which CLEAR sets */
#define WARM_FLAG 0x0071     /* $55 if BASIC's variables will do after a reset */
#define WARM_START 0x0072    /* where a reset then goes, if it finds a NOP there */
#define BLOCK_TYPE 0x007C    /* of the block that is read from the tape */
#define BLOCK_LENGTH 0x007D
#define BLOCK_ADDRESS 0x007E
#define BLOCK_ERROR 0x0081
#define CURSOR 0x0088 /* the address on the screen of the next character */
#define EXEC_ADDRESS 0x009D
#define WIDE_SCREEN 0x00E6 /* on a CoCo 3, a byte each for HSCREEN and WIDTH */
#define DOS_DRIVE 0x00EB   /* that Disk BASIC or DragonDOS used last */
#define VECTORS 0x0100     /* six jumps, one for each interrupt */
#define NMI_JUMP 0x0109
#define IRQ_JUMP 0x010C
#define VECTORS_END 0x0112
#define TIMER 0x0112           /* a word that counts fields */
#define KEYS_UP 0x0152         /* a byte for each column of keys, a bit for each row */
#define TAPE_BUFFER 0x01DA     /* 256 bytes */
#define DISK_BASIC_NAME 0x094C /* of the last file that it was asked for */
#define LATCH_COPY 0x0986      /* what Disk BASIC last stored in DISK_LATCH */

/* Memory */
#define SCREEN 0x0400
#define SCREEN_END 0x0600
#define COLUMNS 32
#define BLANK 0x60
#define PAGE_SIZE 6144
#define TOP_OF_16K 0x4000
#define BASIC_TOP 0x7E00 /* room for its stack and strings, as they are after power-on */
#define UPPER_RAM 0x8000
#define CARTRIDGE 0xC000 /* starts with "DK" if it is Disk BASIC */
#define RESET_VECTOR 0xFFFE
#define COCO3_RESET 0x8C1B /* what that holds on a CoCo 3 */

/* The PIAs. A register with two uses has a name for each. */
#define PIA0 0xFF00
#define KEY_ROWS 0xFF00 /* also the buttons, and the comparator in bit 7 */
#define MUX_LOW 0xFF01  /* CONTROL_LINE */
#define KEY_COLUMNS 0xFF02
#define FIELD_DATA 0xFF02    /* reading it acknowledges the field interrupt */
#define MUX_HIGH 0xFF03      /* CONTROL_LINE */
#define FIELD_CONTROL 0xFF03 /* bit 0 lets the field interrupt, and bit 7 says that it has */
#define PIA1 0xFF20
#define DAC 0xFF20        /* bits 7-2 */
#define SERIAL_IDLE 0x02  /* shares that port, and must stay set */
#define VIDEO_MODE 0xFF22 /* bits 7-3 */
#define VDG_GRAPHICS 0x80
#define VDG_CSS 0x08
#define SERIAL_IN 0xFF22  /* bit 0 */
#define SOUND_GATE 0xFF23 /* CONTROL_LINE */
#define CONTROL_LINE 0x08

#define DISK_LATCH 0xFF40

/* A CoCo 3's GIME */
#define GIME 0xFF90
#define VIDEO_BANK 0xFF9D /* bits 7-5 pick the 64K that the SAM sees */
#define USUAL_BANK 0xE0
#define HSCREEN_BANK 0xC0
#define UPPER_BLOCKS 0xFFA4   /* the four 8K blocks that are seen at UPPER_RAM */
#define HSCREEN_BLOCKS 0x3031 /* the first two of four */
#define BASIC_BLOCKS 0x3C3D

/* The SAM. Each of its bits has two addresses: a write to the even one clears it. */
#define SAM_MODE 0xFFC0
#define SAM_ADDRESS 0xFFC6
#define SAM_SET_F1 0xFFC9 /* alone of the F bits, this one shows SCREEN */
#define SAM_SLOW 0xFFD8
#define SAM_RAM_SIZE 0xFFDA
#define SAM_MAP_ROM 0xFFDE
#define SAM_MAP_RAM 0xFFDF

/* The keyboard's matrix. A key's place is its row * 8 + its column.
 *
 *   0  @ A B C D E F G                 4  0 1 2 3 4 5 6 7
 *   1  H I J K L M N O                 5  8 9 : ; , - . /
 *   2  P Q R S T U V W                 6  ENTER CLEAR BREAK, and SHIFT in the last column
 *   3  X Y Z up down left right space */
#define PLACE_AT 0
#define PLACE_UP 27
#define PLACE_SPACE 31
#define PLACE_0 32
#define PLACE_COMMA 44
#define PLACE_ENTER 48
#define PLACE_CLEAR 49
#define PLACE_BREAK 50
#define PLACE_SHIFT 55
#define PLACE_COUNT 56

/* The CPU's flags */
#define IRQ_MASK 0x10
#define BOTH_MASKS 0x50

#endif
