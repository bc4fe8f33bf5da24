/* The debugger's expressions: C's, less calls, worked out as they are parsed. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "emu6809/cpu/operands.h"
#include "emu6809/debug/arithmetic.h"
#include "support/command.h"
#include "support/text.h"

enum { DEEPEST = 100 };

/* Longer spellings come before their prefixes. */
static const struct {
    const char *spelling;
    int precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<<", 8}, {">>", 8}, {"@", 8},
                 {"<=", 7}, {">=", 7}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},
                 {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static bool accept(DatumParser *parser, const char *spelling)
{
    parser->text += strspn(parser->text, " \t");
    bool found = starts_with(parser->text, spelling);
    if (found)
        parser->text += strlen(spelling);
    return found;
}

/* The number that begins at `start`. The parser has gone past the first word of it. */
static Datum literal(DatumParser *parser, const char *start)
{
    char *end, *real_end;
    bool is_binary = strncasecmp(start, "0b", 2) == 0;
    uint64_t number = is_binary ? strtoull(start + 2, &end, 2) : strtoull(start, &end, 0);
    double fraction = strtod(start, &real_end);
    Datum value = integer(parser, (int64_t)number);
    if (*end == '.' && real_end > end) {
        value = real(parser, fraction);
        end = real_end + strspn(real_end, "fF");
    } else {
        end += strspn(end, "uUlL");
    }
    if (end < parser->text)
        return fail(parser, "'%.*s' is not a number.", (int)(parser->text - start), start);
    parser->text = end;
    return value;
}

/* The PC is shown as a place in the code, and the other registers as numbers. */
static Datum register_datum(DatumParser *parser, int number)
{
    const Registers *registers = &parser->view->monitor->board->cpu.registers;
    int size = number < NUMBER_A ? 2 : 1;
    DataType *type = data_type_new(parser->view->arena, DATA_INTEGER, size, false);
    if (number == NUMBER_PC)
        type->kind = DATA_OPAQUE;
    return (Datum){type, .in_register = true, .address = number,
                   .number = numbered_register(registers, number) % (1 << 8 * size)};
}

/* Which value of the history a word names, from 1; or less. A leading zero makes it hexadecimal. */
static long history_number(const DatumVector *history, const char *word)
{
    if (!*word)
        return history->count;
    return *word == '0' ? 0 : parse_decimal(word);
}

/* What follows a dollar sign: a register, the number of a value shown, or else hexadecimal. */
static Datum after_dollar(DatumParser *parser, const char *word)
{
    const DatumVector *history = &parser->view->history;
    if (strcasecmp(word, "sp") == 0)
        word = "s";
    const Registers *registers = &parser->view->monitor->board->cpu.registers;
    for (int number = 0; number < REGISTER_NUMBERS; number++)
        if (*word != '0' && strcasecmp(word, register_name(number, registers->is_6309)) == 0)
            return register_datum(parser, number);
    if (registers->is_6309 && strcasecmp(word, "q") == 0)
        return (Datum){data_type_new(parser->view->arena, DATA_INTEGER, 4, false),
                       .number = (int64_t)numbered_register(registers, NUMBER_D) << 16 |
                                 numbered_register(registers, NUMBER_W)};
    if (registers->is_6309 && strcasecmp(word, "md") == 0)
        return (Datum){data_type_new(parser->view->arena, DATA_INTEGER, 1, false),
                       .number = registers->md};
    long shown = history_number(history, word);
    if (shown >= 1 && shown <= history->count) {
        if (!history->items[shown - 1].type)
            return fail(parser, "$%ld was a value of an earlier run.", shown);
        return history->items[shown - 1];
    }
    if (parse_hexadecimal(word) < 0)
        return fail(parser, "'$%s' is not a register, a value shown or a number.", word);
    return integer(parser, parse_hexadecimal(word));
}

static Datum expression(DatumParser *parser, int least_precedence);

static Datum enclosed(DatumParser *parser, const char *closer)
{
    Datum inner = expression(parser, 0);
    if (!accept(parser, closer))
        return fail(parser, "A '%s' is missing.", closer);
    return inner;
}

static Datum primary(DatumParser *parser)
{
    if (accept(parser, "("))
        return enclosed(parser, ")");
    if (accept(parser, "$"))
        return after_dollar(parser, take_identifier(parser->view->arena, &parser->text));
    if (parser->text[0] == '\'' && parser->text[1] && parser->text[2] == '\'')
        return integer(parser, (parser->text += 3)[-2]);
    const char *word = take_identifier(parser->view->arena, &parser->text);
    GuestVariable variable;
    if (!*word)
        return fail(parser, "A name or a number is missing.");
    if (isdigit((unsigned char)*word))
        return literal(parser, parser->text - strlen(word));
    if (!view_find(parser->view, word, &variable))
        return fail(parser,
                    "No symbol \"%s\" here. Locals need -g, and the linker drops what is unused.",
                    word);
    if (variable.is_lost)
        return fail(parser, "\"%s\" has been optimized out here.", word);
    return variable.datum;
}

static bool find_member(Datum record, const char *name, Datum *found)
{
    EACH(index, &record.type->members) {
        const DataMember *member = &record.type->members.items[index];
        if (!member->type)
            continue;
        *found = datum_member(record, member);
        if (member->name && strcmp(member->name, name) == 0)
            return true;
        if (!member->name && find_member(*found, name, found))
            return true;
    }
    return false;
}

static Datum postfix(DatumParser *parser)
{
    for (Datum datum = primary(parser);;) {
        if (accept(parser, "[")) {
            if (!points(datum))
                return fail(parser, "Only an array or a pointer takes an index.");
            datum = element_of(parser, datum, enclosed(parser, "]"));
        } else if (accept(parser, ".") || accept(parser, "->")) {
            const char *name = take_identifier(parser->view->arena, &parser->text);
            if (points(datum))
                datum = dereference(parser, datum);
            if (!find_member(datum, name, &datum))
                return fail(parser, "There is no member named \"%s\".", name);
        } else {
            return datum;
        }
    }
}

enum { UNARY_PRECEDENCE = 11 };

/* If a type's name in parentheses comes next, takes it; or else returns NULL. */
static const DataType *enclosed_type(DatumParser *parser)
{
    DatumParser ahead = *parser;
    if (!accept(&ahead, "("))
        return NULL;
    const DataType *type = view_read_type(ahead.view, &ahead.text);
    if (!type || !accept(&ahead, ")"))
        return NULL;
    *parser = ahead;
    return type;
}

static bool accept_word(DatumParser *parser, const char *word)
{
    const char *ahead = parser->text;
    bool found = strcmp(take_identifier(parser->view->arena, &ahead), word) == 0;
    if (found)
        parser->text = ahead;
    return found;
}

static Datum unary(DatumParser *parser)
{
    bool wants_size = accept_word(parser, "sizeof");
    const DataType *type = enclosed_type(parser);
    if (wants_size && !type)
        type = expression(parser, UNARY_PRECEDENCE).type;
    if (wants_size)
        return integer(parser, type->size);
    if (type)
        return convert(parser, type, expression(parser, UNARY_PRECEDENCE));
    if (accept(parser, "+"))
        return expression(parser, UNARY_PRECEDENCE);
    if (accept(parser, "*"))
        return dereference(parser, expression(parser, UNARY_PRECEDENCE));
    if (accept(parser, "-"))
        return apply(parser, "-", integer(parser, 0), expression(parser, UNARY_PRECEDENCE));
    if (accept(parser, "!"))
        return apply(parser, "==", integer(parser, 0), expression(parser, UNARY_PRECEDENCE));
    if (accept(parser, "~"))
        return apply(parser, "^", integer(parser, -1), expression(parser, UNARY_PRECEDENCE));
    if (!accept(parser, "&"))
        return postfix(parser);
    Datum datum = expression(parser, UNARY_PRECEDENCE);
    if (!datum.in_memory)
        return fail(parser, "That has no address.");
    return pointer_to(parser, datum);
}

/* Takes the next operator if it binds at least this tightly, and returns its index; or -1. */
static int take_operator(DatumParser *parser, int least_precedence)
{
    for (int index = 0; index < COUNT_OF(operators); index++) {
        DatumParser ahead = *parser;
        if (!accept(&ahead, operators[index].spelling))
            continue;
        if (operators[index].precedence < least_precedence)
            return -1;
        *parser = ahead;
        return index;
    }
    return -1;
}

static Datum expression(DatumParser *parser, int least_precedence)
{
    if (++parser->depth > DEEPEST)
        return fail(parser, "The expression is nested more than %d deep.", DEEPEST);
    Datum left = unary(parser);
    for (int index; (index = take_operator(parser, least_precedence)) >= 0;)
        left = apply(parser, operators[index].spelling, left,
                     expression(parser, operators[index].precedence + 1));
    if (!least_precedence && accept(parser, "="))
        left = assign(parser, left, expression(parser, 0));
    parser->depth--;
    return left;
}

static bool evaluate_whole(DatumParser *parser, Datum *result, const char **problem)
{
    assert(parser->view->frame >= 0 && parser->view->frame < frame_count(parser->view->monitor));
    *result = expression(parser, 0);
    if (parser->text[strspn(parser->text, " \t")])
        fail(parser, "Cannot make sense of \"%s\".", parser->text);
    *problem = parser->problem;
    return !parser->problem;
}

bool view_evaluate_place(FrameView *view, const char *text, Datum *result, const char **problem)
{
    return evaluate_whole(&(DatumParser){.view = view, .text = text}, result, problem);
}

bool view_evaluate(FrameView *view, const char *text, Datum *result, const char **problem)
{
    DatumParser parser = {.view = view, .text = text};
    if (evaluate_whole(&parser, result, problem))
        *result = unless_lost(&parser, *result);
    *problem = parser.problem;
    return !parser.problem;
}
