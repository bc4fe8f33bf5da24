/* Checks the invariants of ir.h and the types of ops.h. Each check returns the fault, or NULL. */
#include "compiler/ir/verify.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/ir/analysis/flow.h"

static bool has_operands(const Value *value, IrType first, IrType second, IrType third)
{
    const IrType types[] = {first, second, third};
    for (int i = 0; i < value->operand_count; i++)
        if (operand(value, i)->type != types[i < COUNT_OF(types) ? i : 0])
            return false;
    return true;
}

static bool is_sound_assembly(const Value *value)
{
    for (int i = 0; i < value->operand_count; i++)
        if (operand(value, i)->op != OP_ADDRESS && operand(value, i)->op != OP_FRAME)
            return false;
    for (const char *at = strchr(value->text, '%'); at; at = strchr(at + 1, '%')) {
        char *end = (char *)++at;
        if (*at == '%')
            continue;
        if (*at == '=')
            end++;
        else if (!isdigit((unsigned char)*at) || strtol(at, &end, 10) >= value->operand_count)
            return false;
        if (*end != ';')
            return false;
    }
    return value->type == IR_VOID || value->type == IR_I16;
}

static bool has_right_types(const Value *value)
{
    IrType type = value->type, first = value->operand_count ? operand(value, 0)->type : IR_VOID;
    switch (value->op) {
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return has_operands(value, type, IR_I8, IR_VOID);
    case OP_ZEXT:
    case OP_SEXT:
        return first < type;
    case OP_TRUNC:
        return first > type && type != IR_VOID;
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_FDIV:
        return type == IR_I32 && has_operands(value, IR_I32, IR_I32, IR_VOID);
    case OP_FCOMPARE:
        return type == IR_I8 && has_operands(value, IR_I32, IR_I32, IR_VOID);
    case OP_STOF:
    case OP_UTOF:
        return type == IR_I32 && first >= IR_I32;
    case OP_FTOI:
        return type >= IR_I32 && first == IR_I32;
    case OP_LOAD:
        return type != IR_VOID && first == IR_I16;
    case OP_STORE:
        return type == IR_VOID && first == IR_I16;
    case OP_COPY:
        return type == IR_VOID && has_operands(value, IR_I16, IR_I16, IR_I16);
    case OP_FILL:
        return type == IR_VOID && has_operands(value, IR_I16, IR_I8, IR_I16);
    case OP_CALL:
        return first == IR_I16 && value->convention;
    case OP_VARARGS:
        return type == IR_I16 && value->block->function->is_variadic;
    case OP_ASM:
        return is_sound_assembly(value);
    case OP_RETURN: /* without an operand, the result is left open */
        return type == IR_VOID && value->operand_count <= 1 &&
               (first == IR_VOID || first == value->block->function->result);
    default:
        if (has_trait(value, TRAIT_TERMINATOR))
            return type == IR_VOID && has_operands(value, first, first, IR_VOID);
        return type != IR_VOID && has_operands(value, type, type, type);
    }
}

static bool has_sound_cases(const Value *value)
{
    EACH(i, &value->cases) {
        const SwitchCase *item = &value->cases.items[i];
        if (item->successor < 0 || item->successor >= value->block->successors.count ||
            item->number > type_mask(operand(value, 0)->type) ||
            (i > 0 && item[-1].number >= item->number))
            return false;
    }
    return value->block->successors.count > 0;
}

static bool has_right_successors(const Value *value)
{
    int count = value->block->successors.count;
    if (value->op == OP_SWITCH)
        return has_sound_cases(value);
    if (value->op == OP_BRANCH)
        return count == 2 && (unsigned)value->condition <= COND_ULE;
    return count == (value->op == OP_JUMP);
}

typedef struct {
    Function *function;
    Flow *flow;
    bool *is_passed;    /* by Value.id: the walk through the blocks has come by it */
    const Slot **slots; /* by Slot.id */
    int *marks;         /* by Block.id, to find a block that a list holds twice */
    int mark;
} Verifier;

static bool is_own_constant(const Verifier *verifier, const Value *value)
{
    const Function *function = verifier->function;
    switch (value->op) {
    case OP_PARAMETER:
        return value->number < (uint64_t)function->parameters.count &&
               function->parameters.items[value->number] == value;
    case OP_FRAME:
        return value->slot->id < function->slot_count &&
               verifier->slots[value->slot->id] == value->slot;
    case OP_ADDRESS:
        return module_has_symbol(function->module, value->symbol) &&
               value == ir_address(verifier->function, value->symbol, (uint16_t)value->number);
    case OP_CONST:
        return value == ir_const(verifier->function, value->type, value->number);
    default:
        return value == ir_undefined(verifier->function, value->type);
    }
}

/* A phi uses an operand at the end of its predecessor. Code that cannot be reached is let off. */
static bool dominates_use(const Verifier *verifier, const Value *user, int index)
{
    const Value *value = operand(user, index);
    const Block *at = user->block;
    if (user->op == OP_PHI)
        at = user->block->predecessors.items[index];
    if (verifier->flow->blocks[at->id].order < 0)
        return true;
    if (value->block == at && user->op != OP_PHI)
        return verifier->is_passed[value->id];
    return flow_dominates(verifier->flow, value->block, at);
}

static const char *check_use(const Verifier *verifier, const Value *user, int index)
{
    const Use *use = &user->operands[index];
    const Value *value = use->value;
    if (use->user != user || (use->previous ? use->previous->next : value->uses) != use ||
        (use->next && (use->next->previous != use || !use->next->user->block)))
        return "has an operand whose list of uses is broken";
    if (value->type == IR_VOID)
        return "has an operand without a value";
    if (has_trait(value, TRAIT_CONSTANT))
        return is_own_constant(verifier, value) ? NULL : "uses a constant that is not its own";
    if (!value->block || value->block->function != verifier->function)
        return "uses a value that is not in the function";

    if (!dominates_use(verifier, user, index))
        return "uses a value that does not dominate it";
    return NULL;
}

static const char *check_instruction(const Verifier *verifier, const Value *value)
{
    int count = op_info[value->op].operands;
    if (value->op == OP_PHI)
        count = value->block->predecessors.count;
    if (count != ANY_COUNT && count != value->operand_count)
        return "has the wrong number of operands";
    if (has_trait(value, TRAIT_CONSTANT) || has_trait(value, TRAIT_TERMINATOR) != !value->next ||
        (value->op == OP_PHI && value->previous && value->previous->op != OP_PHI))
        return "is out of place";
    if (value->is_volatile && value->op != OP_LOAD && !has_trait(value, TRAIT_EFFECT))
        return "cannot be volatile";
    if (value->is_presumed && !value->is_volatile)
        return "is presumed, but not volatile";
    for (int i = 0; i < value->operand_count; i++) {
        const char *fault = check_use(verifier, value, i);
        if (fault)
            return fault;
    }
    if (!has_right_types(value))
        return "has the wrong types or operands";
    if (!value->next && !has_right_successors(value))
        return "has the wrong successors";
    return NULL;
}

static bool are_distinct(Verifier *verifier, const BlockVector *blocks)
{
    verifier->mark++;
    EACH(i, blocks) {
        if (verifier->marks[blocks->items[i]->id] == verifier->mark)
            return false;
        verifier->marks[blocks->items[i]->id] = verifier->mark;
    }
    return true;
}

static const char *check_block(Verifier *verifier, const Block *block)
{
    if (!block->first)
        return "is empty";
    if (block == verifier->function->first && block->predecessors.count)
        return "is the entry, but has a predecessor";
    if (!are_distinct(verifier, &block->successors) ||
        !are_distinct(verifier, &block->predecessors))
        return "has an edge twice";
    EACH(i, &block->successors)
        if (block_predecessor_index(block->successors.items[i], block) < 0)
            return "has a successor that does not know it";
    EACH(i, &block->predecessors)
        if (block_successor_index(block->predecessors.items[i], block) < 0)
            return "has a predecessor that does not know it";
    return NULL;
}

const char *ir_verify_function(Arena *arena, Function *function)
{
    const char *name = function->symbol->name;
    Verifier verifier = {
        .function = function,
        .flow = flow_analyze(arena, function),
        .is_passed = NEW_ARRAY(arena, bool, function->value_count),
        .slots = NEW_ARRAY(arena, const Slot *, function->slot_count),
        .marks = NEW_ARRAY(arena, int, function->block_count),
    };
    EACH(i, &function->slots)
        verifier.slots[function->slots.items[i]->id] = function->slots.items[i];
    EACH(i, &function->parameters)
        if (function->parameters.items[i]->type == IR_VOID)
            return arena_printf(arena, "in @%s, a parameter has no type", name);
    if (function->is_variadic && function->convention->pushes_from_left)
        return arena_printf(arena, "in @%s, the convention allows no unnamed arguments", name);
    EACH_BLOCK(block, function) {
        const char *fault = check_block(&verifier, block);
        if (fault)
            return arena_printf(arena, "in @%s, b%d %s", name, block->id, fault);
        EACH_VALUE(value, block) {
            fault = check_instruction(&verifier, value);
            if (fault)
                return arena_printf(arena, "in @%s, b%d, the %s %%%d %s", name, block->id,
                                    op_info[value->op].text, value->id, fault);
            verifier.is_passed[value->id] = true;
        }
    }
    return NULL;
}

static const char *check_symbol(const Module *module, const Symbol *symbol)
{
    if (!module_has_symbol(module, symbol))
        return "is not known by its name";
    if ((symbol->kind == SYMBOL_FUNCTION) != (symbol->function != NULL) ||
        (symbol->kind != SYMBOL_VARIABLE && (symbol->bytes || symbol->addresses.count)))
        return "has contents of the wrong kind";
    if (symbol->section && (symbol->kind == SYMBOL_UNDEFINED || !symbol->is_kept))
        return "has a section, but is not defined and kept";
    int end = 0;
    EACH(i, &symbol->addresses) {
        const DataAddress *address = &symbol->addresses.items[i];
        if (address->offset < end || address->offset + IR_I16 > symbol->size)
            return "has an address out of place";
        if (!module_has_symbol(module, address->symbol))
            return "has the address of a symbol that is not in the module";
        end = address->offset + IR_I16;
    }
    return NULL;
}

const char *ir_verify(Arena *arena, Module *module)
{
    EACH(i, &module->symbols) {
        const Symbol *symbol = module->symbols.items[i];
        const char *fault = check_symbol(module, symbol);
        if (fault)
            return arena_printf(arena, "@%s %s", symbol->name, fault);
        if (symbol->function)
            fault = ir_verify_function(arena, symbol->function);
        if (fault)
            return fault;
    }
    return NULL;
}
