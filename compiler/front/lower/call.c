/* Both ends of a call: arguments and results as the function's convention has them. */
#include <assert.h>
#include <string.h>

#include "compiler/front/lower/lower.h"
#include "compiler/front/passing.h"
#include "target/names.h"

/* One word of a struct or union, or its last byte. */
static Lvalue piece_of_record(Lowering *lowering, Value *address, const Type *type, int piece)
{
    int offset = piece * IR_I16;
    assert(offset < size_of(type));
    TypeKind kind = offset + 1 < size_of(type) ? TYPE_UINT : TYPE_UCHAR;
    return (Lvalue){.address = offset_by(lowering, address, offset), .type = basic_type(kind)};
}

/* The caller */

/* For a struct or union, this is the address of a copy. */
static Value *lower_argument(Lowering *lowering, const CallingConvention *convention,
                             const Expr *argument)
{
    const Type *type = argument->type;
    if (!is_record(type))
        return build_resize(&lowering->builder, lower_value(lowering, argument),
                            (IrType)passed_size(convention, type), is_signed(type));
    Value *copy = new_temporary(lowering, type);
    lower_into(lowering, argument, copy, type);
    return copy;
}

static void add_record_pieces(Lowering *lowering, const CallingConvention *convention,
                              const Type *type, Value *address, ValueVector *passed)
{
    Arena *scratch = lowering->unit->scratch;
    IntVector sizes = {0};
    add_passed_sizes(scratch, &sizes, convention, type);
    EACH(i, &sizes) {
        Lvalue piece = piece_of_record(lowering, address, type, i);
        Value *value = load_lvalue(lowering, &piece);
        value->is_pointer = holds_pointers(type) && value->type == IR_I16;
        value = build_resize(&lowering->builder, value, (IrType)sizes.items[i], false);
        PUSH(scratch, passed, value);
    }
}

/* Those with effects go first, from the left; then the others, from the right. A call may ask
 * for all of them from the right. */
static Value **lower_arguments(Lowering *lowering, const CallingConvention *convention,
                               const Expr *call)
{
    ExprVector arguments = call->arguments;
    Value **values = NEW_ARRAY(lowering->unit->scratch, Value *, arguments.count);
    EACH(i, &arguments)
        if (arguments.items[i]->has_effects && call->order != ORDER_FROM_RIGHT)
            values[i] = lower_argument(lowering, convention, arguments.items[i]);
    for (int i = arguments.count - 1; i >= 0; i--)
        if (!values[i])
            values[i] = lower_argument(lowering, convention, arguments.items[i]);
    return values;
}

static Value *leader_or_undefined(Lowering *lowering, const ValueVector *passed, int index,
                                  IrType type)
{
    if (index == NO_ARGUMENT)
        return ir_undefined(lowering->function, type);
    return build_resize(&lowering->builder, passed->items[index], type, false);
}

/* `starts` has the index of each argument's first piece. */
static ValueVector with_leaders_first(Lowering *lowering, ValueVector passed, Leaders leaders,
                                      const IntVector *starts)
{
    Arena *scratch = lowering->unit->scratch;
    int byte = leaders.byte == NO_ARGUMENT ? NO_ARGUMENT : starts->items[leaders.byte];
    int word = leaders.word == NO_ARGUMENT ? NO_ARGUMENT : starts->items[leaders.word];
    ValueVector ordered = {0};
    PUSH(scratch, &ordered, leader_or_undefined(lowering, &passed, byte, IR_I8));
    PUSH(scratch, &ordered, leader_or_undefined(lowering, &passed, word, IR_I16));
    EACH(i, &passed)
        if (i != byte && i != word)
            PUSH(scratch, &ordered, passed.items[i]);
    return ordered;
}

/* The operands of the call, after its callee. */
static ValueVector pass_arguments(Lowering *lowering, const Expr *call, Value *const *values,
                                  Value *result_address)
{
    Arena *scratch = lowering->unit->scratch;
    const Type *function = call->left->type->base;
    ValueVector passed = {0};
    IntVector sizes = {0}, starts = {0};
    if (result_address) {
        PUSH(scratch, &sizes, IR_I16);
        PUSH(scratch, &starts, 0);
        PUSH(scratch, &passed, result_address);
    }
    EACH(i, &call->arguments) {
        const Type *type = call->arguments.items[i]->type;
        PUSH(scratch, &sizes, size_of(type));
        PUSH(scratch, &starts, passed.count);
        if (is_record(type) && !passes_by_address(function->convention, type))
            add_record_pieces(lowering, function->convention, type, values[i], &passed);
        else
            PUSH(scratch, &passed, values[i]);
    }
    if (function->convention->takers == ANY_PIECE)
        return passed;
    return with_leaders_first(lowering, passed, choose_leaders(function, &sizes), &starts);
}

/* A program's own may come back with S elsewhere, since CMOC's frame does not depend on that. */
static void note_setjmp(Lowering *lowering, const Value *call)
{
    Function *function = lowering->function;
    function->calls_setjmp = true;
    if (call->convention->ceded && function->convention->ceded && function->kind == FUNCTION_PLAIN)
        function->has_frame_pointer = function->symbol->is_kept = true;
}

/* What the callee's name says beyond its type. */
static void note_callee(Lowering *lowering, const Value *call)
{
    const Value *callee = operand(call, 0);
    if (callee->op != OP_ADDRESS)
        return;
    callee->symbol->is_kept |= lowering->reads_leftovers; /* so it returns as its convention says */
    const char *setjmp = name_in_program(lowering->unit->scratch, "setjmp", call->convention,
                                         lowering->unit->convention);
    if (strcmp(callee->symbol->name, setjmp) == 0)
        note_setjmp(lowering, call);
    if (callee->symbol->is_noreturn) {
        build(&lowering->builder, OP_UNREACHABLE, IR_VOID, NULL, NULL);
        start_dead_block(lowering);
    }
}

/* Assembly often leaves a byte in B and anything in A, so the caller reads no more than the byte.
 * That holds too for a call that came before the declaration, and took the result for an int. */
static const Type *trusted_type(const Expr *call)
{
    const Expr *callee = call->left;
    if (callee->kind != EXPR_ADDRESS || callee->left->kind != EXPR_OBJECT)
        return call->type;
    const SourceObject *function = callee->left->object;
    if (function->type->kind != TYPE_FUNCTION)
        return call->type;
    const Type *declared = function->type->base;
    bool is_widened_by_c =
        function->body && !function->attributes.is_naked && returned_type(function->type) != IR_I8;
    if (is_integer(declared) && size_of(declared) == 1 && !is_widened_by_c)
        return declared;
    return call->type;
}

static Value *take_result(Lowering *lowering, const Expr *call, Value *value)
{
    const Type *trusted = trusted_type(call);
    value = build_resize(&lowering->builder, value, ir_type_of(trusted), false);
    return build_resize(&lowering->builder, value, ir_type_of(call->type), is_signed(trusted));
}

Value *lower_call(Lowering *lowering, const Expr *call, Value *result_address)
{
    const Type *type = call->left->type->base, *result = call->type;
    assert(type->kind == TYPE_FUNCTION && (is_record(result) || !result_address));
    Value *callee = NULL;
    if (call->left->has_effects)
        callee = lower_value(lowering, call->left);
    Value **values = lower_arguments(lowering, type->convention, call);
    if (!callee)
        callee = lower_value(lowering, call->left);
    if (returns_by_address(type) && !result_address)
        result_address = new_temporary(lowering, result);
    ValueVector arguments = pass_arguments(lowering, call, values, result_address);

    move_to(lowering, call->place);
    Value *value = build(&lowering->builder, OP_CALL, returned_type(type), callee, NULL);
    value->convention = type->convention;
    value->is_pointer = is_pointer(result);
    EACH(i, &arguments)
        value_add_operand(lowering->function, value, arguments.items[i]);
    note_callee(lowering, value);

    if (is_record(result))
        return result_address;
    if (result_address)
        return load_lvalue(lowering, &(Lvalue){.address = result_address, .type = result});
    if (result->kind == TYPE_VOID)
        return NULL;
    return take_result(lowering, call, value);
}

/* The callee */

static Value *add_parameter_slot(Lowering *lowering, SourceObject *parameter, const Type *held)
{
    parameter->slot = function_add_slot(lowering->function, size_of(held), parameter->name);
    describe_local(lowering, parameter);
    return ir_frame(lowering->function, parameter->slot, 0);
}

/* The address of a copy of a struct or union is kept as it is: that copy serves as the variable. */
static void receive_whole(Lowering *lowering, SourceObject *parameter, Value *value)
{
    const Type *held = parameter->type;
    if (parameter->is_indirect)
        held = pointer_to(lowering->arena, held);
    value->is_pointer = is_pointer(held);
    if (lowering->function->kind == FUNCTION_NAKED)
        return;
    Lvalue home = {.address = add_parameter_slot(lowering, parameter, held), .type = held};
    store_lvalue(
        lowering, &home,
        build_resize(&lowering->builder, value, ir_type_of(held), is_signed(parameter->passed_as)));
}

static void receive_pieces(Lowering *lowering, SourceObject *parameter, const ValueVector *pieces)
{
    Function *function = lowering->function;
    if (function->kind == FUNCTION_NAKED)
        return;
    Value *home = add_parameter_slot(lowering, parameter, parameter->type);
    function->symbol->forges_pointers |= holds_pointers(parameter->type);
    EACH(i, pieces) {
        Lvalue piece = piece_of_record(lowering, home, parameter->type, i);
        store_lvalue(
            lowering, &piece,
            build_resize(&lowering->builder, pieces->items[i], ir_type_of(piece.type), false));
    }
}

/* How far the parameters have been received. */
typedef struct {
    Leaders leaders;
    int index; /* of the next argument */
    int place; /* of the next on the stack, from a frame pointer */
} Reception;

static Reception start_reception(Lowering *lowering)
{
    const SourceObject *source = lowering->source;
    IntVector sizes = {0};
    if (returns_by_address(source->type))
        PUSH(lowering->unit->scratch, &sizes, IR_I16);
    EACH(i, &source->body->parameters)
        PUSH(lowering->unit->scratch, &sizes,
             size_of(source->body->parameters.items[i]->passed_as));
    if (source->type->convention->takers != ANY_PIECE) {
        function_add_parameter(lowering->function, IR_I8);
        function_add_parameter(lowering->function, IR_I16);
        /* What is passed to assembly may be anything, and only a kept function expects that. */
        lowering->function->symbol->is_kept |= function_shares_frame(lowering->function);
    }
    return (Reception){choose_leaders(source->type, &sizes), .place = FIRST_ARGUMENT_PLACE};
}

/* Returns whether the argument is to stay where it is, just below the next. */
static bool take_argument(Lowering *lowering, Reception *reception, const Type *type,
                          ValueVector *pieces)
{
    Function *function = lowering->function;
    Arena *scratch = lowering->unit->scratch;
    int index = reception->index++;
    if (index == reception->leaders.byte || index == reception->leaders.word) {
        PUSH(scratch, pieces, function->parameters.items[index == reception->leaders.word]);
        return false;
    }
    IntVector sizes = {0};
    add_passed_sizes(scratch, &sizes, function->convention, type);
    EACH(i, &sizes) {
        PUSH(scratch, pieces, function_add_parameter(function, (IrType)sizes.items[i]));
        reception->place += sizes.items[i];
    }
    return function->has_frame_pointer;
}

static void receive_parameter(Lowering *lowering, Reception *reception, SourceObject *parameter)
{
    ValueVector pieces = {0};
    if (take_argument(lowering, reception, parameter->passed_as, &pieces)) {
        Slot *slot = add_parameter_slot(lowering, parameter, parameter->type)->slot;
        slot->place = reception->place - slot->size;
    } else if (is_record(parameter->type) && !parameter->is_indirect) {
        receive_pieces(lowering, parameter, &pieces);
    } else {
        receive_whole(lowering, parameter, pieces.items[0]);
    }
}

static Lvalue home_of_result_address(Lowering *lowering)
{
    return (Lvalue){.address = ir_frame(lowering->function, lowering->result_slot, 0),
                    .type = pointer_to(lowering->arena, lowering->source->type->base)};
}

static void receive_result_address(Lowering *lowering, Reception *reception)
{
    ValueVector pieces = {0};
    bool stays = take_argument(lowering, reception, basic_type(TYPE_UINT), &pieces);
    lowering->result_address = pieces.items[0];
    lowering->result_address->is_pointer = true;
    if (!lowering->function->has_frame_pointer)
        return;
    lowering->result_slot = function_add_slot(lowering->function, IR_I16, NULL);
    Lvalue home = home_of_result_address(lowering);
    if (stays)
        lowering->result_slot->place = reception->place - IR_I16;
    else
        store_lvalue(lowering, &home, lowering->result_address);
}

void receive_parameters(Lowering *lowering)
{
    const SourceObject *source = lowering->source;
    assert(lowering->function->parameters.count == 0);
    Reception reception = start_reception(lowering);
    lowering->result_address = NULL;
    lowering->result_slot = NULL;
    if (returns_by_address(source->type))
        receive_result_address(lowering, &reception);
    EACH(i, &source->body->parameters)
        receive_parameter(lowering, &reception, source->body->parameters.items[i]);
}

Value *lower_result(Lowering *lowering, const Expr *expr)
{
    const Type *type = lowering->source->type->base;
    Value *address = lowering->result_address;
    if (!address)
        return lower_value(lowering, expr);
    if (lowering->result_slot) {
        Lvalue home = home_of_result_address(lowering);
        address = load_lvalue(lowering, &home);
    }
    if (is_record(type))
        lower_into(lowering, expr, address, type);
    else
        store_lvalue(lowering, &(Lvalue){.address = address, .type = type},
                     lower_value(lowering, expr));
    return NULL;
}
