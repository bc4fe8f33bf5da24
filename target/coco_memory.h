/* Landmarks of a CoCo's memory under BASIC, and of a Dragon's, for the table of machines and for
 * the formats and loaders that only those two have. */
#ifndef TARGET_COCO_MEMORY_H
#define TARGET_COCO_MEMORY_H

enum {
    TEXT_SCREEN = 0x0400,
    AFTER_TEXT_SCREEN = 0x0600,
    AFTER_DRAGONDOS = 0x0C00,    /* a Dragon's graphics pages start here, if it has a disk */
    AFTER_DISK_BUFFERS = 0x0E00, /* Disk BASIC's graphics pages start here, and so does DLOAD */
    AFTER_DLOAD = 0x1000,
    AFTER_BASIC_PROGRAM = 0x2800, /* leaves 511 bytes for a loader and its variables */
    BASIC_TOP = 0x7E00,           /* room for its stack and strings, as they are after power-on */
    UPPER_RAM = 0x8000,           /* hidden by the ROMs until a program switches them out */
    CARTRIDGE_START = 0xC000,
    COCO3_VECTOR_PAGE = 0xFE00, /* RAM that a CoCo 3 keeps for itself, in every map */
    CARTRIDGE_END = 0xFF00,
    END_OF_RAM = 0xFF00,
};

/* A large cartridge shows one of its banks at a time, from CARTRIDGE_START up. */
enum { BANK_SIZE = 0x4000, MOST_BANKS = 8 };

/* A CoCo 3's RAM is in blocks, and its MMU puts one in each slot of the CPU's addresses. BASIC has
 * the last eight, and a byte there goes by the address at which BASIC sees it. Any other goes by
 * its distance from the start of block 0, plus FAR_MEMORY. */
enum { BLOCK_SIZE = 0x2000, BLOCK_COUNT = 64, SLOT_COUNT = 8, BASIC_FIRST_BLOCK = 0x38 };
enum { UPPER_RAM_BLOCK = 0x30 }; /* the first of four that a program for a 64K CoCo gets there */
enum { MMU_REGISTERS = 0xFFA0, FAR_MEMORY = 0x80000, FAR_SIZE = BASIC_FIRST_BLOCK * BLOCK_SIZE };

static inline int place_in_block(int block, int offset)
{
    if (block >= BASIC_FIRST_BLOCK)
        return (block - BASIC_FIRST_BLOCK) * BLOCK_SIZE + offset;
    return FAR_MEMORY + block * BLOCK_SIZE + offset;
}

/* How far S is below the top of RAM at EXEC: BASIC's strings, and its own stack. */
enum { BASIC_STACK_DEPTH = 0xCD };

#endif
