/* Debug information for -g: one DWARF 4 unit with the module's variables, functions, scopes and
 * types, written as assembly. The assembler adds the line table and the unit's address ranges.
 *
 * The frame base of a function is S at its first instruction: the address of the return address.
 * target/debugging.h has what else a debugger must know. */
#ifndef CG6809_DESCRIBE_DWARF_H
#define CG6809_DESCRIBE_DWARF_H

#include "cg6809/cg6809.h"
#include "cg6809/describe/sight.h"
#include "support/buffer.h"

typedef struct DwarfWriter DwarfWriter;

DwarfWriter *dwarf_writer_new(const Module *module, const GeneratorOptions *options);

/* Call these just before each instruction of a function is in `out`, and after the last. They add
 * labels there. */
void dwarf_writer_add_sight(DwarfWriter *writer, const Sight *sight, Buffer *out);
void dwarf_writer_end_routine(DwarfWriter *writer, const Routine *routine, Buffer *out);
/* Gives the number that `.file` has for the source of an inlined call. */
void dwarf_writer_add_file(DwarfWriter *writer, const Source *source, int number);

/* Adds the debug sections, unless nothing was described. */
void dwarf_writer_finish(DwarfWriter *writer, Buffer *out);

#endif
