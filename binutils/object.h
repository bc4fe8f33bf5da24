/* Objects and executables in memory, and their ELF files.
 *
 * The assembler makes an Object, the linker turns several into an Executable, and only this module
 * knows how either is stored. In an object that was made or read without an error, every symbol
 * and relocation lies within its section. Everything lives in the arena that it was made in. */
#ifndef BINUTILS_OBJECT_H
#define BINUTILS_OBJECT_H

#include <stdint.h>

#include "binutils/elf6809.h"
#include "support/buffer.h"
#include "support/diagnostics.h"
#include "support/vector.h"
#include "target/declared.h"
#include "target/section.h"
#include "target/target.h"

#define ENTRY_SYMBOL "__start"

typedef struct Object Object;
typedef struct ObjectSection ObjectSection;
typedef struct ObjectSymbol ObjectSymbol;

/* Each row is X(NAME, number, bytes). With S for the symbol plus the addend, and P for the address
 * of the field, the field gets what the comment says. Numbers from 128 up are our own. Those with
 * no bytes are marks, which tell the linker how the stack is used. */
#define RELOCATION_TYPES(X)                                                      \
    X(REQUIRE, 0, 0)        /* nothing; the symbol is linked */                  \
    X(BYTE, 1, 1)           /* S, which must fit */                              \
    X(DIRECT, 5, 1)         /* S, which must be in page 0 */                     \
    X(WORD, 6, 2)           /* S */                                              \
    X(RELATIVE_BYTE, 7, 1)  /* S - P, which must fit with its sign */            \
    X(RELATIVE_WORD, 8, 2)  /* S - P */                                          \
    X(LONG, 10, 4)          /* S */                                              \
    X(LOW_BYTE, 128, 1)     /* S % 256 */                                        \
    X(HIGH_BYTE, 129, 1)    /* S / 256 */                                        \
    X(SIGNED_BYTE, 160, 1)  /* S, which must fit with its sign */                \
    X(FRAME, 130, 0)        /* the code at P uses `addend` bytes of the stack */ \
    X(CALL, 131, 0)         /* the instruction at P calls S */                   \
    X(JUMP, 132, 0)         /* ... leaves its function for S */                  \
    X(CALL_POINTER, 133, 0) /* ... goes through a pointer, as `addend` says */   \
    X(RTI, 134, 0)          /* ... returns from an interrupt */

typedef enum {
#define X(NAME, number, bytes) RELOCATE_##NAME = number,
    RELOCATION_TYPES(X)
#undef X
} RelocationType;

/* The addend of RELOCATE_CALL_POINTER. A `switch` has the last form, and so may a tail call. */
typedef enum { POINTER_CALL, POINTER_JUMP, POINTER_JUMP_BY_TABLE } PointerUse;

typedef struct {
    RelocationType type;
    int offset;
    ObjectSymbol *symbol; /* NULL counts as 0 */
    int addend;
} Relocation;

typedef enum { BINDING_LOCAL, BINDING_GLOBAL, BINDING_WEAK } Binding;

struct ObjectSymbol {
    const char *name; /* "" for the start of a section */
    Object *object;
    Binding binding;
    bool is_defined, is_function;
    ObjectSection *section; /* NULL for a plain number, or if undefined */
    int value;              /* from the start of the section */
    int size;
    Location where; /* of its definition or first use, if the object has just been assembled */
    Declared declared;
    bool has_clashed; /* the linker has said so, and need not again */
    int index;        /* in the file being written */
};

struct ObjectSection {
    const char *name;
    Object *object;
    SectionKind kind;
    uint8_t *bytes; /* NULL if it only reserves room */
    int size, alignment;
    VECTOR(Relocation) relocations;
    ObjectSymbol start;
    /* Of an absolute section, and of any that has been placed: where the CPU uses it, and where its
     * bytes are loaded. */
    int address, physical_address;
    bool is_kept; /* by the linker */
    int overlay;  /* the number that the linker has given the one that it is in, or 0 */
    int index;    /* in its object */
};

enum { NOT_LOADED = -1 }; /* the physical address of an overlay that the program fetches */

typedef VECTOR(ObjectSection *) SectionVector;
typedef VECTOR(ObjectSymbol *) ObjectSymbolVector;

/* What the assembly that a person wrote may do. In an object made from C, that is the inline and
 * top-level assembly alone.
 *
 * The assembler cannot know what an imported name stands for, so the facts leave those out: a jump
 * to one that turns out to be data or a plain number, and the use as a value of one that turns out
 * to be code, show only in the relocations. */
typedef struct {
    bool is_described;      /* if not, as in an object of version 1, nothing is known */
    bool has_compiled_code; /* the object was made from C */
    /* It could notice that DP is not 0, or disturb it: it uses direct mode or DP itself, has a
     * software interrupt, or goes to code that the link cannot see. */
    bool needs_zero_dp;
    /* It uses the address of code as a value, or has absolute code; so it may install a handler. */
    bool takes_code_address;
    bool exports_names;
    /* It could mean something else, or escape these facts, if it were assembled together with that
     * of other C files. This is not stored: such an object has no IR. */
    bool needs_own_object;
    bool asks_for_machine; /* it tests a machine's macro; this is not stored either */
} AssemblyFacts;

struct Object {
    const char *name; /* for messages: "game.o", "libc.a(puts.o)" */
    SectionVector sections;
    ObjectSymbolVector symbols;
    const char *ir; /* what the compiler left for the link step, as text; or NULL */
    AssemblyFacts assembly;
    bool has_needed_fragments; /* its .init and .fini stay, though nothing else of it may */
    Target target;             /* what it was made for; a part that is NULL may be any */
};

typedef VECTOR(Object *) ObjectVector;

typedef struct {
    Object contents; /* its sections are placed, and have no relocations */
    int entry;
    int end; /* of the code, and of all that follows it in its region */
    uint16_t note[NOTE_WORD_COUNT];
    const MemoryMap *memory; /* that it was placed in */
    Buffer overlay_file;     /* empty unless it reads overlays from its disk */
    struct Banks *banks;     /* NULL unless it has overlays in a cartridge */
} Executable;

/* How many bytes a relocation changes, or -1 if there is no such type. */
int relocation_width(RelocationType type);
/* Stores the low `width` bytes of a number, high byte first. */
void store_number(uint8_t *bytes, int width, int number);

Object *object_new(Arena *arena, const char *name);
ObjectSection *object_add_section(Arena *arena, Object *object, const char *name, SectionKind kind);
/* Adds a copy of the symbol. */
ObjectSymbol *object_add_symbol(Arena *arena, Object *object, ObjectSymbol symbol);
/* Whether it has bytes to load, all at addresses of its own choosing. */
bool object_is_absolute(const Object *object);

/* These report their own failures. */
Object *object_decode(Arena *arena, Diagnostics *diagnostics, const Source *file);
bool object_encode(Diagnostics *diagnostics, const Object *object, Buffer *out);
bool executable_encode(Diagnostics *diagnostics, const Executable *executable, Buffer *out);

#endif
