/* The state of the assembler, which works in three stages.
 *
 *  Reading   goes through the text once. It expands macros, decides conditionals, and leaves
 *            each section as a list of items whose operands are expression trees.
 *  Layout    settles the sizes that reading could not, such as those of `jbra` and `n,pcr`.
 *  Emission  evaluates each operand for the last time, into bytes and relocations. */
#ifndef BINUTILS_AS_ASSEMBLER_H
#define BINUTILS_AS_ASSEMBLER_H

#include "binutils/as/as.h"
#include "binutils/as/item.h"
#include "support/map.h"

enum {
    MOST_NESTING = 200, /* of includes and macros together, and of parentheses */
    MOST_EVALUATION_DEPTH = 2000,
    MOST_STATEMENTS = 1000000, /* lines and data values, after expansion */
    MOST_TEXT = 32 << 20,      /* bytes, after expansion */
    MOST_OUTPUT = 16 << 20,
    MOST_SECTIONS = 30000,
    MOST_ERRORS = 50,
    LAST_MARKED_LINE = 10000000,
};

typedef struct AsMacro AsMacro;
typedef struct Structure Structure;

typedef struct {
    Section *section; /* NULL is every section */
    AsSymbol *symbol;
} Requirement;

/* What earlier lines have said of how to assemble later ones. */
typedef struct {
    const AsDialect *dialect;
    unsigned pragmas;
    int direct_page; /* -1 if the linker decides it */
} Habits;

typedef struct {
    Pragma bit;
    bool is_set;
} SavedPragma;

typedef struct {
    AsPlace place;
    bool is_decided; /* if not, all its branches are skipped */
    bool is_active;
} OpenCondition;

/* Any of them may be NULL. `next` has been referred to, and is not defined yet. */
typedef struct {
    AsSymbol *before_last, *last, *next;
} BranchPoints;

typedef enum { STAGE_READING, STAGE_LAYOUT, STAGE_EMISSION, STAGE_LISTING } Stage;

struct Assembler {
    Arena *arena;
    Diagnostics *diagnostics;
    const AssemblerOptions *options;
    const Source *source;
    Stage stage;
    int errors;
    bool has_stopped;    /* reading, at `end` or a limit */
    bool has_ended_file; /* only the included file that is being read */
    bool is_handwritten; /* between `.asm` and `.endasm` */
    int unit; /* from `.unit`, or 0; each has its own sections, and names without a '_' */
    bool has_changed_habits; /* by hand-written lines */
    bool includes_text;

    AsLine *line;
    const char *cursor;
    const char *label; /* of the line, until something defines it */
    AsPlace label_place, operation_place;
    AsSymbol *here;      /* `*` on this line, once it has been used */
    AsSymbol *own_label; /* of this line, once it is defined; or NULL */
    int immediate_width; /* in bytes, while an immediate operand is being read; else 0 */
    bool takes_undefined_as_zero;
    bool asks_for_machine;
    Position line_start, previous_line_start;
    bool keeps_lines;
    VECTOR(AsLine *) lines; /* for a listing */
    int nesting, statement_count;
    size_t text_size, output_size;

    Map operations, macros, structures, includes, strings;
    AsMacro *open_macro;
    Structure *open_structure;
    VECTOR(OpenCondition) conditionals;
    Habits habits, users_habits; /* the second waits while the compiler's lines are read */
    VECTOR(SavedPragma) saved_pragmas;
    int outer_pragma_count; /* of those, how many this file or macro cannot restore */

    Map symbols_by_name, caseless_symbols, local_imports;
    VECTOR(AsSymbol *) symbols;
    int scope, scope_count; /* of local labels */
    int epoch;              /* changes whenever a symbol's value may have */
    int depth;              /* of evaluation */
    bool has_early_uses;    /* a name was used before its first `set` */
    const Expression *entry;
    BranchPoints branch_points;
    const SectionItem *last_return;

    Map sections_by_name, constant_sections;
    VECTOR(Section *) sections;
    Section *section; /* NULL until one is needed */
    bool has_named_section;
    const Expression *previous_origin; /* for `reorg`, or NULL */
    const Expression *phase_offset;    /* what `phase` adds to each label, or NULL */
    VECTOR(AsFunction *) functions;
    AsFunction *function;
    VECTOR(Requirement) requirements;

    StringVector files; /* of the line table, which counts them from 1 */
    Map file_numbers, declared_files;
    int loc_file, loc_number;
    bool loc_is_between;               /* `is_stmt 0` */
    int loc_prologue, prologues_ended; /* the former as in AsLine */
    Object *object;
};

static inline bool as_has(const Assembler *as, AsSwitch which)
{
    return as->habits.dialect->switches & which;
}

/* Those that a dialect starts with. */
static inline Habits as_habits_of(const Assembler *as, const AsDialect *dialect)
{
    return (Habits){dialect, dialect->pragmas | as->options->is_for_6309 * PRAGMA_6309, 0};
}

/* Whether any of a set of pragmas is in force. */
static inline bool as_obeys(const Assembler *as, unsigned pragmas)
{
    return as->habits.pragmas & pragmas;
}

#endif
