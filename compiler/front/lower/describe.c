/* Describes variables and their types, for -g. Types that are alike get one description. */
#include <assert.h>

#include "compiler/front/lower/lower.h"
#include "compiler/ir/points.h"

typedef struct {
    uintptr_t kind, size;
    const void *name, *base, *identity;
} TypeKey;

/* `*is_new` tells the caller to add the members. */
static DebugType *shared_type(Lowering *lowering, DebugType wanted, const void *identity,
                              bool *is_new)
{
    TypeKey key = {wanted.kind, (uintptr_t)wanted.size, wanted.name, wanted.base, identity};
    DebugType *type = map_get_bytes(&lowering->debug_types, &key, sizeof key);
    *is_new = !type;
    if (!type) {
        type = arena_copy(lowering->arena, &wanted, sizeof wanted);
        if (!type->name)
            type->name = "";
        map_put_bytes(lowering->arena, &lowering->debug_types, &key, sizeof key, type);
    }
    return type;
}

static const DebugType *simple_type(Lowering *lowering, DebugKind kind, const char *name, int size,
                                    const DebugType *base)
{
    bool is_new;
    return shared_type(lowering, (DebugType){kind, name, size, base, {0}}, NULL, &is_new);
}

static const DebugType *describe_type(Lowering *lowering, const Type *type);

static DebugKind kind_of_number(const Type *type)
{
    assert(is_arithmetic(type));
    if (is_floating(type))
        return DEBUG_FLOAT;
    if (type->kind == TYPE_BOOL)
        return DEBUG_BOOLEAN;
    return is_signed(type) ? DEBUG_SIGNED : DEBUG_UNSIGNED;
}

static const DebugType *describe_basic(Lowering *lowering, const Type *type)
{
    if (type->kind == TYPE_VOID)
        return NULL;
    return simple_type(lowering, kind_of_number(type), basic_type_name(type->kind), size_of(type),
                       NULL);
}

/* Its members wait, since records may lead to each other in chains of any length. */
static const DebugType *describe_record(Lowering *lowering, const Type *type)
{
    const Record *record = type->record;
    DebugType wanted = {.kind = DEBUG_STRUCT, .size = DEBUG_INCOMPLETE};
    if (record->keyword == TOKEN_UNION)
        wanted.kind = DEBUG_UNION;
    if (record->keyword == TOKEN_ENUM) {
        wanted.kind = DEBUG_ENUM;
        wanted.base = describe_basic(lowering, type);
    }
    if (record->tag)
        wanted.name = record->tag->text;
    if (record->is_complete)
        wanted.size = size_of(type);
    bool is_new;
    DebugType *described = shared_type(lowering, wanted, record, &is_new);
    if (is_new)
        PUSH(lowering->arena, &lowering->undescribed, (UndescribedRecord){record, described});
    return described;
}

static const DebugType *describe_function(Lowering *lowering, const Type *type)
{
    bool is_new;
    DebugType wanted = {.kind = DEBUG_FUNCTION, .base = describe_type(lowering, type->base)};
    DebugType *described = shared_type(lowering, wanted, type->parameters.items, &is_new);
    for (int i = 0; is_new && i < type->parameters.count; i++) {
        DebugMember parameter = {.name = "",
                                 .type = describe_type(lowering, type->parameters.items[i])};
        PUSH(lowering->arena, &described->members, parameter);
    }
    return described;
}

static const DebugType *describe_unqualified(Lowering *lowering, const Type *type)
{
    if (type->alias)
        return simple_type(lowering, DEBUG_TYPEDEF, type->alias, 0,
                           describe_type(lowering, type->unaliased));
    if (type->kind == TYPE_POINTER)
        return simple_type(lowering, DEBUG_POINTER, NULL, size_of(type),
                           describe_type(lowering, type->base));
    if (type->kind == TYPE_ARRAY)
        return simple_type(lowering, DEBUG_ARRAY, NULL,
                           is_complete(type) ? type->length : DEBUG_INCOMPLETE,
                           describe_type(lowering, type->base));
    if (type->kind == TYPE_FUNCTION)
        return describe_function(lowering, type);
    if (type->record)
        return describe_record(lowering, type);
    return describe_basic(lowering, type);
}

static const DebugType *describe_type(Lowering *lowering, const Type *type)
{
    const DebugType *described = describe_unqualified(lowering, type);
    unsigned qualifiers = written_qualifiers(type);
    if (qualifiers & QUALIFIER_VOLATILE)
        described = simple_type(lowering, DEBUG_VOLATILE, NULL, 0, described);
    if (qualifiers & QUALIFIER_CONST)
        described = simple_type(lowering, DEBUG_CONST, NULL, 0, described);
    return described;
}

static void describe_members(Lowering *lowering, UndescribedRecord waiting)
{
    EACH(i, &waiting.record->members) {
        const Member *member = waiting.record->members.items[i];
        DebugMember described = {member->name ? member->name->text : "", NULL, member->offset,
                                 member->bit_width};
        if (member->type) {
            described.type = describe_type(lowering, member->type);
            described.position = 8 * member->offset + member->bit_offset;
        }
        PUSH(lowering->arena, &waiting.described->members, described);
    }
}

const DebugEntity *describe_object(Lowering *lowering, const SourceObject *object)
{
    if (!lowering->unit->options->describes_variables || !object->name)
        return NULL;
    DebugEntity *entity = NEW(lowering->arena, DebugEntity);
    *entity = (DebugEntity){
        .name = object->name,
        .owner = object->owner ? object->owner->name : "",
        .type = describe_type(lowering, object->body ? object->type->base : object->type),
        .line = place_in_file(object->place).location.line,
        .is_external = object->linkage == LINKAGE_EXTERNAL,
        .is_parameter = object->is_parameter,
        .is_indirect = object->is_indirect};
    while (lowering->undescribed.count)
        describe_members(lowering, POP(&lowering->undescribed));
    return entity;
}

void describe_body(Lowering *lowering, const SourceObject *object)
{
    object->symbol->debug = describe_object(lowering, object);
    if (object->symbol->debug)
        lowering->function->scope = scope_new(lowering->arena, NULL, object->symbol->debug);
    describe_block(lowering, NULL);
}

static DebugScope *scope_of(Lowering *lowering, SourceBlock *block)
{
    if (!block)
        return lowering->function->scope;
    if (!block->scope)
        block->scope = scope_new(lowering->arena, scope_of(lowering, block->outer), NULL);
    return block->scope;
}

void describe_local(Lowering *lowering, const SourceObject *object)
{
    object->slot->debug = describe_object(lowering, object);
    if (object->slot->debug)
        scope_add_variable(lowering->arena, scope_of(lowering, object->block), object->slot);
}

void describe_block(Lowering *lowering, SourceBlock *block)
{
    if (lowering->function->scope)
        lowering->builder.where.point = &scope_of(lowering, block)->bare;
}
