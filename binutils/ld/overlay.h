/* Overlays in the linker: sections that share addresses, and are brought in when they are called.
 *
 * All that enters an overlay from outside, and every pointer to one of its functions, goes through
 * a stub that is always present. runtime/overlay/enter.inc is the other half of that. */
#ifndef BINUTILS_LD_OVERLAY_H
#define BINUTILS_LD_OVERLAY_H

#include "binutils/ld/linker.h"
#include "formats/banks.h"

/* Where overlays wait. With nowhere to wait, they stay in memory like any other section. */
typedef enum { STORE_NONE, STORE_DISK, STORE_BLOCKS, STORE_CARTRIDGE } OverlayStore;

typedef struct {
    const char *name;
    int number; /* from 1 */
    SectionVector sections;
    int size, alignment;
    bool is_copied;         /* to the room in RAM, rather than switched in */
    int address;            /* at which it runs; if it is copied, once that room has been placed */
    int place;              /* its first sector in the file, or the block at the window's start */
    BankPieceVector pieces; /* in a cartridge */
    uint8_t *bytes;         /* once it has been relocated */
} Overlay;

typedef VECTOR(Overlay *) OverlayVector;

struct Overlays {
    OverlayStore store;
    OverlayVector all;
    bool are_stored;                             /* each has found a place to wait */
    Object *own;                                 /* the linker's sections below */
    ObjectSection *stubs, *table, *calls, *room; /* `calls` has those under way */
    AddressRange window;                         /* where blocks are switched in */
    Banks *banks;
};

/* overlay.c */
/* Finds the overlays, and gives the link their stubs and the code that brings them in. Returns
 * false after errors, when the program can still be laid out for its map. */
bool prepare_overlays(LinkLayout *layout);
/* Once the rest of the program has been placed. */
void place_overlays(const LinkLayout *layout);
/* Relocates them, fills in their table, and adds them to the executable. */
void finish_overlays(const LinkLayout *layout, Executable *executable);

/* overlay_stubs.c: returns false after errors. */
bool add_stubs(const LinkLayout *layout, ObjectSymbol *enter);

/* overlay_store.c */
OverlayStore choose_store(const LinkOptions *options);
OverlayVector largest_first(const LinkLayout *layout);
/* The routine that stubs call. */
const char *entry_for_store(OverlayStore store);
/* Finds each overlay its place. Returns false after errors. */
bool store_overlays(const LinkLayout *layout);
/* What that routine needs to know. Its size is right even before the overlays are finished. */
Buffer overlay_table(const LinkLayout *layout);
/* Puts the finished overlay where it waits, and returns its physical address or NOT_LOADED. */
int put_in_store(const LinkLayout *layout, const Overlay *overlay, Executable *executable);
/* For the map. */
const char *overlay_place_name(const LinkLayout *layout, const Overlay *overlay);

#endif
