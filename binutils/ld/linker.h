/* The inside of the linker. */
#ifndef BINUTILS_LD_LINKER_H
#define BINUTILS_LD_LINKER_H

#include "binutils/ld/ld.h"

enum { LARGEST_SPARE_STACK = 4096 };

/* A function, a variable, or a stretch of a section that is neither. */
typedef struct {
    ObjectSection *section;
    ObjectSymbol *symbol; /* NULL if it has no name */
    int offset, size;
    int index; /* in the layout's `extents` */

    int frame;
    int depth; /* of the stack below its return address, at worst, with all that it calls */
    bool recurses, calls_pointer; /* it or a callee does */
} Extent;

typedef VECTOR(Extent *) ExtentVector;

typedef struct Overlays Overlays;

/* Where everything went. */
typedef struct {
    Link *link;
    ExtentVector extents;   /* of kept sections; those of one section are together, in order */
    Map extents_by_section; /* to an ExtentVector */
    Extent stack;           /* stands for the whole program */

    Overlays *overlays; /* or NULL */

    const Machine *machine;
    const MemoryRegion *code, *main; /* which may be the same */
    const MemoryRegion *spare;       /* more room for .bss and the heap, or NULL */

    AddressRange kinds[SECTION_ABSOLUTE], spare_bss, pages[DISPLAY_PAGE_COUNT], heap;
    int data_load;            /* where the CPU finds the first values of .mixed and .data */
    int code_end, static_end; /* of what the program takes in each of those two regions */
    int stack_top;
} LinkLayout;

/* select.c */
/* The symbol itself if it is local, else the definition of its name, or NULL. */
ObjectSymbol *resolve(const Link *link, ObjectSymbol *symbol);
/* Takes in the member that defines the name, if that is needed, and what it needs in turn. */
ObjectSymbol *require(Link *link, const char *name);
/* A symbol's name for a message, in quotes. */
const char *quoted_name(Arena *arena, const char *name);
Location place_of(Arena *arena, const ObjectSymbol *symbol);
/* Whether it was given to the link, rather than taken from an archive. */
bool is_given(const Link *link, const Object *object);
void change_memory(Link *link, const MemoryMap *memory);
bool names_code(const ObjectSymbol *symbol);
bool is_tentative(const ObjectSymbol *symbol);

/* clash.c: returns false after errors. */
bool check_declarations(const Link *link);

/* keep.c */
/* Starts afresh each time. */
void keep_what_is_reached(Link *link);

#define EACH_KEPT(section, link)                                                               \
    EACH(section##_object, &(link)->objects)                                                   \
        EACH(section##_index, &(link)->objects.items[section##_object]->sections)              \
            for (ObjectSection *section =                                                      \
                     (link)->objects.items[section##_object]->sections.items[section##_index]; \
                 section && section->is_kept; section = NULL)

/* extents.c */
void find_extents(LinkLayout *layout);
/* Returns NULL if the offset is outside the section, or that is not kept. */
Extent *extent_at(const LinkLayout *layout, const ObjectSection *section, int offset);
const char *extent_name(const Extent *extent);
const char *extent_file(const Extent *extent);
Location place_of_extent(Arena *arena, const Extent *extent);
/* A copy, with the largest first. */
ExtentVector extents_by_size(const LinkLayout *layout);

/* stack.c */
void measure_stack(LinkLayout *layout);

/* How many calls of the functions of one section may be under way at once. */
typedef struct {
    int depth;
    bool recurses, is_pointed_to; /* either lets there be more */
    const Extent *handler;        /* of an interrupt, if one leads to them by name; or NULL */
} Nesting;

Nesting measure_nesting(const LinkLayout *layout, const ObjectSection *section);

/* targets.c: returns false after errors. */
bool check_targets(const Link *link);

/* place.c */
/* The first free address once a section has been placed at or after this one. */
int end_after(const ObjectSection *section, int address);
void append_section(AddressRange *range, ObjectSection *section);
void place_sections(LinkLayout *layout);
/* Where the bytes go that a section of this kind has at this address. */
int physical_address_of(const LinkLayout *layout, SectionKind kind, int address);
/* The end of the variables that lie under the stack. */
int stack_floor(const LinkLayout *layout);
/* The variables that have first values. */
AddressRange data_range(const LinkLayout *layout);

/* own_symbols.c */
extern const char *const page_symbols[DISPLAY_PAGE_COUNT];
/* If the symbol is one for the start or the end of the sections of some name, returns that. */
const char *section_bounded_by(const char *symbol);
/* The section may be NULL. Returns NULL if some object other than `own` has defined the name. */
ObjectSymbol *define_symbol(Link *link, Object *own, const char *name, ObjectSection *section,
                            int value);
void define_own_symbols(LinkLayout *layout);

/* share.c */
/* Puts the .bss sections in the order in which to place them, and returns for each whether it goes
 * in the spare range, rather than from `main_start` on. */
bool *share_bss(Arena *arena, SectionVector *sections, int main_start, AddressRange spare);

/* fit.c */
bool check_fit(const LinkLayout *layout);
/* The bytes by which the program overruns the room that it has, if that is above 0. */
int room_lacking(const LinkLayout *layout);
void show_biggest_of_overlay(const LinkLayout *layout, int overlay);
/* For messages and the map. */
const char *page_name(const LinkLayout *layout, int index);
/* Bytes kept free for the stack, at least. */
int stack_need(const LinkLayout *layout);

/* room.c */
void find_room(LinkLayout *layout);

/* advice.c */
void advise(const LinkLayout *layout, int lacking);

/* relocate.c: `bytes` is a copy of the section's. */
void relocate(const LinkLayout *layout, const ObjectSection *section, uint8_t *bytes);
int address_of(const ObjectSymbol *symbol);

/* debug.c */
void add_debug_sections(const LinkLayout *layout, Object *output);

/* map.c */
void write_map(const LinkLayout *layout, Buffer *map);

#endif
