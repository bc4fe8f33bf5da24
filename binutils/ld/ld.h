/* The linker: from objects and archives to an executable for one machine.
 *
 * A link has two steps, so that the compiler can look at the first and start over with other
 * objects. link_select finds the archive members that are needed and the definition of each name.
 * link_finish drops what nothing reaches, places the rest and relocates it. Of the links that share
 * an object, only the newest may be finished. docs/memory.md has the maps. */
#ifndef BINUTILS_LD_LD_H
#define BINUTILS_LD_LD_H

#include "binutils/object.h"
#include "formats/formats.h"
#include "support/map.h"

#define OVERLAY_EXTENSION "OVL" /* of the file from which a program reads its overlays */

typedef struct {
    Target target;
    const MemoryMap *memory; /* one of the target machine's */
    Format format;           /* decides what else is in memory; FORMAT_UNKNOWN for ELF */
    const char *name;        /* of the program on its disk */
    int origin;
    bool has_origin;
    bool has_runtime; /* the start-up code is among the objects */
    bool is_quiet, warnings_are_errors;
    Buffer *map; /* gains a report of what takes the space, even if that is too much; or NULL */
} LinkOptions;

/* The members of all archives. They are searched as one, so order matters only where two define
 * the same name: the earlier wins. A zeroed library is empty. */
typedef struct {
    Map members_by_symbol;
    Map firm_symbols, own_firm_symbols; /* the first definition of each name that is not weak */
} Library;

/* `is_own` is false for a member of the standard libraries. */
void library_add(Arena *arena, Library *library, Object *member, bool is_own);

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const LinkOptions *options;
    const Library *library;
    ObjectVector objects; /* those given, then members */
    int given_count;
    Map definitions;
    bool uses_page[DISPLAY_PAGE_COUNT];
} Link;

/* Returns NULL if an object is for another target, if a name is defined twice, or if objects
 * disagree on what it is. Undefined names are no fault yet. */
Link *link_select(Arena *arena, Diagnostics *diagnostics, const LinkOptions *options,
                  const ObjectVector *objects, const Library *library);

/* The definition that won, or NULL. */
ObjectSymbol *link_definition(const Link *link, const char *name);

/* Returns NULL after errors. Overlays, or the want of room, may lead it to another memory map. */
Executable *link_finish(Link *link);

/* What a loader puts in memory. */
Image executable_image(Arena *arena, const Executable *executable);

#endif
