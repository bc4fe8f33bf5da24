/* Calls: the conversion of their arguments, and what they need from the library. */
#include <string.h>

#include "compiler/front/parse/parser.h"

void require_linking(Parser *parser, const char *name)
{
    StringVector *required = &parser->program->required;
    EACH(i, required)
        if (strcmp(required->items[i], name) == 0)
            return;
    PUSH(parser->arena, required, name);
}

/* printf and scanf handle floats only in programs that pass one to such a function. */
static void require_conversions(Parser *parser, const Type *function, const Type *type)
{
    const Dialect *dialect = parser->unit->dialect;
    if (dialect->library && function->convention == parser->unit->convention) {
        if (is_floating(type))
            require_linking(parser,
                            "_spell_float"); /* for the printf of the dialect's own library */
        return;
    }
    if (is_floating(type))
        require_linking(parser, "_print_float");
    else if (is_pointer(type) && is_floating(type->base))
        require_linking(parser, "_scan_float");
}

static Expr *unnamed_argument(Parser *parser, Expr *argument, const Type *function,
                              const SourceObject *callee)
{
    argument = promoted(parser, argument);
    if (argument->type->kind == TYPE_VOID)
        return reject(parser, argument->place, argument, NULL, "an argument cannot be 'void'");
    bool is_own = callee && callee->body && !callee->type->is_variadic;
    bool only_prints = callee && callee->attributes.format == FORMAT_PRINTF;
    if (!parser->unevaluated && !is_own && !(only_prints && is_pointer(argument->type)))
        require_conversions(parser, function, argument->type);
    return argument;
}

/* Old C calls through an int, or through a pointer to anything. */
static Expr *callable(Parser *parser, Expr *callee)
{
    callee = decayed(parser, callee);
    const Type *type = callee->type;
    if (is_pointer(type) && type->base->kind == TYPE_FUNCTION)
        return callee;
    if (callee->kind == EXPR_INVALID || !dialect_has(parser->unit, ANY_WORD_MAY_BE_CALLED) ||
        !is_scalar(type) || is_floating(type))
        return reject(parser, callee->place, callee, NULL, "'%s' is not a function",
                      spell_type(parser, type));
    return converted(parser, callee,
                     pointer_to(parser->arena, implicit_function_type(parser->unit)));
}

static bool check_count(Parser *parser, const Type *type, const SourceObject *named, int count,
                        Place place)
{
    int wanted = type->parameters.count;
    if (!type->has_prototype || count == wanted || (type->is_variadic && count > wanted))
        return true;
    const char *fault = count < wanted ? "few" : "many";
    const char *bound = type->is_variadic ? "at least " : "";
    if (error_at(parser->unit, place, "too %s arguments: expected %s%d, have %d", fault, bound,
                 wanted, count) &&
        named)
        note_at(parser->unit, named->place, "'%s' is declared here", named->name);
    return false;
}

Expr *make_call(Parser *parser, Expr *callee, ExprVector arguments, Place place)
{
    const SourceObject *named = NULL;
    if (callee->kind == EXPR_OBJECT && callee->type->kind == TYPE_FUNCTION)
        named = callee->object;
    callee = callable(parser, callee);
    if (callee->kind == EXPR_INVALID)
        return callee;
    const Type *type = callee->type->base;
    if (named && named->attributes.kind != FUNCTION_PLAIN)
        return reject(parser, place, NULL, NULL, "the interrupt handler '%s' cannot be called",
                      named->name);
    if (!check_count(parser, type, named, arguments.count, place) ||
        (type->base->kind != TYPE_VOID && !require_complete(parser, type->base, place, "a result")))
        return invalid_expr(parser, place);
    Expr *call = new_expr(parser, EXPR_CALL, type->base, place, callee, NULL);
    EACH(i, &arguments) {
        Expr **argument = &arguments.items[i];
        if (i < type->parameters.count)
            *argument = assigned(parser, *argument, type->parameters.items[i], "passing");
        else
            *argument = unnamed_argument(parser, *argument, type, named);
        adopt_operand(parser, call, *argument);
    }
    if (named && named->attributes.format != FORMAT_NONE)
        check_format(parser, &named->attributes, arguments);
    call->arguments = arguments;
    call->has_effects = true;
    call->order = is_narrow_at(parser, place) ? ORDER_FROM_RIGHT : ORDER_FREE;
    return call;
}
