/* Paths in rules for make. */
#ifndef SUPPORT_MAKE_H
#define SUPPORT_MAKE_H

#include "support/diagnostics.h"

/* Returns NULL, after an error, for a path that make cannot name. */
const char *quoted_for_make(Arena *arena, Diagnostics *diagnostics, const char *path);

#endif
