/* Into which overlays the address of each variable may travel.
 *
 * An address is followed through arithmetic, arguments, results, plain locals and constant tables.
 * It is lost wherever it goes to other memory or to code that cannot be seen, or is returned out of
 * an overlay. So one that is not lost is used only while the function that named it is under way.
 */
#ifndef COMPILER_IR_ANALYSIS_TRAVELS_H
#define COMPILER_IR_ANALYSIS_TRAVELS_H

#include "compiler/ir/ir.h"

typedef struct {
    const char *overlay; /* the only one whose functions may be given it, or NULL if none may */
    bool is_lost;        /* or there are two such */
    Location where;      /* a place at which that happens */
} Travel;

/* By Symbol.id. */
const Travel *travels_analyze(Arena *arena, Module *module);

#endif
