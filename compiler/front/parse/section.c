/* __attribute__((section("NAME"))): which names may be given, and to what. */
#include <string.h>

#include "compiler/front/parse/parser.h"
#include "support/text.h"
#include "target/section.h"

enum { LONGEST_NAME = 100 };

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

/* Other toolchains call the functions that these list. */
static const char LISTS_OF_CALLS[] = ".preinit_array .init_array .fini_array .ctors .dtors ";

/* The name is written into assembly as it stands, so it has to be one word there. */
static bool is_safe(const char *name, int length)
{
    const char *first = name + (*name == '.');
    return length <= LONGEST_NAME && strspn(first, LETTERS) > 0 &&
           strspn(name, LETTERS "0123456789.") == (size_t)length;
}

/* Why nothing of C can go in a section, or NULL. */
static const char *objection_to(Arena *arena, const char *name)
{
    SectionKind kind = section_kind_of(name);
    if (kind == SECTION_INIT || kind == SECTION_FINI)
        return "is for assembly that runs straight on into the next piece";
    if (kind == SECTION_DEBUG)
        return "is for debug information, and is not loaded";
    if (section_name_is_reserved(name))
        return "is kept for the assembler's own use";
    const char *stem = arena_copy(arena, name, 1 + strcspn(name + 1, "."));
    if (find_word(LISTS_OF_CALLS, stem) >= 0)
        return "lists functions that nothing here would call";
    return NULL;
}

SectionChoice parse_section(Parser *parser)
{
    expect_token(parser, TOKEN_OPEN_PAREN);
    const Expr *string = parse_string(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    if (string->kind != EXPR_OBJECT)
        return (SectionChoice){0};
    const char *name = string_text(string);
    if (!is_safe(name, size_of(string->type) - 1)) {
        error_at(parser->unit, string->place,
                 "the name of a section must be up to %d letters, digits, '_' and '.', and start "
                 "like 'name' or '.name'",
                 LONGEST_NAME);
        return (SectionChoice){0};
    }
    const char *objection = objection_to(parser->arena, name);
    if (objection) {
        error_at(parser->unit, string->place, "the section '%s' %s", name, objection);
        return (SectionChoice){0};
    }
    return (SectionChoice){name, string->place};
}

void merge_section(Parser *parser, SectionChoice *into, SectionChoice from)
{
    if (!into->name) {
        *into = from;
        return;
    }
    if (from.name && strcmp(from.name, into->name) != 0 &&
        error_at(parser->unit, from.place, "the section '%s' conflicts with the earlier '%s'",
                 from.name, into->name))
        note_at(parser->unit, into->place, "the earlier one is here");
}

void refuse_storage(Parser *parser, const Attributes *attributes, const char *what)
{
    if (attributes->section.name)
        error_at(parser->unit, attributes->section.place, "%s cannot have a section", what);
    if (attributes->is_packed)
        error_at(parser->unit, parser->previous.place, "%s cannot be stored packed", what);
}

void check_section(Parser *parser, const SourceObject *object)
{
    SectionChoice section = object->attributes.section;
    if (!section.name)
        return;
    const SectionKindInfo *kind = &section_kinds[section_kind_of(section.name)];
    if (object->type->kind == TYPE_FUNCTION) {
        if (!kind->has_bytes)
            error_at(parser->unit, section.place,
                     "the function '%s' cannot be in '%s', which starts as zeros", object->name,
                     section.name);
    } else if (!kind->is_writable &&
               !(innermost_element(object->type)->qualifiers & QUALIFIER_CONST)) {
        error_at(parser->unit, section.place,
                 "'%s' must be const to be in '%s', which may be in ROM", object->name,
                 section.name);
    }
}
