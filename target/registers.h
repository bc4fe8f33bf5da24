/* The processor's registers: their names, their sizes, and which of them overlap. */
#ifndef TARGET_REGISTERS_H
#define TARGET_REGISTERS_H

#include <stdint.h>

typedef enum {
    REG_X,
    REG_U,
    REG_Y,
    REG_W, /* the 6309's */
    REG_D,
    REG_B,
    REG_A,
    REG_S,
    REG_DP,
    REG_CC,
    REG_PC,
    REG_PCR, /* the PC, as the base of an offset that the assembler works out */
    REG_NONE,
    INDEX_REGISTERS = REG_W,
    WORD_REGISTERS = REG_D,  /* those that hold only whole words */
    VALUE_REGISTERS = REG_S, /* those that hold values */
} CpuRegister;

/* The registers that hold values are eight one-byte cells: A, B, then both halves of X, U and Y. */
enum { CELL_A, CELL_B, FIRST_INDEX_CELL, CELLS = 8 };
typedef uint8_t CellSet;
enum { CELLS_D = 0x03, CELLS_X = 0x0C, CELLS_U = 0x30, CELLS_Y = 0xC0, CELLS_ALL = 0xFF };

/* The code generator has both halves of W besides. No convention passes or keeps anything there. */
enum { CACHE_CELLS = CELLS + 2, CELLS_W = 0x300 };
typedef uint16_t CacheSet;

typedef struct {
    const char *name;
    int size, first_cell;
    CacheSet cells;
    int number; /* as in the postbyte of TFR */
} CpuRegisterInfo;

extern const CpuRegisterInfo register_info[REG_NONE];

/* One of the 6809's, in any letter case. Returns REG_NONE if there is none. */
CpuRegister register_named(const char *name);

static inline CacheSet cells_of(CpuRegister reg)
{
    return register_info[reg].cells;
}

static inline int register_size(CpuRegister reg)
{
    return register_info[reg].size;
}

#endif
