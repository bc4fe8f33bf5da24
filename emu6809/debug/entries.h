/* What the files that read DWARF share. */
#ifndef EMU6809_DEBUG_ENTRIES_H
#define EMU6809_DEBUG_ENTRIES_H

#include <elfutils/libdw.h>

#include "emu6809/debug/values.h"

#define EACH_UNIT(unit, program) \
    for (Dwarf_CU *at = NULL; !dwarf_get_units((program)->dwarf, at, &at, NULL, NULL, &unit, NULL);)
#define EACH_CHILD(child, parent) \
    for (int done = dwarf_child(parent, &child); !done; done = dwarf_siblingof(&child, &child))

/* lines.c */

typedef struct {
    GuestProgram *program;
    const char *directory; /* where the unit was compiled, or NULL */
    Map files, lines;
} LineTableReader;

const GuestLine *line_named(LineTableReader *reader, const char *file, int number);

/* inlines.c */

void read_inlines(LineTableReader *lines, Dwarf_Die *unit);
bool is_stale_memory(Dwarf_Die *entry);
int64_t entry_number(Dwarf_Die *entry, unsigned name, int64_t otherwise);

/* locations.c */

/* Where a variable of this type is, for the view's frame. Returns whether any of it is known. */
bool locate_variable(const FrameView *view, Dwarf_Die *entry, Datum *datum);

#endif
