/* Scopes. A name points at its innermost binding, so finding one takes no search. */
#include <assert.h>

#include <string.h>

#include "compiler/front/parse/parser.h"

static NameBinding **holder_of(const NameBinding *binding)
{
    return binding->kind == BINDING_TAG ? &binding->name->tag : &binding->name->ordinary;
}

static void enter(Parser *parser, NameBinding *binding)
{
    binding->depth = parser->depth;
    binding->shadowed = *holder_of(binding);
    *holder_of(binding) = binding;
    PUSH(parser->arena, &parser->bindings, binding);
}

void open_scope(Parser *parser)
{
    if (parser->depth++)
        parser->block =
            arena_copy(parser->arena, &(SourceBlock){.outer = parser->block}, sizeof(SourceBlock));
    PUSH(parser->arena, &parser->open_scopes, ++parser->scope_count);
}

/* The value of a statement expression may be one of its variables, and is used after its end. */
static void end_life(const Parser *parser, SourceObject *object, int scope)
{
    if (object && object->is_automatic && !object->is_parameter && !parser->flowing.region)
        object->life = (Life){scope, parser->scope_count};
}

NameBindingVector close_scope(Parser *parser)
{
    assert(parser->depth > 0 && parser->depth == parser->open_scopes.count);
    NameBindingVector closed = {0};
    int scope = POP(&parser->open_scopes);
    while (parser->bindings.count && LAST(&parser->bindings)->depth == parser->depth) {
        NameBinding *binding = POP(&parser->bindings);
        *holder_of(binding) = binding->shadowed;
        end_life(parser, binding->object, scope);
        PUSH(parser->arena, &closed, binding);
    }
    if (--parser->depth)
        parser->block = parser->block->outer;
    return closed;
}

void reopen_scope(Parser *parser, NameBindingVector bindings)
{
    open_scope(parser);
    while (bindings.count)
        enter(parser, POP(&bindings));
}

NameBinding *binding_here(const Parser *parser, const Name *name)
{
    if (!name->ordinary || name->ordinary->depth != parser->depth)
        return NULL;
    return name->ordinary;
}

SourceObject *object_named(const Name *name)
{
    return name->ordinary ? name->ordinary->object : NULL;
}

bool names_enumerator(const Token *token)
{
    return token->name && token->name->ordinary &&
           token->name->ordinary->kind == BINDING_ENUMERATOR;
}

void report_clash(Parser *parser, Place place, const char *cause, const Name *name, Place earlier)
{
    if (error_at(parser->unit, place, "%s '%s'", cause, name->text))
        note_at(parser->unit, earlier, "the earlier one is here");
}

bool gives_way(const Parser *parser, const Name *name)
{
    const SourceObject *object = name->linked;
    return dialect_has(parser->unit, LOOSE_DECLARATIONS) && parser->depth == 0 && object &&
           object->type->kind == TYPE_FUNCTION && !object->body && !object->is_used;
}

NameBinding *bind_name(Parser *parser, BindingKind kind, Name *name, Place place)
{
    if (strchr(name->text, '$'))
        require_standard(parser->unit, C99, place, "'$' in a name");
    const NameBinding *old = binding_here(parser, name);
    if ((kind == BINDING_TYPEDEF || kind == BINDING_ENUMERATOR) && gives_way(parser, name))
        name->linked = NULL;
    else if (kind != BINDING_TAG && old &&
             !(old->object && (old->object->is_invalid || old->object->is_implicit)))
        report_clash(parser, place, "redefinition of", name, old->place);
    NameBinding *binding = NEW(parser->arena, NameBinding);
    *binding = (NameBinding){.kind = kind, .name = name, .place = place};
    bool is_for_whole_file = kind == BINDING_TAG && !parser->function && !name->tag &&
                             dialect_has(parser->unit, NAMES_ARE_KNOWN_AHEAD);
    if (is_for_whole_file) /* even from within a list of parameters */
        name->tag = binding;
    else
        enter(parser, binding);
    return binding;
}

void warn_of_unused(Parser *parser, const SourceObject *object)
{
    const Attributes *attributes = &object->attributes;
    bool is_in_header = place_in_file(object->place).origin;
    if (object->is_used || !object->name || object->is_invalid || attributes->may_be_unused ||
        attributes->is_kept || parser->unit->errors)
        return;
    if (object->is_parameter)
        warn_at(parser->unit, WARN_UNUSED_PARAMETER, object->place, "unused parameter '%s'",
                object->name);
    else if (object->body && !(is_in_header && attributes->prefers_inline))
        warn_at(parser->unit, WARN_UNUSED_FUNCTION, object->place, "unused function '%s'",
                object->name);
    else if (object->type->kind != TYPE_FUNCTION &&
             !(is_in_header && deep_qualifiers(object->type) & QUALIFIER_CONST))
        warn_at(parser->unit, WARN_UNUSED_VARIABLE, object->place, "unused variable '%s'",
                object->name);
}
