/* What the parts of the DWARF writer share. */
#ifndef CG6809_DESCRIBE_WRITER_H
#define CG6809_DESCRIBE_WRITER_H

#include <dwarf.h>

#include "cg6809/describe/dwarf.h"
#include "compiler/ir/debug_text.h"

enum { DWARF_VERSION = 4, ADDRESS_SIZE = 4 };

/* From here to the next, a function's code has this sight. */
typedef struct {
    const char *address;
    const Sight *sight;
} Landmark;
typedef VECTOR(Landmark) Landmarks;

typedef struct {
    const Routine *routine;
    Landmarks landmarks; /* the last is its end */
} Subprogram;

struct DwarfWriter {
    const Module *module;
    const GeneratorOptions *options;
    Arena *arena;
    VECTOR(Subprogram) subprograms;
    Landmarks landmarks;                 /* of the function being printed */
    int labels;                          /* how many numbers have been given out */
    Map files;                           /* their numbers, by name */
    Map statics;                         /* a SymbolVector, by its function's DebugEntity */
    VECTOR(const DebugEntity *) origins; /* the functions that have been inlined */
    DebugTypeList types;
    Buffer info, abbreviations, ranges, locations;
    Map codes;            /* of the abbreviations, by their text */
    Buffer shape, values; /* of the entry being written */
};

/* dwarf.c */

void begin_entry(DwarfWriter *writer, int tag, bool has_children);
/* Returns the buffer that its value goes to. */
Buffer *add_attribute(DwarfWriter *writer, int name, int form);
void add_number_attribute(DwarfWriter *writer, int name, int number);
void add_entity(DwarfWriter *writer, const DebugEntity *entity);
void add_location(DwarfWriter *writer, const Whereabouts *place);
/* Starts the entry whose location is the memory that is stale. */
void begin_stale_memory(DwarfWriter *writer);
void end_entry(DwarfWriter *writer);
void end_children(DwarfWriter *writer);
bool has_statics(DwarfWriter *writer, const DebugEntity *function);
void write_statics(DwarfWriter *writer, const DebugEntity *function);

/* scopes.c */

void write_subprogram(DwarfWriter *writer, const Subprogram *subprogram);

#endif
