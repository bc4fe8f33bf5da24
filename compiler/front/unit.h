/* What all stages of the front end share about one translation unit: places, messages, limits.
 *
 * An error lets the work go on, so that one run finds several. Only unit_fail does not return. */
#ifndef COMPILER_FRONT_UNIT_H
#define COMPILER_FRONT_UNIT_H

#include <setjmp.h>

#include "compiler/front/front.h"

/* docs/language.md states these. They bound our recursion, time and memory. */
enum {
    DEEPEST_NESTING = 256,
    DEEPEST_INCLUDE = 200,
    TALLEST_EXPRESSION = 2048,
    HEAVIEST_TYPE = 2048,
    LARGEST_OBJECT = 0xFFFF,
    MOST_EXPANDED_TOKENS = 1000000,
    MOST_TOKENS = 16000000,
    MOST_ERRORS = 20,
    MOST_WARNINGS = 500,
};

typedef struct Origin Origin;

/* Where a token is spelled, and how that text came to be read. */
typedef struct {
    Location location;
    const Origin *origin; /* NULL in the main file */
} Place;

/* One #include, or one use of a macro. */
struct Origin {
    Place from;
    const char *macro; /* NULL for an #include */
    Place outermost;   /* of a macro: the use in a file that began it all */
    bool is_system;    /* of an #include */
};

typedef enum { ON_BY_DEFAULT, OLD_HABIT, ON_WITH_ALL, ON_WITH_EXTRA, ON_BY_NAME } WarningLevel;

/* An old habit is on by default, unless the dialect is quiet about it. */
#define WARNINGS(X)                                                            \
    X(IMPLICIT_INT, "implicit-int", OLD_HABIT)                                 \
    X(IMPLICIT_FUNCTION, "implicit-function-declaration", OLD_HABIT)           \
    X(INT_CONVERSION, "int-conversion", OLD_HABIT)                             \
    X(INCOMPATIBLE_POINTERS, "incompatible-pointer-types", OLD_HABIT)          \
    X(RETURN_MISMATCH, "return-mismatch", OLD_HABIT)                           \
    X(MULTICHAR, "multichar", OLD_HABIT)                                       \
    X(EXTRA_TOKENS, "extra-tokens", OLD_HABIT)                                 \
    X(DISCARDED_QUALIFIERS, "discarded-qualifiers", ON_BY_DEFAULT)             \
    X(CONSTANT_CONVERSION, "constant-conversion", ON_BY_DEFAULT)               \
    X(OVERFLOW, "overflow", ON_BY_DEFAULT)                                     \
    X(DIVISION_BY_ZERO, "div-by-zero", ON_BY_DEFAULT)                          \
    X(SHIFT_COUNT, "shift-count-overflow", ON_BY_DEFAULT)                      \
    X(EXCESS_INITIALIZERS, "excess-initializers", ON_BY_DEFAULT)               \
    X(MACRO_REDEFINED, "macro-redefined", ON_BY_DEFAULT)                       \
    X(UNKNOWN_ESCAPE, "unknown-escape-sequence", ON_BY_DEFAULT)                \
    X(UNKNOWN_PRAGMAS, "unknown-pragmas", ON_BY_DEFAULT)                       \
    X(ATTRIBUTES, "attributes", ON_BY_DEFAULT)                                 \
    X(RETURN_LOCAL_ADDRESS, "return-local-addr", ON_BY_DEFAULT)                \
    X(ASM_OFFSET, "asm-offset", ON_BY_DEFAULT)                                 \
    X(CPP, "cpp", ON_BY_DEFAULT)                                               \
    X(RETURN_TYPE, "return-type", ON_WITH_ALL)                                 \
    X(FORMAT, "format", ON_WITH_ALL)                                           \
    X(UNINITIALIZED, "uninitialized", ON_WITH_ALL)                             \
    X(MAYBE_UNINITIALIZED, "maybe-uninitialized", ON_WITH_ALL)                 \
    X(UNUSED_VARIABLE, "unused-variable", ON_WITH_ALL)                         \
    X(UNUSED_FUNCTION, "unused-function", ON_WITH_ALL)                         \
    X(UNUSED_LABEL, "unused-label", ON_WITH_ALL)                               \
    X(UNUSED_VALUE, "unused-value", ON_WITH_ALL)                               \
    X(PARENTHESES, "parentheses", ON_WITH_ALL)                                 \
    X(OUT_OF_RANGE, "tautological-constant-out-of-range-compare", ON_WITH_ALL) \
    X(UNUSED_PARAMETER, "unused-parameter", ON_WITH_EXTRA)                     \
    X(POINTER_SIGN, "pointer-sign", ON_WITH_EXTRA)                             \
    X(PEDANTIC, "pedantic", ON_BY_NAME)

typedef enum {
#define X(name, text, level) WARN_##name,
    WARNINGS(X)
#undef X
        WARNING_COUNT
} Warning;

typedef struct {
    Arena *arena;
    Arena *scratch; /* for the macro expansion under way; the preprocessor renews it */
    Diagnostics *diagnostics;
    const FrontOptions *options;
    const Dialect *dialect;
    const CallingConvention *convention;
    VECTOR(const CallingConvention *) pushed_conventions; /* by pragmas */
    const char *overlay;                                  /* likewise, or NULL */
    DependencyVector *dependencies;                       /* or NULL */
    Map names;
    int errors, warnings;
    int nesting;
    bool is_muted;     /* a syntax error is being unwound, and messages would only echo it */
    bool is_rehearsal; /* it is read only to learn what it declares, and errors are only counted */
    bool was_told_of_line_comments;
    struct {
        bool is_open;
        int depth; /* of the braces and parentheses around it */
    } extension;   /* the __extension__ that silences -pedantic */
    jmp_buf failure;
} Unit;

/* The place in a file that stands for this one: itself, or the use of the outermost macro. */
Place place_in_file(Place place);
bool place_is_in_macro(Place place);
/* Whether it is spelled in a header of the standard libraries. */
bool place_is_in_standard_header(const Unit *unit, Place place);

/* These two return whether they said anything, which is when a note should follow. */
bool error_at(Unit *unit, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool warn_at(Unit *unit, Warning warning, Place place, const char *format, ...) PRINTF_LIKE(4, 5);
void note_at(Unit *unit, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool warning_is_on(const Unit *unit, Warning warning);

/* Ends the work on the unit, with an error or after one that has been reported. */
_Noreturn void unit_fail(Unit *unit, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void unit_abandon(Unit *unit);

/* Go around each recursion that the source can drive. */
void unit_nest(Unit *unit, Place place);
void unit_unnest(Unit *unit);

static inline bool dialect_has(const Unit *unit, DialectSwitch wanted)
{
    return unit->dialect->has[wanted];
}

#endif
