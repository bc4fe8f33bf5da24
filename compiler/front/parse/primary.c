/* Primary expressions: names, literals, parentheses and _Generic. */
#include <assert.h>
#include <string.h>

#include "compiler/front/parse/parser.h"

static const Type *type_of_integer(const Parser *parser, IntegerLiteral literal)
{
    bool may_be_unsigned = literal.is_unsigned || !literal.is_decimal ||
                           dialect_has(parser->unit, DECIMALS_MAY_BE_UNSIGNED);
    if (literal.longs && is_narrow_at(parser, parser->previous.place))
        literal.longs = 1;
    for (TypeKind kind = TYPE_INT + 2 * literal.longs; kind < TYPE_ULLONG; kind++) {
        const Type *type = basic_type(kind);
        bool is_allowed = is_signed(type) ? !literal.is_unsigned : may_be_unsigned;
        if (is_allowed && literal.value <= type_mask(ir_type_of(type)) >> is_signed(type))
            return type;
    }
    return basic_type(TYPE_ULLONG);
}

static const Type *type_of_float(char suffix)
{
    if (suffix == 'f')
        return basic_type(TYPE_FLOAT);
    if (suffix == 'l')
        return basic_type(TYPE_LDOUBLE);
    return basic_type(TYPE_DOUBLE);
}

static Expr *parse_number(Parser *parser)
{
    Token token = advance(parser);
    check_standard_number(parser->unit, &token);
    if (!number_is_floating(&token)) {
        IntegerLiteral literal = integer_literal(parser->unit, &token);
        return new_constant(parser, type_of_integer(parser, literal), literal.value, token.place);
    }
    char suffix;
    float value = floating_literal(parser->unit, &token, &suffix);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return new_constant(parser, type_of_float(suffix), bits, token.place);
}

static const Type *type_of_encoding(TextEncoding encoding, const Type *narrow)
{
    switch (encoding) {
    case ENCODING_WIDE:
        return basic_type(TYPE_UINT);
    case ENCODING_16:
        return basic_type(TYPE_USHORT);
    case ENCODING_32:
        return basic_type(TYPE_ULONG);
    default:
        return narrow;
    }
}

static Expr *parse_character(Parser *parser)
{
    Token token = advance(parser);
    const Type *type = type_of_encoding(literal_encoding(&token), basic_type(TYPE_INT));
    int64_t value = character_literal(parser->unit, &token);
    if (is_narrow_at(parser, token.place) && type->kind == TYPE_INT && value >= INT8_MIN &&
        value <= UINT8_MAX)
        type = char_type(parser->unit);
    return new_constant(parser, type, (uint64_t)value, token.place);
}

/* Equal strings of one overlay are one object, unless they may be written to. `bytes` has its
 * terminator. */
static Expr *string_reference(Parser *parser, const Type *element, Buffer bytes, Place place)
{
    int length = (int)bytes.size / size_of(element);
    if (bytes.size > LARGEST_OBJECT)
        return reject(parser, place, NULL, NULL, "the string is larger than the limit of %d bytes",
                      LARGEST_OBJECT);
    buffer_add_byte(&bytes, (int)element->kind);
    const char *overlay = current_overlay(parser);
    buffer_add(&bytes, &overlay, sizeof overlay);
    SourceObject *object = map_get_bytes(&parser->strings, bytes.bytes, bytes.size);
    if (!object || dialect_has(parser->unit, WRITABLE_STRINGS)) {
        object = new_object(parser, NULL, array_of(parser->arena, element, length), place, false);
        object->string = (const uint8_t *)bytes.bytes;
        map_put_bytes(parser->arena, &parser->strings, bytes.bytes, bytes.size, object);
    }
    return new_reference(parser, object, place);
}

Expr *parse_string(Parser *parser)
{
    Place place = parser->token.place;
    TokenVector tokens = {0};
    TextEncoding encoding = ENCODING_PLAIN;
    if (!is_at(parser, TOKEN_STRING)) {
        syntax_error(parser, "a string");
        return invalid_expr(parser, place);
    }
    while (is_at(parser, TOKEN_STRING)) {
        Token token = advance(parser);
        TextEncoding own = literal_encoding(&token);
        if (own != ENCODING_PLAIN && encoding != ENCODING_PLAIN && own != encoding)
            error_at(parser->unit, token.place, "strings with different prefixes cannot be joined");
        if (own != ENCODING_PLAIN)
            encoding = own;
        PUSH(parser->arena, &tokens, token);
    }
    CodeUnits units = {0};
    for (int i = 0; i < tokens.count && units.count <= LARGEST_OBJECT; i++)
        decode_literal(parser->unit, &tokens.items[i], encoding, &units);
    spend_tokens(parser->preprocessor, units.count / 4, place);
    PUSH(parser->arena, &units, 0);
    Buffer bytes = buffer_new(parser->arena);
    EACH(i, &units)
        for (int shift = 8 * (encoding_width(encoding) - 1); shift >= 0; shift -= 8)
            buffer_add_byte(&bytes, (int)(units.items[i] >> shift & 0xFF));
    return string_reference(parser, type_of_encoding(encoding, char_type(parser->unit)), bytes,
                            place);
}

const char *string_text(const Expr *string)
{
    if (string->kind == EXPR_INVALID)
        return "";
    assert(string->kind == EXPR_OBJECT && string->object->string);
    return (const char *)string->object->string;
}

static Expr *function_name(Parser *parser, Place place)
{
    Buffer bytes = buffer_new(parser->arena);
    const char *name = parser->function ? parser->function->name : "";
    buffer_add(&bytes, name, strlen(name) + 1);
    return string_reference(
        parser, qualified(parser->arena, char_type(parser->unit), QUALIFIER_CONST), bytes, place);
}

static Expr *undeclared_name(Parser *parser, const Token *word)
{
    Name *name = word->name;
    bool has_function_name = parser->function || dialect_has(parser->unit, LOOSE_DECLARATIONS);
    if (has_function_name && (token_is(word, "__func__") || token_is(word, "__FUNCTION__")))
        return function_name(parser, word->place);
    if (is_at(parser, TOKEN_OPEN_PAREN) ||
        dialect_has(parser->unit, UNDECLARED_NAMES_ARE_ADDRESSES) ||
        (name->linked && name->linked->is_implicit)) {
        if (!name->linked)
            warn_at(parser->unit, WARN_IMPLICIT_FUNCTION, word->place,
                    "call to the undeclared function '%s'", name->text);
        return new_reference(parser, declare_implicitly(parser, name, word->place), word->place);
    }
    error_at(parser->unit, word->place, "use of the undeclared name '%s'", name->text);
    SourceObject *stand_in = NEW(parser->arena, SourceObject); /* so that it is reported once */
    stand_in->is_invalid = true;
    bind_name(parser, BINDING_OBJECT, name, word->place)->object = stand_in;
    return invalid_expr(parser, word->place);
}

static Expr *meaning_of(Parser *parser, const Token *word, const NameBinding *binding)
{
    if (!binding)
        return undeclared_name(parser, word);
    if (binding->kind == BINDING_OBJECT && binding->object->attributes.is_packed)
        return reject_packed_use(parser, binding->object, word->place);
    if (binding->kind == BINDING_OBJECT)
        return new_reference(parser, binding->object, word->place);
    assert(binding->kind == BINDING_ENUMERATOR);
    if (binding->is_doubtful)
        return invalid_expr(parser, word->place);
    return cut_constant(parser, binding->type, binding->value, word->place);
}

/* To CMOC, a variable that cannot be called does not hide a function from a call. */
static bool is_call_past_variable(const Parser *parser, const Name *name)
{
    const SourceObject *variable = object_named(name);
    if (!variable || variable->is_invalid || variable->linkage != LINKAGE_NONE ||
        !is_at(parser, TOKEN_OPEN_PAREN) || !foreseen_function(parser, name))
        return false;
    return !is_pointer(variable->type) || variable->type->base->kind != TYPE_FUNCTION;
}

static Expr *parse_name(Parser *parser)
{
    const NameBinding *binding = parser->token.name->ordinary;
    Expr *builtin = binding ? NULL : parse_builtin(parser);
    if (builtin)
        return builtin;
    if (binding && binding->kind == BINDING_TYPEDEF) {
        syntax_error(parser, "an expression");
        return invalid_expr(parser, parser->token.place);
    }
    Token word = advance(parser);
    if (!binding || is_call_past_variable(parser, word.name))
        binding = foreseen_binding(parser, word.name);
    Expr *expr = meaning_of(parser, &word, binding);
    /* To Small C, a name that nothing declares is an address, and so a plain number. */
    if (dialect_has(parser->unit, UNDECLARED_NAMES_ARE_ADDRESSES) && expr->kind == EXPR_OBJECT &&
        expr->object->is_implicit && !is_at(parser, TOKEN_OPEN_PAREN))
        return converted(parser, decayed(parser, expr), basic_type(TYPE_UINT));
    return expr;
}

Expr *parse_compound_literal(Parser *parser, const Type *type, Place place)
{
    require_standard(parser->unit, C99, place, "a compound literal");
    SourceObject *object = new_object(parser, NULL, type, place, parser->function != NULL);
    parse_initializer(parser, object);
    Expr *expr = new_reference(parser, object, place);
    if (expr->kind == EXPR_INVALID)
        return expr;
    expr->kind = EXPR_LITERAL;
    EACH(i, &object->initializer->values)
        if (object->initializer->values.items[i].value)
            adopt_operand(parser, expr, object->initializer->values.items[i].value);
    return expr;
}

static Expr *parse_generic(Parser *parser)
{
    Place place = advance(parser).place;
    expect_token(parser, TOKEN_OPEN_PAREN);
    parser->unevaluated++;
    const Expr *control = decayed(parser, parse_assignment(parser));
    parser->unevaluated--;
    const Type *type = unqualified(parser->arena, control->type);
    Expr *chosen = NULL, *fallback = NULL;
    while (accept_token(parser, TOKEN_COMMA)) {
        Place start = parser->token.place;
        bool is_default = accept_token(parser, TOKEN_DEFAULT);
        bool matches = !is_default && are_compatible(parse_type_name(parser), type);
        bool is_passed_over = !matches && (!is_default || chosen);
        expect_token(parser, TOKEN_COLON);
        parser->unevaluated += is_passed_over;
        Expr *expr = parse_assignment(parser);
        parser->unevaluated -= is_passed_over;
        if ((is_default && fallback) || (matches && chosen))
            error_at(parser->unit, start, "this association repeats an earlier one");
        if (is_default)
            fallback = expr;
        if (matches)
            chosen = expr;
    }
    expect_token(parser, TOKEN_CLOSE_PAREN);
    if (chosen)
        return chosen;
    if (fallback)
        return fallback;
    return reject(parser, place, control, NULL, "_Generic has no association for '%s'",
                  spell_type(parser, type));
}

static Expr *parse_parenthesized(Parser *parser)
{
    advance(parser);
    Expr *expr = is_at(parser, TOKEN_OPEN_BRACE) ? parse_statement_expression(parser)
                                                 : parse_full_expression(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    expr->has_parentheses = true;
    return expr;
}

Expr *parse_primary(Parser *parser)
{
    switch (parser->token.kind) {
    case TOKEN_NAME:
        return parse_name(parser);
    case TOKEN_NUMBER:
        return parse_number(parser);
    case TOKEN_CHARACTER:
        return parse_character(parser);
    case TOKEN_STRING:
        return parse_string(parser);
    case TOKEN_GENERIC:
        return parse_generic(parser);
    case TOKEN_OPEN_PAREN:
        return parse_parenthesized(parser);
    default:
        syntax_error(parser, "an expression");
        return invalid_expr(parser, parser->token.place);
    }
}
