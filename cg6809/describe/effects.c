/* Works out what an instruction changes from its form and its name. */
#include "cg6809/describe/effects.h"

#include <string.h>

enum { EVERY_CELL = CELLS_ALL | CELLS_W };

CpuRegister register_loaded_by(const Code *code)
{
    for (CpuRegister reg = 0; reg < VALUE_REGISTERS; reg++)
        if (code->mnemonic == register_mnemonics[reg].load)
            return reg;
    return REG_NONE;
}

CpuRegister register_stored_by(const Code *code)
{
    for (CpuRegister reg = 0; reg < VALUE_REGISTERS; reg++)
        if (code->mnemonic == register_mnemonics[reg].store)
            return reg;
    return REG_NONE;
}

static bool works_in_memory(Mnemonic mnemonic)
{
    return (mnemonic >= M_NEG && mnemonic <= M_CLR) || isa_has_mask(mnemonic);
}

int bytes_written_by(const Code *code)
{
    if (register_stored_by(code) != REG_NONE)
        return register_size(register_stored_by(code));
    return works_in_memory(code->mnemonic) && code->mnemonic != M_TST && code->mnemonic != M_TIM;
}

static bool only_reads_register(const char *name)
{
    static const char *const starts[] = {"st", "cmp", "tst", "bit", "psh"};
    for (int i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Most names end in that of the register which takes the result. */
static CacheSet result_cells(Mnemonic mnemonic)
{
    static const CacheSet exceptions[MNEMONIC_COUNT] = {
        [M_SEX] = 1 << CELL_A,        [M_MUL] = CELLS_D,
        [M_SEXW] = CELLS_D,           [M_MULD] = CELLS_D | CELLS_W,
        [M_DIVQ] = CELLS_D | CELLS_W,
    };
    const char *name = isa_name(mnemonic);
    if (exceptions[mnemonic])
        return exceptions[mnemonic];
    if (works_in_memory(mnemonic) || only_reads_register(name) || mnemonic == M_JSR ||
        mnemonic == M_JMP)
        return 0;
    for (CpuRegister reg = 0; reg < VALUE_REGISTERS; reg++)
        if (name[strlen(name) - 1] == register_info[reg].name[0])
            return cells_of(reg);
    return EVERY_CELL;
}

static CacheSet changed_by_pair(const Code *code)
{
    CacheSet first = cells_of(code->operand.base), second = cells_of(code->operand.other);
    if (isa_is_tfm(code->mnemonic))
        return first | second | CELLS_W;
    if (code->mnemonic == M_EXG)
        return first | second;
    return code->mnemonic == M_CMPR ? 0 : second;
}

CacheSet cells_changed_by(const Code *code)
{
    const Operand *operand = &code->operand;
    if (operand->form == FORM_PAIR)
        return changed_by_pair(code);
    if (operand->form == FORM_SKIP)
        return 0;
    if (operand->form == FORM_ASSEMBLY)
        return EVERY_CELL;
    bool steps = operand->form == FORM_INDEXED && operand->index >= INDEX_INCREMENT1 &&
                 operand->index <= INDEX_DECREMENT2;
    return result_cells(code->mnemonic) | (steps ? cells_of(operand->base) : 0);
}
