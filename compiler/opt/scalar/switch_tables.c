/* Turns a switch that only chooses among constants into a load from a table of them. */
#include <assert.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/passes.h"

enum { FEWEST_CASES = 4, MOST_BYTES_A_CASE = 5, LONGEST_TABLE = 256 };

/* What a case ends with: a return, or the one phi of a block where the cases meet. */
typedef struct {
    const Value *consumer;
    Value *constant;
} CaseResult;

static CaseResult outcome_of(const Block *from, const Block *to)
{
    if (to->first->op == OP_JUMP) {
        from = to;
        to = to->successors.items[0];
    }
    const Value *first = to->first;
    Value *result = NULL;
    if (first->op == OP_PHI && first->next->op != OP_PHI)
        result = phi_input(first, from);
    else if (first->op == OP_RETURN && first->operand_count)
        result = operand(first, 0);
    bool is_fit = result && (result->op == OP_CONST || result->op == OP_ADDRESS);
    if (!is_fit || result->type > IR_I16)
        return (CaseResult){0};
    return (CaseResult){first, result};
}

static bool end_alike(CaseResult a, CaseResult b)
{
    return a.consumer && b.consumer &&
           (a.consumer == b.consumer ||
            (a.consumer->op == OP_RETURN && b.consumer->op == OP_RETURN));
}

static bool all_fit_bytes(const CaseResult *outcomes, int count, Op extension)
{
    for (int i = 0; i < count; i++) {
        const Value *constant = outcomes[i].constant;
        if (constant->op != OP_CONST ||
            !survives_narrowing(extension, constant->type, IR_I8, constant->number))
            return false;
    }
    return true;
}

static Symbol *make_table(const Value *terminator, const CaseResult *outcomes, int count,
                          IrType type)
{
    Module *module = terminator->block->function->module;
    Symbol *table = module_local_symbol(module, "switch.table");
    table->kind = SYMBOL_VARIABLE;
    table->where = terminator->where;
    table->overlay = terminator->block->function->symbol->overlay;
    table->is_constant = true;
    table->size = count * (int)type;
    table->bytes = arena_allocate(module->arena, (size_t)table->size);
    for (int i = 0; i < count; i++) {
        const Value *entry = outcomes[i].constant;
        assert(entry->op == OP_CONST || type == IR_I16);
        if (entry->op == OP_ADDRESS)
            PUSH(module->arena, &table->addresses,
                 (DataAddress){i * IR_I16, entry->symbol, (uint16_t)entry->number});
        for (int j = 0; entry->op == OP_CONST && j < (int)type; j++)
            table->bytes[(i + 1) * type - 1 - j] = (uint8_t)(entry->number >> 8 * j);
    }
    return table;
}

static void deliver(Builder *builder, const Value *consumer, Value *result)
{
    if (consumer->op == OP_RETURN) {
        build(builder, OP_RETURN, IR_VOID, result, NULL);
        return;
    }
    build_jump(builder, consumer->block);
    value_add_operand(builder->block->function, consumer->block->first, result);
}

/* Returns the new block that loads entry `index`. */
static Block *build_lookup(const Value *terminator, Value *index, const CaseResult *outcomes,
                           int count)
{
    Function *function = terminator->block->function;
    bool is_unsigned = all_fit_bytes(outcomes, count, OP_ZEXT);
    IrType type = is_unsigned || all_fit_bytes(outcomes, count, OP_SEXT) ? IR_I8 : IR_I16;
    Builder builder = {.block = block_new(function, terminator->block), .where = terminator->where};
    Value *offset = build_binary(&builder, OP_MUL, build_resize(&builder, index, IR_I16, false),
                                 ir_const(function, IR_I16, type));
    Value *table = ir_address(function, make_table(terminator, outcomes, count, type), 0);
    Value *entry =
        build(&builder, OP_LOAD, type, build_binary(&builder, OP_ADD, offset, table), NULL);
    deliver(&builder, outcomes[0].consumer,
            build_resize(&builder, entry, outcomes[0].constant->type, !is_unsigned));
    return builder.block;
}

static bool tabulate(Arena *scratch, Block *block)
{
    Value *terminator = block->last, *selector = operand(terminator, 0);
    uint64_t low = terminator->cases.items[0].number, span = LAST(&terminator->cases).number - low;
    if (span >= LONGEST_TABLE ||
        span * IR_I16 > MOST_BYTES_A_CASE * (uint64_t)terminator->cases.count)
        return false;
    int count = (int)span + 1;
    CaseResult *outcomes = NEW_ARRAY(scratch, CaseResult, count);
    for (int i = 0; i < count; i++) {
        outcomes[i] =
            outcome_of(block, block->successors.items[switch_successor(terminator, low + i)]);
        if (!end_alike(outcomes[0], outcomes[i]))
            return false;
    }

    Function *function = block->function;
    Builder builder = builder_before(terminator);
    Value *index = build_with(&builder, OP_SUB, selector, low);
    Block *lookup = build_lookup(terminator, index, outcomes, count);
    keep_only_successor(block, 0);
    builder = builder_before(block->last);
    build(&builder, OP_BRANCH, IR_VOID, index, ir_const(function, selector->type, span))
        ->condition = COND_UGT;
    value_remove(block->last);
    edge_add(block, lookup);
    return true;
}

bool tabulate_switches(Optimizer *optimizer, Function *function)
{
    bool changed = false;
    EACH_BLOCK(block, function)
        if (block->last->op == OP_SWITCH && block->last->cases.count >= FEWEST_CASES)
            changed |= tabulate(optimizer->scratch, block);
    if (changed)
        remove_unreachable_blocks(optimizer->scratch, function);
    return changed;
}
