/* Does in half the width what C's promotions do in full: i32 in i16, and then i16 in i8.
 *
 * An instruction is a member if the low halves of its operands give the low half of its result, and
 * if each user is a member too, or cuts the value, or gets a number that an extension restores.
 * Members that use each other form a web, which is narrowed whole or not at all, as the cycles that
 * its instructions save outweigh the extensions at its border. */
#include <assert.h>

#include "compiler/ir/analysis/value_ranges.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/witness.h"
#include "compiler/opt/passes.h"

typedef struct {
    bool is_member;
    Op op;               /* of the narrow twin */
    Condition condition; /* of the narrow branch */
    int web;             /* a Value.id, toward the one that stands for the web */
    double gain;         /* of the web that this stands for */
    Value *twin;
} WebNode;

/* A use outside the web, and the extension that serves it. */
typedef struct {
    Use *use;
    bool is_signed;
} Border;

typedef struct {
    Arena *arena;
    const Processor *processor;
    const Flow *flow;
    const Ranges *ranges;
    const double *weights; /* by Block.id; NULL for size, where all weigh the same and cycles stand
                              for bytes */
    IrType wide, half;
    int value_count;
    WebNode *nodes; /* by Value.id */
    ValueVector members;
} Narrowing;

static Range operand_range(const Narrowing *narrowing, const Value *value, int index)
{
    return range_of_use(narrowing->ranges, &value->operands[index]);
}

static bool operands_fit(const Narrowing *narrowing, const Value *value, int count, bool is_signed)
{
    for (int i = 0; i < count; i++)
        if (!range_fits(operand_range(narrowing, value, i), narrowing->half, is_signed))
            return false;
    return true;
}

static bool is_member(const Narrowing *narrowing, const Value *value)
{
    return value->id < narrowing->value_count && narrowing->nodes[value->id].is_member;
}

/* Choosing members */

/* Whether the low halves tell these numbers apart. */
static bool is_told_by_half(const Narrowing *narrowing, Range range)
{
    return range.span <= type_mask(narrowing->half);
}

static bool has_narrow_test(const Narrowing *narrowing, const Value *branch, WebNode *node)
{
    Condition condition = node->condition = branch->condition;
    if (condition_is_equality(condition))
        return is_told_by_half(narrowing, range_union(operand_range(narrowing, branch, 0),
                                                      operand_range(narrowing, branch, 1)));
    if (operands_fit(narrowing, branch, 2, false)) {
        node->condition = condition_unsigned(condition);
        return true;
    }
    return operands_fit(narrowing, branch, 2, true);
}

/* The cases must keep their order, so only numbers without a sign will do. */
static bool has_narrow_switch(const Narrowing *narrowing, const Value *terminator)
{
    return operands_fit(narrowing, terminator, 1, false) &&
           (!terminator->cases.count ||
            LAST(&terminator->cases).number <= type_mask(narrowing->half));
}

static bool has_narrow_shift(const Narrowing *narrowing, const Value *shift, WebNode *node)
{
    if (range_bounds(operand_range(narrowing, shift, 1), false).most >= (int)narrowing->half * 8)
        return false;
    if (shift->op == OP_SHL)
        return true;
    if (operands_fit(narrowing, shift, 1, false)) {
        node->op = OP_LSHR;
        return true;
    }
    return shift->op == OP_ASHR && operands_fit(narrowing, shift, 1, true);
}

static bool has_narrow_form(const Narrowing *narrowing, const Value *value, WebNode *node)
{
    if (!value->operand_count || operand(value, 0)->type != narrowing->wide)
        return false;
    node->op = value->op;
    switch (value->op) {
    case OP_PHI:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return true;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return has_narrow_shift(narrowing, value, node);
    case OP_UDIV:
    case OP_UREM:
        return operands_fit(narrowing, value, 2, false);
    case OP_SDIV:
    case OP_SREM:
        return narrowing->half > IR_I8 && operands_fit(narrowing, value, 2, true);
    case OP_BRANCH:
        return has_narrow_test(narrowing, value, node);
    case OP_SWITCH:
        return has_narrow_switch(narrowing, value);
    default:
        return false;
    }
}

static bool takes_low_half(const Narrowing *narrowing, const Value *user)
{
    return user->op == OP_TRUNC || is_member(narrowing, user);
}

/* 0 if the link may yet decide otherwise. */
static int size_of_object(const Value *address)
{
    if (address->op == OP_FRAME)
        return address->slot->size;
    const Symbol *symbol = address->symbol;
    if (symbol->kind != SYMBOL_VARIABLE || symbol->is_weak || symbol_is_in_table(symbol))
        return 0;
    return symbol->size;
}

/* What an index can be if the accesses that it leads to are within their object. */
static Range range_in_bounds(const Value *sum)
{
    const Value *base = last_operand(sum);
    if (sum->op != OP_ADD || !is_object_address(base))
        return range_full(IR_I16);
    int size = size_of_object(base);
    int64_t offset = type_signed(IR_I16, base->number);
    /* Old programs declare one element, and mean what follows it too. */
    if (size <= IR_I16 || !is_only_an_address(sum))
        return range_full(IR_I16);
    return range_between(IR_I16, -offset, size - 1 - offset);
}

/* The numbers that have to be right for a user outside the web. */
static Range range_at_border(const Narrowing *narrowing, const Use *use)
{
    Range range = range_of_use(narrowing->ranges, use);
    if (narrowing->wide != IR_I16)
        return range;
    Range proper = range_intersection(range, range_in_bounds(use->user));
    return range_is_empty(proper) ? range : proper;
}

static bool can_be_extended(const Narrowing *narrowing, const Use *use)
{
    Range range = range_at_border(narrowing, use);
    return range_fits(range, narrowing->half, false) || range_fits(range, narrowing->half, true);
}

/* Each instruction that needs its operands whole puts out those that no extension restores. */
static void find_members(Narrowing *narrowing)
{
    ValueVector whole = {0};
    EACH(i, &narrowing->flow->order)
        EACH_VALUE(value, narrowing->flow->order.items[i]) {
            WebNode *node = &narrowing->nodes[value->id];
            node->web = value->id;
            node->is_member = has_narrow_form(narrowing, value, node);
            if (!takes_low_half(narrowing, value))
                PUSH(narrowing->arena, &whole, value);
        }
    while (whole.count) {
        const Value *user = POP(&whole);
        for (int i = 0; i < user->operand_count; i++) {
            Value *used = operand(user, i);
            if (is_member(narrowing, used) && !can_be_extended(narrowing, &user->operands[i])) {
                narrowing->nodes[used->id].is_member = false;
                PUSH(narrowing->arena, &whole, used);
            }
        }
    }
    EACH(i, &narrowing->flow->order)
        EACH_VALUE(value, narrowing->flow->order.items[i])
            if (is_member(narrowing, value))
                PUSH(narrowing->arena, &narrowing->members, value);
}

/* Weighing webs. The figures are cycles for i16 to i8; a narrower i32 always pays. */

static WebNode *web_of(const Narrowing *narrowing, const Value *value)
{
    assert(value->id < narrowing->value_count);
    WebNode *nodes = narrowing->nodes;
    int id = value->id;
    while (nodes[id].web != id)
        id = nodes[id].web = nodes[nodes[id].web].web;
    return &nodes[id];
}

static double weight(const Narrowing *narrowing, const Block *block)
{
    return narrowing->weights ? narrowing->weights[block->id] : 1;
}

static bool is_carried(const Value *value)
{
    return value->op == OP_PHI || value->op == OP_PARAMETER ||
           (value->op == OP_ADD && operand(value, 0)->op == OP_PHI);
}

static int cycles_for(const Narrowing *narrowing, Idiom idiom)
{
    return idiom_expense(narrowing->processor, idiom).cycles;
}

/* What a word costs more than a byte, to load and to work on. */
static int cycles_of_high_byte(const Narrowing *narrowing)
{
    return cycles_for(narrowing, IDIOM_LOAD_VARIABLE) + cycles_for(narrowing, IDIOM_ADD_VARIABLE) -
           cycles_for(narrowing, IDIOM_LOAD_BYTE_VARIABLE) -
           cycles_for(narrowing, IDIOM_ADD_BYTE_VARIABLE);
}

static int saving_of_op(const Narrowing *narrowing, Op op)
{
    if (op == OP_MUL)
        return cycles_for(narrowing, IDIOM_MULTIPLY_BYTES); /* a word takes at least one more */
    if (op == OP_UDIV || op == OP_UREM)
        return cycles_for(narrowing, IDIOM_DIVIDE) - cycles_for(narrowing, IDIOM_DIVIDE_BYTES);
    return cycles_of_high_byte(narrowing);
}

/* A carried word may be in an index register, whose bytes are out of reach. */
static int saving(const Narrowing *narrowing, const Value *value)
{
    int cycles = saving_of_op(narrowing, value->op);
    for (int i = 0; i < value->operand_count; i++) {
        const Value *used = operand(value, i);
        if (is_extension(used))
            cycles += cycles_for(narrowing, IDIOM_EXTEND_BYTE);
        else if (!is_member(narrowing, used) && used->type == narrowing->wide && is_carried(used))
            cycles -= cycles_of_high_byte(narrowing);
    }
    return cycles;
}

/* A variable that stays wide can be kept in an index register, and added to a symbol for little. */
static int extension_cost(const Narrowing *narrowing, const Use *use)
{
    const Value *user = use->user;
    bool is_index = user->op == OP_ADD && operand(user, 1)->op == OP_ADDRESS;
    if (!is_index || !is_carried(use->value))
        return cycles_for(narrowing, IDIOM_EXTEND_BYTE);
    return cycles_for(narrowing, IDIOM_INDEX_BY_BYTE) -
           index_expense(narrowing->processor, INDEX_OFFSET16, false).cycles;
}

static void weigh_webs(Narrowing *narrowing)
{
    EACH(i, &narrowing->members) {
        const Value *value = narrowing->members.items[i];
        for (int j = 0; j < value->operand_count; j++)
            if (is_member(narrowing, operand(value, j)))
                web_of(narrowing, value)->web = web_of(narrowing, operand(value, j))->web;
    }
    EACH(i, &narrowing->members) {
        const Value *value = narrowing->members.items[i];
        WebNode *web = web_of(narrowing, value);
        web->gain += saving(narrowing, value) * weight(narrowing, value->block);
        EACH_USE(use, value)
            if (!takes_low_half(narrowing, use->user))
                web->gain -= extension_cost(narrowing, use) * weight(narrowing, use_block(use));
    }
    int kept = 0;
    EACH(i, &narrowing->members) {
        Value *value = narrowing->members.items[i];
        narrowing->nodes[value->id].is_member = web_of(narrowing, value)->gain > 0;
        if (is_member(narrowing, value))
            narrowing->members.items[kept++] = value;
    }
    narrowing->members.count = kept;
}

/* Rewriting */

static Value *low_half(const Narrowing *narrowing, const Use *use)
{
    Value *value = use->value;
    Builder builder = builder_before(use_place(use));
    if (is_member(narrowing, value))
        return narrowing->nodes[value->id].twin;
    if (value->op == OP_CONST)
        return ir_const(narrowing->flow->function, narrowing->half, value->number);
    if (is_extension(value))
        return build_resize(&builder, operand(value, 0), narrowing->half, value->op == OP_SEXT);
    return build_resize(&builder, value, narrowing->half, false);
}

static void make_twin(const Narrowing *narrowing, Value *value)
{
    WebNode *node = &narrowing->nodes[value->id];
    Builder builder = builder_before(value);
    if (has_trait(value, TRAIT_TERMINATOR))
        node->twin = value;
    else
        node->twin = build(&builder, node->op, narrowing->half, NULL, NULL);
}

static void connect_twin(const Narrowing *narrowing, Value *value)
{
    const WebNode *node = &narrowing->nodes[value->id];
    for (int i = 0; i < value->operand_count; i++) {
        bool is_count = i == 1 && op_is_shift(value->op);
        Value *used = operand(value, i);
        if (!is_count)
            used = low_half(narrowing, &value->operands[i]);
        if (node->twin == value)
            value_set_operand(value, i, used);
        else
            value_add_operand(narrowing->flow->function, node->twin, used);
    }
    if (value->op == OP_BRANCH)
        value->condition = node->condition;
    else if (node->twin != value && value->op != OP_PHI)
        value_carry(node->twin, value->block, value);
}

static void serve_border(const Narrowing *narrowing, Border border)
{
    Value *twin = narrowing->nodes[border.use->value->id].twin;
    Builder builder = builder_before(use_place(border.use));
    assert(twin->type == narrowing->half);
    use_set(border.use, build_resize(&builder, twin, narrowing->wide, border.is_signed));
}

/* For -g: the extension of its twin that each member is, or OP_CONST if it is neither. */
static Op *find_extensions(const Narrowing *narrowing)
{
    Op *extensions = NEW_ARRAY(narrowing->arena, Op, narrowing->members.count);
    for (int i = 0; narrowing->flow->function->scope && i < narrowing->members.count; i++) {
        const Value *value = narrowing->members.items[i];
        if (has_trait(value, TRAIT_TERMINATOR))
            continue;
        Range range = range_at(narrowing->ranges, value, value->block);
        for (int is_signed = 1; is_signed >= 0; is_signed--)
            if (range_fits(range, narrowing->half, is_signed))
                extensions[i] = extension_op(is_signed);
    }
    return extensions;
}

/* A member that is no extension can still be worked out from its operands. */
static void explain_members(const Narrowing *narrowing, const Op *extensions)
{
    Arena *arena = narrowing->flow->function->module->arena;
    for (int i = 0; narrowing->flow->function->scope && i < narrowing->members.count; i++) {
        Value *value = narrowing->members.items[i];
        witness_of(arena, value);
        if (extensions[i] != OP_CONST)
            witness_offer(
                value, witness_formula(arena, extensions[i], narrowing->wide,
                                       witness_of(arena, narrowing->nodes[value->id].twin), NULL));
    }
}

static void rewrite_members(Narrowing *narrowing)
{
    VECTOR(Border) borders = {0};
    EACH(i, &narrowing->members)
        EACH_USE(use, narrowing->members.items[i])
            if (!is_member(narrowing, use->user)) {
                Range range = range_at_border(narrowing, use);
                bool is_signed =
                    use->user->op != OP_TRUNC && !range_fits(range, narrowing->half, false);
                PUSH(narrowing->arena, &borders, (Border){use, is_signed});
            }
    const Op *extensions = find_extensions(narrowing);
    EACH(i, &narrowing->members)
        make_twin(narrowing, narrowing->members.items[i]);
    explain_members(narrowing, extensions);
    EACH(i, &narrowing->members)
        connect_twin(narrowing, narrowing->members.items[i]);
    EACH(i, &borders)
        serve_border(narrowing, borders.items[i]);
    EACH(i, &narrowing->members)
        if (!has_trait(narrowing->members.items[i], TRAIT_TERMINATOR))
            value_remove(narrowing->members.items[i]);
}

/* Shows the back end the factors of a wide product that are only half as wide. */
static bool expose_factors(const Narrowing *narrowing, Value *product)
{
    Builder builder = builder_before(product);
    bool changed = false;
    for (int i = 0; i < 2; i++) {
        Value *factor = operand(product, i);
        Range range = operand_range(narrowing, product, i);
        bool is_signed = !range_fits(range, narrowing->half, false);
        if (factor->op == OP_CONST || is_extension(factor) || is_member(narrowing, factor) ||
            (is_signed && (narrowing->half == IR_I8 || !range_fits(range, narrowing->half, true))))
            continue;
        factor = build_resize(&builder, factor, narrowing->half, false);
        value_set_operand(product, i, build_resize(&builder, factor, narrowing->wide, is_signed));
        changed = true;
    }
    return changed;
}

static bool has_type(const Function *function, IrType type)
{
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (value->operand_count && operand(value, 0)->type == type)
                return true;
    return false;
}

static bool narrow_type(Optimizer *optimizer, const Flow *flow, IrType wide)
{
    Arena *arena = optimizer->scratch;
    if (!has_type(flow->function, wide))
        return false;
    bool is_hot = function_level(optimizer->level, flow->function) == LEVEL_SPEED;
    Narrowing narrowing = {
        .arena = arena,
        .processor = optimizer->processor,
        .flow = flow,
        .ranges = ranges_analyze(arena, flow, NULL),
        .weights = is_hot ? flow_frequencies(arena, flow) : NULL,
        .wide = wide,
        .half = wide / 2,
        .value_count = flow->function->value_count,
        .nodes = NEW_ARRAY(arena, WebNode, flow->function->value_count),
    };
    bool changed = false;
    find_members(&narrowing);
    if (wide == IR_I16)
        weigh_webs(&narrowing);
    EACH(i, &flow->order)
        EACH_VALUE(value, flow->order.items[i])
            if (value->op == OP_MUL && value->type == wide && !is_member(&narrowing, value))
                changed |= expose_factors(&narrowing, value);
    rewrite_members(&narrowing);
    return changed || narrowing.members.count;
}

bool narrow_values(Optimizer *optimizer, Function *function)
{
    bool changed = narrow_type(optimizer, flow_analyze(optimizer->scratch, function), IR_I32);
    if (changed)
        clean_up(optimizer, function);
    return narrow_type(optimizer, flow_analyze(optimizer->scratch, function), IR_I16) || changed;
}
