/* Machine code as it is put together, with the cycles that it takes when run straight through. */
#ifndef TOOLS_PNG2GPH_INSTRUCTIONS_H
#define TOOLS_PNG2GPH_INSTRUCTIONS_H

#include "support/buffer.h"
#include "target/isa.h"

typedef struct {
    Buffer bytes;
    int cycles;
} Code;

/* As the bits of a postbyte: of an indexed mode, and of a list for the S or the U stack. */
typedef enum { BASE_X = 0x00, BASE_Y = 0x20, BASE_U = 0x40, BASE_S = 0x60 } IndexBase;
enum { LIST_D = 0x06, LIST_X = 0x10, LIST_Y = 0x20, LIST_U = 0x40, LIST_PC = 0x80 };

/* The opcode alone. */
void emit(Code *code, Mnemonic mnemonic, AddressMode mode);
void emit_immediate(Code *code, Mnemonic mnemonic, int value);
/* For a mode that has no offset, or whose offset the caller adds. */
void emit_postbyte(Code *code, Mnemonic mnemonic, IndexMode mode, IndexBase base);
void emit_indexed(Code *code, Mnemonic mnemonic, int offset, IndexBase base);
/* Every register in the list has 16 bits. */
void emit_list(Code *code, Mnemonic mnemonic, int list);
/* `target` is a place in the same code. */
void emit_branch(Code *code, Mnemonic mnemonic, int target);

#endif
