/* A program, with all that its file says of it: for ELF, its machine, symbols and source lines.
 * For the other formats those tables are empty, and everything here still works. */
#ifndef EMU6809_DEBUG_PROGRAM_H
#define EMU6809_DEBUG_PROGRAM_H

#include "emu6809/cpu/cpu.h"
#include "formats/formats.h"
#include "support/map.h"

/* A byte of the program. Below ADDRESS_COUNT this is the CPU's address. Overlays share those, so
 * their bytes are numbered on from there, one overlay after another. */
typedef int GuestAddress;

typedef struct {
    const char *name;
    int number;             /* from 1 */
    AddressRange addresses; /* the CPU's */
    GuestAddress first;
    int physical; /* if the file loads it, for an MMU to switch in; or else -1 */
    const uint8_t *bytes;
} GuestOverlay;

typedef struct {
    const char *name;  /* as in C, without the underscore that assembly puts before it */
    const char *label; /* as in assembly */
    GuestAddress address;
    int size;
    bool is_code;
    bool switches; /* it is a stub, or the routine that stubs call */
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

/* Code that -g has described: a function, or a call that was inlined in one. */
typedef struct GuestBody {
    const char *name;
    const struct GuestBody *outer; /* NULL for a function */
    int depth;                     /* how many are outside it */
    uint64_t entry, stale_entry;   /* places in the DWARF; the latter may be 0 */

    /* Of an inlined call. */
    const struct InlinedFunction *function;
    const GuestLine *line; /* or NULL */
    IntVector starts;      /* GuestAddresses */
} GuestBody;

typedef struct InlinedFunction {
    const char *name;
    int line;  /* of its declaration */
    int index; /* in the program's `inlined` */
    VECTOR(const GuestBody *) calls;
} InlinedFunction;

/* An address as one of the functions that it is in has it. */
typedef struct {
    GuestAddress address;
    const GuestBody *body; /* or NULL */
    const char *name;      /* or NULL */
    const GuestLine *line; /* or NULL; outside the innermost function, that of a call */
} GuestPlace;

/* What the line table says of an address. */
enum {
    ROW_IS_BETWEEN = 1, /* its code is out of the source's order, so no step ends there */
    ROW_ENDS_PROLOGUE = 2,
};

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
    VECTOR(InlinedFunction *) inlined;
    VECTOR(uint64_t) stale_entries; /* of memory that is always stale */
    VECTOR(GuestOverlay) overlays;
    AddressRange overlaid; /* the CPU's addresses that any of them has */

    /* These go by a GuestAddress. */
    int address_count;
    const GuestSymbol **symbol_at;
    const GuestLine **line_at;
    const GuestBody **body_at; /* the innermost */
    uint8_t *use_at, *row_at;

    /* For the host to set. It returns the text of a file, or NULL. */
    const Source *(*read_source)(Arena *arena, const char *path);

    struct Elf *elf;
    struct Dwarf *dwarf;
} GuestProgram;

/* Returns a program with nothing in it. session/load.h reads one from a file. */
GuestProgram *program_new(Arena *arena, const char *path);

/* For the loader, before it fills the tables. The overlay has the next number. */
void program_add_overlay(GuestProgram *program, const char *name, AddressRange addresses,
                         const uint8_t *bytes);
/* For the loader: empties the tables, and gives them room for the overlays. */
void program_make_tables(GuestProgram *program);

/* Each returns NULL if there is none. */
const GuestOverlay *program_overlay(const GuestProgram *program, uint64_t number);
const GuestOverlay *program_overlay_at(const GuestProgram *program, GuestAddress address);

/* The overlay's byte at an address of the CPU's; or, if it has none or is NULL, that address. */
GuestAddress address_in(const GuestOverlay *overlay, uint16_t address);
uint16_t cpu_address(const GuestProgram *program, GuestAddress address);
/* To and from the form that ELF and DWARF have. The latter gives -1 unless so many bytes are
 * all there. */
unsigned program_linked_address(const GuestProgram *program, GuestAddress address);
GuestAddress program_from_linked(const GuestProgram *program, uint64_t linked, uint64_t size);
/* Where the overlay that holds an address ends, or else the CPU's addresses. */
GuestAddress program_end_from(const GuestProgram *program, GuestAddress address);

/* The symbol with this C or assembly name, or NULL. */
const GuestSymbol *program_symbol(const GuestProgram *program, const char *name);

/* Whether it is the other, or is inlined in it. Either may be NULL, which is outside all. */
bool body_is_within(const GuestBody *body, const GuestBody *outer);
/* The place after leaving so many inlined calls, of which there must be as many. */
GuestPlace program_place(const GuestProgram *program, GuestAddress address, int left);
/* How many inlined calls, each within the one before, start at an address. */
int program_calls_starting(const GuestProgram *program, GuestAddress address);
/* An address as the line has it that makes any inlined calls which start there. */
GuestPlace program_outer_place(const GuestProgram *program, GuestAddress address);

static inline bool program_is_statement(const GuestProgram *program, GuestAddress address)
{
    return !(program->row_at[address] & ROW_IS_BETWEEN);
}

/* A line's file with its text, if that can be read. */
const Source *program_source(GuestProgram *program, const GuestLine *line);
/* Adds the text of a line, without its end; nothing if the file cannot be read. */
void program_add_text(GuestProgram *program, Buffer *out, const GuestLine *line, bool indented);

/* Adds "$4003 <main+3>"; or only the part from the blank on, if a symbol holds the address. */
void program_add_address(const GuestProgram *program, Buffer *out, GuestAddress address);
void program_add_label(const GuestProgram *program, Buffer *out, GuestAddress address);

/* For the loader: fills in the lines and the bodies from the DWARF. */
void program_read_lines(GuestProgram *program);

#endif
