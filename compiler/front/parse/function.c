/* Function definitions, with a prototype or in the old style. */
#include <assert.h>

#include "compiler/front/parse/parser.h"
#include "compiler/front/passing.h"
#include "compiler/front/small_c/small_c.h"

static void parse_old_parameter(Parser *parser, const Specifiers *specifiers)
{
    Declarator declarator = parse_declarator(parser, specifiers, NAME_REQUIRED);
    if (parser->unit->is_muted)
        return;
    const NameBinding *binding = binding_here(parser, declarator.name);
    if (!binding || !binding->object) {
        error_at(parser->unit, declarator.place, "there is no parameter named '%s'",
                 declarator.name->text);
        return;
    }
    SourceObject *parameter = binding->object;
    if (!parameter->is_implicit) {
        error_at(parser->unit, declarator.place, "redefinition of the parameter '%s'",
                 declarator.name->text);
        return;
    }
    refuse_storage(parser, &declarator.attributes, "a parameter");
    parameter->type = adjusted_parameter(parser, declarator.type);
    parameter->place = declarator.place;
    parameter->attributes = declarator.attributes;
    parameter->is_implicit = false;
}

static void parse_old_parameters(Parser *parser)
{
    while (starts_specifiers(parser)) {
        Specifiers specifiers = parse_specifiers(parser);
        while (!is_at(parser, TOKEN_SEMICOLON)) {
            parse_old_parameter(parser, &specifiers);
            if (!accept_token(parser, TOKEN_COMMA))
                break;
        }
        expect_token(parser, TOKEN_SEMICOLON);
    }
}

/* An old-style definition may follow a prototype that passes the same words. */
static void adopt_prototype(Parser *parser, Declarator *declarator)
{
    const SourceObject *earlier = declarator->name->linked;
    if (!earlier)
        return;
    const Type *prototype = earlier->type;
    if (declarator->type->has_prototype || !prototype->has_prototype ||
        !are_compatible(prototype->base, declarator->type->base))
        return;
    bool agrees = prototype->parameters.count == declarator->parameters.count;
    for (int i = 0; agrees && i < prototype->parameters.count; i++) {
        const Type *promised = promoted_type(prototype->parameters.items[i]);
        const Type *taken = promoted_type(declarator->parameters.items[i]->type);
        agrees = are_compatible_unqualified(promised, taken) || passes_for(taken, promised);
    }
    if (!agrees)
        report_clash(parser, declarator->place, "the parameters differ from the prototype of",
                     declarator->name, earlier->place);
    declarator->type = prototype;
}

/* Without a prototype, callers promote what they pass. */
static void note_how_passed(const Declarator *declarator)
{
    const Type *type = declarator->type;
    EACH(i, &declarator->parameters) {
        SourceObject *parameter = declarator->parameters.items[i];
        parameter->passed_as = promoted_type(parameter->type);
        if (i < type->parameters.count)
            parameter->passed_as = type->parameters.items[i];
        parameter->is_indirect = passes_by_address(type->convention, parameter->type);
    }
}

static void check_signature(Parser *parser, const SourceObject *function)
{
    const FunctionBody *body = function->body;
    const Type *result = function->type->base;
    if (result->kind != TYPE_VOID)
        require_complete(parser, result, function->place, "a result");
    EACH(i, &body->parameters) {
        SourceObject *parameter = body->parameters.items[i];
        if (parameter->is_implicit)
            warn_at(parser->unit, WARN_IMPLICIT_INT, parameter->place,
                    "the type of '%s' defaults to 'int'", parameter->name);
        parameter->is_implicit = false;
        if (!require_complete(parser, parameter->type, parameter->place, "a parameter"))
            parameter->is_invalid = true;
    }
    if (function->attributes.kind != FUNCTION_PLAIN &&
        !dialect_has(parser->unit, WORDS_FOR_FUNCTIONS) &&
        (result->kind != TYPE_VOID || body->parameters.count || function->type->is_variadic))
        error_at(parser->unit, function->place,
                 "an interrupt handler must have the type 'void (void)'");
}

static void check_body(Parser *parser, const SourceObject *function)
{
    const FunctionBody *body = function->body;
    check_labels(parser);
    check_argument_offsets(parser, function);
    if (function->attributes.is_naked) {
        EACH(i, &body->statements)
            if (body->statements.items[i]->kind != STATEMENT_ASSEMBLY) {
                error_at(parser->unit, body->statements.items[i]->place,
                         "an asm function can hold only assembly");
                break;
            }
        return;
    }
    EACH(i, &body->parameters)
        warn_of_unused(parser, body->parameters.items[i]);
    EACH(i, &body->locals)
        warn_of_unused(parser, body->locals.items[i]);
}

static void skip_block_items(Parser *parser)
{
    int braces = parser->braces;
    while (!is_at(parser, TOKEN_END) &&
           !(is_at(parser, TOKEN_CLOSE_BRACE) && parser->braces == braces))
        advance(parser);
}

static void parse_body(Parser *parser, SourceObject *function)
{
    FunctionBody *body = function->body;
    assert(!parser->function && parser->labels.count == 0);
    parser->function = function;
    parser->flowing = (Flowing){.statements = &body->statements};
    expect_token(parser, TOKEN_OPEN_BRACE);
    if (parser->unit->is_rehearsal)
        skip_block_items(parser);
    else
        parse_block_items(parser);
    body->end = parser->token.place;
    check_body(parser, function);
    if (dialect_has(parser->unit, SMALL_C_FRAMES))
        adapt_small_c_function(parser);
    parser->function = NULL;
    parser->flowing = (Flowing){0};
}

void parse_function(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    if (parser->function)
        unit_fail(parser->unit, declarator->place,
                  "a function cannot be defined within another; is a '}' missing?");
    if (specifiers->storage && specifiers->storage != TOKEN_STATIC &&
        specifiers->storage != TOKEN_EXTERN)
        error_at(parser->unit, specifiers->place, "a function cannot be '%s'",
                 token_kind_text(specifiers->storage));
    reopen_scope(parser, declarator->parameter_scope);
    parse_old_parameters(parser);
    NameBindingVector parameter_scope = close_scope(parser);

    adopt_prototype(parser, declarator);
    note_how_passed(declarator);
    SourceObject *function = declare_linked(parser, specifiers, declarator);
    if (function->body && !may_be_redefined(parser, function, specifiers))
        report_clash(parser, declarator->place, "redefinition of", declarator->name,
                     function->place);
    function->place = declarator->place;
    function->is_defined = true;
    function->overlay = parser->unit->overlay;
    note_inline_definition(parser, function, specifiers);
    function->body = NEW(parser->arena, FunctionBody);
    function->body->parameters = declarator->parameters;
    PUSH(parser->arena, &parser->program->functions, function);
    check_signature(parser, function);

    reopen_scope(parser, parameter_scope);
    parse_body(parser, function);
    close_scope(parser);
    expect_token(parser, TOKEN_CLOSE_BRACE);
}
