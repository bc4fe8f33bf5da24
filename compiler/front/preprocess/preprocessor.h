/* The preprocessor: a stream of tokens, read on demand.
 *
 * Tokens come from a stack of expansions or, when that is empty, from a stack of files. A macro
 * is active while its expansion is on the stack, and its name is then not expanded again.
 * Expansions live in the unit's scratch arena, which is renewed whenever the stack empties. */
#ifndef COMPILER_FRONT_PREPROCESS_PREPROCESSOR_H
#define COMPILER_FRONT_PREPROCESS_PREPROCESSOR_H

#include <assert.h>

#include "compiler/front/standard.h"

typedef struct Preprocessor Preprocessor;

typedef struct Macro {
    Name *name;
    Place place;
    VECTOR(Name *) parameters; /* the last is __VA_ARGS__, or the like, if it is variadic */
    TokenVector body;
    Token (*compute)(Preprocessor *preprocessor, const Token *use); /* __LINE__ and its kin */
    bool has_parameters, is_variadic, is_active;
} Macro;

typedef struct {
    TokenVector tokens;
    int next;
    Macro *macro;  /* or NULL */
    bool is_fence; /* reading stops at its end */
} Expansion;

/* A file on disk, however often and by whatever paths it is included. */
typedef struct {
    const SplicedText *text;
    const Name *guard; /* while this is a macro, the file comes to nothing */
    bool is_once, is_listed;
} Header;

typedef struct {
    Place place;
    const Name *guard; /* of an #ifndef that opens its file, until an #else or #elif */
    bool was_taken, has_else;
} Conditional;

typedef struct {
    Lexer lexer;
    Header *header;
    VECTOR(Conditional) conditionals;
    Place assembly_start;
    bool is_all_assembly; /* it was included within #asm, so an #asm of its own means nothing */
    int tokens_read;      /* a directive counts as one */
} OpenFile;

struct Preprocessor {
    Unit *unit;
    VECTOR(OpenFile *) files;
    VECTOR(Expansion) expansions;
    Map headers; /* by device and inode */
    VECTOR(Macro) pushed_macros;
    VECTOR(const Name *) macro_names; /* for -dM: one for each definition so far */
    int token_count, expanded_count, counter;
    bool keeps_pragmas;
    bool is_in_condition; /* `defined` and __has_include are operators */
};

Preprocessor *preprocessor_new(Unit *unit, const Source *source);
/* The next token, after directives and macros. */
Token preprocessor_read(Preprocessor *preprocessor);
/* Writes all the tokens as text that reads back the same. */
void preprocessor_write(Preprocessor *preprocessor, Buffer *output);
/* Writes a #define for each macro that there is by now. */
void write_macros(Preprocessor *preprocessor, Buffer *output);

/* The rest is for the files of this folder, and those that read assembly. */

/* preprocessor.c */
Token read_unexpanded(Preprocessor *preprocessor);
bool next_is_open_paren(Preprocessor *preprocessor);
void push_expansion(Preprocessor *preprocessor, TokenVector tokens, Macro *macro);
TokenVector expand_tokens(Preprocessor *preprocessor, TokenVector tokens);
/* Counts work against the limit on tokens. */
void spend_tokens(Preprocessor *preprocessor, int count, Place place);
void open_file(Preprocessor *preprocessor, Header *header, const Origin *origin);
void check_conditionals_closed(Unit *unit, OpenFile *file);
/* Frees the expansions so far, if they are all used up. */
void renew_scratch(Preprocessor *preprocessor);
Token number_token(Preprocessor *preprocessor, long number, Place place);

/* directive.c */
bool is_directive_name(const Unit *unit, const Token *token);
void run_directive(Preprocessor *preprocessor, const Token *hash);
void run_pragma(Preprocessor *preprocessor, TokenVector line, Place place);
/* The rest of the directive's line, unexpanded. */
TokenVector read_line(Preprocessor *preprocessor);

/* define.c */
void define_macro(Preprocessor *preprocessor, TokenVector line, Place place);
void predefine_macros(Preprocessor *preprocessor);

/* expand.c */
/* Pushes the expansion of the macro that `use` names; returns false if it is no call after all. */
bool expand_macro(Preprocessor *preprocessor, const Token *use);
char *spell_tokens(Arena *arena, const Token *tokens, int count);

/* condition.c */
bool line_is_true(Preprocessor *preprocessor, TokenVector line, Place place);
/* The value of tokens that have been expanded. */
int64_t condition_value(Preprocessor *preprocessor, TokenVector tokens, Place place);
/* If `token` is `defined` or the like, reads its operand and makes it the answer. */
bool apply_condition_operator(Preprocessor *preprocessor, Token *token);
bool name_is_defined(const Name *name);

/* output.c */
void add_line_marker(Buffer *output, Location location);

/* include.c */
void include_file(Preprocessor *preprocessor, const Token *directive);
void embed_file(Preprocessor *preprocessor, const Token *directive);
/* 0 if the file that the tokens name is not found, 2 if it is empty, or else 1. */
int probe_file(Preprocessor *preprocessor, TokenVector tokens, Place place);
Header *header_at(Preprocessor *preprocessor, const char *path);

static inline OpenFile *current_file(const Preprocessor *preprocessor)
{
    assert(preprocessor->files.count > 0);
    return LAST(&preprocessor->files);
}

/* overlay.c */
bool run_overlay_pragma(Unit *unit, TokenVector line);

/* convention.c */
/* Returns whether the line, from after "pragma", was one of its own. */
bool run_convention_pragma(Unit *unit, TokenVector line);
/* That of `__gcccall` or `_CMOC_fpir_`, or NULL for any other word. */
const CallingConvention *convention_of_keyword(const Token *word);

/* placement.c: returns whether the line, from after "pragma", was one of its own. */
bool run_placement_pragma(Unit *unit, TokenVector line);

#endif
