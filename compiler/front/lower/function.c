/* Functions: their parameters, their statements, and their end. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/lower/pasted.h"
#include "compiler/front/passing.h"

Block *new_block(Lowering *lowering)
{
    return block_new(lowering->function, lowering->builder.block);
}

void start_dead_block(Lowering *lowering)
{
    lowering->builder.block = new_block(lowering);
}

void move_to(Lowering *lowering, Place place)
{
    if (!place.location.source)
        return;
    const SourcePoint *point = lowering->builder.where.point;
    lowering->builder.where = place_in_file(place).location;
    lowering->builder.where.point = point;
}

static Block *block_of(Lowering *lowering, Label *label)
{
    if (!label->block)
        label->block = new_block(lowering);
    return label->block;
}

/* `value` is NULL if the function gives none, though it may have promised one. */
static void add_return(Lowering *lowering, Value *value)
{
    IrType type = lowering->function->result;
    assert(!value || type != IR_VOID);
    if (value)
        value =
            build_resize(&lowering->builder, value, type, is_signed(lowering->source->type->base));
    else if (type != IR_VOID)
        value = ir_undefined(lowering->function, type);
    build(&lowering->builder, OP_RETURN, IR_VOID, value, NULL);
}

static bool gives_result(const Function *function, const Value *value)
{
    bool fits_in_d = function->result == IR_I8 || function->result == IR_I16;
    return value && value->op == OP_ASM && fits_in_d && function->kind != FUNCTION_NAKED;
}

/* What assembly has just left in D, or in B for a byte, if that is a result; or NULL. */
static Value *result_of_assembly(Lowering *lowering)
{
    Value *last = lowering->builder.block->last;
    if (!gives_result(lowering->function, last))
        return NULL;
    last->type = IR_I16;
    return build_resize(&lowering->builder, last, ir_type_of(lowering->source->type->base), false);
}

/* Assembly that leads straight to the function's end, as the arms of an `if` may, returns there. */
static void return_from_last_assembly(Lowering *lowering)
{
    Block *end = lowering->builder.block;
    BlockVector empty = {0}, last = {0};
    if (!end->first)
        PUSH(lowering->unit->scratch, &empty, end);
    EACH(i, &empty)
        EACH(j, &empty.items[i]->predecessors) {
            Block *block = empty.items[i]->predecessors.items[j];
            if (block->last->op == OP_JUMP && block->first == block->last)
                PUSH(lowering->unit->scratch, &empty, block);
            else if (block->last->op == OP_JUMP &&
                     gives_result(lowering->function, block->last->previous))
                PUSH(lowering->unit->scratch, &last, block);
        }
    EACH(i, &last) {
        lowering->builder.block = last.items[i];
        value_remove(last.items[i]->last);
        edge_remove(last.items[i], 0);
        add_return(lowering, result_of_assembly(lowering));
    }
    lowering->builder.block = end;
}

static void lower_return(Lowering *lowering, const Statement *statement)
{
    const Expr *expr = statement->expr;
    Value *value = expr ? lower_result(lowering, expr) : result_of_assembly(lowering);
    move_to(lowering, statement->place);
    add_return(lowering, value);
}

static int compare_cases(const void *left, const void *right)
{
    uint64_t one = ((const Case *)left)->number, other = ((const Case *)right)->number;
    return (one > other) - (one < other);
}

static void lower_switch(Lowering *lowering, Statement *statement)
{
    assert(statement->otherwise);
    Value *selector = lower_value(lowering, statement->expr);
    Value *terminator =
        build_switch(&lowering->builder, selector, block_of(lowering, statement->otherwise));
    if (statement->cases.count)
        qsort(statement->cases.items, (size_t)statement->cases.count, sizeof(Case), compare_cases);
    EACH(i, &statement->cases)
        switch_add_case(terminator, statement->cases.items[i].number,
                        block_of(lowering, statement->cases.items[i].label));
}

/* Returns whether the statement has ended the block. */
static bool lower_statement(Lowering *lowering, Statement *statement)
{
    move_to(lowering, statement->place);
    describe_block(lowering, statement->block);
    switch (statement->kind) {
    case STATEMENT_EXPRESSION:
        lower_effects(lowering, statement->expr);
        return false;
    case STATEMENT_DECLARE:
        assert(statement->object->is_automatic);
        address_of_object(lowering, statement->object); /* slots are in the order declared */
        if (statement->object->initializer)
            initialize_local(lowering, statement->object);
        else
            PUSH(lowering->arena, &lowering->uninitialized,
                 (Declaration){statement->object, lowering->builder.block});
        return false;
    case STATEMENT_ASSEMBLY:
        lower_assembly(lowering, statement->assembly);
        return false;
    case STATEMENT_LABEL:
    case STATEMENT_JUMP:
        build_jump(&lowering->builder, block_of(lowering, statement->label));
        break;
    case STATEMENT_BRANCH:
        lower_test(lowering, statement->expr, block_of(lowering, statement->label),
                   block_of(lowering, statement->otherwise));
        break;
    case STATEMENT_SWITCH:
        lower_switch(lowering, statement);
        break;
    case STATEMENT_RETURN:
        lower_return(lowering, statement);
        break;
    }
    return true;
}

void lower_statements(Lowering *lowering, StatementVector statements)
{
    /* The labels' blocks are made first, to keep their order. */
    Block *last = lowering->builder.block;
    EACH(i, &statements)
        if (statements.items[i]->kind == STATEMENT_LABEL)
            last = statements.items[i]->label->block = block_new(lowering->function, last);
    const SourcePoint *outside = lowering->builder.where.point;
    bool has_ended = false;
    EACH(i, &statements) {
        Statement *statement = statements.items[i];
        bool is_label = statement->kind == STATEMENT_LABEL;
        if (has_ended && statement->kind == STATEMENT_JUMP)
            continue;
        if (has_ended && !is_label)
            start_dead_block(lowering);
        if (!has_ended || !is_label)
            has_ended = lower_statement(lowering, statement);
        if (is_label) {
            lowering->builder.block = statement->label->block;
            has_ended = false;
        }
    }
    if (has_ended)
        start_dead_block(lowering);
    lowering->builder.where.point = outside;
}

static Bitset reachable_blocks(Arena *arena, const Function *function)
{
    Bitset reached = bitset_new(arena, function->block_count);
    BlockVector work = {0};
    bitset_add(reached, function->first->id);
    PUSH(arena, &work, function->first);
    while (work.count) {
        const Block *block = POP(&work);
        EACH(i, &block->successors) {
            Block *next = block->successors.items[i];
            if (!bitset_has(reached, next->id))
                PUSH(arena, &work, next);
            bitset_add(reached, next->id);
        }
    }
    return reached;
}

static void add_last_return(Lowering *lowering, Value *value)
{
    const Attributes *attributes = &lowering->source->attributes;
    if (attributes->lacks_return) {
        build(&lowering->builder, OP_UNREACHABLE, IR_VOID, NULL, NULL);
        return;
    }
    if (attributes->is_naked && attributes->kind != FUNCTION_PLAIN)
        build(&lowering->builder, OP_ASM, IR_VOID, NULL, NULL)->text = "\trti\n";
    add_return(lowering, value);
}

static void finish_function(Lowering *lowering)
{
    const SourceObject *source = lowering->source;
    Function *function = lowering->function;
    bool is_main = strcmp(source->name, "main") == 0 && function->result == IR_I16;
    if (dialect_has(lowering->unit, PASTED_ASSEMBLY))
        is_main &= !gives_result(function, lowering->builder.block->last);
    move_to(lowering, source->body->end);
    if (!is_main)
        return_from_last_assembly(lowering);
    Bitset reached = reachable_blocks(lowering->unit->scratch, function);
    Value *value = is_main ? word(lowering, 0) : result_of_assembly(lowering);
    if (!value && source->type->base->kind != TYPE_VOID && function->kind != FUNCTION_NAKED &&
        bitset_has(reached, lowering->builder.block->id))
        warn_at(lowering->unit, WARN_RETURN_TYPE, source->body->end,
                "'%s' can reach its end without returning a value", source->name);
    add_last_return(lowering, value);
    if (function->is_in_order) {
        keep_unreached_assembly(lowering, reached);
        reached = reachable_blocks(lowering->unit->scratch, function);
    }
    EACH_BLOCK(block, function)
        if (!bitset_has(reached, block->id))
            block_remove(block);
}

static void check_frame(const Lowering *lowering)
{
    int64_t bytes = 0;
    EACH(i, &lowering->function->slots)
        bytes += lowering->function->slots.items[i]->size;
    if (bytes > LARGEST_OBJECT)
        error_at(lowering->unit, lowering->source->place,
                 "the variables of '%s' are larger than the limit of %d bytes",
                 lowering->source->name, LARGEST_OBJECT);
}

void lower_function(Lowering *lowering, const Program *program, SourceObject *object)
{
    Function *function =
        function_new(lowering->module, object->symbol, returned_type(object->type));
    function->kind = object->attributes.is_naked ? FUNCTION_NAKED : object->attributes.kind;
    function->convention = object->type->convention;
    function->is_variadic = object->type->is_variadic;
    function->never_inline = object->attributes.never_inline;
    function->prefers_inline = object->attributes.prefers_inline;
    function->always_inline = object->attributes.always_inline;
    lowering->source = object;
    lowering->function = function;
    lowering->builder = (Builder){.block = function->first};
    lowering->uninitialized.count = 0;
    describe_body(lowering, object);
    move_to(lowering, object->place);
    if (dialect_has(lowering->unit, PASTED_ASSEMBLY))
        plan_frame(lowering, program);
    receive_parameters(lowering);
    show_frame_to_assembly(lowering);
    lower_statements(lowering, object->body->statements);
    finish_function(lowering);
    check_frame(lowering);
    warn_of_uninitialized(lowering);
}
