/* The machinery of a trial: its rule, its choices, and the price of what it emits. */
#include "cg6809/select/trial.h"

#include <assert.h>

static SelectionRule *const rules[] = {
    [LOW_MOVE] = select_move,    [LOW_ADDRESS] = select_address, [LOW_LOAD] = select_load,
    [LOW_STORE] = select_store,  [LOW_UPDATE] = select_update,   [LOW_ADD] = select_add,
    [LOW_SUB] = select_subtract, [LOW_AND] = select_logic,       [LOW_OR] = select_logic,
    [LOW_XOR] = select_logic,    [LOW_SHL] = select_shift,       [LOW_LSHR] = select_shift,
    [LOW_ASHR] = select_shift,   [LOW_SEXT] = select_extend,     [LOW_MUL] = select_multiply,
    [LOW_CALL] = select_call,    [LOW_ASM] = select_assembly,    [LOW_BRANCH] = select_branch,
    [LOW_TEST] = select_test,    [LOW_TABLE] = select_table,     [LOW_RETURN] = select_return,
    [LOW_QUAD] = select_quad,    [LOW_BLOCK] = select_block,     [LOW_STOP] = NULL,
};

void trial_start(Trial *trial, const State *state, Cost cost, Cost limit)
{
    trial->state = *state;
    trial->cost = cost;
    trial->limit = limit;
    trial->locked = 0;
    trial->failed = false;
    trial->depth = 0;
}

void select_instruction(Trial *trial)
{
    if (rules[trial->instruction->op])
        rules[trial->instruction->op](trial);
}

int choose(Trial *trial, int count)
{
    if (count <= 1 || trial->failed || trial->depth == MOST_CHOICES)
        return 0;
    assert(count <= 8 && "a choice has three bits");
    trial->option_counts[trial->depth] = (uint8_t)count;
    return (int)(trial->choices >> 3 * trial->depth++ & 7);
}

bool next_choices(Trial *trial)
{
    for (int depth = trial->depth; depth--;) {
        Choices unit = (Choices)1 << 3 * depth;
        if ((trial->choices / unit & 7) + 1 < trial->option_counts[depth]) {
            trial->choices = (trial->choices & (unit * 8 - 1)) + unit;
            return true;
        }
    }
    return false;
}

void emit(Trial *trial, Mnemonic mnemonic, Operand operand)
{
    if (trial->failed)
        return;
    Expense expense = code_expense(trial->low->processor, mnemonic, &operand);
    trial->cost += expense.cycles * trial->prices.cycle + expense.bytes * trial->prices.byte;
    if (trial->cost > trial->limit)
        fail(trial);
    if (!keeps_flags(mnemonic))
        trial->state.flags = 0;
    if (trial->out)
        PUSH(trial->arena, trial->out, (Code){mnemonic, operand, .where = trial->where});
}

void emit_plain(Trial *trial, Mnemonic mnemonic)
{
    emit(trial, mnemonic, (Operand){0});
}

void set_flags(Trial *trial, Word word, unsigned knowledge)
{
    if (same_word(word, trial->tested))
        trial->state.flags = (uint8_t)knowledge;
}

Mnemonic on_accumulator(Mnemonic in_memory, CpuRegister reg)
{
    assert(in_memory >= M_NEG && in_memory <= M_CLR);
    return for_register((Mnemonic)(M_NEGA + 2 * (in_memory - M_NEG)), reg);
}

/* What is passed over seldom runs, so only its bytes count. */
static void emit_carry_upward(Trial *trial, Mnemonic unless, Operand first, int size)
{
    assert(2 * size - 1 <= MOST_SKIPPED);
    Cost cycle = trial->prices.cycle;
    for (int i = size - 1; i >= 0; i--, unless = M_BNE) {
        Operand byte = first;
        byte.offset = (int16_t)(byte.offset + i);
        emit(trial, unless, (Operand){.form = FORM_SKIP, .offset = (int16_t)(2 * i + 1)});
        trial->prices.cycle = 0;
        emit(trial, M_INC, byte);
    }
    trial->prices.cycle = cycle;
}

void emit_increment(Trial *trial, Operand first, int size)
{
    Operand last = first;
    last.offset = (int16_t)(last.offset + size - 1);
    emit(trial, M_INC, last);
    emit_carry_upward(trial, M_BNE, first, size - 1);
}

void emit_carry(Trial *trial, Operand first, int size)
{
    emit_carry_upward(trial, M_BHS, first, size);
}
