/* GNU attributes. Those that we do not know are passed over. */
#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "compiler/front/parse/parser.h"

static const struct {
    const char *name;
    size_t field;
} flags[] = {
    {"noreturn", offsetof(Attributes, is_noreturn)},
    {"naked", offsetof(Attributes, is_naked)},
    {"weak", offsetof(Attributes, is_weak)},
    {"used", offsetof(Attributes, is_kept)},
    {"unused", offsetof(Attributes, may_be_unused)},
    {"noinline", offsetof(Attributes, never_inline)},
    {"always_inline", offsetof(Attributes, always_inline)},
    {"gnu_inline", offsetof(Attributes, has_gnu_inline)},
    {"stored_packed", offsetof(Attributes, is_packed)},
};

/* A program may well go wrong without these, so they are not ignored in silence. */
static const char *const missed[] = {"aligned",     "alias",      "cleanup",
                                     "constructor", "destructor", "mode"};

/* __name__ is the same as name. */
static const char *plain_name(Parser *parser, const Name *name)
{
    size_t length = strlen(name->text);
    bool is_wrapped = length > 4 && strncmp(name->text, "__", 2) == 0 &&
                      strcmp(name->text + length - 2, "__") == 0;
    if (is_wrapped)
        return arena_copy(parser->arena, name->text + 2, length - 4);
    return name->text;
}

static FormatKind format_named(const char *name)
{
    if (strcmp(name, "printf") == 0)
        return FORMAT_PRINTF;
    if (strcmp(name, "scanf") == 0)
        return FORMAT_SCANF;
    return FORMAT_NONE;
}

static void parse_format(Parser *parser, Attributes *attributes)
{
    int64_t index = 0, first = 0;
    expect_token(parser, TOKEN_OPEN_PAREN);
    const Name *style = expect_name(parser);
    expect_token(parser, TOKEN_COMMA);
    parse_integer_constant(parser, &index);
    expect_token(parser, TOKEN_COMMA);
    parse_integer_constant(parser, &first);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    if (!style || index < 1 || index > INT16_MAX || first < 0 || first > INT16_MAX)
        return;
    attributes->format = format_named(plain_name(parser, style));
    attributes->format_index = (int)index;
    attributes->first_checked = (int)first;
}

static void parse_interrupt(Parser *parser, Attributes *attributes)
{
    attributes->kind = FUNCTION_IRQ;
    if (!accept_token(parser, TOKEN_OPEN_PAREN))
        return;
    Token line = advance(parser);
    const char *text = "";
    if (line.kind == TOKEN_STRING)
        text = literal_text(parser->unit, &line);
    else if (line.name)
        text = line.name->text;
    if (strcasecmp(text, "firq") == 0)
        attributes->kind = FUNCTION_FIRQ;
    else if (strcasecmp(text, "irq") != 0)
        error_at(parser->unit, line.place, "expected \"irq\" or \"firq\"");
    expect_token(parser, TOKEN_CLOSE_PAREN);
}

static void skip_arguments(Parser *parser)
{
    for (int depth = accept_token(parser, TOKEN_OPEN_PAREN); depth && !is_at(parser, TOKEN_END);)
        depth += parenthesis_step(advance(parser).kind);
}

static void parse_attribute(Parser *parser, Attributes *attributes)
{
    Token word = advance(parser);
    const char *name = word.kind == TOKEN_NORETURN ? "noreturn" : plain_name(parser, word.name);
    if (strcmp(name, "format") == 0)
        parse_format(parser, attributes);
    else if (strcmp(name, "interrupt") == 0)
        parse_interrupt(parser, attributes);
    else if (strcmp(name, "convention") == 0)
        attributes->convention = parse_convention(parser);
    else if (strcmp(name, "section") == 0)
        merge_section(parser, &attributes->section, parse_section(parser));

    for (int i = 0; i < COUNT_OF(flags); i++)
        if (strcmp(name, flags[i].name) == 0)
            *((bool *)attributes + flags[i].field) = true;
    for (int i = 0; i < COUNT_OF(missed); i++)
        if (strcmp(name, missed[i]) == 0)
            warn_at(parser->unit, WARN_ATTRIBUTES, word.place, "the attribute '%s' is ignored",
                    name);
    skip_arguments(parser);
}

void parse_attributes(Parser *parser, Attributes *attributes)
{
    while (accept_token(parser, TOKEN_ATTRIBUTE)) {
        expect_token(parser, TOKEN_OPEN_PAREN);
        expect_token(parser, TOKEN_OPEN_PAREN);
        do
            if (parser->token.name)
                parse_attribute(parser, attributes);
        while (accept_token(parser, TOKEN_COMMA));
        expect_token(parser, TOKEN_CLOSE_PAREN);
        expect_token(parser, TOKEN_CLOSE_PAREN);
    }
}

void skip_attributes(Parser *parser, const char *what)
{
    Attributes attributes = {0};
    parse_attributes(parser, &attributes);
    refuse_storage(parser, &attributes, what);
}

void merge_attributes(Parser *parser, Attributes *into, const Attributes *from)
{
    merge_section(parser, &into->section, from->section);
    for (int i = 0; i < COUNT_OF(flags); i++)
        *((bool *)into + flags[i].field) |= *((const bool *)from + flags[i].field);
    into->prefers_inline |= from->prefers_inline;
    into->lacks_return |= from->lacks_return;
    if (from->kind != FUNCTION_PLAIN)
        into->kind = from->kind;
    if (from->format != FORMAT_NONE) {
        into->format = from->format;
        into->format_index = from->format_index;
        into->first_checked = from->first_checked;
    }
}
