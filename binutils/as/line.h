/* The lines that the assembler has read, and messages about them. A line lives as long as the
 * arena, so a message may point at one in any stage. */
#ifndef BINUTILS_AS_LINE_H
#define BINUTILS_AS_LINE_H

#include "support/diagnostics.h"

typedef struct Assembler Assembler;
typedef struct AsLine AsLine;
typedef struct AsSymbol AsSymbol;
typedef struct Section Section;
typedef struct SectionItem SectionItem;

/* The gap before an item of a section, or its end. */
typedef struct {
    Section *section;
    int index;
} Position;

/* What became of a line, for lwasm's listing. */
typedef enum {
    LINE_STATEMENT,
    LINE_CONDITIONAL, /* it is one, or one has skipped it */
    LINE_DEFINITION,  /* it is a part of a macro's */
    LINE_EXPANDED,    /* it uses a macro or includes a file */
} LineUse;

struct AsLine {
    const char *file;
    int number;
    const char *text;     /* with a macro's arguments put in */
    const AsLine *caller; /* the line that included the file or used the macro */
    bool is_from_macro;
    bool is_compiled; /* it is the compiler's, and no person wrote it */
    bool is_built_in; /* it is a part of what a foreign instruction stands for */
    bool is_blank, has_error;
    unsigned switches;        /* of its dialect */
    unsigned pragmas;         /* those in force before it or after it */
    Position start;           /* its section is NULL if there was none yet */
    int row_file, row_number; /* its place in the line table; file 0 is none */
    bool row_is_between;      /* statements */
    int row_prologue;         /* which one its .loc ends, from 1; or 0 */
    SectionItem *first_item;  /* the items of one line follow each other in their section */
    AsSymbol *defined;        /* by `equ` or `set`, for the listing */

    /* For lwasm's listing alone: */
    LineUse use;
    bool has_label;          /* which names an address */
    const char *listed_name; /* of its macro, or of its file as the `include` spells it */
    int listed_number;
    bool is_folded; /* its bytes are shown as its caller's */
    enum { VALUE_NONE, VALUE_PAGE, VALUE_FIELD } value_kind;
    int value; /* the page that `setdp` names, or the offset within a structure */
};

/* A character of a line. */
typedef struct {
    AsLine *line;
    const char *at;
} AsPlace;

/* message.c: at most one error a line. as_error returns false. */
bool as_error(Assembler *as, AsPlace place, const char *format, ...) PRINTF_LIKE(3, 4);
void as_warning(Assembler *as, AsPlace place, const char *format, ...) PRINTF_LIKE(3, 4);
void as_note(Assembler *as, AsPlace place, const char *text);
/* The file and line that a message about the place would name. */
Location as_file_and_line(Assembler *as, AsPlace place);
/* An error after which nothing more is read. */
bool as_limit(Assembler *as, AsPlace place, const char *what, int limit);

#endif
