/* DWARF expressions for witnesses.
 *
 * Each leaves its number on DWARF's stack of 32 bits, with zeros above its type. A value that is in
 * no place is worked out from its operands, or back from a sum that is. A variable that has left
 * memory is never given an address, since it may have several copies: it can be seen but not set.
 */
#include "cg6809/describe/locate.h"

#include <dwarf.h>
#include <stdlib.h>

#include "compiler/ir/match.h"
#include "support/number.h"

enum { MOST_TERMS = 24, MOST_SUMS = 8, STACK_BYTES = IR_I32 };

static void add_byte(Locator *locator, int byte)
{
    buffer_printf(&locator->text, "\tfcb\t%d\n", byte);
    locator->size++;
}

static void add_leb128(Locator *locator, int64_t number, bool is_signed)
{
    Buffer bytes = buffer_new(locator->low->arena);
    buffer_add_leb128(&bytes, number, is_signed);
    for (size_t i = 0; i < bytes.size; i++)
        add_byte(locator, (uint8_t)bytes.bytes[i]);
}

static void add_operation(Locator *locator, int operation, int64_t operand)
{
    add_byte(locator, operation);
    add_leb128(locator, operand, operation == DW_OP_fbreg);
}

static void add_number(Locator *locator, uint64_t number)
{
    if (number <= DW_OP_lit31 - DW_OP_lit0)
        add_byte(locator, DW_OP_lit0 + (int)number);
    else
        add_operation(locator, DW_OP_constu, (int64_t)number);
}

static void add_with(Locator *locator, int operation, uint64_t number)
{
    add_number(locator, number);
    add_byte(locator, operation);
}

static void add_mask(Locator *locator, IrType type)
{
    if (type < (IrType)STACK_BYTES)
        add_with(locator, DW_OP_and, type_mask(type));
}

static void add_sign(Locator *locator, IrType type)
{
    if (type < (IrType)STACK_BYTES) {
        add_with(locator, DW_OP_shl, 8 * (STACK_BYTES - type));
        add_with(locator, DW_OP_shra, 8 * (STACK_BYTES - type));
    }
}

/* The offset is added apart, so that a symbol which the linker has dropped is seen to be 0. */
static void add_address(Locator *locator, const Symbol *symbol, int offset)
{
    buffer_printf(&locator->text, "\tfcb\t%d\n\tfqb\t%s%s\n", DW_OP_addr,
                  symbol->name[0] == '.' ? "" : "_", symbol->name);
    locator->size += 1 + STACK_BYTES;
    if (offset)
        add_operation(locator, DW_OP_plus_uconst, (uint16_t)offset);
}

/* Bytes */

/* Whether the debugging sections may name a symbol, and get the address that C has for it. For a
 * function in an overlay, C has that of a stub. */
static bool can_be_named(const Module *module, const Symbol *symbol)
{
    return module_has_symbol(module, symbol) && symbol->kind != SYMBOL_UNDEFINED &&
           !(symbol->function && symbol->overlay);
}

static ByteSource source_of(const Locator *locator, Byte byte)
{
    const LowFunction *low = locator->low;
    Byte name = low->tracker->names[byte];
    if (is_constant_byte(name))
        return (ByteSource){SOURCE_NUMBER, (int)(name - BYTE_ZERO), NULL};
    if (!is_kind(low, name, VARIABLE_SYMBOL))
        return locator->sources[name];
    const Address *address = &variable_of(low, name)->source;
    if (!can_be_named(low->function->module, address->symbol))
        return (ByteSource){0};
    return (ByteSource){name % 2 ? SOURCE_LOW : SOURCE_HIGH, address->offset, address->symbol};
}

static bool make_a_word(ByteSource high, ByteSource low)
{
    if (high.kind == SOURCE_HIGH)
        return low.kind == SOURCE_LOW && low.symbol == high.symbol && low.at == high.at;
    if (high.kind != low.kind || high.kind == SOURCE_LOW)
        return false;
    bool is_register = high.kind == SOURCE_CELL || high.kind == SOURCE_ARRIVAL;
    return high.kind == SOURCE_NUMBER || (low.at == high.at + 1 && !(is_register && high.at % 2));
}

static void add_word_register(Locator *locator, ByteSource source)
{
    CpuRegister reg = 0;
    while (!(cells_of(reg) >> source.at & 1))
        reg++;
    if (source.kind == SOURCE_ARRIVAL) {
        add_operation(locator, DW_OP_GNU_entry_value, 1);
        add_byte(locator, DW_OP_reg0 + register_info[reg].number);
    } else {
        add_operation(locator, DW_OP_breg0 + register_info[reg].number, 0);
    }
}

/* The byte, or with `second` the word that it starts. */
static void add_source(Locator *locator, ByteSource first, const ByteSource *second)
{
    int size = second ? 2 : 1;
    if (first.kind == SOURCE_NUMBER) {
        add_number(locator, (uint64_t)(second ? first.at << 8 | second->at : first.at));
    } else if (first.kind == SOURCE_FRAME || first.kind == SOURCE_MEMORY) {
        if (first.symbol)
            add_address(locator, first.symbol, first.at);
        else
            add_operation(locator, DW_OP_fbreg, first.at);
        add_operation(locator, DW_OP_deref_size, size);
    } else {
        if (first.symbol)
            add_address(locator, first.symbol, first.at);
        else
            add_word_register(locator, first);
        if (first.kind == SOURCE_CELL)
            locator->cells |= (second ? 3 : 1) << first.at;
        bool is_high = first.symbol ? first.kind == SOURCE_HIGH : first.at % 2 == 0;
        if (!second && is_high)
            add_with(locator, DW_OP_shr, 8);
        if (first.symbol || (!second && !is_high))
            add_mask(locator, (IrType)size);
    }
}

/* `count` bytes of a value from at[first] upward, if all have a source. */
static bool add_bytes(Locator *locator, const Bytes *bytes, int first, int count)
{
    ByteSource sources[STACK_BYTES];
    if (bytes->size < first + count)
        return false;
    while (count > 1 && bytes->at[first + count - 1] == BYTE_ZERO)
        count--;
    for (int i = 0; i < count; i++) {
        sources[i] = source_of(locator, bytes->at[first + count - 1 - i]);
        if (sources[i].kind == SOURCE_NONE)
            return false;
    }
    for (int i = 0, size; i < count; i += size) {
        size = i + 1 < count && make_a_word(sources[i], sources[i + 1]) ? 2 : 1;
        if (i)
            add_with(locator, DW_OP_shl, 8 * (uint64_t)size);
        add_source(locator, sources[i], size == 2 ? &sources[i + 1] : NULL);
        if (i)
            add_byte(locator, DW_OP_or);
    }
    return true;
}

/* Values and formulas. Those that fail may leave text behind. */

typedef struct {
    size_t length;
    int size;
    CacheSet cells;
} Mark;

static Mark mark_of(const Locator *locator)
{
    return (Mark){locator->text.size, locator->size, locator->cells};
}

static void go_back(Locator *locator, Mark mark)
{
    locator->text.size = mark.length;
    locator->size = mark.size;
    locator->cells = mark.cells;
}

/* NULL if it has been removed, or is another function's. */
static const Bytes *bytes_in_code(const Locator *locator, const Value *value)
{
    const LowFunction *low = locator->low;
    const ValueVector *parameters = &low->function->parameters;
    bool is_ours = value->block && value->block->function == low->function;
    if (value->op == OP_PARAMETER)
        is_ours =
            (int)value->number < parameters->count && parameters->items[value->number] == value;
    return is_ours ? &low->values[value->id] : NULL;
}

static const Area *area_of(const Locator *locator, Slot *variable)
{
    const Slot *slot = slot_in_use(variable);
    const Function *function = locator->low->function;
    for (int i = 0; locator->has_frame && i < function->slots.count; i++)
        if (function->slots.items[i] == slot)
            return &locator->routine->slots[slot->id];
    return NULL;
}

int frame_offset(const Routine *routine, const Area *area)
{
    if (area->kind == AREA_INCOMING)
        return area->offset + RETURN_ADDRESS_BYTES - routine->slipped_bytes;
    return area->offset - routine->stack_bytes - routine->slipped_bytes;
}

static bool add_constant(Locator *locator, const Value *value)
{
    if (value->op == OP_CONST) {
        add_number(locator, value->number);
    } else if (value->op == OP_ADDRESS &&
               can_be_named(locator->low->function->module, value->symbol)) {
        add_address(locator, value->symbol, (int)value->number);
        add_mask(locator, IR_I16);
    } else if (value->op == OP_FRAME && area_of(locator, value->slot)) {
        int offset = frame_offset(locator->routine, area_of(locator, value->slot));
        add_operation(locator, DW_OP_fbreg, offset + (int16_t)value->number);
    } else {
        return false;
    }
    return true;
}

static bool add_witness(Locator *locator, Witness *witness, int depth);

static const struct {
    uint8_t operation;
    bool is_signed;
} operations[OP_COUNT] = {
    [OP_ADD] = {DW_OP_plus, false},  [OP_SUB] = {DW_OP_minus, false},
    [OP_MUL] = {DW_OP_mul, false},   [OP_AND] = {DW_OP_and, false},
    [OP_OR] = {DW_OP_or, false},     [OP_XOR] = {DW_OP_xor, false},
    [OP_SHL] = {DW_OP_shl, false},   [OP_LSHR] = {DW_OP_shr, false},
    [OP_ASHR] = {DW_OP_shra, true},  [OP_UDIV] = {DW_OP_div, false},
    [OP_UREM] = {DW_OP_mod, false},  [OP_SDIV] = {DW_OP_div, true},
    [OP_ZEXT] = {DW_OP_nop, false},  [OP_SEXT] = {DW_OP_nop, true},
    [OP_TRUNC] = {DW_OP_nop, false},
};

/* DWARF divides with a sign, and the IR leaves open a shift by the width or more. */
static bool is_same_in_dwarf(Op op, IrType type, Witness *right)
{
    if (!op_is_shift(op) && op != OP_UDIV && op != OP_UREM && op != OP_SDIV)
        return operations[op].operation;
    right = witness_resolved(right);
    if (right->kind != WITNESS_VALUE || right->value->op != OP_CONST)
        return false;
    if (op_is_shift(op))
        return right->value->number < 8 * type;
    return type <= IR_I16 && type_signed(type, right->value->number) > 0;
}

static bool add_formula(Locator *locator, const Witness *formula, int depth)
{
    Op op = formula->op;
    if (!is_same_in_dwarf(op, formula->type, formula->right) ||
        !add_witness(locator, formula->left, depth + 1))
        return false;
    if (operations[op].is_signed)
        add_sign(locator, formula->left->type);
    if (formula->right) {
        if (!add_witness(locator, formula->right, depth + 1))
            return false;
        add_byte(locator, operations[op].operation);
    }
    if (op != OP_ZEXT)
        add_mask(locator, formula->type);
    return true;
}

static bool add_from_operands(Locator *locator, const Value *value, int depth)
{
    if (!has_trait(value, TRAIT_PURE) || !value->operand_count)
        return false;
    Witness operands[2] = {0};
    for (int i = 0; i < value->operand_count; i++)
        operands[i] = (Witness){WITNESS_VALUE, operand(value, i)->type, .value = operand(value, i)};
    Witness formula = {WITNESS_FORMULA, value->type, value->op, .left = &operands[0],
                       .right = value->operand_count > 1 ? &operands[1] : NULL};
    return add_formula(locator, &formula, depth);
}

/* A pointer that has been stepped is still known. */
static bool add_from_sum(Locator *locator, const Value *value, int depth)
{
    const Use *use = value->uses;
    for (int i = 0; use && i < MOST_SUMS && depth < DEEPEST_FORMULA; i++, use = use->next) {
        const Value *sum = use->user;
        if (is_offset(sum) && bytes_in_code(locator, sum) &&
            (add_bytes(locator, bytes_in_code(locator, sum), 0, (int)sum->type) ||
             add_from_sum(locator, sum, depth + DEEPEST_FORMULA / 4))) {
            add_with(locator, DW_OP_minus, operand(sum, 1)->number);
            add_mask(locator, value->type);
            return true;
        }
    }
    return false;
}

static bool add_witness(Locator *locator, Witness *witness, int depth)
{
    witness = witness_resolved(witness);
    if (witness->kind == WITNESS_LOST || witness->type > (IrType)STACK_BYTES ||
        depth > DEEPEST_FORMULA || locator->budget-- <= 0)
        return false;
    if (witness->kind == WITNESS_FORMULA)
        return add_formula(locator, witness, depth);
    const Value *value = witness->value;
    const Bytes *bytes = bytes_in_code(locator, value);
    if (value->type != witness->type)
        return false;
    if (!bytes)
        return add_constant(locator, value);
    return add_bytes(locator, bytes, 0, (int)value->type) || add_from_sum(locator, value, 0) ||
           add_from_operands(locator, value, depth);
}

/* Variables */

/* Leaves no text if it fails. */
static bool add_whole_witness(Locator *locator, Witness *witness)
{
    Mark mark = mark_of(locator);
    locator->budget = MOST_TERMS;
    bool is_found = add_witness(locator, witness, 0);
    if (!is_found)
        go_back(locator, mark);
    return is_found;
}

/* Four bytes of an i64, from its byte `first` upward. */
static bool add_half(Locator *locator, Witness *witness, int first)
{
    witness = witness_resolved(witness);
    const Value *value = witness->kind == WITNESS_VALUE ? witness->value : NULL;
    if (value && value->op == OP_CONST) {
        add_number(locator, value->number >> 8 * first & UINT32_MAX);
        return true;
    }
    return value && bytes_in_code(locator, value) &&
           add_bytes(locator, bytes_in_code(locator, value), first, STACK_BYTES);
}

/* Returns whether any of it is found. */
static bool add_piece(Locator *locator, const Binding *piece, bool is_all)
{
    bool has_any = false;
    for (int left = piece->size; left > 0; left -= STACK_BYTES) {
        bool is_found = piece->size > STACK_BYTES
                            ? add_half(locator, piece->witness, left - STACK_BYTES)
                            : add_whole_witness(locator, piece->witness);
        if (is_found && !piece->variable->debug->is_indirect)
            add_byte(locator, DW_OP_stack_value);
        if (!is_all || piece->size > STACK_BYTES)
            add_operation(locator, DW_OP_piece, smaller(piece->size, STACK_BYTES));
        has_any |= is_found;
    }
    return has_any;
}

static const Binding *piece_from(const SourcePoint *point, const Slot *variable, int offset)
{
    const Binding *first = NULL;
    EACH_BINDING(binding, point)
    if (binding->variable == variable && binding->offset >= offset &&
        (!first || binding->offset < first->offset))
        first = binding;
    return first;
}

static bool add_pieces(Locator *locator, const SourcePoint *point, const Slot *variable)
{
    bool has_any = false;
    int done = 0;
    for (const Binding *piece; (piece = piece_from(point, variable, done));) {
        if (piece->offset > done)
            add_operation(locator, DW_OP_piece, piece->offset - done);
        has_any |= add_piece(locator, piece, piece->size == variable->size);
        done = piece->offset + piece->size;
    }
    return has_any;
}

static bool add_variable(Locator *locator, const SourcePoint *point, Slot *variable)
{
    const Area *area = area_of(locator, variable);
    if (!area)
        return add_pieces(locator, point, variable);
    /* Moved code may be outside the life of a variable, whose place is then another's. */
    if (slot_in_use(variable)->is_stale || point->is_moved)
        return false;
    add_operation(locator, DW_OP_fbreg, frame_offset(locator->routine, area));
    if (variable->debug->is_indirect)
        add_operation(locator, DW_OP_deref_size, IR_I16);
    return true;
}

/* Takes the text so far, and starts afresh. */
static const Whereabouts *take_place(Locator *locator, bool is_wanted)
{
    Arena *arena = locator->routine->arena;
    Buffer *text = &locator->text;
    Whereabouts *place =
        is_wanted ? map_get_bytes(&locator->places, text->bytes, text->size) : NULL;
    if (is_wanted && !place) {
        place = NEW(arena, Whereabouts);
        *place = (Whereabouts){arena_copy(arena, text->bytes, text->size), locator->size,
                               locator->cells};
        map_put_bytes(locator->low->arena, &locator->places, text->bytes, text->size, place);
    }
    go_back(locator, (Mark){0});
    return place;
}

/* Stale memory */

/* Returns false if the object's size is not known. One that is gone needs no piece. */
static bool add_object(Locator *locator, Value object)
{
    object.number = 0;
    int size = object.op == OP_FRAME ? slot_in_use(object.slot)->size : object.symbol->size;
    bool is_gone =
        object.op == OP_FRAME ? locator->has_frame : object.symbol->kind == SYMBOL_VARIABLE;
    if (!size || !add_constant(locator, &object))
        return size && is_gone;
    add_operation(locator, DW_OP_piece, size);
    return true;
}

static bool add_stale(Locator *locator, const Binding *stale)
{
    if (stale->size != ANY_SIZE && add_whole_witness(locator, stale->witness)) {
        add_operation(locator, DW_OP_piece, stale->size);
        return true;
    }
    const Value *object = witness_object(stale->witness);
    return object && add_object(locator, *object);
}

static const Whereabouts *stale_memory(Locator *locator, const SourcePoint *point)
{
    bool is_known = true;
    EACH_BINDING(binding, point)
    if (!binding->variable)
        is_known &= add_stale(locator, binding);
    EACH(i, &locator->low->function->slots) {
        Slot *slot = locator->low->function->slots.items[i];
        if (slot->is_stale && locator->has_frame)
            add_object(locator, (Value){OP_FRAME, .slot = slot});
    }
    const Whereabouts *stale = take_place(locator, is_known && locator->size);
    return is_known ? stale : &all_memory;
}

void locate_point(Locator *locator, const SourcePoint *point, Sight *sight)
{
    for (const DebugScope *scope = point->scope; scope; scope = scope->parent)
        EACH(i, &scope->variables) {
            Slot *variable = scope->variables.items[i];
            const Whereabouts *place = take_place(locator, add_variable(locator, point, variable));
            if (place)
                PUSH(locator->routine->arena, &sight->sightings, (Sighting){variable, place});
        }
    sight->stale = stale_memory(locator, point);
}
