/* The built-in functions. Each parser reads what is between the parentheses. */
#include "compiler/front/parse/parser.h"
#include "compiler/front/passing.h"

static Expr *discarded(Parser *parser, Expr *expr)
{
    return converted(parser, expr, basic_type(TYPE_VOID));
}

static Expr *parse_va_list(Parser *parser)
{
    Expr *list = parse_assignment(parser);
    if (is_pointer(list->type) && is_character(list->type->base))
        return list;
    return reject(parser, list->place, list, NULL, "expected a va_list, not '%s'",
                  spell_type(parser, list->type));
}

static Expr *parse_va_start(Parser *parser, Place place)
{
    Expr *list = parse_va_list(parser);
    if (accept_token(parser, TOKEN_COMMA))
        parse_assignment(parser);
    if (!parser->function || !parser->function->type->is_variadic)
        return reject(parser, place, NULL, NULL, "va_start needs a function with '...'");
    Expr *start =
        new_expr(parser, EXPR_VARARGS, unqualified(parser->arena, list->type), place, NULL, NULL);
    return discarded(parser, make_assignment(parser, list, start, place));
}

/* Steps a va_list over an argument of `size` bytes, and gives the object that fills their end. */
static Expr *take_unnamed(Parser *parser, Expr *list, const Type *type, int size, Place place)
{
    const Type *number = basic_type(TYPE_INT);
    Expr *step = new_constant(parser, number, (uint64_t)size, place);
    Expr *address = make_update(parser, EXPR_POSTFIX, TOKEN_PLUS, list, step, place);
    if (size > size_of(type)) {
        Expr *padding = new_constant(parser, number, (uint64_t)(size - size_of(type)), place);
        address = make_binary(parser, TOKEN_PLUS, address, padding, place);
    }
    return make_dereference(parser, converted(parser, address, pointer_to(parser->arena, type)),
                            place);
}

/* Unnamed arguments lie in a row. Those that came in registers have been put there too. */
static Expr *parse_va_arg(Parser *parser, Place place)
{
    Expr *list = parse_va_list(parser);
    expect_token(parser, TOKEN_COMMA);
    const Type *type = parse_type_name(parser);
    if (!is_complete(type) || type->kind == TYPE_ARRAY)
        return reject(parser, place, NULL, NULL, "no argument has the type '%s'",
                      spell_type(parser, type));
    const CallingConvention *convention = convention_for_variadic(parser->unit->convention);
    bool is_indirect = passes_by_address(convention, type);
    const Type *passed = is_indirect ? pointer_to(parser->arena, type) : promoted_type(type);
    Expr *value = take_unnamed(parser, list, passed, passed_size(convention, passed), place);
    if (is_indirect)
        value = make_dereference(parser, value, place);
    return converted(parser, value, type);
}

static Expr *parse_va_end(Parser *parser, Place place)
{
    (void)place;
    return discarded(parser, parse_va_list(parser));
}

static Expr *parse_va_copy(Parser *parser, Place place)
{
    Expr *to = parse_va_list(parser);
    expect_token(parser, TOKEN_COMMA);
    return discarded(parser, make_assignment(parser, to, parse_va_list(parser), place));
}

static Expr *parse_offsetof(Parser *parser, Place place)
{
    const Type *type = parse_type_name(parser);
    Expr *part = make_dereference(
        parser, new_constant(parser, pointer_to(parser->arena, type), 0, place), place);
    expect_token(parser, TOKEN_COMMA);
    do {
        const Name *name = expect_name(parser);
        if (!name)
            return invalid_expr(parser, place);
        part = make_member(parser, part, name, parser->previous.place);
        while (accept_token(parser, TOKEN_OPEN_BRACKET)) {
            part = make_subscript(parser, part, parse_full_expression(parser), place);
            expect_token(parser, TOKEN_CLOSE_BRACKET);
        }
    } while (accept_token(parser, TOKEN_DOT));
    return make_cast(parser, make_address(parser, part, place), basic_type(TYPE_UINT), place);
}

static Expr *parse_expect(Parser *parser, Place place)
{
    Expr *value = promoted(parser, parse_assignment(parser));
    expect_token(parser, TOKEN_COMMA);
    Expr *expected = parse_assignment(parser);
    if (!expected->has_effects)
        return value;
    return new_expr(parser, EXPR_COMMA, value->type, place, expected, value);
}

static Expr *parse_constant_p(Parser *parser, Place place)
{
    parser->unevaluated++;
    Constant constant;
    bool is_constant = evaluate_constant(parse_assignment(parser), &constant);
    parser->unevaluated--;
    return new_constant(parser, basic_type(TYPE_INT), is_constant, place);
}

static Expr *parse_types_compatible_p(Parser *parser, Place place)
{
    const Type *left = parse_type_name(parser);
    expect_token(parser, TOKEN_COMMA);
    return new_constant(parser, basic_type(TYPE_INT),
                        are_compatible_unqualified(left, parse_type_name(parser)), place);
}

static Expr *parse_unreachable(Parser *parser, Place place)
{
    Expr *expr = new_expr(parser, EXPR_UNREACHABLE, basic_type(TYPE_VOID), place, NULL, NULL);
    expr->has_effects = true;
    return expr;
}

static Expr *parse_infinity(Parser *parser, Place place)
{
    return new_constant(parser, basic_type(TYPE_FLOAT), FLOAT_INFINITY, place);
}

static Expr *parse_nan(Parser *parser, Place place)
{
    parse_string(parser);
    return new_constant(parser, basic_type(TYPE_FLOAT), FLOAT_QUIET_NAN, place);
}

/* The number of stdin. runtime/libc/stdin.s says why the link must know who names it. */
static Expr *parse_stdin(Parser *parser, Place place)
{
    require_linking(parser, "__stdin");
    return new_constant(parser, basic_type(TYPE_INT), 1, place);
}

static const struct {
    const char *name;
    Expr *(*parse)(Parser *parser, Place place);
} builtins[] = {
    {"__builtin_va_start", parse_va_start},
    {"__builtin_va_arg", parse_va_arg},
    {"__builtin_va_end", parse_va_end},
    {"__builtin_va_copy", parse_va_copy},
    {"__builtin_offsetof", parse_offsetof},
    {"__builtin_expect", parse_expect},
    {"__builtin_constant_p", parse_constant_p},
    {"__builtin_types_compatible_p", parse_types_compatible_p},
    {"__builtin_unreachable", parse_unreachable},
    {"__builtin_inff", parse_infinity},
    {"__builtin_nanf", parse_nan},
    {"__builtin_stdin", parse_stdin},
    {"__builtin_stream_of", parse_stream_of},
    {"__builtin_unpacked_size", parse_unpacked_size},
};

Expr *parse_builtin(Parser *parser)
{
    for (int i = 0; i < COUNT_OF(builtins); i++) {
        if (!token_is(&parser->token, builtins[i].name))
            continue;
        Place place = advance(parser).place;
        expect_token(parser, TOKEN_OPEN_PAREN);
        Expr *expr = builtins[i].parse(parser, place);
        expect_token(parser, TOKEN_CLOSE_PAREN);
        return expr;
    }
    return NULL;
}
