/* The machines that programs are built for, as data.
 *
 * A machine has a memory map for each size of RAM, and more for programs in a cartridge. A map is a
 * list of regions, and a region says what may live in it. The driver, the linker and the emulator's
 * loader know a machine by its row in machines.c and by nothing else, so one that differs only in
 * its memory is one more row.
 *
 * An address is the CPU's, unless it is called physical. A physical address says where a byte is in
 * the machine's memory, whatever is switched in, and is what a file to be loaded holds. */
#ifndef TARGET_MACHINE_H
#define TARGET_MACHINE_H

#include <stdbool.h>

#include "support/arena.h"
#include "target/format.h"

enum { ADDRESS_SPACE = 0x10000 };

/* From `start` up to, but not including, `end`. */
typedef struct {
    int start, end;
} AddressRange;

/* What may live in a region. */
typedef enum {
    HOLDS_CODE = 1, /* and constants, and the first values of the data */
    HOLDS_DATA = 2, /* variables with first values, and sections that mix them with code */
    HOLDS_BSS = 4,  /* variables that start as zero, and the heap */
    HOLDS_STACK = 8,
    HOLDS_VARIABLES = HOLDS_DATA | HOLDS_BSS | HOLDS_STACK,
} RegionContents;

typedef struct {
    const char *name; /* for messages, after "too big for" */
    AddressRange addresses;
    int physical;              /* of its first byte */
    unsigned contents;         /* a set of RegionContents */
    const char *needs;         /* the part of the start-up code that makes it usable, or NULL */
    const char *needs_to_join; /* another part, which makes it one with the main region; or NULL */
} MemoryRegion;

enum { MOST_REGIONS = 3, DISPLAY_PAGE_COUNT = 2 };

/* One region holds the code. One, the main region, holds the data, the stack and .bss. One more may
 * hold .bss too. */
typedef struct {
    int kilobytes; /* of RAM; 0 ends the list */
    bool is_for_cartridge;
    bool is_by_hand; /* no row has this: the user chose it, and answers for what else is there */
    bool
        loads_data_apart; /* first values are loaded in place, though the code has its own region */
    MemoryRegion regions[MOST_REGIONS]; /* one with no name ends the list */
    int origin;                    /* the first address of the main region that a program takes */
    int pages[DISPLAY_PAGE_COUNT]; /* where the display pages go, if the program uses them */
    AddressRange switched; /* where the start-up code puts other memory, which may be loaded */
    int switched_physical; /* of its first byte */
    int own_stack;         /* S, if the start-up code moves it there for this map alone; or 0 */
} MemoryMap;

/* Memory that something else may be using when a program arrives in one of these formats. */
typedef struct {
    const char *name; /* NULL ends the list */
    AddressRange addresses;
    FormatSet formats;
    bool is_free_once_started; /* so only what is loaded must keep off it */
} Reservation;

/* A tick is one cycle of the CPU at its highest speed. */
typedef struct {
    int ticks_per_second, ticks_per_cycle, cycles_per_line, lines_per_field;
    bool is_pal; /* so a television shows no artifact colours */
} FieldTiming;

/* Which of the emulator's boards runs it. */
typedef enum { BOARD_COCO, BOARD_COCO3, BOARD_DRAGON, BOARD_SIM } BoardKind;

enum { MOST_MAPS = 6, MOST_RESERVATIONS = 5 };

typedef struct {
    const char *name;       /* after --target and --machine */
    int number;             /* in files; it never changes */
    const char *title;      /* for messages */
    const char *macro;      /* predefined in C and assembly */
    const char *runtime;    /* the folder of its start-up code and libraries */
    const char *cmoc_macro; /* what CMOC calls it */
    BoardKind board;
    FormatSet formats;

    int usual_kilobytes;
    MemoryMap maps[MOST_MAPS];
    Reservation reservations[MOST_RESERVATIONS];
    int stack_offset;    /* how far S is below the end of the main region when a program starts */
    int exec_stack;      /* S at the entry, if the start-up code moves it to there from elsewhere */
    bool has_basic;      /* which starts a program that is not in a cartridge, and is returned to */
    bool has_mmu;        /* a CoCo 3's */
    AddressRange direct; /* where .direct sections go */
    AddressRange scratch; /* where code may run that must be out of a program's way as it arrives */
    AddressRange vectors; /* jumps in RAM that the interrupts go through */

    int page_size;
    int lowest_first_page; /* where the libraries may move page 0 to, or 0 if it stays */
    FieldTiming field;     /* zero without a display */
    FieldTiming pal_field; /* of the model for 50 Hz, if there is one */
} Machine;

/* The first is the default. One with no name ends the list. */
extern const Machine machines[];

/* Each returns NULL if there is none. */
const Machine *machine_named(const char *name);
const Machine *machine_numbered(int number);
const Machine *first_machine_with(Format format);
const Machine *first_machine_on(BoardKind board);
const MemoryMap *machine_map(const Machine *machine, int kilobytes, bool is_for_cartridge);

/* For messages: "coco, dragon or sim", and "16, 32 or 64". */
const char *machine_names(Arena *arena);
const char *machine_ram_sizes(Arena *arena, const Machine *machine, bool is_for_cartridge);

/* The first region that holds all these RegionContents, or NULL. */
const MemoryRegion *map_region(const MemoryMap *map, unsigned contents);
/* The region that an address is in, or NULL. */
const MemoryRegion *map_region_at(const MemoryMap *map, int address);
/* The region other than the main one that holds .bss, or NULL. */
const MemoryRegion *map_spare_region(const MemoryMap *map);
/* The map in which the main region and the spare one are a single region, or NULL. What BASIC has
 * at the top of the main region is kept at the end of the other while the program runs. */
const MemoryMap *map_joined(Arena *arena, const MemoryMap *map);
/* For a machine with an MMU, the map in which these addresses above its windows hold .bss too. */
const MemoryMap *map_with_upper_bss(Arena *arena, const MemoryMap *map, AddressRange addresses);
/* For a cartridge's map, the one in which the whole program is copied to RAM before it starts. */
const MemoryMap *map_copied(Arena *arena, const MemoryMap *map);
/* S when a program starts, unless BASIC has been told otherwise. */
int map_stack_top(const Machine *machine, const MemoryMap *map);
/* The same, before any start-up code has run. */
int map_entry_stack(const Machine *machine, const MemoryMap *map);

/* A machine with a display has fields, and also controls and sound. */
static inline bool has_display(const Machine *machine)
{
    return machine->field.lines_per_field > 0;
}

static inline const MemoryRegion *map_main_region(const MemoryMap *map)
{
    return map_region(map, HOLDS_STACK);
}

static inline int physical_of(const MemoryRegion *region, int address)
{
    return region->physical + address - region->addresses.start;
}

static inline bool range_holds(AddressRange range, int address)
{
    return address >= range.start && address < range.end;
}

/* For an address in `switched`, once the start-up code has run. */
static inline int switched_physical_of(const MemoryMap *map, int address)
{
    return map->switched_physical + address - map->switched.start;
}

static inline int range_size(AddressRange range)
{
    return range.end - range.start;
}

#endif
