/* From selected code to assembly text. */
#ifndef CG6809_FINISH_FINISH_H
#define CG6809_FINISH_FINISH_H

#include "cg6809/cg6809.h"
#include "cg6809/describe/dwarf.h"
#include "cg6809/low/low.h"

/* A function's share of the direct page, for homes that need not be on the stack. lay_out_frame
 * raises `used`. */
typedef struct {
    const Symbol *label; /* of the page's first byte */
    int used, size;      /* bytes from its start: of the function and its callees, and in all */
} DirectRange;

/* Gives every area its place, adds the prologue and the epilogues, and sets the signature's
 * clobbers. `written` is what the code changes. No FORM_FRAME or EXIT_RETURN is left. */
void lay_out_frame(LowFunction *low, Routine *routine, CacheSet written, DirectRange *direct);

/* The same for a function that shares its frame with assembly, once the areas that have no settled
 * place have been given `size` bytes. */
void finish_shared_frame(const LowFunction *low, Routine *routine, int size);

/* Drops empty runs, makes tail calls, and shares compares and equal ends. */
void tidy_runs(Routine *routine, OptimizationLevel level);
void drop_unreached(Routine *routine);
/* Orders the runs so that likely edges need no jump. */
void order_runs(Routine *routine, const Processor *processor, OptimizationLevel level);
/* Moves stretches of ordered runs to where their branches cost less. */
void shorten_branches(Routine *routine, const Processor *processor, OptimizationLevel level);
/* Lets runs share the code that they end with; where they are hot, only runs that are equal
 * throughout. */
bool cross_jump(Routine *routine, OptimizationLevel level);
/* Makes subroutines of repeated code that is not hot, once the runs are in order. The
 * routines are all of one overlay, or of none. */
void outline(Module *module, RoutineVector *routines, const GeneratorOptions *options);
/* Calls the fast form of each of these routines instead, if other code does. */
void share_helpers(Module *module, const RoutineVector *routines, const SymbolVector *small_forms);

typedef struct {
    const GeneratorOptions *options;
    Arena *arena;
    Buffer *out;
    VECTOR(const Source *) files; /* by their number in .file, less one */
    Location shown;
    bool is_between_statements; /* by the last .loc */
    Location prologue;          /* the place of its code, until that has ended */
    DwarfWriter *dwarf;         /* NULL without -g */
    int labels;                 /* how many numbers have been given out */
} AssemblyPrinter;

void print_name(AssemblyPrinter *printer, const Symbol *symbol);
/* The symbol may be NULL. */
void print_sum(AssemblyPrinter *printer, const Symbol *symbol, int offset);
/* Opens a symbol's section, which is of this kind unless it has chosen one, and says who may see
 * the symbol. */
void print_heading(AssemblyPrinter *printer, SectionKind kind, const Symbol *symbol);
/* The user's own assembly, with its places in the C source. */
void print_assembly_text(AssemblyPrinter *printer, const char *text);
/* Before all else: declares the files that have inlined calls, so that their numbers are those that
 * the line table will have. */
void print_files_of_calls(AssemblyPrinter *printer, const Routine *routine);
void print_routine(AssemblyPrinter *printer, const Routine *routine);
/* Whether a variable starts as all zeros, and is always present. */
bool is_blank(const Symbol *variable);
void print_variable(AssemblyPrinter *printer, const Symbol *symbol);
/* What the linker must know of an undefined symbol. */
void print_declaration(AssemblyPrinter *printer, const Symbol *symbol);

#endif
