/* Statements. Each goes straight into a flat list, with labels and jumps for its structure. */
#include <assert.h>

#include "compiler/front/parse/parser.h"

static void parse_statement(Parser *parser);

Statement *add_statement(Parser *parser, StatementKind kind, Place place, Expr *expr)
{
    assert(parser->flowing.statements);
    Statement *statement = NEW(parser->arena, Statement);
    *statement = (Statement){.kind = kind, .place = place, .block = parser->block, .expr = expr};
    PUSH(parser->arena, parser->flowing.statements, statement);
    return statement;
}

static Label *new_label(Parser *parser)
{
    return NEW(parser->arena, Label);
}

static void add_label(Parser *parser, Label *label)
{
    add_statement(parser, STATEMENT_LABEL, (Place){0}, NULL)->label = label;
}

/* One that no one wrote has no place, and so belongs to the line before it. */
static void add_jump(Parser *parser, Label *label, Place place)
{
    add_statement(parser, STATEMENT_JUMP, place, NULL)->label = label;
}

static void add_branch(Parser *parser, Expr *test, Label *if_true, Label *if_false)
{
    Statement *branch = add_statement(parser, STATEMENT_BRANCH, test->place, test);
    branch->label = if_true;
    branch->otherwise = if_false;
}

/* Goes on if the test holds. */
static void add_guard(Parser *parser, Expr *test, Label *otherwise)
{
    Label *next = new_label(parser);
    add_branch(parser, test, next, otherwise);
    add_label(parser, next);
}

static void add_expression(Parser *parser, Expr *expr)
{
    bool may_be_meant = expr->has_effects || expr->type->kind == TYPE_VOID ||
                        expr->kind == EXPR_INVALID || place_is_in_macro(expr->place) ||
                        parser->flowing.region;
    if (!may_be_meant)
        warn_at(parser->unit, WARN_UNUSED_VALUE, expr->place,
                "the value of this expression is not used");
    add_statement(parser, STATEMENT_EXPRESSION, expr->place, expr);
}

static Expr *parse_test(Parser *parser)
{
    Expr *test = parse_full_expression(parser);
    if (test->kind == EXPR_ASSIGN && !test->is_update && !test->has_parentheses)
        warn_at(parser->unit, WARN_PARENTHESES, test->place,
                "an assignment as a condition; use '==', or put it in parentheses");
    return make_test(parser, test);
}

static Expr *parse_test_in_parentheses(Parser *parser)
{
    expect_token(parser, TOKEN_OPEN_PAREN);
    Expr *test = parse_test(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    return test;
}

static void parse_substatement(Parser *parser)
{
    open_scope(parser);
    parse_statement(parser);
    close_scope(parser);
}

/* A chain of `else if` is a loop here, so that its length does not count as nesting. */
static void parse_if(Parser *parser)
{
    Label *end = NULL;
    bool is_chained;
    do {
        Label *otherwise = new_label(parser);
        add_guard(parser, parse_test_in_parentheses(parser), otherwise);
        parse_substatement(parser);
        bool has_else = accept_token(parser, TOKEN_ELSE);
        if (has_else) {
            if (!end)
                end = new_label(parser);
            add_jump(parser, end, (Place){0});
        }
        add_label(parser, otherwise);
        is_chained = has_else && accept_token(parser, TOKEN_IF);
        if (has_else && !is_chained)
            parse_substatement(parser);
    } while (is_chained);
    if (end)
        add_label(parser, end);
}

static void parse_loop_body(Parser *parser, Label *next, Label *end)
{
    Flowing outer = parser->flowing;
    parser->flowing.continue_label = next;
    parser->flowing.break_label = end;
    parse_substatement(parser);
    parser->flowing = outer;
}

static void parse_while(Parser *parser)
{
    Label *top = new_label(parser), *end = new_label(parser);
    add_label(parser, top);
    add_guard(parser, parse_test_in_parentheses(parser), end);
    parse_loop_body(parser, top, end);
    add_jump(parser, top, (Place){0});
    add_label(parser, end);
}

static void parse_do(Parser *parser)
{
    Label *top = new_label(parser), *next = new_label(parser), *end = new_label(parser);
    add_label(parser, top);
    parse_loop_body(parser, next, end);
    add_label(parser, next);
    expect_token(parser, TOKEN_WHILE);
    add_branch(parser, parse_test_in_parentheses(parser), top, end);
    add_label(parser, end);
    expect_token(parser, TOKEN_SEMICOLON);
}

static void parse_expression_statement(Parser *parser)
{
    if (!is_at(parser, TOKEN_SEMICOLON))
        add_expression(parser, parse_full_expression(parser));
    expect_token(parser, TOKEN_SEMICOLON);
}

static bool starts_declaration(Parser *parser)
{
    while (accept_token(parser, TOKEN_EXTENSION))
        continue;
    if (starts_assembly(parser))
        return false;
    return is_at(parser, TOKEN_STATIC_ASSERT) ||
           (starts_specifiers(parser) && peek(parser)->kind != TOKEN_COLON);
}

static void parse_for(Parser *parser)
{
    Label *top = new_label(parser), *next = new_label(parser), *end = new_label(parser);
    expect_token(parser, TOKEN_OPEN_PAREN);
    if (starts_declaration(parser)) {
        require_standard(parser->unit, C99, parser->token.place, "a declaration within 'for'");
        parse_declaration(parser);
    } else {
        parse_expression_statement(parser);
    }
    add_label(parser, top);
    if (!is_at(parser, TOKEN_SEMICOLON))
        add_guard(parser, parse_test(parser), end);
    expect_token(parser, TOKEN_SEMICOLON);
    Expr *step = is_at(parser, TOKEN_CLOSE_PAREN) ? NULL : parse_full_expression(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    parse_loop_body(parser, next, end);
    add_label(parser, next);
    if (step)
        add_expression(parser, step);
    add_jump(parser, top, (Place){0});
    add_label(parser, end);
}

static void parse_switch(Parser *parser)
{
    expect_token(parser, TOKEN_OPEN_PAREN);
    Expr *selector = promoted(parser, parse_full_expression(parser));
    if (is_pointer(selector->type) && is_narrow_at(parser, selector->place))
        selector = converted(parser, selector, basic_type(TYPE_UINT));
    if (!is_integer(selector->type))
        selector =
            reject(parser, selector->place, selector, NULL, "a switch needs an integer, not '%s'",
                   spell_type(parser, selector->type));
    expect_token(parser, TOKEN_CLOSE_PAREN);
    OpenSwitch selection = {.statement =
                                add_statement(parser, STATEMENT_SWITCH, selector->place, selector)};
    Label *end = new_label(parser);
    Flowing outer = parser->flowing;
    parser->flowing.selection = &selection;
    parser->flowing.break_label = end;
    parse_substatement(parser);
    parser->flowing = outer;
    if (!selection.statement->otherwise)
        selection.statement->otherwise = end;
    add_label(parser, end);
}

static void add_case(Parser *parser, OpenSwitch *selection, const Expr *value, Label *label)
{
    if (misses_narrow_selector(parser, selection->statement->expr, value))
        return;
    const Type *type = selection->statement->expr->type;
    uint64_t number = convert_constant(value->bits, value->type, type);
    if (size_of(value->type) > size_of(type) &&
        convert_constant(number, type, value->type) != value->bits)
        warn_at(parser->unit, WARN_CONSTANT_CONVERSION, value->place,
                "the case %lld does not fit in '%s'", (long long)constant_value(value),
                spell_type(parser, type));
    const Place *earlier = map_get_bytes(&selection->places, &number, sizeof number);
    if (earlier) {
        if (error_at(parser->unit, value->place, "duplicate case value %lld",
                     (long long)constant_value(value)))
            note_at(parser->unit, *earlier, "the earlier one is here");
        return;
    }
    map_put_bytes(parser->arena, &selection->places, &number, sizeof number, (void *)&value->place);
    PUSH(parser->arena, &selection->statement->cases, (Case){number, label});
}

/* Labels in a row share one block. */
static Label *label_here(Parser *parser)
{
    const StatementVector *statements = parser->flowing.statements;
    if (statements->count == 0 || LAST(statements)->kind != STATEMENT_LABEL)
        add_label(parser, new_label(parser));
    return LAST(statements)->label;
}

static void parse_case(Parser *parser)
{
    Token word = advance(parser);
    OpenSwitch *selection = parser->flowing.selection;
    const Expr *value = word.kind == TOKEN_CASE ? uncut(parse_conditional(parser)) : NULL;
    int64_t number;
    expect_token(parser, TOKEN_COLON);
    if (!selection)
        error_at(parser->unit, word.place, "'%s' is not within a switch", word.name->text);
    else if (!value && selection->statement->otherwise)
        error_at(parser->unit, word.place, "the switch has a 'default' already");
    else if (!value)
        selection->statement->otherwise = label_here(parser);
    else if (require_integer_constant(parser, value, &number))
        add_case(parser, selection, value, label_here(parser));
}

static Label *named_label(Parser *parser, Name *name)
{
    if (!name->label) {
        name->label = new_label(parser);
        name->label->name = name;
        PUSH(parser->arena, &parser->labels, name->label);
    }
    return name->label;
}

static void parse_label(Parser *parser)
{
    Token word = advance(parser);
    Label *label = named_label(parser, word.name);
    if (label->is_defined)
        report_clash(parser, word.place, "redefinition of the label", word.name, label->place);
    label->is_defined = true;
    label->place = word.place;
    label->region = parser->flowing.region;
    add_label(parser, label);
    advance(parser);
}

static void parse_goto(Parser *parser)
{
    Place place = parser->token.place;
    Name *name = expect_name(parser);
    if (!name)
        return;
    Label *label = named_label(parser, name);
    label->is_used = true;
    PUSH(parser->arena, &parser->gotos, (Goto){label, place, parser->flowing.region});
    add_jump(parser, label, place);
    expect_token(parser, TOKEN_SEMICOLON);
}

void check_labels(Parser *parser)
{
    EACH(i, &parser->gotos) {
        Goto jump = parser->gotos.items[i];
        while (jump.region && jump.region != jump.label->region)
            jump.region = jump.region->outer;
        if (!jump.label->is_defined)
            error_at(parser->unit, jump.place, "there is no label '%s'", jump.label->name->text);
        else if (jump.region != jump.label->region)
            error_at(parser->unit, jump.place, "a jump cannot enter a statement expression");
    }
    EACH(i, &parser->labels) {
        const Label *label = parser->labels.items[i];
        if (!label->is_used)
            warn_at(parser->unit, WARN_UNUSED_LABEL, label->place, "unused label '%s'",
                    label->name->text);
        label->name->label = NULL;
    }
    parser->gotos.count = parser->labels.count = 0;
}

static void parse_escape(Parser *parser)
{
    Token word = parser->previous;
    const Flowing *flowing = &parser->flowing;
    if (word.kind == TOKEN_BREAK && flowing->break_label)
        add_jump(parser, flowing->break_label, word.place);
    else if (word.kind == TOKEN_BREAK)
        error_at(parser->unit, word.place, "'break' is not within a loop or switch");
    else if (flowing->continue_label)
        add_jump(parser, flowing->continue_label, word.place);
    else
        error_at(parser->unit, word.place, "'continue' is not within a loop");
    expect_token(parser, TOKEN_SEMICOLON);
}

static void check_returned_address(Parser *parser, const Expr *value)
{
    while (value->kind == EXPR_CAST || (value->kind == EXPR_BINARY && is_pointer(value->type)))
        value = value->left;
    if (value->kind == EXPR_ADDRESS && value->left->kind == EXPR_OBJECT &&
        value->left->object->is_automatic)
        warn_at(parser->unit, WARN_RETURN_LOCAL_ADDRESS, value->place,
                "the address of the local '%s' is returned", value->left->object->name);
}

static void parse_return(Parser *parser)
{
    Place place = parser->previous.place;
    const SourceObject *function = parser->function;
    const Type *result = function->type->base;
    Expr *value = is_at(parser, TOKEN_SEMICOLON) ? NULL : parse_full_expression(parser);
    bool is_reported = value && result->kind == TYPE_VOID &&
                       require_standard(parser->unit, NO_STANDARD, place,
                                        "an expression after 'return' in a void function");
    if (!is_reported && (result->kind == TYPE_VOID) != (!value || value->type->kind == TYPE_VOID) &&
        !(value && value->kind == EXPR_INVALID))
        warn_at(parser->unit, WARN_RETURN_MISMATCH, place, "'%s' should %sreturn a value",
                function->name, result->kind == TYPE_VOID ? "not " : "");
    if (value && (result->kind == TYPE_VOID || value->type->kind == TYPE_VOID)) {
        add_statement(parser, STATEMENT_EXPRESSION, place, value);
        value = NULL;
    } else if (value) {
        value = assigned(parser, value, result, "returning");
        if (is_pointer(result))
            check_returned_address(parser, value);
    }
    add_statement(parser, STATEMENT_RETURN, place, value);
    expect_token(parser, TOKEN_SEMICOLON);
}

static void parse_block(Parser *parser)
{
    parse_block_items(parser);
    expect_token(parser, TOKEN_CLOSE_BRACE);
}

/* Each is called after its first token, in a scope of its own. */
static void (*const parsers[TOKEN_KIND_COUNT])(Parser *) = {
    [TOKEN_OPEN_BRACE] = parse_block, [TOKEN_IF] = parse_if,
    [TOKEN_WHILE] = parse_while,      [TOKEN_DO] = parse_do,
    [TOKEN_FOR] = parse_for,          [TOKEN_SWITCH] = parse_switch,
    [TOKEN_GOTO] = parse_goto,        [TOKEN_BREAK] = parse_escape,
    [TOKEN_CONTINUE] = parse_escape,  [TOKEN_RETURN] = parse_return,
};

static bool parse_labels(Parser *parser)
{
    for (bool has_any = false;; has_any = true) {
        if (is_at(parser, TOKEN_CASE) || is_at(parser, TOKEN_DEFAULT))
            parse_case(parser);
        else if (is_at(parser, TOKEN_NAME) && peek(parser)->kind == TOKEN_COLON)
            parse_label(parser);
        else
            return has_any;
    }
}

static void parse_statement(Parser *parser)
{
    parse_labels(parser);
    void (*parse)(Parser *) = parsers[parser->token.kind];
    unit_nest(parser->unit, parser->token.place);
    if (parse) {
        open_scope(parser);
        advance(parser);
        parse(parser);
        close_scope(parser);
    } else if (starts_assembly(parser)) {
        parse_assembly(parser);
    } else {
        parse_expression_statement(parser);
    }
    unit_unnest(parser->unit);
}

/* Labels are an item of their own, so that a declaration or '}' may follow them. */
/* Returns whether it was a statement. */
static bool parse_block_item(Parser *parser, bool follows_statement)
{
    bool has_label = parse_labels(parser);
    if (has_label && (is_at(parser, TOKEN_CLOSE_BRACE) || is_at(parser, TOKEN_END))) {
        require_standard(parser->unit, NO_STANDARD, parser->previous.place,
                         "a label at the end of a block");
        return true;
    }
    if (!starts_declaration(parser)) {
        parse_statement(parser);
        return true;
    }
    if (has_label)
        require_standard(parser->unit, NO_STANDARD, parser->token.place,
                         "a label on a declaration");
    else if (follows_statement)
        require_standard(parser->unit, C99, parser->token.place, "a declaration after a statement");
    parse_declaration(parser);
    return false;
}

void parse_block_items(Parser *parser)
{
    int braces = parser->braces;
    bool follows_statement = false;
    while (!is_at(parser, TOKEN_CLOSE_BRACE) && !is_at(parser, TOKEN_END)) {
        follows_statement = parse_block_item(parser, follows_statement);
        parser_recover(parser, braces);
    }
}

Expr *parse_statement_expression(Parser *parser)
{
    Expr *expr =
        new_expr(parser, EXPR_STATEMENTS, basic_type(TYPE_VOID), parser->token.place, NULL, NULL);
    if (!parser->function) {
        syntax_error(parser, "an expression");
        return invalid_expr(parser, expr->place);
    }
    Flowing outer = parser->flowing;
    Region *region = NEW(parser->arena, Region);
    region->outer = outer.region;
    parser->flowing =
        (Flowing){&expr->statements, outer.break_label, outer.continue_label, NULL, region};
    open_scope(parser);
    advance(parser);
    parse_block_items(parser);
    bool ends_in_value = parser->previous.kind == TOKEN_SEMICOLON;
    close_scope(parser);
    expect_token(parser, TOKEN_CLOSE_BRACE);
    parser->flowing = outer;
    EACH(i, &expr->statements)
        if (expr->statements.items[i]->expr)
            adopt_operand(parser, expr, expr->statements.items[i]->expr);
    if (ends_in_value && expr->statements.count &&
        LAST(&expr->statements)->kind == STATEMENT_EXPRESSION) {
        expr->left = decayed(parser, POP(&expr->statements)->expr);
        expr->type = unqualified(parser->arena, expr->left->type);
    }
    expr->has_effects = true;
    return expr;
}
