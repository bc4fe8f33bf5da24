/* Turns slots into SSA values.
 *
 * A slot qualifies if it is only ever read and written at known offsets. It is cut into pieces by
 * its widest accesses. A narrower access becomes shifts and masks on its piece, and a short copy or
 * fill becomes an access to each piece. Every piece is then a variable of its own. */
#include <assert.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/ssa.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/scalar/bind.h"

enum { MOST_PIECES_COPIED = 4, LARGEST_SPLIT = 256 };

typedef struct {
    bool is_used, is_pinned;
    bool is_stale;        /* it has accesses that `accesses` lacks */
    ValueVector accesses; /* in the order of the blocks and within them */
    uint8_t *widths;      /* by offset: of the piece that starts there, or 0 */
} SlotUses;

typedef struct {
    Arena *scratch;
    Function *function;
    SlotUses *slots; /* by Slot.id */
} Promoter;

static bool is_plain_access(const Use *use)
{
    const Value *user = use->user, *frame = use->value;
    bool is_address = is_copy_or_fill(user) ? use != &user->operands[2] : is_address_use(use);
    if (!is_address || user->is_volatile)
        return false;
    if (user->op == OP_COPY && operand(user, 0)->op == OP_FRAME &&
        operand(user, 1)->op == OP_FRAME && operand(user, 0)->slot == operand(user, 1)->slot)
        return false;
    return frame->slot->size <= LARGEST_SPLIT &&
           (int)frame->number + access_of(user).size <= frame->slot->size;
}

static void gather_uses(Promoter *promoter)
{
    promoter->slots = NEW_ARRAY(promoter->scratch, SlotUses, promoter->function->slot_count);
    EACH_BLOCK(block, promoter->function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++) {
                if (operand(value, i)->op != OP_FRAME)
                    continue;
                SlotUses *uses = &promoter->slots[operand(value, i)->slot->id];
                uses->is_used = true;
                uses->is_pinned |= !is_plain_access(&value->operands[i]);
                PUSH(promoter->scratch, &uses->accesses, value);
            }
}

static int offset_in(const Slot *slot, const Value *access)
{
    const Value *to = operand(access, 0);
    if (to->op == OP_FRAME && to->slot == slot)
        return (int)to->number;
    assert(access->op == OP_COPY && operand(access, 1)->slot == slot);
    return (int)operand(access, 1)->number;
}

/* Where the piece that holds a byte starts, or -1. */
static int piece_at(const SlotUses *uses, int offset)
{
    for (int start = offset; start >= 0 && start > offset - IR_I64; start--)
        if (start + uses->widths[start] > offset)
            return start;
    return -1;
}

/* Wider accesses come first. Fails if this one lies across the edge of a piece. */
static bool claim_piece(SlotUses *uses, int offset, int width)
{
    int first = piece_at(uses, offset), last = piece_at(uses, offset + width - 1);
    if (first < 0 && last < 0)
        uses->widths[offset] = (uint8_t)width;
    return first == last;
}

static int count_runs(const SlotUses *uses)
{
    int count = 0;
    EACH(i, &uses->accesses)
        count += is_copy_or_fill(uses->accesses.items[i]);
    return count;
}

/* Covers with pieces what only copies and fills touch. Fails if that takes too many. In a slot's
 * only run, a piece that has an access of its own is free: one of the two will go. */
static bool claim_run(SlotUses *uses, int offset, int end, bool is_only_run)
{
    for (int count = 0; offset < end; offset += uses->widths[offset]) {
        bool is_new = piece_at(uses, offset) < 0;
        if (is_new)
            uses->widths[offset] = offset + 1 < end && piece_at(uses, offset + 1) < 0 ? 2 : 1;
        count += is_new || !is_only_run;
        if (!uses->widths[offset] || count > MOST_PIECES_COPIED)
            return false;
    }
    return offset == end;
}

static bool cut_into_pieces(Promoter *promoter, const Slot *slot, SlotUses *uses)
{
    uses->widths = NEW_ARRAY(promoter->scratch, uint8_t, slot->size);
    for (int width = IR_I64; width > 0; width /= 2) {
        EACH(i, &uses->accesses) {
            const Value *access = uses->accesses.items[i];
            if (!is_copy_or_fill(access) && access_of(access).size == width &&
                !claim_piece(uses, offset_in(slot, access), width))
                return false;
        }
    }
    bool has_one_run = count_runs(uses) == 1;
    EACH(i, &uses->accesses) {
        const Value *access = uses->accesses.items[i];
        int offset = offset_in(slot, access);
        if (is_copy_or_fill(access) &&
            !claim_run(uses, offset, offset + access_of(access).size, has_one_run))
            return false;
    }
    return true;
}

static Value *displaced(Builder *builder, Value *address, int by)
{
    Function *function = builder->block->function;
    if (address->op == OP_FRAME)
        return ir_frame(function, address->slot, address->number + by);
    return build_binary(builder, OP_ADD, address, ir_const(function, IR_I16, by));
}

static Value *repeated_byte(Builder *builder, Value *byte, IrType type)
{
    Value *ones = ir_const(builder->block->function, type, UINT64_MAX / UINT8_MAX);
    return build_binary(builder, OP_MUL, build_resize(builder, byte, type, false), ones);
}

static void split_bulk(Promoter *promoter, Value *bulk, const uint8_t *widths)
{
    Builder builder = builder_before(bulk);
    for (int done = 0; done < access_of(bulk).size; done += widths[done]) {
        IrType type = widths[done];
        Value *from = operand(bulk, 1);
        assert(type && "claim_run has covered it");
        Value *piece;
        if (bulk->op == OP_FILL)
            piece = repeated_byte(&builder, from, type);
        else
            piece = build(&builder, OP_LOAD, type, displaced(&builder, from, done), NULL);
        build(&builder, OP_STORE, IR_VOID, displaced(&builder, operand(bulk, 0), done), piece);
    }
    for (int i = 0; i < 2; i++)
        if (operand(bulk, i)->op == OP_FRAME)
            promoter->slots[operand(bulk, i)->slot->id].is_stale = true;
    value_remove(bulk);
}

static void widen_access(Value *access, Value *piece, IrType type)
{
    Builder builder = builder_before(access);
    Function *function = access->block->function;
    IrType part = access_of(access).size;
    int shift = 8 * (int)(piece->number + type - operand(access, 0)->number - part);
    assert(part < type && shift >= 0);
    Value *count = ir_const(function, IR_I8, shift);
    Value *whole = build(&builder, OP_LOAD, type, piece, NULL);
    if (access->op == OP_LOAD) {
        Value *lowered = build_binary(&builder, OP_LSHR, whole, count);
        replace_value(access, build_resize(&builder, lowered, part, false));
        return;
    }
    Value *stored = build_resize(&builder, operand(access, 1), type, false);
    Value *kept = build_binary(&builder, OP_AND, whole,
                               ir_const(function, type, ~(type_mask(part) << shift)));
    Value *raised = build_binary(&builder, OP_SHL, stored, count);
    build(&builder, OP_STORE, IR_VOID, piece, build_binary(&builder, OP_OR, kept, raised));
    value_remove(access);
}

/* Makes each access one to a whole piece. If any was not, the slot becomes stale. */
static void fit_accesses(Promoter *promoter, Slot *slot, SlotUses *uses)
{
    EACH(i, &uses->accesses) {
        Value *access = uses->accesses.items[i];
        int offset = offset_in(slot, access);
        if (is_copy_or_fill(access)) {
            split_bulk(promoter, access, uses->widths + offset);
        } else if (uses->widths[offset] != access_of(access).size) {
            int start = piece_at(uses, offset);
            widen_access(access, ir_frame(promoter->function, slot, start), uses->widths[start]);
            uses->is_stale = true;
        }
    }
}

/* A load holds its answer as its operand until all have one, since an answer may be another load.
 */
static void promote_piece(Arena *scratch, Slot *slot, int offset, const ValueVector *accesses,
                          IrType type)
{
    SsaVariable variable = ssa_variable(scratch, type);
    ValueVector first_loads = {0};
    Value *held = NULL;
    EACH(i, accesses) {
        Value *access = accesses->items[i];
        if (access->op == OP_STORE)
            held = operand(access, 1);
        else if (held)
            value_set_operand(access, 0, held);
        else
            PUSH(scratch, &first_loads, access);
        if (i + 1 < accesses->count && accesses->items[i + 1]->block == access->block)
            continue;
        if (held)
            ssa_define(&variable, access->block, held);
        held = NULL;
    }
    EACH(i, &first_loads)
        value_set_operand(first_loads.items[i], 0,
                          ssa_at_start(&variable, first_loads.items[i]->block));
    bind_piece(accesses->items[0]->block->function, slot, offset, &variable);
    EACH(i, accesses)
        replace_value(accesses->items[i], operand(accesses->items[i], 0));
}

static void promote_pieces(Slot *slot, const SlotUses *uses)
{
    Arena *scratch = arena_new();
    ValueVector *pieces = NEW_ARRAY(scratch, ValueVector, slot->size);
    EACH(i, &uses->accesses) {
        ValueVector *piece = &pieces[offset_in(slot, uses->accesses.items[i])];
        PUSH(scratch, piece, uses->accesses.items[i]);
    }
    for (int offset = 0; offset < slot->size; offset++)
        if (pieces[offset].count)
            promote_piece(scratch, slot, offset, &pieces[offset], uses->widths[offset]);
    arena_free(scratch);
}

/* Once such a slot is promoted, the one that it points to may qualify. */
static bool holds_frame_address(const SlotUses *uses)
{
    EACH(i, &uses->accesses)
        if (uses->accesses.items[i]->op == OP_STORE &&
            operand(uses->accesses.items[i], 1)->op == OP_FRAME)
            return true;
    return false;
}

/* Returns whether another round may find more. Slots without uses are dropped. */
static bool promote_round(Promoter *promoter)
{
    Function *function = promoter->function;
    bool is_worth_more = false;
    int kept = 0;
    gather_uses(promoter);
    EACH(i, &function->slots) {
        Slot *slot = function->slots.items[i];
        SlotUses *uses = &promoter->slots[slot->id];
        bool qualifies = uses->is_used && !uses->is_pinned && !uses->is_stale &&
                         cut_into_pieces(promoter, slot, uses);
        if (qualifies)
            fit_accesses(promoter, slot, uses);
        is_worth_more |= qualifies && (uses->is_stale || holds_frame_address(uses));
        if (qualifies && !uses->is_stale)
            promote_pieces(slot, uses);
        else if (uses->is_used)
            function->slots.items[kept++] = slot;
    }
    function->slots.count = kept;
    return is_worth_more;
}

bool promote_slots(Optimizer *optimizer, Function *function)
{
    enum { MOST_ROUNDS = 6 };
    Promoter promoter = {.scratch = optimizer->scratch, .function = function};
    int slots = function->slots.count, values = function->value_count;
    bool changed = remove_unreachable_blocks(optimizer->scratch, function);
    for (int round = 0; round < MOST_ROUNDS && function->slots.count; round++)
        if (!promote_round(&promoter))
            break;
    return changed || slots != function->slots.count || values != function->value_count;
}
