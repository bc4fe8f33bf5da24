/* Declarators. One reads as a list of derivations from the name outward, which are then applied
 * to the type of the specifiers from the outside in. */
#include <assert.h>
#include <string.h>

#include "compiler/front/parse/parser.h"

typedef struct {
    TypeKind kind;
    Place place;
    unsigned qualifiers;
    int64_t length;
    SourceObjectVector parameters;
    NameBindingVector scope;
    bool has_prototype, is_variadic;
    bool is_variable; /* an array whose length is no constant */
} Derivation;
typedef VECTOR(Derivation) DerivationVector;

const Type *adjusted_parameter(Parser *parser, const Type *type)
{
    if (type->kind == TYPE_FUNCTION)
        return pointer_to(parser->arena, type);
    if (type->kind == TYPE_ARRAY)
        return pointer_to(parser->arena, type->base);
    return type;
}

static SourceObject *declare_parameter(Parser *parser, Name *name, const Type *type, Place place)
{
    SourceObject *parameter = NEW(parser->arena, SourceObject);
    *parameter =
        (SourceObject){.place = place, .type = type, .is_automatic = true, .is_parameter = true};
    if (name) {
        parameter->name = name->text;
        bind_name(parser, BINDING_OBJECT, name, place)->object = parameter;
    }
    return parameter;
}

static void parse_parameter(Parser *parser, Derivation *function)
{
    if (!starts_specifiers(parser)) {
        syntax_error(parser, "the type of a parameter");
        return;
    }
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = parse_declarator(parser, &specifiers, NAME_OPTIONAL);
    if (specifiers.storage && specifiers.storage != TOKEN_REGISTER)
        error_at(parser->unit, specifiers.place, "a parameter cannot be '%s'",
                 token_kind_text(specifiers.storage));
    refuse_storage(parser, &declarator.attributes, "a parameter");
    if (declarator.type->kind == TYPE_VOID) {
        if (declarator.name || function->parameters.count || !is_at(parser, TOKEN_CLOSE_PAREN))
            error_at(parser->unit, declarator.place,
                     "'void' must be the only parameter, and unnamed");
        return;
    }
    SourceObject *parameter = declare_parameter(
        parser, declarator.name, adjusted_parameter(parser, declarator.type), declarator.place);
    parameter->attributes = declarator.attributes;
    parameter->is_register = specifiers.storage == TOKEN_REGISTER;
    parameter->is_invalid = specifiers.is_invalid;
    PUSH(parser->arena, &function->parameters, parameter);
}

static void parse_parameter_name(Parser *parser, Derivation *function)
{
    Place place = parser->token.place;
    Name *name = expect_name(parser);
    SourceObject *parameter = declare_parameter(parser, name, basic_type(TYPE_INT), place);
    parameter->is_implicit = true;
    PUSH(parser->arena, &function->parameters, parameter);
}

static void parse_parameters(Parser *parser, Derivation *function)
{
    open_scope(parser);
    function->has_prototype = starts_specifiers(parser) || is_at(parser, TOKEN_ELLIPSIS);
    while (!is_at(parser, TOKEN_CLOSE_PAREN) || function->parameters.count) {
        function->is_variadic = function->has_prototype && accept_token(parser, TOKEN_ELLIPSIS);
        if (function->is_variadic)
            break;
        if (function->has_prototype)
            parse_parameter(parser, function);
        else
            parse_parameter_name(parser, function);
        if (!accept_token(parser, TOKEN_COMMA))
            break;
    }
    function->scope = close_scope(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
}

/* A length that is no constant is harmless in a parameter, unless it has effects. */
static void parse_length(Parser *parser, Derivation *array)
{
    Place place = parser->token.place;
    array->length = 1;
    if (is_at(parser, TOKEN_STAR) && peek(parser)->kind == TOKEN_CLOSE_BRACKET) {
        advance(parser);
        array->is_variable = true;
        return;
    }
    const Expr *length = uncut(parse_assignment(parser));
    if (length->has_effects) {
        error_at(parser->unit, place, "variable-length arrays are not supported");
    } else if (length->kind != EXPR_CONSTANT) {
        array->is_variable = length->kind != EXPR_INVALID;
    } else if (require_integer_constant(parser, length, &array->length) && array->length < 0) {
        error_at(parser->unit, place, "the length of the array is negative");
        array->length = 1;
    } else if (array->length == 0) {
        require_standard(parser->unit, NO_STANDARD, place, "an array of length 0");
    }
}

static void parse_brackets(Parser *parser, Derivation *array)
{
    Attributes ignored = {0};
    array->qualifiers = parse_qualifiers(parser, &ignored);
    if (accept_token(parser, TOKEN_STATIC))
        array->qualifiers |= parse_qualifiers(parser, &ignored);
    refuse_storage(parser, &ignored, "a type");
    array->length = UNKNOWN_LENGTH;
    if (!is_at(parser, TOKEN_CLOSE_BRACKET))
        parse_length(parser, array);
    expect_token(parser, TOKEN_CLOSE_BRACKET);
}

/* From '(' or '[' to its partner. */
static Derivation parse_suffix(Parser *parser)
{
    Token opening = advance(parser);
    Derivation suffix = {.place = opening.place};
    if (opening.kind == TOKEN_OPEN_PAREN) {
        suffix.kind = TYPE_FUNCTION;
        parse_parameters(parser, &suffix);
    } else {
        suffix.kind = TYPE_ARRAY;
        parse_brackets(parser, &suffix);
    }
    return suffix;
}

/* After '(': whether it opens a declarator rather than the parameters of an abstract one. */
static bool opens_declarator(Parser *parser, Naming naming)
{
    const Token *next = peek(parser);
    if (naming == NAME_REQUIRED || next->kind == TOKEN_ATTRIBUTE)
        return true;
    return next->kind != TOKEN_CLOSE_PAREN && next->kind != TOKEN_ELLIPSIS && !is_specifier(next);
}

static void parse_derivations(Parser *parser, Declarator *declarator, Naming naming,
                              DerivationVector *list)
{
    unit_nest(parser->unit, parser->token.place);
    parse_attributes(parser, &declarator->attributes);
    if (is_at(parser, TOKEN_STAR)) {
        Derivation pointer = {.kind = TYPE_POINTER, .place = advance(parser).place};
        pointer.qualifiers = parse_qualifiers(parser, &declarator->attributes);
        parse_derivations(parser, declarator, naming, list);
        PUSH(parser->arena, list, pointer);
    } else if (is_at(parser, TOKEN_OPEN_PAREN) && opens_declarator(parser, naming)) {
        advance(parser);
        parse_derivations(parser, declarator, naming, list);
        expect_token(parser, TOKEN_CLOSE_PAREN);
    } else if (naming == NAME_REQUIRED || (naming == NAME_OPTIONAL && is_at(parser, TOKEN_NAME))) {
        declarator->place = parser->token.place;
        declarator->name = expect_name(parser);
    }
    while (is_at(parser, TOKEN_OPEN_PAREN) || is_at(parser, TOKEN_OPEN_BRACKET)) {
        Derivation suffix = parse_suffix(parser);
        PUSH(parser->arena, list, suffix);
    }
    unit_unnest(parser->unit);
}

const Type *checked_array(Parser *parser, const Type *element, int64_t length, Place place)
{
    if (!require_complete(parser, element, place, "an element of an array"))
        element = basic_type(TYPE_INT);
    if (length > LARGEST_OBJECT || length * size_of(element) > LARGEST_OBJECT) {
        error_at(parser->unit, place, "the array is larger than the limit of %d bytes",
                 LARGEST_OBJECT);
        length = 1;
    }
    return array_of(parser->arena, element, (int)length);
}

static const Type *derive_function(Parser *parser, const Type *result, const Derivation *function)
{
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION) {
        error_at(parser->unit, function->place, "a function cannot return '%s'",
                 spell_type(parser, result));
        result = basic_type(TYPE_INT);
    }
    TypeVector parameters = {0};
    for (int i = 0; function->has_prototype && i < function->parameters.count; i++)
        PUSH(parser->arena, &parameters,
             unqualified(parser->arena, function->parameters.items[i]->type));
    const CallingConvention *convention = convention_at(parser, function->place);
    if (function->is_variadic)
        convention = convention_for_variadic(convention);
    Type *type = function_returning(parser->arena, unqualified(parser->arena, result), parameters,
                                    convention);
    type->has_prototype = function->has_prototype;
    type->is_variadic = function->is_variadic;
    return type;
}

static const Type *derive(Parser *parser, const Type *base, const Derivation *derivation)
{
    if (base->weight >= HEAVIEST_TYPE)
        unit_fail(parser->unit, derivation->place, "the type has more than the limit of %d parts",
                  HEAVIEST_TYPE);
    if (derivation->kind == TYPE_FUNCTION)
        return derive_function(parser, base, derivation);
    if (derivation->kind == TYPE_ARRAY)
        return checked_array(parser, base, derivation->length, derivation->place);
    assert(derivation->kind == TYPE_POINTER);
    return qualified(parser->arena, pointer_to(parser->arena, base), derivation->qualifiers);
}

static void parse_symbol_name(Parser *parser, Declarator *declarator)
{
    if (!is_at(parser, TOKEN_ASM) || peek(parser)->kind != TOKEN_OPEN_PAREN)
        return;
    advance(parser);
    advance(parser);
    const Expr *string = parse_string(parser);
    const char *text = string_text(string);
    if (text[0] == '_' && text[1] &&
        tokens_of_text(parser->unit, text, READING_C, string->place).items[0].length ==
            (int)strlen(text))
        declarator->symbol_name = text + 1;
    else
        error_at(parser->unit, string->place,
                 "the name in assembly must be a word that starts with '_'");
    expect_token(parser, TOKEN_CLOSE_PAREN);
}

Declarator parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming)
{
    Declarator declarator = {.place = parser->token.place,
                             .type = specifiers->type,
                             .attributes = specifiers->attributes};
    DerivationVector list = {0};
    parse_derivations(parser, &declarator, naming, &list);
    for (int i = list.count - 1; i >= 0; i--) {
        bool is_only_a_pointer = i == 0 && naming == NAME_OPTIONAL;
        if (list.items[i].is_variable && !is_only_a_pointer)
            error_at(parser->unit, list.items[i].place, "variable-length arrays are not supported");
        else if (list.items[i].is_variable ||
                 (list.items[i].kind == TYPE_ARRAY && list.items[i].qualifiers))
            require_standard(parser->unit, C99, list.items[i].place,
                             "a variable or a qualifier within '[]'");
        declarator.type = derive(parser, declarator.type, &list.items[i]);
    }
    if (list.count && list.items[0].kind == TYPE_FUNCTION) {
        declarator.has_parameters = true;
        declarator.parameters = list.items[0].parameters;
        declarator.parameter_scope = list.items[0].scope;
    } else if (list.count && list.items[0].kind == TYPE_ARRAY && naming == NAME_OPTIONAL) {
        declarator.type = qualified(parser->arena, adjusted_parameter(parser, declarator.type),
                                    list.items[0].qualifiers);
    }
    if (naming == NAME_REQUIRED)
        parse_symbol_name(parser, &declarator);
    parse_attributes(parser, &declarator.attributes);
    settle_convention(parser, &declarator, specifiers->storage == TOKEN_TYPEDEF);
    return declarator;
}

const Type *parse_type_name(Parser *parser)
{
    if (!starts_specifiers(parser))
        syntax_error(parser, "a type");
    Specifiers specifiers = parse_specifiers(parser);
    if (specifiers.storage)
        error_at(parser->unit, specifiers.place, "a type name cannot have a storage class");
    Declarator declarator = parse_declarator(parser, &specifiers, NAME_FORBIDDEN);
    refuse_storage(parser, &declarator.attributes, "a type");
    return declarator.type;
}
