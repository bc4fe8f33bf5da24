/* The code generator: from IR to 6809 assembly text. */
#ifndef CG6809_CG6809_H
#define CG6809_CG6809_H

#include "compiler/ir/ir.h"
#include "support/buffer.h"
#include "target/cost.h"

/* What the name of a subroutine starts with, if several functions share it. */
#define SHARED_CODE "shared.code"

typedef struct {
    const Processor *processor;
    OptimizationLevel level;
    /* The module is all the C of a program, with nothing unused left in it. Its functions then
     * share a section, so that calls between them can be short. */
    bool whole_program;
    /* Our own start-up code calls `main`, and sets DP back to 0 afterwards. */
    bool may_use_direct_page;
    bool line_directives;  /* .file and .loc */
    bool debug_variables;  /* DWARF for variables and types */
    const char *directory; /* that the sources are named from, for that; or NULL */
    bool source_comments;  /* each line of C before its code */
    FILE *dump;            /* gains the low form and what was selected for it, unless NULL */
} GeneratorOptions;

/* Appends the module's assembly to `out`. The module's functions are used up. */
void generate_assembly(Module *module, const GeneratorOptions *options, Buffer *out);

#endif
