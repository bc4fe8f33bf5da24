/* Removes the instructions that no effect depends on, cycles of phis included. */
#include "compiler/ir/edit.h"
#include "compiler/ir/witness.h"
#include "compiler/opt/passes.h"

/* A witness becomes a formula of its operands' witnesses, so those that go too need one by then. */
static void witness_operands(Arena *arena, const Value *value, const bool *is_needed, int depth)
{
    if (is_needed[value->id] || !has_trait(value, TRAIT_PURE) || depth == DEEPEST_FORMULA)
        return;
    for (int i = 0; i < value->operand_count; i++) {
        if (!operand(value, i)->witness) {
            witness_of(arena, operand(value, i));
            witness_operands(arena, operand(value, i), is_needed, depth + 1);
        }
    }
}

bool remove_dead_code(Optimizer *optimizer, Function *function)
{
    bool *is_needed = NEW_ARRAY(optimizer->scratch, bool, function->value_count);
    ValueVector work = {0};
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (has_effect(value))
                PUSH(optimizer->scratch, &work, value);
    while (work.count) {
        const Value *value = POP(&work);
        if (is_needed[value->id])
            continue;
        is_needed[value->id] = true;
        for (int i = 0; i < value->operand_count; i++)
            PUSH(optimizer->scratch, &work, operand(value, i));
    }

    for (const Block *block = function->first; block && function->scope; block = block->next)
        EACH_VALUE(value, block)
            if (value->witness)
                witness_operands(function->module->arena, value, is_needed, 0);

    bool changed = false;
    EACH_BLOCK(block, function) {
        EACH_VALUE(value, block) {
            if (!is_needed[value->id]) {
                value_remove(value);
                changed = true;
            }
        }
    }
    return changed;
}
