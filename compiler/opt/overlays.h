/* Which constants may lie in an overlay.
 *
 * An overlay is present while one of its functions runs, and in all that this calls short of
 * another overlay. Its constants may be read only then. The front end marks all that is defined
 * under the pragma; once that has been settled, Symbol.overlay says where a symbol will lie, and a
 * pass need only keep from moving an overlay's code out of it. */
#ifndef COMPILER_OPT_OVERLAYS_H
#define COMPILER_OPT_OVERLAYS_H

#include "compiler/ir/ir.h"

/* A constant that was left out of its overlay, since its address may be used elsewhere. */
typedef struct {
    const char *name, *overlay;
    int size;
    Location where; /* the address gets away */
} LeftOut;

typedef VECTOR(LeftOut) LeftOutVector;

/* For the IR as the front end made it. Returns false if it has reported that a constant is named
 * outside its overlay. */
bool settle_overlays(Module *module, Diagnostics *diagnostics, LeftOutVector *left_out);

#endif
