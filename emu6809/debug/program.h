/* A program, with all that its file says of it: for ELF, its machine, symbols and source lines.
 * For the other formats those tables are empty, and everything here still works. */
#ifndef EMU6809_DEBUG_PROGRAM_H
#define EMU6809_DEBUG_PROGRAM_H

#include "emu6809/cpu/cpu.h"
#include "formats/formats.h"
#include "support/map.h"

typedef struct {
    const char *name;  /* as in C, without the underscore that assembly puts before it */
    const char *label; /* as in assembly */
    unsigned address, size;
    bool is_code;
} GuestSymbol;

typedef struct {
    Source source;    /* named as the compiler was told; program_source reads the text */
    const char *path; /* where to find it */
    bool was_sought, is_assembly;
} GuestFile;

typedef struct {
    GuestFile *file;
    int number, index; /* `index` is its place in the program's `lines` */
} GuestLine;

/* What the program keeps at an address. */
typedef enum { USE_NONE, USE_DATA, USE_FIXED } AddressUse;

typedef enum { STAMP_NONE, STAMP_NOTE, STAMP_MARK } StampKind;

/* What a program from cc6809 says of its build, in ELF's note or else in the mark at its entry.
 * The numbers are those of target/, and may be of rows that came after this emulator. */
typedef struct {
    StampKind kind;
    int version; /* of a note */
    int machine, processor;
    int kilobytes; /* of RAM; a mark has only the low byte */
    bool has_runtime;
    bool is_put_in_place; /* what is loaded is code that unpacks or copies the program */
    uint16_t stack_limit;
} BuildStamp;

typedef struct {
    Arena *arena;
    Source file; /* only its name */
    Image image;
    BuildStamp stamp;
    Source disk; /* the image that an ELF file holds, if it has a size */

    VECTOR(GuestSymbol) symbols;
    VECTOR(GuestLine *) lines; /* each pair of file and number once */
    const GuestSymbol *symbol_at[ADDRESS_COUNT];
    const GuestLine *line_at[ADDRESS_COUNT];
    uint8_t use_at[ADDRESS_COUNT];

    /* For the host to set. It returns the text of a file, or NULL. */
    const Source *(*read_source)(Arena *arena, const char *path);

    struct Elf *elf;
    struct Dwarf *dwarf;
} GuestProgram;

/* Returns a program with nothing in it. session/load.h reads one from a file. */
GuestProgram *program_new(Arena *arena, const char *path);

/* The symbol with this C or assembly name, or NULL. */
const GuestSymbol *program_symbol(const GuestProgram *program, const char *name);

/* A line's file with its text, if that can be read. */
const Source *program_source(GuestProgram *program, const GuestLine *line);
/* Adds the text of a line, without its end; nothing if the file cannot be read. */
void program_add_text(GuestProgram *program, Buffer *out, const GuestLine *line, bool indented);

/* Adds "$4003 <main+3>"; or only the part from the blank on, if a symbol holds the address. */
void program_add_address(const GuestProgram *program, Buffer *out, uint16_t address);
void program_add_label(const GuestProgram *program, Buffer *out, uint16_t address);

/* For the loader: fills `lines` and `line_at` from the DWARF line tables. */
void program_read_lines(GuestProgram *program);

#endif
