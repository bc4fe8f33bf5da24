/* Declarations: what each declarator comes to, and how it agrees with those before it. */
#include <assert.h>
#include <string.h>

#include "compiler/front/parse/parser.h"

bool require_complete(Parser *parser, const Type *type, Place place, const char *what)
{
    if (is_complete(type))
        return true;
    error_at(parser->unit, place, "%s cannot have the %s type '%s'", what,
             type->kind == TYPE_FUNCTION ? "function" : "incomplete", spell_type(parser, type));
    return false;
}

/* A function is not cut in two by a pragma within it. */
const char *current_overlay(const Parser *parser)
{
    return parser->function ? parser->function->overlay : parser->unit->overlay;
}

SourceObject *new_object(Parser *parser, const char *name, const Type *type, Place place,
                         bool is_automatic)
{
    SourceObject *object = NEW(parser->arena, SourceObject);
    *object = (SourceObject){.name = name,
                             .place = place,
                             .type = type,
                             .is_automatic = is_automatic,
                             .is_defined = true};
    if (is_automatic) {
        assert(parser->function);
        object->block = parser->block;
        object->is_inner = parser->depth > 1;
        PUSH(parser->arena, &parser->function->body->locals, object);
        return object;
    }
    object->owner = parser->function;
    object->overlay = current_overlay(parser);
    /* The dot keeps these apart from every name of C. */
    if (name && parser->function)
        object->symbol_name = arena_printf(parser->arena, "%s.%s", parser->function->name, name);
    else
        object->symbol_name =
            arena_printf(parser->arena, "literal.%d", parser->program->objects.count);
    PUSH(parser->arena, &parser->program->objects, object);
    return object;
}

SourceObject *new_linked_object(Parser *parser, Name *name, const Type *type, Place place)
{
    assert(!name->linked);
    SourceObject *object = NEW(parser->arena, SourceObject);
    *object = (SourceObject){.name = name->text,
                             .symbol_name = link_name(parser, name->text, type, place),
                             .place = place,
                             .type = type,
                             .linkage = LINKAGE_EXTERNAL};
    PUSH(parser->arena, &parser->program->objects, object);
    name->linked = object;
    return object;
}

SourceObject *declare_implicitly(Parser *parser, Name *name, Place place)
{
    if (!name->linked)
        new_linked_object(parser, name, implicit_function_type(parser->unit), place)->is_implicit =
            true;
    return name->linked;
}

/* Whether calls that took the function for `int f()` reach it all the same. */
static bool suits_implicit_use(const Parser *parser, const Type *type)
{
    if (type->kind != TYPE_FUNCTION)
        return dialect_has(parser->unit, UNDECLARED_NAMES_ARE_ADDRESSES);
    return type->base->kind == TYPE_VOID ||
           (is_scalar(type->base) && size_of(type->base) <= IR_I16);
}

/* A dialect's own headers have some of the standard ones' names, with other types. */
static bool is_from_other_library(const Parser *parser, Place first, Place second)
{
    return first.origin && first.origin->is_system && second.origin && second.origin->is_system &&
           convention_at(parser, first) != convention_at(parser, second);
}

/* Whether one type of a function is another's with its parameters left out. */
static bool lacks_parameters_of(const Parser *parser, const Type *type, const Type *fuller)
{
    return dialect_has(parser->unit, LOOSE_DECLARATIONS) && type->kind == TYPE_FUNCTION &&
           fuller->kind == TYPE_FUNCTION && !type->parameters.count && !type->is_variadic &&
           fuller->parameters.count && are_compatible(type->base, fuller->base);
}

/* CMOC takes an array's length from its definition, whatever an `extern` says. */
static bool differ_only_in_length(const Parser *parser, const Type *one, const Type *other)
{
    return dialect_has(parser->unit, LOOSE_DECLARATIONS) && one->kind == TYPE_ARRAY &&
           other->kind == TYPE_ARRAY && are_compatible(one->base, other->base);
}

static void merge_type(Parser *parser, SourceObject *object, const Declarator *declarator)
{
    const Type *type = declarator->type;
    bool is_open_array = differ_only_in_length(parser, object->type, type) && !is_complete(type);
    if ((!object->body && lacks_parameters_of(parser, object->type, type)) ||
        (is_open_array && !object->is_defined && is_at(parser, TOKEN_ASSIGN))) {
        object->type = type;
        return;
    }
    if (are_compatible(object->type, type)) {
        type = composite_type(parser->arena, type, object->type);
    } else if (differ_only_in_length(parser, object->type, type)) {
        if (object->is_defined)
            type = object->type;
    } else if (object->is_implicit && suits_implicit_use(parser, type)) {
        if (warn_at(parser->unit, WARN_IMPLICIT_FUNCTION, declarator->place,
                    "'%s' was taken for 'int ()' where it was first called", object->name))
            note_at(parser->unit, object->place, "that call is here");
    } else {
        if (!object->is_invalid &&
            error_at(parser->unit, declarator->place, "conflicting types for '%s': '%s'",
                     object->name, spell_type(parser, type)))
            note_at(parser->unit, object->place, "%s as '%s' here",
                    object->is_implicit ? "a call implicitly declared it" : "it was declared",
                    spell_type(parser, object->type));
        object->is_invalid = true;
    }
    object->type = type;
}

static void merge_linkage(Parser *parser, SourceObject *object, const Specifiers *specifiers,
                          const Declarator *declarator)
{
    bool is_static = specifiers->storage == TOKEN_STATIC;
    bool takes_any = specifiers->storage == TOKEN_EXTERN || declarator->type->kind == TYPE_FUNCTION;
    if (is_static && object->linkage == LINKAGE_EXTERNAL && !object->is_implicit)
        report_clash(parser, declarator->place, "a static declaration follows an external one of",
                     declarator->name, object->place);
    else if (!is_static && !takes_any && object->linkage == LINKAGE_INTERNAL)
        report_clash(parser, declarator->place, "an external declaration follows a static one of",
                     declarator->name, object->place);
}

SourceObject *declare_linked(Parser *parser, const Specifiers *specifiers,
                             const Declarator *declarator)
{
    Name *name = declarator->name;
    SourceObject *object = name->linked;
    if (object && is_from_other_library(parser, object->place, declarator->place))
        return object;
    if (gives_way(parser, name) && declarator->type->kind != TYPE_FUNCTION) {
        object = name->linked = NULL;
        name->ordinary = NULL;
    }
    if (object) {
        if (!dialect_has(parser->unit, LOOSE_DECLARATIONS))
            merge_linkage(parser, object, specifiers, declarator);
        merge_type(parser, object, declarator);
    } else {
        object = new_linked_object(parser, name, declarator->type, declarator->place);
    }
    if (object->is_implicit)
        object->place = declarator->place;
    object->is_implicit = false;
    object->is_invalid |= specifiers->is_invalid;
    if (specifiers->storage == TOKEN_STATIC)
        object->linkage = LINKAGE_INTERNAL;
    if (declarator->symbol_name)
        object->symbol_name =
            link_name(parser, declarator->symbol_name, declarator->type, declarator->place);
    merge_attributes(parser, &object->attributes, &declarator->attributes);
    note_inline_declaration(parser, object, specifiers);
    const NameBinding *here = binding_here(parser, name);
    if (!here || here->object != object)
        bind_name(parser, BINDING_OBJECT, name, declarator->place)->object = object;
    return object;
}

static void declare_typedef(Parser *parser, const Declarator *declarator)
{
    refuse_storage(parser, &declarator->attributes, "a type");
    const NameBinding *here = binding_here(parser, declarator->name);
    if (here && here->kind == BINDING_TYPEDEF && are_compatible(here->type, declarator->type)) {
        require_standard(parser->unit, C11, declarator->place, "a typedef to be repeated");
        return;
    }
    bind_name(parser, BINDING_TYPEDEF, declarator->name, declarator->place)->type =
        aliased(parser->arena, declarator->type, declarator->name->text);
}

static void initialize_external(Parser *parser, SourceObject *object, const Declarator *declarator)
{
    if (declarator->type->kind == TYPE_FUNCTION || parser->depth)
        error_at(parser->unit, declarator->place,
                 "this declaration of '%s' cannot have an initializer", object->name);
    else if (object->initializer)
        report_clash(parser, declarator->place, "redefinition of", declarator->name, object->place);
    object->place = declarator->place;
    object->is_defined = true;
    object->overlay = parser->unit->overlay;
    parse_initializer(parser, object);
}

static void declare_external(Parser *parser, const Specifiers *specifiers,
                             const Declarator *declarator)
{
    bool is_function = declarator->type->kind == TYPE_FUNCTION;
    TokenKind storage = specifiers->storage;
    bool is_for_locals = storage == TOKEN_AUTO || storage == TOKEN_REGISTER;
    if ((is_for_locals && !dialect_has(parser->unit, LOOSE_DECLARATIONS)) ||
        (storage == TOKEN_STATIC && parser->depth))
        error_at(parser->unit, specifiers->place, "'%s' cannot be '%s' here",
                 declarator->name->text, token_kind_text(storage));
    SourceObject *object = declare_linked(parser, specifiers, declarator);
    object->is_defined |= !is_function && storage != TOKEN_EXTERN;
    if (accept_token(parser, TOKEN_ASSIGN))
        initialize_external(parser, object, declarator);
    if (!is_function)
        pack_variable(parser, object, declarator->place);
}

/* To CMOC, a function's definition alone says whether it is static, `f()` has the parameters that
 * the file gives it elsewhere, and a variable of the same name overrules a prototype. */
static void declare_loose_prototype(Parser *parser, Specifiers specifiers, Declarator declarator)
{
    const SourceObject *earlier = declarator.name->linked;
    if (earlier && earlier->type->kind != TYPE_FUNCTION)
        return;
    const SourceObject *known = foreseen_function(parser, declarator.name);
    if (!known)
        known = earlier;
    if (known && lacks_parameters_of(parser, declarator.type, known->type))
        declarator.type = known->type;
    if (specifiers.storage == TOKEN_STATIC && !specifiers.is_inline)
        specifiers.storage = TOKEN_EXTERN;
    declare_external(parser, &specifiers, &declarator);
}

static void declare_local(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator)
{
    SourceObject *object = new_object(parser, declarator->name->text, declarator->type,
                                      declarator->place, specifiers->storage != TOKEN_STATIC);
    if (object->is_automatic)
        refuse_storage(parser, &declarator->attributes, "an automatic variable");
    object->attributes = declarator->attributes;
    object->is_register = specifiers->storage == TOKEN_REGISTER;
    object->is_invalid = specifiers->is_invalid;
    bind_name(parser, BINDING_OBJECT, declarator->name, declarator->place)->object = object;
    if (accept_token(parser, TOKEN_ASSIGN))
        parse_initializer(parser, object);
    else if (!require_complete(parser, object->type, object->place, "a variable"))
        object->is_invalid = true;
    if (object->is_automatic) {
        add_statement(parser, STATEMENT_DECLARE, object->place, NULL)->object = object;
        return;
    }
    pack_variable(parser, object, object->place);
    PUSH(parser->arena, &parser->function->body->locals, object);
}

static void declare(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    bool is_function = declarator->type->kind == TYPE_FUNCTION;
    if (specifiers->is_inline && !is_function)
        error_at(parser->unit, declarator->place, "only a function can be inline");
    if (specifiers->storage == TOKEN_TYPEDEF)
        declare_typedef(parser, declarator);
    else if (is_function && dialect_has(parser->unit, LOOSE_DECLARATIONS))
        declare_loose_prototype(parser, *specifiers, *declarator);
    else if (!parser->function || is_function || specifiers->storage == TOKEN_EXTERN)
        declare_external(parser, specifiers, declarator);
    else
        declare_local(parser, specifiers, declarator);
}

void parse_static_assertion(Parser *parser)
{
    Place place = advance(parser).place;
    int64_t value = 1;
    expect_token(parser, TOKEN_OPEN_PAREN);
    parse_integer_constant(parser, &value);
    const char *message = "";
    if (accept_token(parser, TOKEN_COMMA))
        message = string_text(parse_string(parser));
    if (value == 0)
        error_at(parser->unit, place, "static assertion failed%s%s", *message ? ": " : "", message);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    expect_token(parser, TOKEN_SEMICOLON);
}

static bool starts_definition(Parser *parser, const Declarator *declarator)
{
    bool has_names = !declarator->type->has_prototype && declarator->parameters.count;
    return declarator->has_parameters &&
           (is_at(parser, TOKEN_OPEN_BRACE) || (has_names && starts_specifiers(parser)));
}

void parse_declaration(Parser *parser)
{
    if (is_at(parser, TOKEN_STATIC_ASSERT)) {
        parse_static_assertion(parser);
        return;
    }
    if (!parser->token.name && !is_at(parser, TOKEN_STAR) && !is_at(parser, TOKEN_OPEN_PAREN))
        syntax_error(parser, "a declaration");
    Specifiers specifiers = parse_specifiers(parser);
    if (accept_token(parser, TOKEN_SEMICOLON)) {
        refuse_storage(parser, &specifiers.attributes, "a type");
        return;
    }
    bool is_first = true;
    do {
        Declarator declarator = parse_declarator(parser, &specifiers, NAME_REQUIRED);
        if (parser->unit->is_muted)
            return;
        if (specifiers.lacks_type)
            warn_at(parser->unit, WARN_IMPLICIT_INT, declarator.place,
                    "the type of '%s' defaults to 'int'", declarator.name->text);
        if (is_first && starts_definition(parser, &declarator)) {
            parse_function(parser, &specifiers, &declarator);
            return;
        }
        declare(parser, &specifiers, &declarator);
        is_first = false;
    } while (accept_token(parser, TOKEN_COMMA));
    expect_token(parser, TOKEN_SEMICOLON);
}

static void finish_object(Parser *parser, SourceObject *object)
{
    if (object->type->kind == TYPE_FUNCTION) {
        if (object->linkage == LINKAGE_INTERNAL && object->is_used && !object->body &&
            !parser->unit->errors)
            error_at(parser->unit, object->place,
                     "the static function '%s' is used but never defined", object->name);
    } else if (object->is_defined && !object->initializer) {
        if (object->type->kind == TYPE_ARRAY && !is_complete(object->type))
            object->type = array_of(parser->arena, object->type->base, 1);
        require_complete(parser, object->type, object->place, "a variable");
    }
    if (object->linkage == LINKAGE_INTERNAL)
        warn_of_unused(parser, object);
}

/* Assembly may name what is declared after it, and may name it as the assembler does. */
static void mark_uses_in_assembly(Parser *parser, const Assembly *assembly)
{
    EACH(i, &assembly->lines)
        EACH(j, &assembly->lines.items[i].operand) {
            const Name *word = assembly->lines.items[i].operand.items[j].word;
            if (word && word->text[0] == '_' && !word->linked)
                word = name_of(parser->unit, word->text + 1, strlen(word->text + 1));
            if (word && word->linked)
                word->linked->is_used = true;
        }
}

void finish_declarations(Parser *parser)
{
    const Program *program = parser->program;
    EACH(i, &program->assemblies)
        mark_uses_in_assembly(parser, program->assemblies.items[i]);
    EACH(i, &program->objects) {
        SourceObject *object = program->objects.items[i];
        if (object->is_invalid)
            continue;
        check_section(parser, object);
        check_packing(parser, object);
        if (object->linkage != LINKAGE_NONE)
            finish_object(parser, object);
    }
}
