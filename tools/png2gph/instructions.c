/* Encodes the few kinds of instruction that art is compiled to. */
#include "tools/png2gph/instructions.h"

#include <assert.h>

void emit(Code *code, Mnemonic mnemonic, AddressMode mode)
{
    Encoding encoding = isa_encoding(mnemonic, mode);
    assert(encoding.bytes && encoding.opcode <= 0xFF);
    buffer_add_byte(&code->bytes, encoding.opcode);
    code->cycles += encoding.cycles;
}

static void add_operand(Code *code, int value, int size)
{
    while (size--)
        buffer_add_byte(&code->bytes, (int)((unsigned)value >> 8 * size & 0xFF));
}

void emit_immediate(Code *code, Mnemonic mnemonic, int value)
{
    emit(code, mnemonic, MODE_IMMEDIATE);
    add_operand(code, value, isa_encoding(mnemonic, MODE_IMMEDIATE).bytes - 1);
}

void emit_postbyte(Code *code, Mnemonic mnemonic, IndexMode mode, IndexBase base)
{
    emit(code, mnemonic, MODE_INDEXED);
    code->cycles += isa_index_cycles(mode, false);
    buffer_add_byte(&code->bytes, isa_index_modes[mode].postbyte | (int)base);
}

void emit_indexed(Code *code, Mnemonic mnemonic, int offset, IndexBase base)
{
    IndexMode mode = isa_offset_mode(offset, false);
    emit_postbyte(code, mnemonic, mode, base);
    if (mode == INDEX_OFFSET5)
        ((uint8_t *)code->bytes.bytes)[code->bytes.size - 1] |= offset & 0x1F;
    add_operand(code, offset, isa_index_bytes(mode));
}

void emit_list(Code *code, Mnemonic mnemonic, int list)
{
    emit(code, mnemonic, MODE_LIST);
    buffer_add_byte(&code->bytes, list);
    code->cycles += __builtin_popcount(list & LIST_D) + 2 * __builtin_popcount(list & ~LIST_D);
}

void emit_branch(Code *code, Mnemonic mnemonic, int target)
{
    int size = isa_encoding(mnemonic, MODE_RELATIVE).bytes;
    int distance = target - (int)code->bytes.size - size;
    assert(size > 2 || distance == (int8_t)distance);
    emit(code, mnemonic, MODE_RELATIVE);
    add_operand(code, distance, size - 1);
}
