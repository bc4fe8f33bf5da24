/* The lines that start with '#'. Each handler reads as much of its line as it wants. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "compiler/front/preprocess/preprocessor.h"
#include "support/text.h"

enum { LAST_LINE_NUMBER = 1000000000 };

typedef enum { ROLE_NONE, ROLE_OPENS, ROLE_CONTINUES, ROLE_CLOSES } ConditionalRole;

typedef struct {
    const char *name;
    void (*run)(Preprocessor *preprocessor, const Token *directive);
    ConditionalRole role;
} Directive;

static const Directive *find_directive(const Unit *unit, const Token *token);

static Lexer *current_lexer(const Preprocessor *preprocessor)
{
    return &current_file(preprocessor)->lexer;
}

TokenVector read_line(Preprocessor *preprocessor)
{
    TokenVector line = {0};
    for (Token token; (token = lexer_read(current_lexer(preprocessor))).kind != TOKEN_END;) {
        spend_tokens(preprocessor, 1, token.place);
        PUSH(preprocessor->unit->scratch, &line, token);
    }
    return line;
}

static void expect_line_end(Preprocessor *preprocessor, const Token *directive)
{
    TokenVector rest = read_line(preprocessor);
    if (rest.count)
        warn_at(preprocessor->unit, WARN_EXTRA_TOKENS, rest.items[0].place,
                "extra tokens at the end of #%.*s", SPELLING(directive));
}

/* Reads a line that is one name. */
static Name *read_macro_name(Preprocessor *preprocessor, const Token *directive)
{
    Token token = lexer_read(current_lexer(preprocessor));
    if (token.name)
        expect_line_end(preprocessor, directive);
    else
        error_at(preprocessor->unit, token.place, "expected the name of a macro");
    return token.name;
}

/* Conditionals */

/* Stops before the '#' of the directive that ends the group. */
static void skip_group(Preprocessor *preprocessor)
{
    Lexer *lexer = current_lexer(preprocessor);
    ReadingMode mode = lexer->mode;
    read_line(preprocessor);
    for (int depth = 0;;) {
        lexer->is_in_directive = false;
        lexer->mode = mode;
        Token token = lexer_read(lexer);
        if (token.kind == TOKEN_END)
            return;
        if (token.kind != TOKEN_HASH || !token.starts_line)
            continue;
        Lexer before = *lexer;
        before.at = token.text;
        before.is_at_line_start = true;
        lexer->is_in_directive = true;
        token = lexer_read(lexer);
        const Directive *directive = find_directive(preprocessor->unit, &token);
        if (!directive)
            continue;
        ConditionalRole role = directive->role;
        if (depth == 0 && role >= ROLE_CONTINUES) {
            *lexer = before;
            return;
        }
        depth += (role == ROLE_OPENS) - (role == ROLE_CLOSES);
    }
}

static bool is_named(const Token *directive, const char *name)
{
    return strcasecmp(directive->name->text, name) == 0;
}

static void enter_group(Preprocessor *preprocessor, const Token *directive,
                        Conditional *conditional)
{
    bool is_taken = !conditional->was_taken;
    if (is_named(directive, "else")) {
        conditional->has_else = true;
        expect_line_end(preprocessor, directive);
    } else if (is_taken && (is_named(directive, "if") || is_named(directive, "elif"))) {
        is_taken = line_is_true(preprocessor, read_line(preprocessor), directive->place);
    } else if (is_taken) {
        const Name *name = read_macro_name(preprocessor, directive);
        bool wants_none = is_named(directive, "ifndef") || is_named(directive, "elifndef");
        is_taken = name && name_is_defined(name) != wants_none;
        if (wants_none && current_file(preprocessor)->tokens_read == 1)
            conditional->guard = name;
    }
    conditional->was_taken |= is_taken;
    if (!is_taken)
        skip_group(preprocessor);
}

static void open_conditional(Preprocessor *preprocessor, const Token *directive)
{
    OpenFile *file = current_file(preprocessor);
    PUSH(preprocessor->unit->arena, &file->conditionals, (Conditional){.place = directive->place});
    enter_group(preprocessor, directive, &LAST(&file->conditionals));
}

static Conditional *innermost_conditional(Preprocessor *preprocessor, const Token *directive)
{
    OpenFile *file = current_file(preprocessor);
    if (file->conditionals.count)
        return &LAST(&file->conditionals);
    error_at(preprocessor->unit, directive->place, "#%.*s without #if", SPELLING(directive));
    return NULL;
}

static void continue_conditional(Preprocessor *preprocessor, const Token *directive)
{
    Conditional *conditional = innermost_conditional(preprocessor, directive);
    if (!conditional)
        return;
    if (conditional->has_else)
        error_at(preprocessor->unit, directive->place, "#%.*s after #else", SPELLING(directive));
    conditional->guard = NULL;
    enter_group(preprocessor, directive, conditional);
}

static void close_conditional(Preprocessor *preprocessor, const Token *directive)
{
    const Conditional *conditional = innermost_conditional(preprocessor, directive);
    if (!conditional)
        return;
    expect_line_end(preprocessor, directive);
    OpenFile *file = current_file(preprocessor);
    Lexer ahead = file->lexer;
    ahead.is_in_directive = false;
    if (conditional->guard && lexer_read(&ahead).kind == TOKEN_END)
        file->header->guard = conditional->guard;
    file->conditionals.count--;
}

/* The others */

static void define(Preprocessor *preprocessor, const Token *directive)
{
    define_macro(preprocessor, read_line(preprocessor), directive->place);
}

static void undefine(Preprocessor *preprocessor, const Token *directive)
{
    Name *name = read_macro_name(preprocessor, directive);
    if (name)
        name->macro = NULL;
}

static bool is_line_number(const Token *token)
{
    return token->kind == TOKEN_NUMBER &&
           strspn(token->text, "0123456789") >= (size_t)token->length &&
           strtoll(token->text, NULL, 10) <= LAST_LINE_NUMBER;
}

/* Also `# 12 "file"`, in which the number stands for the directive's name. */
static void set_line(Preprocessor *preprocessor, const Token *directive)
{
    Unit *unit = preprocessor->unit;
    TokenVector line = expand_tokens(preprocessor, read_line(preprocessor));
    const Token *number = directive, *name = NULL;
    int next = 0;
    if (directive->name && line.count)
        number = &line.items[next++];
    if (next < line.count)
        name = &line.items[next];
    if (!is_line_number(number) || (name && name->kind != TOKEN_STRING)) {
        error_at(unit, directive->place,
                 "#line takes a line number and maybe a file name in quotes");
        return;
    }
    Location *location = &current_lexer(preprocessor)->place.location;
    Source *source = NEW(unit->arena, Source); /* without text, since its lines are elsewhere */
    source->name = name ? literal_text(unit, name) : location->source->name;
    location->source = source;
    location->line = (int)strtol(number->text, NULL, 10) - 1;
}

static void complain(Preprocessor *preprocessor, const Token *directive)
{
    Unit *unit = preprocessor->unit;
    TokenVector line = read_line(preprocessor);
    const char *text = spell_tokens(unit->scratch, line.items, line.count);
    if (is_named(directive, "error"))
        error_at(unit, directive->place, "#error %s", text);
    else
        warn_at(unit, WARN_CPP, directive->place, "#warning %s", text);
}

static void push_marker(Preprocessor *preprocessor, TokenKind kind, const char *text, Place place)
{
    TokenVector tokens = {0};
    PUSH(preprocessor->unit->scratch, &tokens,
         (Token){.kind = kind,
                 .text = text,
                 .length = (int)strlen(text),
                 .place = place,
                 .starts_line = true});
    push_expansion(preprocessor, tokens, NULL);
}

static void start_assembly(Preprocessor *preprocessor, const Token *directive)
{
    OpenFile *file = current_file(preprocessor);
    if (file->is_all_assembly)
        return;
    if (file->lexer.mode != READING_C) {
        error_at(preprocessor->unit, directive->place, "#asm within assembly");
        return;
    }
    expect_line_end(preprocessor, directive);
    file->lexer.mode = READING_ASM_LINES;
    file->assembly_start = directive->place;
    push_marker(preprocessor, TOKEN_ASSEMBLY_START, "#asm", directive->place);
}

static void end_assembly(Preprocessor *preprocessor, const Token *directive)
{
    OpenFile *file = current_file(preprocessor);
    if (file->is_all_assembly)
        return;
    if (file->lexer.mode != READING_ASM_LINES) {
        error_at(preprocessor->unit, directive->place, "#endasm without #asm");
        return;
    }
    expect_line_end(preprocessor, directive);
    file->lexer.mode = READING_C;
    push_marker(preprocessor, TOKEN_ASSEMBLY_END, "#endasm", directive->place);
}

/* A name that had no macro is saved as a Macro without a place. */
static void push_macro(Preprocessor *preprocessor, Name *name)
{
    Macro saved = {.name = name};
    if (name->macro)
        saved = *name->macro;
    saved.is_active = false;
    PUSH(preprocessor->unit->arena, &preprocessor->pushed_macros, saved);
}

static void pop_macro(Preprocessor *preprocessor, Name *name)
{
    for (int i = preprocessor->pushed_macros.count - 1; i >= 0; i--) {
        const Macro *saved = &preprocessor->pushed_macros.items[i];
        if (saved->name != name)
            continue;
        name->macro = NULL;
        if (saved->place.location.source)
            name->macro = arena_copy(preprocessor->unit->arena, saved, sizeof *saved);
        REMOVE_AT(&preprocessor->pushed_macros, i);
        return;
    }
}

static bool run_macro_pragma(Preprocessor *preprocessor, TokenVector line)
{
    bool pushes = token_is(line.items, "push_macro");
    if (line.count != 4 || line.items[2].kind != TOKEN_STRING ||
        !(pushes || token_is(line.items, "pop_macro")))
        return false;
    const char *text = literal_text(preprocessor->unit, &line.items[2]);
    Name *name = name_of(preprocessor->unit, text, strlen(text));
    if (pushes)
        push_macro(preprocessor, name);
    else
        pop_macro(preprocessor, name);
    return true;
}

/* Those that mean nothing here, and that a program loses nothing without. */
static bool is_harmless_pragma(const Token *word)
{
    return token_is(word, "STDC") || token_is(word, "GCC") || token_is(word, "clang") ||
           token_is(word, "pack");
}

void run_pragma(Preprocessor *preprocessor, TokenVector line, Place place)
{
    Unit *unit = preprocessor->unit;
    if (line.count == 0 || run_macro_pragma(preprocessor, line))
        return;
    const char *text = spell_tokens(unit->scratch, line.items, line.count);
    if (token_is(line.items, "once"))
        current_file(preprocessor)->header->is_once = true;
    else if (preprocessor->keeps_pragmas)
        push_marker(preprocessor, TOKEN_PRAGMA, arena_printf(unit->arena, "#pragma %s", text),
                    place);
    else if (!run_placement_pragma(unit, line) && !run_convention_pragma(unit, line) &&
             !run_overlay_pragma(unit, line) && !is_harmless_pragma(line.items))
        warn_at(unit, WARN_UNKNOWN_PRAGMAS, line.items[0].place, "ignoring '#pragma %s'", text);
}

static void pragma(Preprocessor *preprocessor, const Token *directive)
{
    run_pragma(preprocessor, read_line(preprocessor), directive->place);
}

static const Directive directives[] = {
    {"define", define, ROLE_NONE},
    {"undef", undefine, ROLE_NONE},
    {"include", include_file, ROLE_NONE},
    {"embed", embed_file, ROLE_NONE},
    {"if", open_conditional, ROLE_OPENS},
    {"ifdef", open_conditional, ROLE_OPENS},
    {"ifndef", open_conditional, ROLE_OPENS},
    {"elif", continue_conditional, ROLE_CONTINUES},
    {"elifdef", continue_conditional, ROLE_CONTINUES},
    {"elifndef", continue_conditional, ROLE_CONTINUES},
    {"else", continue_conditional, ROLE_CONTINUES},
    {"endif", close_conditional, ROLE_CLOSES},
    {"line", set_line, ROLE_NONE},
    {"error", complain, ROLE_NONE},
    {"warning", complain, ROLE_NONE},
    {"pragma", pragma, ROLE_NONE},
    {"asm", start_assembly, ROLE_NONE},
    {"endasm", end_assembly, ROLE_NONE},
};

static const Directive *find_in_any_case(const Token *token)
{
    for (int i = 0; token->name && i < COUNT_OF(directives); i++)
        if (is_named(token, directives[i].name))
            return &directives[i];
    return NULL;
}

static const Directive *find_directive(const Unit *unit, const Token *token)
{
    const Directive *directive = find_in_any_case(token);
    if (directive && !token_is(token, directive->name) &&
        !dialect_has(unit, DIRECTIVES_IN_ANY_CASE))
        return NULL;
    return directive;
}

bool is_directive_name(const Unit *unit, const Token *token)
{
    return find_directive(unit, token) != NULL;
}

void run_directive(Preprocessor *preprocessor, const Token *hash)
{
    Lexer *lexer = current_lexer(preprocessor);
    assert(hash->kind == TOKEN_HASH);
    lexer->is_in_directive = true;
    Token name = lexer_read(lexer);
    const Directive *directive = find_directive(preprocessor->unit, &name);
    if (directive && find_word("embed warning elifdef elifndef ", directive->name) >= 0)
        require_standard(preprocessor->unit, NO_STANDARD, name.place,
                         arena_printf(preprocessor->unit->arena, "#%s", directive->name));
    if (directive)
        directive->run(preprocessor, &name);
    else if (name.kind == TOKEN_NUMBER)
        set_line(preprocessor, &name);
    else if (name.kind != TOKEN_END)
        error_at(preprocessor->unit, hash->place, "unknown directive '#%.*s'%s", SPELLING(&name),
                 find_in_any_case(&name) ? "; capitals need -std=smallc" : "");
    while (lexer->is_in_directive && lexer_read(lexer).kind != TOKEN_END)
        continue;
    lexer->is_in_directive = false;
}
