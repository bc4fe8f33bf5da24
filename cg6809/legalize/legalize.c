/* The walk over a function's blocks, and its phis.
 *
 * A phi becomes two variables: each predecessor copies its operand into the first, and the block
 * starts by copying that into the second. That is right whatever the phis read, even each other,
 * and coalescing takes away the copies that are not needed. */
#include "cg6809/legalize/legalizer.h"
#include "compiler/ir/edit.h"

#include <assert.h>

#include "compiler/ir/points.h"
#include "support/number.h"

static Bytes *phi_input_of(Legalizer *legalizer, const Value *phi)
{
    Bytes *input = &legalizer->phi_inputs[phi->id];
    for (int i = 0; !input->size && i < (int)phi->type; i += 2)
        put_word(input, i, fresh_variable(legalizer->low, smaller((int)phi->type, 2)));
    input->size = (int)phi->type;
    return input;
}

static Bytes legalize_phi(Legalizer *legalizer, const Value *phi)
{
    Bytes bytes = *phi_input_of(legalizer, phi);
    for (int i = 0; i < bytes.size; i += 2) {
        Instruction *copy = compute(legalizer, LOW_MOVE, word_at(&bytes, i), NO_WORD);
        copy->is_phi_copy = copy->starts_phi = true;
        put_word(&bytes, i, copy->result);
    }
    return bytes;
}

typedef struct {
    Word to, from;
    Word old; /* the phi's own variable, if it has one yet */
    bool is_placed;
} PhiCopy;
typedef VECTOR(PhiCopy) PhiCopies;

/* A copy goes after those that read the old value of its phi. Otherwise the phi's two variables
 * would be live together, and `c = b, b = a` in a loop would copy everything twice. */
static void place_copy(Legalizer *legalizer, const PhiCopies *copies, PhiCopy *copy)
{
    if (copy->is_placed)
        return;
    copy->is_placed = true;
    for (int i = 0; copy->old.low && i < copies->count; i++)
        if (reads_variable(copies->items[i].from, copy->old.low))
            place_copy(legalizer, copies, &copies->items[i]);
    Instruction *move = append(legalizer, LOW_MOVE, word_size(copy->to));
    move->result = copy->to;
    move->left = copy->from;
    move->is_phi_copy = true;
}

static void legalize_jump(Legalizer *legalizer, const Block *block)
{
    const Block *target = block->successors.items[0];
    PhiCopies copies = {0};
    EACH_PHI(phi, target) {
        Bytes bytes = bytes_of(legalizer, phi_input(phi, block));
        const Bytes *old = &legalizer->values[phi->id];
        for (int i = 0; i < bytes.size; i += 2)
            PUSH(legalizer->low->arena, &copies,
                 (PhiCopy){.to = word_at(phi_input_of(legalizer, phi), i),
                           .from = word_at(&bytes, i),
                           .old = old->size ? word_at(old, i) : NO_WORD});
    }
    EACH(i, &copies)
        place_copy(legalizer, &copies, &copies.items[i]);
    append(legalizer, LOW_JUMP, 0);
}

static Bytes legalize_binary(Legalizer *legalizer, const Value *value, LowOp op)
{
    Bytes left = bytes_of(legalizer, operand(value, 0));
    Bytes right = bytes_of(legalizer, operand(value, 1));
    if (op == LOW_ADD || op == LOW_SUB)
        return sum(legalizer, op, left, right);
    return logic(legalizer, op, left, right);
}

/* The byte that a word is the signed extension of, if nothing else needs the word. */
static Byte extended_byte(Legalizer *legalizer, const Value *word)
{
    bool is_high_byte = word->op == OP_ASHR && is_const(operand(word, 1), 8);
    if (word->type != IR_I16 || !has_one_use(word) || (word->op != OP_SEXT && !is_high_byte) ||
        has_trait(operand(word, 0), TRAIT_CONSTANT))
        return NO_BYTE;
    Byte byte = bytes_of(legalizer, operand(word, 0)).at[is_high_byte];
    return is_variable_byte(byte) ? byte : NO_BYTE;
}

/* ABX again and again is shorter and quicker than to shift the index and add it. */
static Bytes add_repeatedly(Legalizer *legalizer, const Value *base, const Value *scaled)
{
    Word total = word_of(legalizer, base), byte = word_of(legalizer, operand(scaled, 0));
    for (int i = 0; i < 1 << operand(scaled, 1)->number; i++)
        total = compute(legalizer, LOW_ADD, total, byte)->result;
    return bytes_of_word(total);
}

/* The steps of `*p++; *p++` become one, once the accesses have taken offsets. */
static Bytes legalize_add(Legalizer *legalizer, const Value *value)
{
    int side = scaled_byte_side(legalizer, value);
    if (side >= 0)
        return add_repeatedly(legalizer, operand(value, !side), operand(value, side));
    for (int i = 0; i < 2; i++) {
        Byte byte = extended_byte(legalizer, operand(value, i));
        if (byte)
            return bytes_of_word(
                compute(legalizer, LOW_ADD, word_of(legalizer, operand(value, !i)), single(byte))
                    ->result);
    }
    const Value *base = value;
    uint64_t offset = 0;
    for (; is_offset(base) && base->block == value->block &&
           (base == value || serves_only_addresses(base));
         base = operand(base, 0))
        offset += operand(base, 1)->number;
    if (base == value)
        return legalize_binary(legalizer, value, LOW_ADD);
    return sum(legalizer, LOW_ADD, bytes_of(legalizer, base),
               constant_bytes((int)value->type, offset));
}

static Bytes legalize_value(Legalizer *legalizer, const Value *value)
{
    Bytes rotated;
    if (legalize_rotation(legalizer, value, &rotated))
        return rotated;
    if (legalize_handed_bit(legalizer, value))
        return legalizer->values[value->id];
    switch (value->op) {
    case OP_PHI:
        return legalize_phi(legalizer, value);
    case OP_ADD:
        return legalize_add(legalizer, value);
    case OP_SUB:
        return legalize_binary(legalizer, value, LOW_SUB);
    case OP_AND:
        return legalize_binary(legalizer, value, LOW_AND);
    case OP_XOR:
        return legalize_binary(legalizer, value, LOW_XOR);
    case OP_OR:
        return legalize_binary(legalizer, value, LOW_OR);
    case OP_MUL:
        return legalize_multiply(legalizer, value);
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM:
        return legalize_divide(legalizer, value);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return legalize_shift(legalizer, value);
    case OP_ZEXT:
    case OP_TRUNC:
        return resized(bytes_of(legalizer, operand(value, 0)), (int)value->type);
    case OP_SEXT:
        return sign_extended(legalizer, bytes_of(legalizer, operand(value, 0)), (int)value->type);
    case OP_LOAD:
        return legalize_load(legalizer, value);
    case OP_CALL:
        return legalize_call(legalizer, value);
    case OP_VARARGS:
        return legalize_varargs(legalizer);
    case OP_ASM:
        return legalize_assembly(legalizer, value);
    default:
        assert(value->op >= OP_FADD && value->op <= OP_FTOI);
        return legalize_float(legalizer, value);
    }
}

/* For an instruction without a line, which takes the last one's. */
static const SourcePoint *borrowed_point(const Legalizer *legalizer, const Value *value)
{
    const SourcePoint *point = point_from(value);
    return point_moved(legalizer->low->arena, point, point);
}

static void legalize_instruction(Legalizer *legalizer, const Value *value)
{
    if (value->where.line)
        legalizer->where = value->where;
    else if (legalizer->low->tracker)
        legalizer->where.point = borrowed_point(legalizer, value);
    if (value->op == OP_STORE)
        legalize_store(legalizer, value);
    else if (value->op == OP_COPY || value->op == OP_FILL)
        legalize_block_operation(legalizer, value);
    else if (value->op == OP_RETURN)
        legalize_return(legalizer, value);
    else if (value->op == OP_UNREACHABLE)
        append(legalizer, LOW_STOP, 0);
    else if (!has_trait(value, TRAIT_TERMINATOR))
        legalizer->values[value->id] = legalize_value(legalizer, value);
    else if (value->block->successors.count == 1)
        legalize_jump(legalizer, value->block);
    else if (value->op == OP_BRANCH)
        legalize_branch(legalizer, value);
    else
        legalize_table(legalizer, value);
}

/* Where heat was measured, the edges of a block share its runs by theirs. */
static void add_edges(LowFunction *low, const Flow *flow, const Block *source, LowBlock *blocks)
{
    bool is_measured = low->function->module->has_measured_heat;
    double total = 0;
    EACH(s, &source->successors) {
        is_measured &= edge_heat(source, source->successors.items[s]) > 0;
        total += edge_heat(source, source->successors.items[s]);
    }
    LowBlock *block = &blocks[flow->blocks[source->id].order + 1];
    EACH(s, &source->successors) {
        const Block *to = source->successors.items[s];
        double share =
            is_measured ? edge_heat(source, to) / total : flow_edge_probability(flow, source, s);
        PUSH(low->arena, &block->successors,
             (Edge){&blocks[flow->blocks[to->id].order + 1], share});
    }
}

static void make_blocks(LowFunction *low, const Flow *flow)
{
    const double *frequencies = flow_frequencies(low->arena, flow);
    LowBlock *blocks = NEW_ARRAY(low->arena, LowBlock, flow->order.count + 1);
    blocks[0].heat = low->function->first->heat;
    blocks[0].frequency = priced_runs(low->level, blocks[0].heat, 1);
    PUSH(low->arena, &blocks[0].successors, (Edge){&blocks[1], 1});
    PUSH(low->arena, &low->blocks, &blocks[0]);
    EACH(i, &flow->order) {
        const Block *source = flow->order.items[i];
        LowBlock *block = &blocks[i + 1];
        *block =
            (LowBlock){.id = i + 1,
                       .loop = flow->blocks[source->id].loop,
                       .frequency = priced_runs(low->level, source->heat, frequencies[source->id]),
                       .heat = source->heat};
        add_edges(low, flow, source, blocks);
        PUSH(low->arena, &low->blocks, block);
    }
}

void legalize(LowFunction *low, Signature *const *callees)
{
    Function *function = low->function;
    const Flow *flow = flow_analyze(low->arena, function);
    gather_shifts(flow);
    Legalizer legalizer = {.low = low,
                           .callees = callees,
                           .flow = flow,
                           .values = NEW_ARRAY(low->arena, Bytes, function->value_count),
                           .phi_inputs = NEW_ARRAY(low->arena, Bytes, function->value_count),
                           .where = function->symbol->where};
    make_blocks(low, flow);
    legalizer.block = low->blocks.items[0];
    append(&legalizer, LOW_JUMP, 0);
    legalizer.block = low->blocks.items[1];
    legalize_parameters(&legalizer);
    EACH(i, &flow->order) {
        legalizer.block = low->blocks.items[i + 1];
        EACH_VALUE(value, flow->order.items[i])
            legalize_instruction(&legalizer, value);
    }
    low->values = legalizer.values;
    for (int i = 0; low->tracker && i < flow->order.count; i++)
        EACH_VALUE(value, flow->order.items[i])
            if (op_is_shift(value->op) && is_left_to_rotation(value))
                low->values[value->id].size = 0;
}
